// Finds which values of a variable are worth trying, as plain::Narrowing does.
#pragma once

#include <precept/rules/tailored/terms.hpp>

#include <cstdint>

namespace precept::detail::tailored {

/// Defined in conditions.hpp. The node of an effect that deletes a fact stands here for that fact.
template <class S, int index, int base, Op op = S::nodes[index].op, Value number = S::nodes[index].value,
          int first = S::nodes[index].first, int count = S::nodes[index].count>
constexpr bool holds(S& scene);

/// Those of `values` of the variable in `slot` for which a condition might come out as `wanted`. The slots `open` have
/// no value yet, and the values are a plain::Window from `low`.
template <class S, int index, int base, bool wanted, Slots open, int slot, Op op = S::nodes[index].op,
          Value number = S::nodes[index].value, int first = S::nodes[index].first, int count = S::nodes[index].count>
constexpr Word keep(S& scene, Word values, Value low);

/// Gives a derived fact's variables those of its arguments that read no `open` slot. Fails if one is outside its type.
template <class S, int first, int base, int relation, Slots open, int... i>
constexpr bool pass_arguments([[maybe_unused]] S& scene, Indices<i...>) {
    return ((once < (S::nodes[first + i].free & open) != 0 > ||
             offset<S, S::relations[relation].arguments.first + i>(scene.frame[once<S::base_of(relation) + i>] =
                                                                       value<S, first + i, base>(scene)) >= 0) &&
            ...);
}

/// Which of a node's children is the variable in `slot`, or -1.
constexpr int child_in_slot(const Rules& rules, int index, int slot) {
    for (int i = 0; i < rules.nodes[index].count; ++i) {
        const Node& child = rules.nodes[rules.nodes[index].first + i];
        if (child.op == Op::variable && child.value == slot) return i;
    }
    return -1;
}

/// Which of a node's children read `open` slots, a bit each.
constexpr Slots open_children(const Rules& rules, int index, Slots open) {
    Slots children = 0;
    for (int i = 0; i < rules.nodes[index].count; ++i)
        if ((rules.nodes[rules.nodes[index].first + i].free & open) != 0) children |= Slots{1} << i;
    return children;
}

/// Whether the `children` of a derived fact's node are sure to be inside their types.
constexpr bool stay_in_their_types(const Rules& rules, int index, Slots children) {
    const Node& node = rules.nodes[index];
    for (int i = 0; i < node.count; ++i) {
        const Node& child = rules.nodes[node.first + i];
        const int type = rules.arguments[rules.relations[node.value].arguments.first + i].type;
        if ((children >> i & 1) != 0 && (child.op != Op::variable || child.type != type)) return false;
    }
    return true;
}

template <class S, int first, int base, bool wanted, Slots open, int slot, int... i>
constexpr Word keep_for_all(S& scene, Word values, Value low, Indices<i...>) {
    static_cast<void>((((values = keep<S, first + i, base, wanted, open, slot>(scene, values, low)) != 0) && ...));
    return values;
}

template <class S, int first, int base, bool wanted, Slots open, int slot, int... i>
constexpr Word keep_for_any(S& scene, Word values, Value low, Indices<i...>) {
    Word kept = 0;
    static_cast<void>((((kept |= keep<S, first + i, base, wanted, open, slot>(scene, values, low)) != values) && ...));
    return kept;
}

template <class S, Op op, int first, int base, Slots open, int sought, int... i>
constexpr Word keep_for_board_fact(S& scene, Value low, Indices<i...>) {
    const Value known[] = {
        (once < (S::nodes[first + i].free & open) != 0 > ? no_value : value<S, first + i, base>(scene))...};
    return plain::Window{S::rules, low}.completing(op, known, sizeof...(i), sought);
}

/// Whether the facts that a node names lie in a few planes that differ in the one argument in `others`, if there is
/// one.
constexpr bool spans_few_planes(const Rules& rules, const Relation& relation, Slots others) {
    if (others == 0) return true;
    const Type& type = rules.types[rules.arguments[relation.arguments.first + __builtin_ctzll(others)].type];
    return (others & (others - 1)) == 0 && type.size <= plain::max_planes && type.sort != Sort::cell;
}

/// `keep` for a stored fact, whose argument `sought` is the variable and whose arguments `others` are open too.
template <class S, int index, int base, bool wanted, Slots open, int slot, int sought, Slots others,
          int relation = S::nodes[index].value>
constexpr Word keep_for_fact([[maybe_unused]] S& scene, Word values, [[maybe_unused]] Value low) {
    if constexpr (sought == S::relations[relation].plane_argument && (wanted || others == 0) &&
                  spans_few_planes(S::rules, S::relations[relation], others)) {
        const std::int64_t at = address<S, index, base, open>(scene, Below<S::nodes[index].count>{});
        if (at < 0) return wanted ? 0 : values;
        Word cells = word_at<S, relation>(scene, at + low);
        if constexpr (others != 0) {
            constexpr Argument along = S::arguments[S::relations[relation].arguments.first + __builtin_ctzll(others)];
            for (int place = 1; place < once<S::types[along.type].size>; ++place)
                cells |= word_at<S, relation>(scene, at + low + place * along.stride);
        }
        return values & (wanted ? cells : ~cells);
    } else if constexpr ((S::nodes[index].free & open) == Slots{1} << slot) {
        for (Word rest = values; rest != 0; rest &= rest - 1) {
            scene.frame[base + slot] = low + __builtin_ctzll(rest);
            if (holds<S, index, base>(scene) != wanted) values ^= rest & -rest;
        }
        return values;
    } else {
        return values;
    }
}

template <class S, int index, int base, bool wanted, Slots open, int slot, Op op, Value number, int first, int count>
constexpr Word keep([[maybe_unused]] S& scene, Word values, [[maybe_unused]] Value low) {
    if constexpr ((S::nodes[index].free & open) == 0) {
        return holds<S, index, base>(scene) == wanted ? values : 0;
    } else if constexpr ((S::nodes[index].free >> slot & 1) == 0) {  // NOLINT(bugprone-branch-clone)
        return values;
    } else if constexpr (op == Op::negation) {
        return keep<S, first, base, !wanted, open, slot>(scene, values, low);
    } else if constexpr (op == (wanted ? Op::conjunction : Op::disjunction)) {
        return keep_for_all<S, first, base, wanted, open, slot>(scene, values, low, Below<count>{});
    } else if constexpr (op == (wanted ? Op::disjunction : Op::conjunction)) {
        return keep_for_any<S, first, base, wanted, open, slot>(scene, values, low, Below<count>{});
    } else if constexpr (op == (wanted ? Op::exists : Op::forall)) {
        return keep < S, first + number, base, wanted, open | plain::slots_of(S::rules, {first, number}),
               slot > (scene, values, low);
    } else if constexpr (binds(op) || child_in_slot(S::rules, index, slot) < 0) {
        return values;
    } else {
        constexpr int sought = once<child_in_slot(S::rules, index, slot)>;
        constexpr Slots unknown = once<open_children(S::rules, index, open)>;
        if constexpr (op == Op::fact || op == Op::delete_fact) {
            return keep_for_fact < S, index, base, wanted, open, slot, sought,
                   unknown & ~(Slots{1} << sought) > (scene, values, low);
        } else if constexpr (op == Op::derived && S::relations[number].cycle < 0 &&
                             (wanted || stay_in_their_types(S::rules, index, unknown))) {
            if (!pass_arguments<S, first, base, number, open>(scene, Below<count>{})) return wanted ? 0 : values;
            return keep<S, S::relations[number].body, S::base_of(number), wanted, unknown, sought>(scene, values, low);
        } else if constexpr (wanted && op == Op::equal && unknown != 3) {
            return values & plain::Window{S::rules, low}.bit(value<S, first + 1 - sought, base>(scene));
        } else if constexpr (wanted && is_geometry(op)) {
            return values & keep_for_board_fact<S, op, first, base, open, sought>(scene, low, Below<count>{});
        } else {
            return values;
        }
    }
}

}  // namespace precept::detail::tailored
