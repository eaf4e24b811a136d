#include <precept/engine/search/symmetry/stored.hpp>

#include <algorithm>
#include <bit>

namespace precept::detail {

void each_stored(const Rules& rules,
                 const std::function<void(const Relation&, const std::vector<Value>&, std::int64_t)>& visit) {
    for (const Relation& relation : rules.relations) {
        if (relation.timeless || relation.kind == Relation::Kind::derived) continue;
        const auto type_of = [&](int i) { return rules.arguments[relation.arguments.first + i].type; };
        std::int64_t tuples = 1;
        for (int i = 0; i < relation.arguments.count; ++i) tuples *= rules.types[type_of(i)].size;
        std::vector<Value> arguments(relation.arguments.count);
        for (std::int64_t tuple = 0; tuple < tuples; ++tuple) {
            std::int64_t digits = tuple;
            for (int i = 0; i < relation.arguments.count; ++i) {
                const int size = rules.types[type_of(i)].size;
                arguments[i] = rules.member(type_of(i), static_cast<int>(digits % size));
                digits /= size;
            }
            visit(relation, arguments, rules.address(relation, arguments.data()));
        }
    }
}

int bits_needed(const Rules& rules, const Relation& relation) {
    if (relation.kind != Relation::Kind::function) return 1;
    const Type& type = rules.types[relation.value_type];
    return static_cast<int>(
        std::bit_width(static_cast<Word>(std::max<std::int64_t>(0, std::int64_t{type.high} - type.low))));
}

}  // namespace precept::detail
