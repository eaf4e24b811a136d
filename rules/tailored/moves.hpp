#pragma once

#include <precept/rules/tailored/effects.hpp>
#include <precept/rules/tailored/readings.hpp>

namespace precept::detail::tailored {

/// How deep the tailored functions for a node call one another, at most. `known` has it for derived facts, or 0.
constexpr int depth_of(const Rules& rules, int index, Table<int>& known) {
    constexpr int calls_for_a_node = 4;
    const Node node = rules.nodes.data[index];
    int deepest = 0;
    if (node.op == Op::derived && rules.relations.data[node.value].cycle < 0) {
        if (known[node.value] == 0) known[node.value] = depth_of(rules, rules.relations.data[node.value].body, known);
        deepest = known[node.value];
    }
    for (int child = node.first; child < node.first + node.count; ++child)
        if (const int depth = depth_of(rules, child, known); depth > deepest) deepest = depth;
    return calls_for_a_node + 3 * node.count + deepest;
}

/// Whether each move is one action that is judged by itself, and the rules nest within what compilers allow.
constexpr bool can_be_tailored(const Rules& rules) {
    constexpr int deepest = 320;       // compilers allow 512 calls inside one another
    constexpr int most_clauses = 128;  // each of which adds a call
    Table<int> known(rules.relations.size);
    const auto fits = [&](int node) { return node < 0 || depth_of(rules, node, known) <= deepest; };
    for (const Action& action : rules.actions)
        if (action.is_step || !fits(action.precondition) || !fits(action.effect)) return false;
    for (const Clause& clause : rules.clauses)
        if ((clause.kind == Clause::Kind::invariant || clause.kind == Clause::Kind::end) && !fits(clause.condition))
            return false;
    return rules.clauses.size <= most_clauses && !rules.sifts_moves();
}

/// The first clause of a kind from the one at `from` on, or the number of clauses.
constexpr int next_clause(const Rules& rules, Clause::Kind kind, int from) {
    while (from < rules.clauses.size && rules.clauses.data[from].kind != kind) ++from;
    return from;
}

/// Whether some clause of a kind comes out as `truth`.
template <class S, Clause::Kind kind, bool truth, int from = 0>
constexpr bool some_clause_is([[maybe_unused]] S& scene) {
    constexpr int clause = once<next_clause(S::rules, kind, from)>;
    if constexpr (clause == S::rules.clauses.size)
        return false;
    else
        return holds<S, S::clauses[clause].condition, 0>(scene) == truth ||
               some_clause_is<S, kind, truth, clause + 1>(scene);
}

/// Makes the move that some readings mean. It vouches only for a legal move that nothing else could be taken for, so
/// that every refusal and every error is the plain evaluator's.
template <class Setup, int words = Setup::rules.position_words>
class MoveMaker {
public:
    Word after[words] = {};
    bool progress = false;

    constexpr explicit MoveMaker(const Word* position) : scene_{{S::rules, position, plain::turn_of(position)}} {}

    /// `action` and `bound` are the reading's own.
    template <int action, Slots bound>
    constexpr void consider(const Reading& reading) {
        if constexpr (S::rules.has_chance)
            if (!scene_.evaluator.may_start(S::actions[action])) return;
        for (int slot = 0; bound >> slot != 0; ++slot) scene_.frame[slot] = reading.arguments[slot];
        reading_ = &reading;
        search<S, 0, S::actions[action].parameters.first,
               plain::slots_of(S::rules, S::actions[action].parameters) & ~bound, S::actions[action].precondition,
               true>(scene_, Finish<action>{*this});
    }

    /// Whether the readings mean one legal move, which leads to `after`.
    constexpr bool is_sure() {
        scene_.evaluator.has_move = true;
        return moves_ == 1 && !some_clause_is<S, Clause::Kind::end, true>(scene_);
    }

private:
    using S = Scene<Setup>;

    template <int action>
    struct Finish {
        MoveMaker& maker;
        constexpr bool operator()() const { return maker.template finish<action>(); }
    };

    /// Tries the binding that is in the frame. Returns whether there is no use in going on.
    template <int action>
    constexpr bool finish() {
        constexpr int parameters = once<S::actions[action].parameters.count>;
        if (action == action_ && same_items<Value>(arguments_, scene_.frame, parameters)) return false;
        for (int i = 0; i < reading_->claim_count; ++i)
            if (!plain::claim_holds(scene_.evaluator, reading_->claims[i], scene_.frame)) return false;

        Result<words> result;
        for (int i = 0; i < words; ++i) result.position[i] = scene_.evaluator.position[i];
        if constexpr (S::actions[action].effect >= 0) make<S, S::actions[action].effect>(scene_, result);
        if (result.others.list.size > 0 && result.others.fault.size == 0)
            plain::apply(S::rules, result.others, result.position, result.others.fault);
        if (result.others.fault.size > 0) {
            moves_ = unsure;
            return true;
        }
        const Value mover = scene_.evaluator.mover;
        result.position[0] = static_cast<Word>(
            result.others.turn != no_value ? result.others.turn : S::rules.turn_after(S::actions[action], mover));

        if constexpr (S::rules.has(Clause::Kind::invariant)) {
            S later = {{S::rules, result.position, mover}};
            if (some_clause_is<S, Clause::Kind::invariant, false>(later)) return false;
        }
        for (int i = 0; i < words; ++i) after[i] = result.position[i];
        action_ = action;
        for (int slot = 0; slot < parameters; ++slot) arguments_[slot] = scene_.frame[slot];
        progress = result.others.progress;
        return ++moves_ >= unsure;
    }

    static constexpr int unsure = 2;

    S scene_;
    const Reading* reading_ = nullptr;
    int moves_ = 0;    // that were found legal; `unsure` or more after a rules error too
    int action_ = -1;  // of the last of them, which two notations may spell
    plain::Frame arguments_ = {};
};

}  // namespace precept::detail::tailored
