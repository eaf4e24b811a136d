#include <precept/engine/compiler/bitboard/planes.hpp>

#include <bit>

namespace precept::detail::bitboard {

std::vector<int> all_planes(const Rules& rules, const Grid& grid) {
    std::vector<int> planes;
    for (const Relation& relation : rules.relations) {
        if (relation.kind != Relation::Kind::predicate || relation.timeless || relation.plane_argument < 0) continue;
        for (std::int64_t word = 0; word < relation.bits / 64; word += grid.words())
            planes.push_back(static_cast<int>(relation.address / 64 + word));
    }
    return planes;
}

bool starts_with_one_cell(const Rules& rules, const Grid& grid, int plane) {
    if (plane >= rules.position_words) return false;
    int cells = 0;
    for (int i = 0; i < grid.words(); ++i) cells += std::popcount(rules.start[plane + i]);
    return cells == 1;
}

std::vector<int> planes_named(const Rules& rules, const Constants& constants, const Node& fact, const Scope& scope) {
    const Relation& relation = rules.relations[fact.value];
    std::vector<int> planes = {static_cast<int>(relation.address / 64)};
    for (int i = 0; i < fact.count; ++i) {
        // Each other argument picks among the planes. One whose value is not known may pick any of them.
        if (i == relation.plane_argument) continue;
        const Argument& argument = rules.arguments[relation.arguments.first + i];
        const std::optional<Value> known = constants.value(rules.nodes[fact.first + i], scope);
        std::vector<int> longer;
        for (int n = 0; n < rules.types[argument.type].size; ++n) {
            const Value value = rules.member(argument.type, n);
            if (known.value_or(value) != value) continue;
            for (const int plane : planes)
                longer.push_back(plane + static_cast<int>(rules.place(argument.type, value) * argument.stride / 64));
        }
        planes = std::move(longer);
    }
    return planes;
}

}  // namespace precept::detail::bitboard
