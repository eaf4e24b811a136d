#pragma once

#include <precept/rules/model/rules.hpp>

namespace precept::detail {

inline constexpr std::int64_t max_addresses = std::int64_t{1} << 62;

/// The least power of two bits that hold any member of `type`.
constexpr int width_for(const Type& type) {
    const std::int64_t span = std::int64_t{type.high} - type.low;
    int width = 1;
    while (span >> width != 0) width *= 2;
    return width;
}

/// Fills in a relation's strides and `bits`, which is -1 if there are too many to count.
constexpr void measure(Rules& rules, Relation& relation) {
    Argument* const arguments = rules.arguments.data + relation.arguments.first;
    if (relation.kind == Relation::Kind::function)
        relation.width = width_for(rules.types.data[relation.value_type]);
    else
        for (int i = 0; i < relation.arguments.count; ++i)
            if (arguments[i].type == Rules::cell_type) relation.plane_argument = i;
    relation.bits = relation.plane_argument < 0 ? relation.width : 64 * rules.board.words;
    for (int i = relation.arguments.count - 1; i >= 0 && relation.bits >= 0; --i) {
        arguments[i].stride = i == relation.plane_argument ? 1 : relation.bits;
        if (i == relation.plane_argument) continue;
        const Type& type = rules.types.data[arguments[i].type];
        const int places = type.sort == Sort::cell ? type.high + 1 : type.size;
        relation.bits = places > 0 && relation.bits > max_addresses / places ? -1 : relation.bits * places;
    }
}

}  // namespace precept::detail
