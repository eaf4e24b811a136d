#pragma once

#include <precept/rules/plain/evaluator.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// Writes the arguments of a relation's `n`th fact or value. Returns false if it has no more than `n`.
constexpr bool nth_arguments(const Rules& rules, const Relation& relation, int n, Value* arguments) {
    for (int i = relation.arguments.count - 1; i >= 0; --i) {
        const int type = rules.arguments[relation.arguments.first + i].type;
        if (rules.types[type].size == 0) return false;
        arguments[i] = rules.member(type, n % rules.types[type].size);
        n /= rules.types[type].size;
    }
    return n == 0;
}

/// A condition that holds in the position `wanted` and not in `given`. They must differ.
constexpr Text first_difference(const Rules& rules, const Word* wanted, const Word* given) {
    Text text;
    Frame arguments;
    for (int index = 0; index < rules.relations.size; ++index) {
        const Relation& relation = rules.relations[index];
        if (relation.kind == Relation::Kind::derived || relation.timeless) continue;
        for (int n = 0; nth_arguments(rules, relation, n, arguments); ++n) {
            const std::int64_t address = rules.address(relation, arguments);
            const Word bits = wanted[address / 64] >> address % 64 & number_mask(relation);
            if (bits == (given[address / 64] >> address % 64 & number_mask(relation))) continue;
            const Text name = fact_name(rules, index, arguments);
            if (relation.kind == Relation::Kind::predicate)
                return text << (bits != 0 ? "" : "(not ") << view(name) << (bits != 0 ? "" : ")");
            write_value(text << "(= " << view(name) << ' ', rules, relation.value_type,
                        read_number(rules, relation, address, wanted));
            return text << ')';
        }
    }
    return text << "(= mover " << rules.text(rules.objects[turn_of(wanted)]) << ')';
}

}  // namespace precept::detail::plain
