#pragma once

#include <precept/rules/model/goal.hpp>
#include <precept/rules/plain/names.hpp>

namespace precept::detail::plain {

/// Calls `visit(goal)` with the smallest parts of a goal that must each change before it is met, in the order written,
/// until one call returns true. Returns whether one did.
template <class Evaluator, class Visit>
constexpr bool each_unmet(Evaluator& evaluator, Goal goal, Value* frame, const Visit& visit) {
    if (goal.needs_all()) {
        for (int i = 0; i < goal.node->count; ++i)
            if (each_unmet(evaluator, goal.part(evaluator.nodes, i), frame, visit)) return true;
        return false;
    }
    if (goal.needs_every_binding()) {
        const Goal body = goal.body(evaluator.nodes);
        return evaluator.search(goal.variables(), body.node, !body.wanted, frame,
                                [&] { return each_unmet(evaluator, body, frame, visit); });
    }
    return evaluator.holds(*goal.node, frame) != goal.wanted && visit(goal);
}

/// The part of an unmet goal to tell its author about, if it was written as an `imply`: nobody means the premise to
/// fail, so that is the conclusion. Otherwise a goal with no node.
constexpr Goal conclusion_of(const Rules& rules, Goal goal) {
    return goal.wanted && rules.as_written(*goal.node).op == Op::implication ? goal.part(rules.nodes.data, 1) : Goal{};
}

/// A goal as rules write it, with values filled in for all variables but those in the slots `open`.
template <class Evaluator>
constexpr Text describe(Evaluator& evaluator, Goal goal, Value* frame, std::uint64_t open = 0) {
    const Text condition = describe(evaluator, static_cast<int>(goal.node - evaluator.nodes), frame, open);
    Text text;
    return text << (goal.wanted ? "" : "(not ") << view(condition) << (goal.wanted ? "" : ")");
}

}  // namespace precept::detail::plain
