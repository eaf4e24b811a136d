#pragma once

#include <precept/rules/model/callback.hpp>
#include <precept/rules/plain/narrowing.hpp>

namespace precept::detail::plain {

/// Finds the bindings of some variables under which a condition comes out as wanted, each once.
///
/// It reads the condition as a list of goals and takes them in the order written. A goal's variables are given, one
/// by one, each value that narrowing leaves, and the goal is tested as soon as all have one.
template <class Evaluator>
struct Search {
    Evaluator& evaluator;
    Range variables;
    Value* frame;
    Callback<bool()> visit;  // returns true to stop; without one, the first binding stops the search
    const Node* goals;
    int goal_count;
    bool wanted;  // of every goal

    /// Tries every way to bind the slots `open` and meet the goals from `goal` on. Returns whether it was stopped.
    constexpr bool from(int goal, Slots open) {
        for (; goal < goal_count && (goals[goal].free & open) == 0; ++goal)
            if (evaluator.holds(goals[goal], frame) != wanted) return false;
        if (open == 0) return !visit || visit();
        const Slots needed = goal < goal_count ? goals[goal].free & open : open;
        const Node* variable = evaluator.nodes + variables.first;
        while ((needed >> variable->value & 1) == 0) ++variable;

        if (evaluator.is_metered) evaluator.descend();
        const bool stopped = bind(*variable, goal, open);
        if (evaluator.is_metered) evaluator.ascend();
        return stopped;
    }

private:
    constexpr bool bind(const Node& variable, int goal, Slots open) {
        const Type& type = evaluator.rules.types.data[variable.type];
        const int slot = variable.value;
        for (long long base = type.sort == Sort::cell ? 0 : type.low; base <= type.high; base += 64) {
            Word values = values_between(base, type.high);
            Narrowing<Evaluator> narrowing = {evaluator, static_cast<Value>(base)};
            for (int i = goal; i < goal_count && (values & (values - 1)) != 0; ++i)
                if ((goals[i].free >> slot & 1) != 0)
                    values = narrowing.keep(values, goals[i], wanted, {frame, open, slot});
            if (evaluator.is_metered) evaluator.spend(1 + __builtin_popcountll(values));
            for (; values != 0; values &= values - 1) {
                const Value value = narrowing.base + __builtin_ctzll(values);
                if (value < type.low || (type.places >= 0 && evaluator.rules.place(variable.type, value) < 0)) continue;
                frame[slot] = value;
                if (from(goal, open & ~(Slots{1} << slot))) return true;
            }
        }
        return false;
    }
};

}  // namespace precept::detail::plain
