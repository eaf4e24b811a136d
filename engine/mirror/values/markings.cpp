#include <precept/engine/mirror/values/blindfold.hpp>
#include <precept/engine/mirror/values/drawing.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/rules/explain/sentences.hpp>
#include <precept/rules/model/children.hpp>

#include <algorithm>
#include <optional>

namespace precept {
namespace detail {
namespace {

/// Far more than a picture has room for. It keeps a rule with many variables from filling the memory.
constexpr std::size_t most_markings = 100'000;

Marking::Place place_of(const Board& board, Value cell, int files = 0, int ranks = 0) {
    const int rank = cell / board.width + ranks;
    return {board.origin_top ? rank : board.height - 1 - rank, cell % board.width + files};
}

/// None if one of the mark's terms has no value, or if there is nothing to see. A card or a die whose face is hidden
/// is drawn without it, and any other mark that rests on something hidden is left out.
std::optional<Marking> marking_of(plain::Evaluator& evaluator, const Node& mark, Value* frame,
                                  const Blindfold* blindfold) {
    using Kind = Marking::Kind;
    const Board& board = evaluator.rules.board;
    const bool has_face = mark.op == Op::mark_card || mark.op == Op::mark_die;
    std::vector<Value> of;
    std::string text;
    for (const Node& part : children(evaluator.rules, mark)) {
        const bool is_face = has_face && of.empty();
        const bool is_hidden = blindfold != nullptr && blindfold->hides(part, evaluator, frame);
        if (is_hidden && !is_face) return std::nullopt;
        const bool is_text = !is_term(part.op) || (is_face && mark.op == Op::mark_card);
        if (is_text && !is_hidden)
            text = view(plain::spoken(evaluator, mark.first + static_cast<int>(of.size()), frame));
        of.push_back(is_text || is_hidden ? 0 : evaluator.value(part, frame));
    }
    if (std::ranges::count(of, no_value) > 0) return std::nullopt;
    const auto owner = [&](std::size_t at) { return at < of.size() && of[at] < evaluator.rules.players ? of[at] : -1; };
    switch (MarkOp(mark.op)) {
        case MarkOp::mark_line:
            return Marking{Kind::line, owner(2), place_of(board, of[0]), place_of(board, of[1])};
        case MarkOp::mark_side:
            return Marking{Kind::side, owner(2), place_of(board, of[0]),
                           place_of(board, of[0], direction_files[of[1]], direction_ranks[of[1]])};
        case MarkOp::mark_store:
            return Marking{Kind::store, owner(1), place_of(board, of[0])};
        case MarkOp::mark_hand:
            if (owner(0) < 0 || of[1] <= 0) return std::nullopt;
            return Marking{.kind = Kind::hand, .owner = of[0], .count = of[1], .text = text};
        case MarkOp::mark_pile:
            if (of[1] <= 0) return std::nullopt;
            return Marking{.kind = Kind::pile, .owner = owner(2), .from = place_of(board, of[0]), .count = of[1]};
        case MarkOp::mark_note:
            return Marking{.kind = Kind::note, .from = place_of(board, of[0]), .text = text};
        case MarkOp::mark_card:
            return Marking{.kind = Kind::card, .owner = owner(1), .text = text};
        case MarkOp::mark_die:
            return Marking{.kind = Kind::die, .owner = owner(1), .count = of[0]};
        case MarkOp::mark_nothing:
            return std::nullopt;
    }
    misplaced(mark.op);
}

}  // namespace

std::vector<Marking> markings_of(const Position& position, const Blindfold* blindfold) {
    const Rules& rules = rules_of(position.game());
    std::vector<Marking> all;
    const int* const ends = rules.integers.data + rules.board.edges.first;
    for (int end = 0; end < rules.board.edges.count; end += 2)
        all.push_back(
            {Marking::Kind::line, -1, place_of(rules.board, ends[end]), place_of(rules.board, ends[end + 1])});

    plain::Evaluator evaluator(rules, words_of(position).data(), position.turn());
    plain::Frame frame;
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::draw || rules.nodes[clause.result].op == Op::mark_nothing) continue;
        evaluator.asked_at = &clause.origin;
        const Node& exists = rules.nodes[clause.condition];
        evaluator.each_binding({exists.first, exists.value}, exists.first + exists.value, frame, [&] {
            if (all.size() >= most_markings)
                plain::rules_error(view(plain::place_of(rules, clause.origin)), "'", rules.text(clause.name),
                                   "' draws too many marks: the limit is ", static_cast<int>(most_markings));
            if (auto marking = marking_of(evaluator, rules.nodes[clause.result], frame, blindfold))
                all.emplace_back(std::move(*marking)).rule = rules.text(clause.name);
            return false;
        });
    }
    return all;
}

}  // namespace detail

std::vector<Marking> Position::markings() const { return detail::markings_of(*this, nullptr); }

}  // namespace precept
