#include <precept/engine/compiler/bitboard/lone.hpp>
#include <precept/engine/compiler/bitboard/planes.hpp>
#include <precept/engine/compiler/bitboard/touches.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

struct PlaneFact {
    int plane;
    const Node* cell;
};

/// The plane and the cell that a node names, if the node is an `op` and its other arguments are known whatever the
/// action's parameters are.
std::optional<PlaneFact> plane_fact(const Rules& rules, const Constants& constants, const Action& action,
                                    const Node& node, Op op) {
    if (node.op != op) return std::nullopt;
    const Relation& relation = rules.relations[node.value];
    if (relation.timeless || relation.plane_argument < 0) return std::nullopt;
    const Scope unknown(action.slots);
    for (int i = 0; i < node.count; ++i)
        if (i != relation.plane_argument && !constants.value(rules.nodes[node.first + i], unknown)) return std::nullopt;
    const std::vector<int> planes = planes_named(rules, constants, node, unknown);
    if (planes.empty()) return std::nullopt;
    return PlaneFact{planes.front(), &rules.nodes[node.first + relation.plane_argument]};
}

/// Flattens nested lists of effects. A `when` or a `forall` is kept whole, as one effect.
void unconditional_effects(const Rules& rules, const Node& effect, std::vector<const Node*>& found) {
    if (effect.op != Op::effects) return found.push_back(&effect);
    for (const Node& part : children(rules, effect)) unconditional_effects(rules, part, found);
}

/// Whether an action can never give the plane a second cell. That is so if it adds nothing to the plane, or if it adds
/// one cell and always deletes the one that its precondition found there.
bool keeps_lone(const Rules& rules, const Grid& grid, Value mover, const Action& action, int plane) {
    const Constants constants(rules, grid, mover);
    const std::map<int, int> required = lone_parameters(rules, constants, action, {&plane, 1});
    std::vector<const Node*> effects;
    unconditional_effects(rules, rules.nodes[action.effect], effects);
    int adds = 0;
    bool deletes = false;
    for (const Node* effect : effects) {
        const std::optional<PlaneFact> deleted = plane_fact(rules, constants, action, *effect, Op::delete_fact);
        deletes = deletes || (deleted && deleted->plane == plane && deleted->cell->op == Op::variable &&
                              required.contains(deleted->cell->value));
        // An addition under `when` or `forall` counts as two, since it is not known to be made at most once.
        for (const Touch& touch : touches_of(rules, grid, mover, *effect, Scope(action.slots)))
            if (touch.sets_bits && touch.first == plane) adds += effect->op == Op::add_fact ? 1 : 2;
    }
    return adds == 0 || (adds == 1 && deletes);
}

}  // namespace

std::map<int, int> lone_parameters(const Rules& rules, const Constants& constants, const Action& action,
                                   std::span<const int> lone_planes) {
    std::map<int, int> found;
    for (const auto [node, wanted] : constants.conjuncts({rules.nodes.data, rules.nodes[action.precondition]})) {
        const std::optional<PlaneFact> fact = plane_fact(rules, constants, action, *node, Op::fact);
        if (wanted && fact && fact->cell->op == Op::variable &&
            std::count(lone_planes.begin(), lone_planes.end(), fact->plane) > 0)
            found.emplace(fact->cell->value, fact->plane);
    }
    return found;
}

// This is a proof by induction from the start. A position that is loaded from elsewhere may not obey it, which is what
// Program::fits tests.
std::vector<int> find_lone_planes(const Rules& rules, const Grid& grid) {
    std::vector<int> lone;
    for (const int plane : all_planes(rules, grid)) {
        bool is_lone = starts_with_one_cell(rules, grid, plane);
        for (Value mover = 0; mover < rules.players; ++mover)
            for (const Action& action : rules.actions)
                is_lone = is_lone && keeps_lone(rules, grid, mover, action, plane);
        if (is_lone) lone.push_back(plane);
    }
    return lone;
}

}  // namespace precept::detail::bitboard
