#include <precept/engine/mirror/values/draft.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/wording.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/notation/reading.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <vector>

namespace precept::detail {
namespace {

template <class Values>
bool is_among(const Values& values, Value value) {
    return std::find(values.begin(), values.end(), value) != values.end();
}

/// The arguments of an attempted move that its effect takes something from, and those that it puts something on.
struct Journey {
    std::vector<Value> from;  // no_value for a cell that the text left open
    std::vector<Value> to;

    Journey(const Rules& rules, const Binding& attempt) {
        trace(rules, rules.nodes[rules.actions[attempt[0]].effect], attempt);
        if (slots_from_ == 0 || slots_to_ == 0 || std::popcount(slots_from_ | slots_to_) < 2) from = to = {};
    }

private:
    void trace(const Rules& rules, const Node& effect, const Binding& attempt) {
        const bool takes = effect.op == Op::delete_fact || effect.op == Op::assign;
        const bool puts = effect.op == Op::add_fact || effect.op == Op::assign;
        for (int i = 0; i < effect.count; ++i) {
            const Node& part = rules.nodes[effect.first + i];
            if (!takes && !puts) trace(rules, part, attempt);
            if (part.op != Op::variable || part.type != Rules::cell_type || part.value + 1 >= attempt.size) continue;
            if (takes) from.push_back(attempt[part.value + 1]);
            if (puts) to.push_back(attempt[part.value + 1]);
            slots_from_ |= takes ? part.free : 0;
            slots_to_ |= puts ? part.free : 0;
        }
    }

    plain::Slots slots_from_ = 0;
    plain::Slots slots_to_ = 0;
};

/// Whether what is missing is a fact of some glyph other than the blank.
bool lacks_a_piece(const Rules& rules, const plain::Refusal& refusal) {
    for (const Glyph& glyph : rules.legend) {
        for (int i = 0; i < glyph.facts.count && rules.text(glyph.text) != "."; ++i) {
            const Node& fact = rules.nodes[glyph.facts.first + i];
            if (fact.op == Op::fact && fact.value == refusal.missing) return true;
        }
    }
    return false;
}

/// Tells what a failed precondition means for the first cell that it names.
class CellWording {
public:
    CellWording(const Position& position, std::string_view move, const plain::Refusal& refusal, const Journey& journey)
        : position_(position),
          data_(GameData::of(position.game())),
          move_(move),
          refusal_(refusal),
          journey_(journey),
          cell_(refusal.cells[0]),
          index_(std::find(data_.cells.begin(), data_.cells.end(), cell_) - data_.cells.begin()),
          name_(data_.layout.cells[index_].name),
          piece_(position_from(position.game(), refusal.position).pieces()[index_]) {}

    /// Empty if the board does not tell.
    std::string reason() const {
        const std::vector<std::string>& players = data_.players;
        if (refusal_.cells.size > 1) return is_misshapen() ? "the piece on " + name_ + " does not move that way" : "";
        if (is_obstacle()) {
            const std::string taken = name_ + " is taken" + (piece_.owner < 0 ? "" : " by " + players[piece_.owner]);
            if (fills_a_chosen_column()) return "that column is full";
            if (is_on_the_way()) return "the path is blocked: " + taken;
            return is_argument() ? taken : "";
        }
        if (!lacks_a_piece(data_.rules, refusal_) || !opens_the_move()) return "";
        if (piece_.blank) return "there is no piece on " + name_;
        if (piece_.owner == position_.turn() || !is_among(refusal_.players, position_.turn())) return "";
        if (piece_.owner < 0) return "you have no piece on " + name_;
        return fmt::format("the piece on {} is {}'s, and it is {}'s turn", name_, players[piece_.owner],
                           players[position_.turn()]);
    }

private:
    /// Whether the move takes the mover's piece where it could never go from here.
    bool is_misshapen() const {
        const bool is_movers = !piece_.blank && (piece_.owner < 0 || piece_.owner == position_.turn());
        return refusal_.is_never_met && is_movers && opens_the_move() && is_among(journey_.from, cell_);
    }

    /// Whether the move would get past this cell if its piece were lifted.
    bool is_obstacle() const {
        Draft lifted(position_);
        if (piece_.blank || refusal_.is_evidence || piece_ != position_.pieces()[index_] || !lifted.lift(index_))
            return false;
        try {
            const plain::Reading again = plain::read_move(data_.rules, words_of(lifted.position()).data(), move_);
            return again.legal || (!lacks_a_piece(data_.rules, refusal_) && !is_among(again.refusal.cells, cell_));
        } catch (const RulesError&) {
            return false;  // the rules need not make sense of a position that we made up
        }
    }

    bool is_argument() const {
        const Action& action = data_.rules.actions[refusal_.attempt[0]];
        for (int i = 0; i < action.parameters.count; ++i)
            if (data_.rules.nodes[action.parameters.first + i].type == Rules::cell_type &&
                refusal_.attempt[i + 1] == cell_)
                return true;
        return false;
    }

    /// Whether something travels over this cell, and the rules ask about the cell for that reason.
    bool is_on_the_way() const {
        if (refusal_.passed != cell_ && !is_argument()) return false;
        for (const Value from : journey_.from) {
            for (const Value to : journey_.to) {
                const Value line[] = {from, cell_, to};
                if (from != no_value && to != no_value && plain::geometry_holds(data_.rules, Op::between, line))
                    return true;
            }
        }
        return false;
    }

    /// Whether the move is the number of this cell's column, and that has no room.
    bool fills_a_chosen_column() const {
        const int column = data_.layout.cells[index_].column;
        if (trimmed(move_) != std::to_string(column + 1) || opens_the_move()) return false;
        const std::vector<Piece> pieces = position_.pieces();
        for (std::size_t cell = 0; cell < pieces.size(); ++cell)
            if (data_.layout.cells[cell].column == column && pieces[cell].blank) return false;
        return true;
    }

    /// Whether the move's text begins with this cell, by its name or its index.
    bool opens_the_move() const {
        const std::string text = lowered(trimmed(move_));
        const auto opens = [&](const std::string& word) {
            return text.starts_with(word) && !plain::is_digit(text[word.size()]);
        };
        return is_argument() && (opens(name_) || opens(std::to_string(index_ + 1)));
    }

    const Position& position_;
    const GameData& data_;
    std::string_view move_;
    const plain::Refusal& refusal_;
    const Journey& journey_;
    Value cell_;
    std::size_t index_;  // in the layout
    const std::string& name_;
    Piece piece_;
};

}  // namespace

std::string players_words(const Position& position, std::string_view move, const plain::Refusal& refusal) {
    const Rules& rules = rules_of(position.game());
    const Journey journey(rules, refusal.attempt);
    if (refusal.rival >= 0)
        return fmt::format("{} is possible, and comes first", rules.text(rules.actions[refusal.rival].name));
    if (!refusal.cells.empty() && plain::is_cell(rules, refusal.cells[0]))
        if (std::string reason = CellWording(position, move, refusal, journey).reason(); !reason.empty()) return reason;
    return refusal.is_open && !journey.from.empty() ? "no piece can make that move" : "";
}

}  // namespace precept::detail
