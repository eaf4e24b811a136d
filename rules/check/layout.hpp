#pragma once

#include <precept/rules/check/context.hpp>
#include <precept/rules/model/addresses.hpp>

/// Gives facts and numbers their addresses, as Relation describes.
namespace precept::detail::checking {

/// Lays out the relations that are `timeless`, or the others, from address `end` on. The widest alignment comes first,
/// so there are no gaps. Returns how many words that makes.
constexpr int place_relations(Context& c, bool timeless, std::int64_t end, std::int64_t limit) {
    for (int alignment = 64; alignment > 0; alignment /= 2) {
        for (Relation& relation : c.rules.relations) {
            if (relation.kind == Relation::Kind::derived || relation.timeless != timeless) continue;
            if ((relation.plane_argument < 0 ? relation.width : 64) != alignment) continue;
            if (relation.bits >= 0 && relation.bits <= limit - end) {
                relation.address = end;
                end += relation.bits;
            } else if (c.rules.dense) {
                c.fail(relation.form,
                       {"'", c.rules.text(relation.name), "' has too many facts: the limit for ",
                        timeless ? "timeless facts" : "a position", " is ", static_cast<int>(limit), " bits"});
            } else {
                relation.bits = -1;
            }
        }
    }
    return c.rules.dense ? static_cast<int>((end + 63) / 64) : 1;
}

constexpr void lay_out(Context& c) {
    Rules& rules = c.rules;
    for (Relation& relation : rules.relations) {
        measure(rules, relation);
        if (rules.dense && relation.cycle >= 0 && relation.bits < 0)
            c.fail(relation.form, {"'", rules.text(relation.name), "' has too many facts for a recursive predicate"});
    }
    rules.position_words = place_relations(c, false, 64, rules.dense ? max_position_bits : max_addresses);
    const int timeless_words = place_relations(c, true, 0, rules.dense ? max_timeless_bits : max_addresses);
    if (!rules.dense) return;
    rules.start.resize(rules.position_words);
    rules.timeless.resize(timeless_words);
}

}  // namespace precept::detail::checking
