#pragma once

#include <precept/engine/mirror/values/game.hpp>
#include <precept/engine/mirror/values/refusal.hpp>
#include <precept/rules/model/outcome.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

class LegalMove;

namespace detail {
struct Successor;
struct Witness;

/// A position's Rules::position_words words.
std::span<const std::uint64_t> words_of(const Position& position);

/// The position that `words` hold, unchecked.
Position position_from(const Game& game, std::span<const std::uint64_t> words);
}  // namespace detail

/// A name applied to arguments: a fact, a function of some objects, or an action.
struct Atom {
    std::string name;
    std::vector<std::string> arguments = {};

    /// As a rules file has it: `(has-frog white a2)`.
    std::string text() const;

    bool operator==(const Atom&) const = default;
};

/// A function's value for some arguments.
struct Assignment {
    Atom function;
    std::string value;  ///< a number in decimal, or a name

    /// As a rules file has it: `(= (size 2) 3)`.
    std::string text() const;

    bool operator==(const Assignment&) const = default;
};

/// What stands on a cell, by the game's legend.
struct Piece {
    std::string glyph;         ///< `?` if the legend has none that matches. A stack's go from the bottom up
    int owner = -1;            ///< the one player whom the facts of the glyph, or of the top one, name
    bool blank = true;         ///< the glyph is `.`
    std::string picture = {};  ///< what a page may draw in place of the glyph, if the legend gives one

    bool operator==(const Piece&) const = default;
};

/// Something that the rules draw besides the pieces. Places are rows and columns, as in Layout.
struct Marking {
    enum class Kind : std::uint8_t {
        line,   ///< from the middle of one cell to that of another
        side,   ///< between `from` and the place `to` next to it, which may be off the board; or a square's corner
        store,  ///< the cell `from` is where its owner keeps things
        hand,   ///< its owner holds `count` of `text`, which may be a glyph
        pile,   ///< `count` of its owner's pieces lie on the cell `from`
        note,   ///< `text` is written on the cell `from`
        card,   ///< a card with `text` on it, or face down if that is empty
        die,    ///< a die that shows `count`, or is hidden if that is 0
    };

    struct Place {
        int row = 0;
        int column = 0;

        bool operator==(const Place&) const = default;
    };

    Kind kind = Kind::line;
    int owner = -1;  ///< a player, if it has one
    Place from = {};
    Place to = {};
    int count = 0;
    std::string text = {};
    std::string rule = {};  ///< the name of the `:draw` that gives it

    bool operator==(const Marking&) const = default;
};

/// The facts that hold, the functions' values, and whose turn it is. Nothing changes a position: a move makes another.
class Position {
public:
    /// A sentence that the rules show while its condition holds.
    struct Notice {
        std::string name;
        std::string text;  ///< such as `Check`

        bool operator==(const Notice&) const = default;
    };

    /// A number that the rules show for each player.
    struct Score {
        std::string name;
        std::vector<std::optional<int>> values;  ///< in the order of the players; none where the term has no value

        bool operator==(const Score&) const = default;
    };

    /// The rule that gave a game its result.
    struct Ending {
        std::string condition;      ///< in the rules' words, such as `(stuck)`
        std::string sentence = {};  ///< in a player's words, such as `stalemate`; empty if the rule has none

        bool operator==(const Ending&) const = default;
    };

    const Game& game() const { return game_; }

    /// The player to move, as an index into Game::players. Where chance is due, the player in whose turn that is.
    int turn() const { return static_cast<int>(words_.front()); }

    /// How the game stands by the end rules. Match rules need a history, which a Match has.
    Outcome outcome() const;

    /// The end rule behind `outcome`, if the game has ended.
    std::optional<Ending> ending() const;

    NodeKind kind() const;

    /// What the game has paid each player, if it has ended; otherwise empty. Unless the end rule `pays` numbers,
    /// this is Outcome::payoff.
    std::vector<double> payoffs() const;

    /// Each player's score, if the game has ended by comparing them; otherwise empty.
    std::vector<int> scores() const;

