#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/position.hpp>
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

/// None if one of the mark's terms has no value, or if there is nothing to see.
std::optional<Marking> marking_of(plain::Evaluator& evaluator, const Node& mark, Value* frame) {
    using Kind = Marking::Kind;
    const Board& board = evaluator.rules.board;
    std::vector<Value> of;
    for (const Node& term : children(evaluator.rules, mark))
        if (is_term(term.op)) of.push_back(evaluator.value(term, frame));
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
            return Marking{.kind = Kind::hand,
                           .owner = of[0],
                           .count = of[1],
                           .text = std::string(view(plain::spoken(evaluator, mark.first + 2, frame)))};
        case MarkOp::mark_nothing:
            return std::nullopt;
    }
    misplaced(mark.op);
}

}  // namespace
}  // namespace detail

std::vector<Marking> Position::markings() const {
    using namespace detail;
    const Rules& rules = rules_of(game_);
    std::vector<Marking> all;
    const int* const ends = rules.integers.data + rules.board.edges.first;
    for (int end = 0; end < rules.board.edges.count; end += 2)
        all.push_back(
            {Marking::Kind::line, -1, place_of(rules.board, ends[end]), place_of(rules.board, ends[end + 1])});

    plain::Evaluator evaluator(rules, words_.data(), turn());
    plain::Frame frame;
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::draw || rules.nodes[clause.result].op == Op::mark_nothing) continue;
        evaluator.asked_at = &clause.origin;
        const Node& exists = rules.nodes[clause.condition];
        evaluator.each_binding({exists.first, exists.value}, exists.first + exists.value, frame, [&] {
            if (all.size() >= most_markings)
                plain::rules_error(view(plain::place_of(rules, clause.origin)), "'", rules.text(clause.name),
                                   "' draws too many marks: the limit is ", static_cast<int>(most_markings));
            if (auto marking = marking_of(evaluator, rules.nodes[clause.result], frame))
                all.push_back(std::move(*marking));
            return false;
        });
    }
    return all;
}

}  // namespace precept
