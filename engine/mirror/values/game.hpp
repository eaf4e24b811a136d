#pragma once

#include <precept/engine/compiler/machine/backend.hpp>
#include <precept/rules/model/error.hpp>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace precept {

struct Declaration;
class Position;

namespace detail {
class Compiled;
class GameData;
struct Rules;
struct Syntax;
}  // namespace detail

/// Where a game's cells are drawn. A game with no board has no cells.
struct Layout {
    struct Cell {
        std::string name;  ///< such as `b2`
        int row = 0;       ///< from 0, top first
        int column = 0;    ///< from 0, left first
    };

    std::vector<Cell> cells;           ///< in drawing order, without the holes
    std::vector<std::string> rows;     ///< each row's label, top first
    std::vector<std::string> columns;  ///< each column's label, left first
    bool hexagons = false;             ///< each row is drawn half a cell to the right of the one above
};

/// A game's checked rules, with its settings bound. It never changes, is cheap to copy, and threads may share it.
/// Whatever makes one throws InputError, with the place and the cause, if it cannot.
class Game {
public:
    /// Values for some of a game's settings, by name.
    using Settings = std::map<std::string, int>;

    struct Setting {
        std::string name;
        int value = 0;
        int standard = 0;  ///< the value when none is given
        int low = 0;
        int high = 0;
    };

    /// A game declared in C++.
    explicit Game(const Declaration& declaration, const Settings& settings = {});

    /// A bundled game by its name, or else a rules file by its path.
    static Game open(const std::string& name_or_path, const Settings& settings = {});

    /// The game in a rules file.
    static Game load(const std::string& path, const Settings& settings = {});

    /// The game in the text of a rules file, which may extend only what is bundled. Errors call the text `source`.
    static Game parse(std::string_view text, const Settings& settings = {}, const std::string& source = "rules");

    /// The names of the bundled games, sorted.
    static std::vector<std::string> bundled();

    /// The same rules with some settings changed.
    Game with(const Settings& changes) const;

    const std::string& name() const;

    /// What players call the game. It is the name, if the rules give no title.
    std::string title() const;

    /// How to play, in a few sentences. Empty if the rules give none.
    std::string about() const;

    const std::vector<std::string>& players() const;
    const std::vector<Setting>& settings() const;
    const Layout& layout() const;

    /// Whether the rules have `:chance` outcomes.
    bool has_chance() const;

    /// Whether some player does not see some fact or move.
    bool has_secrets() const;

    /// Whether some end rule `pays` numbers.
    bool has_payoffs() const;

    /// The position that play begins from.
    Position start() const;

    /// What runs these rules on this machine. The first call compiles them.
    Backend backend() const;

    /// How often, in all its jobs so far, the game's program has handed a batch of positions to the plain evaluator.
    /// That gives the right answer slowly. It happens at a rules error, and where two legal moves may share a name.
    std::uint64_t fallbacks() const;

    /// Whether these are the same rules with the same settings, however each was loaded.
    bool operator==(const Game& other) const;

private:
    explicit Game(std::shared_ptr<const detail::GameData> data) : data_(std::move(data)) {}
    friend class detail::GameData;

    std::shared_ptr<const detail::GameData> data_;
};

namespace detail {

// What these return lives as long as any copy of the game.
const Rules& rules_of(const Game& game);
const Syntax& syntax_of(const Game& game);

/// Compiled on first use, by whichever thread comes first.
const Compiled& compiled_of(const Game& game);

}  // namespace detail
}  // namespace precept
