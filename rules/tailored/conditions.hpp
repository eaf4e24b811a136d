// Conditions, and the search for bindings that meet them, which follows plain::Search step by step.
#pragma once

#include <precept/rules/tailored/narrowing.hpp>

#include <cstdint>

namespace precept::detail::tailored {

/// Finds the bindings of the variables from the node `variables` on, under which the conditions from `goal` to `end`
/// all come out as `wanted`.
template <class S, int base, int variables, int end, bool wanted>
struct Search {
    /// Tries every way to bind the slots `open`, and calls `visit()` until it returns true. Returns whether it did.
    template <int goal, Slots open, class Visit>
    static constexpr bool from([[maybe_unused]] S& scene, const Visit& visit) {
        if constexpr (goal < end && (S::nodes[goal].free & open) == 0) {
            return holds<S, goal, base>(scene) == wanted && from<goal + 1, open>(scene, visit);
        } else if constexpr (open == 0) {
            return visit();
        } else {
            return bind<goal, open, first_among(goal < end ? S::nodes[goal].free & open : open)>(scene, visit);
        }
    }

private:
    static constexpr int first_among(Slots slots) {
        int variable = variables;
        while ((slots >> S::nodes[variable].value & 1) == 0) ++variable;
        return variable;
    }

    template <int goal, Slots open, int slot>
    static constexpr Word narrowed([[maybe_unused]] S& scene, Word values, [[maybe_unused]] Value low) {
        if constexpr (goal == end) {
            return values;
        } else {
            if constexpr ((S::nodes[goal].free >> slot & 1) != 0)
                values = keep<S, goal, base, wanted, open, slot>(scene, values, low);
            return (values & (values - 1)) == 0 ? values : narrowed<goal + 1, open, slot>(scene, values, low);
        }
    }

    template <int goal, Slots open, int variable, class Visit, int slot = S::nodes[variable].value,
              int type = S::nodes[variable].type, Value least = S::types[type].low, Value most = S::types[type].high,
              bool has_gaps = (S::types[type].places >= 0)>
    static constexpr bool bind(S& scene, const Visit& visit) {
        for (long long low = once < S::types[type].sort == Sort::cell ? 0 : least > ; low <= most; low += 64) {
            Word values = most - low >= 63 ? ~Word{0} : (Word{2} << (most - low)) - 1;
            values = narrowed<goal, open, slot>(scene, values, static_cast<Value>(low));
            for (; values != 0; values &= values - 1) {
                const Value tried = static_cast<Value>(low) + __builtin_ctzll(values);
                if (tried < least || (has_gaps && S::rules.place(type, tried) < 0)) continue;
                scene.frame[base + slot] = tried;
                if (from < goal, open & ~(Slots{1} << slot) > (scene, visit)) return true;
            }
        }
        return false;
    }
};

/// Calls `visit()` with each binding of the slots `open` under which a condition, or none for -1, comes out as
/// `wanted`, until one returns true. Their variables are nodes from `variables` on.
template <class S, int base, int variables, Slots open, int condition, bool wanted, class Visit>
constexpr bool search(S& scene, const Visit& visit) {
    if constexpr (condition < 0) {
        return Search<S, base, variables, 0, wanted>::template from<0, open>(scene, visit);
    } else if constexpr (S::nodes[condition].op == Op::negation) {
        return search<S, base, variables, open, S::nodes[condition].first, !wanted>(scene, visit);
    } else if constexpr (S::nodes[condition].op == (wanted ? Op::conjunction : Op::disjunction)) {
        return Search<S, base, variables, S::nodes[condition].first + S::nodes[condition].count,
                      wanted>::template from<S::nodes[condition].first, open>(scene, visit);
    } else {
        return Search<S, base, variables, condition + 1, wanted>::template from<condition, open>(scene, visit);
    }
}

/// Whether the conditions from `first` on all come out as `wanted`.
template <class S, int first, int base, bool wanted, int... i>
constexpr bool all_are([[maybe_unused]] S& scene, Indices<i...>) {
    return ((holds<S, first + i, base>(scene) == wanted) && ...);
}

template <class S, Op op, int first, int base, int... i>
constexpr bool board_fact_holds(S& scene, Indices<i...>) {
    const Value arguments[] = {value<S, first + i, base>(scene)...};
    return ((arguments[i] != no_value) && ...) && plain::geometry_holds(S::rules, op, arguments);
}

inline constexpr auto stop_at_once = [] { return true; };

template <class S, int index, int base, Op op, Value number, int first, int count>
constexpr bool holds(S& scene) {
    if constexpr (op == Op::fact || op == Op::delete_fact) {
        const std::int64_t at = address<S, index, base>(scene, Below<count>{});
        return at >= 0 && (word_at<S, number>(scene, at) >> at % 64 & 1) != 0;
    } else if constexpr (op == Op::derived && S::relations[number].cycle < 0) {
        return pass_arguments<S, first, base, number, 0>(scene, Below<count>{}) &&
               holds<S, S::relations[number].body, S::base_of(number)>(scene);
    } else if constexpr (op == Op::conjunction) {
        return all_are<S, first, base, true>(scene, Below<count>{});
    } else if constexpr (op == Op::disjunction) {
        return !all_are<S, first, base, false>(scene, Below<count>{});
    } else if constexpr (op == Op::negation) {
        return !holds<S, first, base>(scene);
    } else if constexpr (op == Op::exists || op == Op::forall) {
        return search < S, base, first, plain::slots_of(S::rules, {first, number}), first + number,
               op == Op::exists > (scene, stop_at_once) == (op == Op::exists);
    } else if constexpr (is_comparison(op)) {
        return plain::compare(op, value<S, first, base>(scene), value<S, first + 1, base>(scene));
    } else if constexpr (is_geometry(op)) {
        return board_fact_holds<S, op, first, base>(scene, Below<count>{});
    } else {
        return scene.evaluator.holds(index, scene.frame + base);
    }
}

}  // namespace precept::detail::tailored