    /// Every score that the rules declare, in the order written.
    std::vector<Score> scoreboard() const;

    /// The notices whose conditions hold, in the order written. A finished game has none.
    std::vector<Notice> notices() const;

    /// What to tell a player who has written only the beginning of a move: the prompt of the step that is due. Empty if
    /// no step is, or if it has no prompt.
    std::string prompt(std::string_view begun) const;

    /// The facts that hold, and the functions' values. Both leave out what is derived or timeless.
    std::vector<Atom> facts() const;
    std::vector<Assignment> values() const;

    /// Whether a fact holds, derived and timeless ones included. Throws InputError if the game has no such fact.
    bool holds(const Atom& fact) const;

    /// One for each of the layout's cells, in the same order.
    std::vector<Piece> pieces() const;

    /// A graph's edges, and then what the `:draw` rules give, in the order written.
    std::vector<Marking> markings() const;

    /// The board with its labels, then the facts and values that nothing draws. Every line ends in a newline.
    std::string drawing() const;

    /// Sorted by name. A finished game has none, and where chance is due they are its outcomes.
    std::vector<LegalMove> legal_moves() const;

    /// Reads one move in the game's notation, and gives the proof that it is legal here or the reason why not.
    Decision<LegalMove> check(std::string_view move) const;

    /// The names of the game's `valid` conditions that do not hold here.
    std::vector<std::string> faults() const;

    std::size_t hash() const;
    bool operator==(const Position& other) const { return words_ == other.words_ && game_ == other.game_; }

private:
    Position(Game game, std::span<const std::uint64_t> words)
        : game_(std::move(game)), words_(words.begin(), words.end()) {}
    friend std::span<const std::uint64_t> detail::words_of(const Position&);
    friend Position detail::position_from(const Game&, std::span<const std::uint64_t>);

    Game game_;
    std::vector<std::uint64_t> words_;
};

/// What a move changes.
struct Changes {
    std::vector<Atom> deleted;
    std::vector<Atom> added;
    std::vector<Assignment> assigned;  ///< the new values
    std::vector<std::string> cells;    ///< those whose glyph changes, in drawing order
};

namespace detail {
Changes changes_between(const Position& before, const Position& after);
}

/// A probability, in lowest terms.
struct Odds {
    std::uint64_t numerator = 0;
    std::uint64_t denominator = 1;

    double value() const { return static_cast<double>(numerator) / static_cast<double>(denominator); }

    /// Such as `1/6`.
    std::string text() const { return std::to_string(numerator) + "/" + std::to_string(denominator); }

    bool operator==(const Odds&) const = default;
};

/// Proof that a move is legal. Only Position::check and Position::legal_moves make one, and it owns the position that
/// it was made for, so it cannot be applied to another.
class LegalMove {
public:
    /// In the game's notation.
    const std::string& name() const { return name_; }

    /// As players write it, where the rules say how, such as `Nf3+` for `g1f3`. Otherwise its name.
    std::string written() const;

    /// How likely a chance outcome is. A player's move has none.
    const std::optional<Odds>& odds() const { return odds_; }

    /// The position that it is legal in.
    const Position& from() const { return from_; }

    /// The position that it leads to.
    Position apply() const { return to_; }

    /// The action with its arguments, followed by each step that it led to.
    std::vector<Atom> actions() const;

    /// The cells that a player would point at, in order: those that its name is made from, or failing that the
    /// action's cell arguments.
    std::vector<std::string> cells() const;

    Changes changes() const;

private:
    /// `total_weight` is that of all the outcomes of chance in the position, or 0 if a player moves.
    LegalMove(Position from, const detail::Successor& successor, std::uint64_t total_weight = 0);
    friend class Position;
    friend struct detail::Witness;

    Position from_;
    Position to_;
    std::string name_;
    std::vector<int> binding_;
    std::optional<Odds> odds_;
};

}  // namespace precept

template <>
struct std::hash<precept::Position> {
    std::size_t operator()(const precept::Position& position) const { return position.hash(); }
};
