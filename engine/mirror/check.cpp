// Reads a move with the plain evaluator, and puts its refusals in a player's words.
#include <precept/engine/mirror/atoms.hpp>
#include <precept/engine/mirror/draft.hpp>
#include <precept/engine/mirror/game_data.hpp>
#include <precept/engine/mirror/match.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/plain/reading.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

plain::Reading read_in(const Position& position, std::string_view move) {
    return plain::read_move(rules_of(position.game()), words_of(position).data(), move);
}

Refusal::Kind public_kind(plain::Refusal::Kind kind) {
    switch (kind) {
        case plain::Refusal::Kind::off_board:
            return Refusal::Kind::off_board;
        case plain::Refusal::Kind::game_over:
            return Refusal::Kind::game_over;
        case plain::Refusal::Kind::ambiguous:
            return Refusal::Kind::ambiguous;
        case plain::Refusal::Kind::unfinished:
            return Refusal::Kind::unfinished;
        case plain::Refusal::Kind::precondition:
            return Refusal::Kind::precondition;
        case plain::Refusal::Kind::invariant:
            return Refusal::Kind::invariant;
        default:
            return Refusal::Kind::not_a_move;
    }
}

/// Tells what a failed precondition means for the first cell that it names, knowing only the legend and the notation.
class CellWording {
public:
    CellWording(const Position& position, std::string_view move, const plain::Refusal& refusal)
        : position_(position),
          data_(GameData::of(position.game())),
          move_(move),
          refusal_(refusal),
          cell_(std::find(data_.cells.begin(), data_.cells.end(), refusal.cells[0]) - data_.cells.begin()),
          name_(data_.layout.cells[cell_].name),
          piece_(position.pieces()[cell_]) {}

    /// Empty if the board does not tell.
    std::string reason() const {
        const std::vector<std::string>& players = data_.players;
        if (refusal_.cells.size > 1) return is_misshapen() ? "the piece on " + name_ + " does not move that way" : "";
        if (is_obstacle()) {
            if (fills_a_chosen_column()) return "that column is full";
            const std::string taker = piece_.owner < 0 ? "" : " by " + players[piece_.owner];
            return (is_on_the_way() ? "the path is blocked: " : "") + name_ + " is taken" + taker;
        }
        if (!lacks_a_piece() || !opens_the_move()) return "";
        if (piece_.blank) return "there is no piece on " + name_;
        if (piece_.owner < 0 || piece_.owner == position_.turn()) return "";
        return fmt::format("the piece on {} is {}'s, and it is {}'s turn", name_, players[piece_.owner],
                           players[position_.turn()]);
    }

private:
    /// Whether the move takes the mover's piece where it could never go from here.
    bool is_misshapen() const {
        const bool is_movers = !piece_.blank && (piece_.owner < 0 || piece_.owner == position_.turn());
        return refusal_.is_never_met && is_movers && opens_the_move();
    }

    /// Whether the move would get past this cell if its piece were lifted.
    bool is_obstacle() const {
        Draft lifted(position_);
        if (piece_.blank || refusal_.is_evidence || !lifted.lift(cell_)) return false;
        try {
            const plain::Reading again = read_in(lifted.position(), move_);
            const Table<Value>& blamed = again.refusal.cells;
            return again.legal ||
                   (!lacks_a_piece() && std::count(blamed.begin(), blamed.end(), data_.cells[cell_]) == 0);
        } catch (const RulesError&) {
            return false;  // the rules need not make sense of a position that we made up
        }
    }

    /// Whether the move names cells, but not this one.
    bool is_on_the_way() const {
        const std::string text = lowered(move_);
        const auto is_named = [&](const Layout::Cell& cell) { return text.find(cell.name) != std::string::npos; };
        return !is_named(data_.layout.cells[cell_]) &&
               std::any_of(data_.layout.cells.begin(), data_.layout.cells.end(), is_named);
    }

    /// Whether the move is the number of this cell's column, and that has no room.
    bool fills_a_chosen_column() const {
        const int column = data_.layout.cells[cell_].column;
        if (trimmed(move_) != std::to_string(column + 1) || opens_the_move()) return false;
        const std::vector<Piece> pieces = position_.pieces();
        for (std::size_t cell = 0; cell < pieces.size(); ++cell)
            if (data_.layout.cells[cell].column == column && pieces[cell].blank) return false;
        return true;
    }

