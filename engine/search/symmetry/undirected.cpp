// A connection game is written as "linked to the first edge, somewhere on the last". Turn the board round and it reads
// "linked to the last edge, somewhere on the first", which means the same but has not one part in common.

#include <precept/engine/search/symmetry/rules_in_full.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace precept::detail {
namespace {

using FormulaIds = std::vector<Formulas::Id>;

/// The parts of a set of this kind, or else the formula itself.
FormulaIds parts_as(Formulas::Kind kind, Formulas::Id id, const Formulas& formulas) {
    return formulas[id].kind == kind ? formulas[id].parts : FormulaIds{id};
}

/// A recursive fact that holds if its guard does and one of its neighbours does.
struct ChainLink {
    Formulas::Id guard = Formulas::yes;
    FormulaIds neighbours;
};

/// Anything but a recursive fact ends a chain: it is its own guard, and has no neighbours.
std::optional<ChainLink> as_link(Formulas::Id id, const Definitions& definitions, Formulas& formulas) {
    if (!formulas[id].is(Op::derived)) return ChainLink{id, {}};
    ChainLink link;
    for (const Formulas::Id part : parts_as(Formulas::Kind::all, definitions.at(id), formulas)) {
        if (!formulas.mentions_derived(part))
            link.guard = formulas.all({link.guard, part});
        else if (link.neighbours.empty())
            link.neighbours = parts_as(Formulas::Kind::any, part, formulas);
        else
            return std::nullopt;
    }
    return link;
}

/// Every link that can be reached from `starts`. Guards will stand for the links, so no two may share one.
std::optional<std::map<Formulas::Id, ChainLink>> links_from(FormulaIds starts, const Definitions& definitions,
                                                            Formulas& formulas) {
    std::map<Formulas::Id, ChainLink> links;
    std::set<Formulas::Id> guards;
    while (!starts.empty()) {
        const Formulas::Id id = starts.back();
        starts.pop_back();
        if (links.contains(id)) continue;
        const auto link = as_link(id, definitions, formulas);
        if (!link || !guards.insert(link->guard).second) return std::nullopt;
        starts.insert(starts.end(), link->neighbours.begin(), link->neighbours.end());
        links.emplace(id, *link);
    }
    return links;
}

}  // namespace

Formulas::Id undirected(Formulas::Id condition, const Definitions& definitions, Formulas& formulas) {
    if (!formulas.mentions_derived(condition)) return condition;
    const FormulaIds starts = parts_as(Formulas::Kind::any, condition, formulas);
    const auto links = links_from(starts, definitions, formulas);
    if (!links) return condition;

    // A shortest chain meets the starts only once and the ends only once, so only edges between the other links need
    // to go both ways.
    const auto has = [](const FormulaIds& sorted, Formulas::Id id) {
        return std::binary_search(sorted.begin(), sorted.end(), id);
    };
    FormulaIds firsts;
    FormulaIds lasts;
    std::set<Formulas::Id> edges;
    for (const auto& [id, link] : *links) {
        if (has(starts, id)) firsts.push_back(link.guard);
        if (link.neighbours.empty()) lasts.push_back(link.guard);
        for (const Formulas::Id to : link.neighbours) {
            if (has(starts, to)) continue;
            const ChainLink& next = links->at(to);
            if (!has(starts, id) && !next.neighbours.empty() && !has(next.neighbours, id)) return condition;
            edges.insert(formulas.bag(Op::beside, {link.guard, next.guard}));
        }
    }
    const Formulas::Id ends =
        formulas.bag(Op::parts, {formulas.bag(Op::parts, firsts), formulas.bag(Op::parts, lasts)});
    return formulas.tuple(Op::between, 0, {ends, formulas.bag(Op::parts, {edges.begin(), edges.end()})});
}

}  // namespace precept::detail
