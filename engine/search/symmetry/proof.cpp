// A map of the board preserves the rules if, once they are written out in full, moving every cell and direction in them
// gives the same formula back. Nothing is sampled: equal formulas mean the same in every position.

#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/search/symmetry/rules_in_full.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// Which formulas the rules are made of. Many others were made on the way.
std::vector<bool> formulas_in_use(const RulesInFull& rules, const Formulas& formulas) {
    std::vector<bool> used(formulas.size());
    std::vector<Formulas::Id> waiting = {rules.whole};
    while (!waiting.empty()) {
        const Formulas::Id id = waiting.back();
        waiting.pop_back();
        if (used[id]) continue;
        used[id] = true;
        waiting.insert(waiting.end(), formulas[id].parts.begin(), formulas[id].parts.end());
        if (const auto defined = rules.definitions.find(id); defined != rules.definitions.end())
            waiting.push_back(defined->second);
    }
    return used;
}

bool preserves(const BoardMap& map, const RulesInFull& rules, const std::vector<bool>& used, Formulas& formulas) {
    const auto count = static_cast<Formulas::Id>(used.size());
    std::vector<Formulas::Id> images(count);
    for (Formulas::Id id = 0; id < count; ++id) {
        if (!used[id]) continue;
        Formulas::Formula image = formulas[id];
        if (image.kind == Formulas::Kind::rigid) return false;
        if (image.kind == Formulas::Kind::constant) image.value = map(static_cast<Sort>(image.tag), image.value);
        for (Formulas::Id& part : image.parts) part = images[part];
        images[id] = formulas.make(std::move(image));
        if (images[id] >= count || !used[images[id]]) return false;
    }
    // What refers to itself was taken to map like a stored fact. By induction it does, if its definition does.
    const auto maps_alike = [&](const auto& definition) {
        const auto& [name, body] = definition;
        return !used[name] || images[body] == rules.definitions.at(images[name]);
    };
    return images[rules.whole] == rules.whole &&
           std::all_of(rules.definitions.begin(), rules.definitions.end(), maps_alike);
}

}  // namespace

std::optional<std::vector<BoardMap>> prove_symmetries(const Rules& rules, Budget& budget, std::uint64_t steps) {
    std::vector<BoardMap> maps;
    for (int symmetry = 0; symmetry < symmetry_count; ++symmetry)
        if (auto map = BoardMap::of(rules, static_cast<Symmetry>(symmetry))) maps.push_back(std::move(*map));
    if (maps.empty()) return maps;
    try {
        Formulas formulas(budget, steps);
        const RulesInFull in_full = write_out_rules(rules, formulas);
        const std::vector<bool> used = formulas_in_use(in_full, formulas);
        std::erase_if(maps, [&](const BoardMap& map) { return !preserves(map, in_full, used, formulas); });
        return maps;
    } catch (const TooLargeToGround&) {
        return std::nullopt;
    }
}

}  // namespace precept::detail