    /// Whether what is missing is a fact of some glyph other than the blank.
    bool lacks_a_piece() const {
        const Rules& rules = data_.rules;
        for (const Glyph& glyph : rules.legend) {
            for (int i = 0; i < glyph.facts.count && rules.text(glyph.text) != "."; ++i) {
                const Node& fact = rules.nodes[glyph.facts.first + i];
                if (fact.op == Op::fact &&
                    view(refusal_.unmet).starts_with(fmt::format("({} ", rules.text(rules.relations[fact.value].name))))
                    return true;
            }
        }
        return false;
    }

    /// Whether the move's text begins with this cell, by its name or its index.
    bool opens_the_move() const {
        const std::string text = lowered(trimmed(move_));
        const auto opens = [&](const std::string& word) {
            return text.starts_with(word) && !plain::is_digit(text[word.size()]);
        };
        return opens(name_) || opens(std::to_string(cell_ + 1));
    }

    const Position& position_;
    const GameData& data_;
    std::string_view move_;
    const plain::Refusal& refusal_;
    std::size_t cell_;
    const std::string& name_;
    Piece piece_;
};

/// What a failed precondition means where no cell tells; empty if the rules' own words are best.
std::string general_wording(const Position& position, const std::string& condition) {
    constexpr std::string_view forced = "(not (can (";
    if (condition.starts_with(forced))
        return condition.substr(forced.size(), condition.find_first_of(" )", forced.size()) - forced.size()) +
               " is possible, and comes first";
    const bool is_open = condition.find('?') != std::string::npos && !condition.starts_with("(exists") &&
                         !condition.starts_with("(forall");
    return is_open && !position.game().layout().cells.empty() ? "no piece can make that move" : "";
}

/// The legal moves that a text spells but for one last letter, such as the piece of a promotion.
std::vector<std::string> completions(const Position& position, std::string_view move) {
    const std::string start = lowered(trimmed(move));
    std::vector<std::string> names;
    for (const LegalMove& legal : position.legal_moves())
        if (const std::string& name = legal.name();
            name.size() == start.size() + 1 && lowered(name).starts_with(start) && !plain::is_digit(name.back()))
            names.push_back(name);
    return names;
}

Refusal worded(const Position& position, std::string_view move, const plain::Refusal& found) {
    Refusal refusal{public_kind(found.kind), std::string(move), std::string(view(found.message))};
    for (const Text& candidate : found.candidates) refusal.candidates.emplace_back(view(candidate));
    if (refusal.kind == Refusal::Kind::game_over)
        refusal.reason += ": " + describe(position.game(), position.outcome());
    if (refusal.kind == Refusal::Kind::invariant) refusal.condition = view(found.rule);
    if (refusal.kind == Refusal::Kind::precondition) {
        refusal.condition = view(found.unmet);
        const bool is_about_a_cell = !found.cells.empty() && plain::is_cell(rules_of(position.game()), found.cells[0]);
        std::string plainer = is_about_a_cell ? CellWording(position, move, found).reason() : "";
        if (plainer.empty()) plainer = general_wording(position, refusal.condition);
        if (!plainer.empty()) refusal.reason = plainer;
        refusal.candidates = completions(position, move);
        if (!refusal.candidates.empty())
            refusal = {Refusal::Kind::unfinished, refusal.move,
                       "the move must go on, as in " + joined(refusal.candidates, ", "), "", refusal.candidates};
    }
    refusal.reason = printable(refusal.reason);
    return refusal;
}

}  // namespace
}  // namespace detail

Decision<LegalMove> Position::check(std::string_view move) const {
    const detail::plain::Reading reading = detail::read_in(*this, move);
    if (reading.legal) return LegalMove(*this, reading.move);
    return detail::worded(*this, move, reading.refusal);
}

std::string Refusal::message() const {
    if (kind == Kind::claim) return reason;
    const std::string subject =
        number > 0 ? fmt::format("move {}, {},", number, detail::quote(move)) : detail::quote(move);
    // A reason in the rules' own words has brackets, and names the condition already.
    const bool adds_condition = kind == Kind::precondition && reason.find('(') == std::string::npos;
    return fmt::format("{} is refused: {}{}", subject, reason, adds_condition ? "; it needs " + condition : "");
}

}  // namespace precept
