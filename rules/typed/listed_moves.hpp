#pragma once

#include <precept/rules/plain/moves.hpp>
#include <precept/rules/typed/literal.hpp>
#include <precept/rules/typed/slices.hpp>

namespace precept::detail::typed {

/// The bindings of a position's legal moves. Each may be costly to try, so they are found a few at a time.
struct Candidates {
    static constexpr int room = 60'000;
    static constexpr int work_in_a_slice = 2'000;  // bindings tried

    bool is_complete = false;
    int tried = 0;  // of the bindings that meet a precondition

    // The merits of the best moves so far, and each of those moves as its length followed by its binding.
    int merit_count = 0;
    int size = 0;
    Value merits[64] = {};
    Value moves[room] = {};

    constexpr bool is_done() const { return is_complete; }

    constexpr void advance(const Rules& rules, const Word* position) {
        plain::Evaluator evaluator(rules, position, plain::turn_of(position));
        evaluator.is_metered = true;
        const bool is_sifted = rules.has(Clause::Kind::best) && !evaluator.is_chance_due();
        const auto keep = [&](const Binding& binding, const plain::Line& line) {
            if (!is_sifted || is_among_the_best(plain::merits_of(evaluator, line))) add(binding);
            return false;
        };
        int seen = 0;
        long long work = 0;
        is_complete = !plain::each_start(evaluator, [&](int action, Value* frame) {
            if (++seen <= tried) return false;
            if (work > work_in_a_slice) return true;
            const long long before = evaluator.work_done();
            plain::each_candidate_from(evaluator, action, frame, keep);
            work += 15 + evaluator.work_done() - before;
            ++tried;
            return false;
        });
    }

    /// The legal moves' names in order, each followed by a line break.
    constexpr Text names(const Rules& rules, const Word* position) const {
        Table<Successor> found;
        for (int at = 0; at < size; at += 1 + moves[at]) {
            const Binding binding(moves + at + 1, moves[at]);
            found.push(
                {binding, plain::name_of(rules, position, binding), plain::position_after(rules, position, binding)});
        }
        plain::sort_and_merge(rules, found);
        plain::merge_routes(rules, found);
        Text text;
        for (const Successor& move : found) text << view(move.name) << '\n';
        return text;
    }

private:
    constexpr bool is_among_the_best(const Table<Value>& scored) {
        if (precedes(scored.borrow(merits, merit_count), scored)) {
            for (merit_count = 0; merit_count < scored.size; ++merit_count) merits[merit_count] = scored[merit_count];
            size = 0;
        }
        return same_items(scored.data, merits, scored.size);
    }

    constexpr void add(const Binding& binding) {
        if (size + binding.size >= room) plain::rules_error("a position has too many moves to list at compile time");
        moves[size++] = binding.size;
        for (const Value value : binding) moves[size++] = value;
    }
};

template <class Setup, auto facts, bool is_over>
struct ListedMoves {
    using State = Candidates;

    static constexpr State first() { return {.is_complete = is_over}; }
    static constexpr void advance(State& state) { state.advance(Setup::rules, facts.words); }
};

template <class Setup, auto facts, bool is_over>
inline constexpr Buffer<Candidates::room> move_names{
    Run<ListedMoves<Setup, facts, is_over>>::state.names(Setup::rules, facts.words)};

}  // namespace precept::detail::typed
