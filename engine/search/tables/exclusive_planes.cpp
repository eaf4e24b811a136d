#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/search/tables/exclusive_planes.hpp>
#include <precept/rules/model/children.hpp>

#include <algorithm>
#include <bit>

namespace precept::detail {
namespace {

constexpr int most_digits = 6;
constexpr std::size_t most_exclusive_planes = (1 << most_digits) - 1;

/// The first word of the plane that a fact of the legend reads, or -1 if it is not one fixed plane. Nor may a symmetry
/// move the plane, since symmetries are applied to folded positions.
int plane_read_by(const Rules& rules, const Node& fact) {
    if (fact.op != Op::fact) return -1;
    const Relation& relation = rules.relations[fact.value];
    if (relation.timeless || relation.plane_argument < 0) return -1;
    std::int64_t address = relation.address;
    for (int i = 0; i < fact.count; ++i) {
        if (i == relation.plane_argument) continue;
        const Node& term = children(rules, fact)[i];
        const Argument& argument = rules.arguments[relation.arguments.first + i];
        const int place = term.op == Op::constant ? rules.place(argument.type, term.value) : -1;
        if (place < 0 || is_spatial(rules.types[argument.type].sort)) return -1;
        address += place * argument.stride;
    }
    return static_cast<int>(address / 64);
}

/// How many of `planes` a glyph has.
std::size_t overlap(const std::vector<int>& glyph, const std::vector<int>& planes) {
    return std::count_if(planes.begin(), planes.end(),
                         [&](int plane) { return std::find(glyph.begin(), glyph.end(), plane) != glyph.end(); });
}

/// Planes are numbered from 1, except that in a covering set the last is 0.
std::size_t number_of(const ExclusivePlanes& set, std::size_t plane) {
    return set.covering && plane + 1 == set.planes.size() ? 0 : plane + 1;
}

}  // namespace

int ExclusivePlanes::digits() const { return static_cast<int>(std::bit_width(planes.size() - (covering ? 1 : 0))); }

bool ExclusivePlanes::fold(std::span<Word> positions, std::size_t position_words, int word, Word cells) const {
    const int width = digits();
    Word broken = 0;
    for (std::size_t at = word; at < positions.size(); at += position_words) {
        Word filled = 0;
        Word numbers[most_digits] = {};
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            const Word here = std::exchange(positions[at + planes[plane]], 0);
            if (here == 0) continue;
            broken |= filled & here;
            filled |= here;
            for (auto bits = number_of(*this, plane); bits != 0; bits &= bits - 1)
                numbers[std::countr_zero(bits)] |= here;
        }
        if (covering) broken |= filled ^ cells;
        for (int digit = 0; digit < width; ++digit) positions[at + planes[digit]] = numbers[digit];
    }
    return broken == 0;
}

void ExclusivePlanes::unfold(std::span<Word> positions, std::size_t position_words, int word, Word cells) const {
    const int width = digits();
    for (std::size_t at = word; at < positions.size(); at += position_words) {
        Word numbers[most_digits] = {};
        for (int digit = 0; digit < width; ++digit) numbers[digit] = positions[at + planes[digit]];
        for (std::size_t plane = 0; plane < planes.size(); ++plane) {
            Word here = cells;
            for (int digit = 0; digit < width; ++digit)
                here &= (number_of(*this, plane) >> digit & 1) != 0 ? numbers[digit] : ~numbers[digit];
            positions[at + planes[plane]] = here;
        }
    }
}

std::vector<ExclusivePlanes> find_exclusive_planes(const Rules& rules) {
    std::vector<std::vector<int>> glyphs;
    std::vector<int> planes;
    for (const Glyph& glyph : rules.legend) {
        glyphs.emplace_back();
        for (int i = 0; i < glyph.facts.count; ++i) {
            const int plane = plane_read_by(rules, rules.nodes[glyph.facts.first + i]);
            if (plane < 0) continue;
            glyphs.back().push_back(plane);
            if (overlap(planes, {plane}) == 0) planes.push_back(plane);
        }
    }

    std::vector<ExclusivePlanes> sets;
    for (const int plane : planes) {
        const auto admits = [&](const ExclusivePlanes& set) {
            const auto shares = [&](const auto& glyph) {
                return overlap(glyph, {plane}) * overlap(glyph, set.planes) > 0;
            };
            return set.planes.size() < most_exclusive_planes && std::none_of(glyphs.begin(), glyphs.end(), shares);
        };
        const auto set = std::find_if(sets.begin(), sets.end(), admits);
        (set == sets.end() ? sets.emplace_back() : *set).planes.push_back(plane);
    }
    for (ExclusivePlanes& set : sets)
        set.covering = std::all_of(glyphs.begin(), glyphs.end(),
                                   [&](const auto& glyph) { return overlap(glyph, set.planes) > 0; });
    std::erase_if(sets, [](const ExclusivePlanes& set) { return set.digits() == static_cast<int>(set.planes.size()); });
    return sets;
}

}  // namespace precept::detail
