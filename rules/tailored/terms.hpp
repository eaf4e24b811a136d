// The tailored evaluator does the plain one's work with the rules as template arguments: each node becomes a function.
// A compiler takes several times as long to read a table through a pointer as to do arithmetic, and this way it reads
// each node once, and not once for each ply. An operation that has no case here is left to the plain evaluator.
//
// In every template `S` is a Scene, `index` is a node, and `base` is where the node's variables begin in the frame.
#pragma once

#include <precept/rules/plain/evaluator.hpp>

#include <cstdint>
#include <utility>

namespace precept::detail::tailored {

using plain::Slots;

/// An expression that is worked out once, when the template around it is instantiated.
template <auto constant>
inline constexpr auto once = constant;

template <int... i>
using Indices = std::integer_sequence<int, i...>;

template <int count>
using Below = std::make_integer_sequence<int, count>;

/// A position, and the values of variables.
template <class Setup>
struct Scene {
    static constexpr const Rules& rules = Setup::rules;
    static constexpr const Node* nodes = rules.nodes.data;
    static constexpr const Type* types = rules.types.data;
    static constexpr const Relation* relations = rules.relations.data;
    static constexpr const Argument* arguments = rules.arguments.data;
    static constexpr const Action* actions = rules.actions.data;
    static constexpr const Clause* clauses = rules.clauses.data;

    /// Where a derived fact's variables begin. It is tailored only if it is not recursive, so one place is enough.
    static constexpr int base_of(int relation) { return (relation + 1) * rules.slots; }

    plain::Evaluator evaluator;
    Value frame[(rules.relations.size + 1) * rules.slots + 1] = {};
};

/// So negative that a sum of offsets is negative if it has one of these.
inline constexpr std::int64_t nowhere = -(std::int64_t{1} << 48);

/// What a value adds to an address as the `argument`, in Rules::arguments, or `nowhere` if it is outside its type.
template <class S, int argument, int type = S::arguments[argument].type,
          std::int64_t stride = S::arguments[argument].stride, Value low = S::types[type].low,
          Value high = S::types[type].high>
constexpr std::int64_t offset(Value value) {
    if constexpr (S::types[type].places < 0) {
        return value < low || value > high ? nowhere : (value - low) * stride;
    } else {
        const int place = S::rules.place(type, value);
        return place < 0 ? nowhere : place * stride;
    }
}

template <class S, int index, int base, Op op = S::nodes[index].op, Value number = S::nodes[index].value,
          int first = S::nodes[index].first, int count = S::nodes[index].count>
constexpr Value value(S& scene);

/// The address of the fact or number that a node names, leaving out the arguments that read `open` slots. It is
/// negative if an argument is outside its type.
template <class S, int index, int base, Slots open = 0, int... i>
constexpr std::int64_t address([[maybe_unused]] S& scene, Indices<i...>) {
    return (once<S::relations[S::nodes[index].value].address> + ... +
            (once < (S::nodes[S::nodes[index].first + i].free & open) != 0 >
                 ? 0
                 : offset<S, S::relations[S::nodes[index].value].arguments.first + i>(
                       value<S, S::nodes[index].first + i, base>(scene))));
}

template <class S, int index, int base, Op op, Value number, int first, int count>
constexpr Value value([[maybe_unused]] S& scene) {
    if constexpr (op == Op::variable) {
        return scene.frame[base + number];
    } else if constexpr (op == Op::constant) {
        return number;
    } else if constexpr (op == Op::mover) {
        return scene.evaluator.mover;
    } else if constexpr (op == Op::function) {
        const std::int64_t at = address<S, index, base>(scene, Below<count>{});
        if (at < 0) return no_value;
        return plain::read_number(
            S::rules, S::relations[number], at,
            once<S::relations[number].timeless> ? scene.evaluator.timeless : scene.evaluator.position);
    } else if constexpr (has_trait(op, Operation::calculated) && count == 1) {
        return plain::calculate(S::rules, op, value<S, first, base>(scene));
    } else if constexpr (has_trait(op, Operation::calculated) && count == 2) {
        return plain::calculate(S::rules, op, value<S, first, base>(scene), value<S, first + 1, base>(scene));
    } else {
        return scene.evaluator.value(index, scene.frame + base);
    }
}

/// The word of a predicate's facts that has an address.
template <class S, int relation>
constexpr Word word_at(S& scene, std::int64_t at) {
    if constexpr (S::relations[relation].timeless)
        return scene.evaluator.timeless[at / 64];
    else
        return scene.evaluator.position[at / 64];
}

}  // namespace precept::detail::tailored
