#pragma once

#include <precept/rules/tailored/conditions.hpp>

#include <cstdint>

namespace precept::detail::tailored {

/// What an effect has done so far. It adds and deletes facts at once, and leaves the rest to the plain evaluator.
template <int words>
struct Result {
    Word position[words] = {};
    Word added[words] = {};  // which no later deletion may take away
    plain::Changes others = {};
};

template <class S, int index, Op op = S::nodes[index].op, Value number = S::nodes[index].value,
          int first = S::nodes[index].first, int count = S::nodes[index].count, int words>
constexpr void make(S& scene, Result<words>& result);

template <class S, int first, int words, int... i>
constexpr void make_all([[maybe_unused]] S& scene, [[maybe_unused]] Result<words>& result, Indices<i...>) {
    (make<S, first + i>(scene, result), ...);
}

/// Visits only the bindings that do something: a `when` must hold, and so must a fact that is deleted.
template <class S, int variables, int count, int body, Op op = S::nodes[body].op, int words>
constexpr void make_for_each(S& scene, Result<words>& result) {
    search<S, 0, variables, plain::slots_of(S::rules, {variables, count}),
           (op == Op::when          ? S::nodes[body].first
            : op == Op::delete_fact ? body
                                    : -1),
           true>(scene, [&] {
        make<S, op == Op::when ? S::nodes[body].first + 1 : body>(scene, result);
        return false;
    });
}

template <class S, int index, Op op, Value number, int first, int count, int words>
constexpr void make(S& scene, Result<words>& result) {
    if constexpr (op == Op::effects) {
        make_all<S, first>(scene, result, Below<count>{});
    } else if constexpr (op == Op::when) {
        if (holds<S, first, 0>(scene)) make<S, first + 1>(scene, result);
    } else if constexpr (op == Op::for_each) {
        make_for_each<S, first, number, first + number>(scene, result);
    } else if constexpr (op == Op::delete_fact) {
        const std::int64_t at = address<S, index, 0>(scene, Below<count>{});
        if (at >= 0) result.position[at / 64] &= ~(Word{1} << at % 64) | result.added[at / 64];
    } else if constexpr (op == Op::add_fact) {
        const std::int64_t at = address<S, index, 0>(scene, Below<count>{});
        if (at < 0) return plain::collect(scene.evaluator, S::nodes[index], scene.frame, result.others);
        result.position[at / 64] |= result.added[at / 64] |= Word{1} << at % 64;
    } else {
        plain::collect(scene.evaluator, S::nodes[index], scene.frame, result.others);
    }
}

}  // namespace precept::detail::tailored
