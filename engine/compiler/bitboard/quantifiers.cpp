// Variables are unrolled one at a time, and each conjunct is translated as soon as its variables are bound. A conjunct
// that folds to false therefore cuts off all the bindings below it. The same search serves `exists`, which wants the
// union over all bindings, and each_binding, which visits them one by one.
#include <precept/engine/compiler/bitboard/translator.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

Slots slots_of(const std::vector<const Node*>& variables) {
    Slots slots = 0;
    for (const Node* variable : variables) slots |= slot_bit(variable->value);
    return slots;
}

/// Orders variables for binding, and marks them as unknown in `scope`. Directions and numbers say where cells lie, so
/// they come before cells. Objects come last, so that the kinds of piece that go the same way share that way's gates.
std::vector<const Node*> in_binding_order(const Rules& rules, std::span<const Node> variables, Scope& scope) {
    std::vector<const Node*> order;
    for (const Sort sort : {Sort::direction, Sort::number, Sort::cell, Sort::object})
        for (const Node& variable : variables)
            if (rules.types[variable.type].sort == sort) order.push_back(&variable);
    for (const Node& variable : variables) scope.variables[variable.value] = {};
    return order;
}

}  // namespace

Cells Translator::exists(std::span<const Node> variables, Goal body, Scope scope) {
    Search search{in_binding_order(rules, variables, scope), constants.conjuncts(body)};
    // If the body does not read the outer anchor, one of its own cells can be the anchor, and the answer is a truth
    // value.
    scope.has_anchor = scope.anchored(body.node->free) != 0;
    return bind_rest(std::move(search), scope, {});
}

void Translator::each_binding(std::span<const Node> variables, const Node* condition, const Scope& scope,
                              const Visit& visit, Edges edges) {
    Goals goals = condition == nullptr ? Goals() : constants.conjuncts({rules.nodes.data, *condition});
    each_binding(variables, std::move(goals), scope, visit, edges);
}

void Translator::each_binding(std::span<const Node> variables, Goals goals, const Scope& scope, const Visit& visit,
                              Edges edges) {
    Scope inner = scope;
    Search search{in_binding_order(rules, variables, inner), std::move(goals), &visit, edges};
    bind_rest(std::move(search), inner, Sets::uniform(Circuit::ones));
}

/// Translates the goals whose variables are all bound, and then binds the next variable. For `exists`, it gives the
/// anchors at which some binding satisfies the goals. For a visit, `so_far` has the anchors at which the goals already
/// translated hold.
Cells Translator::bind_rest(Search search, const Scope& scope, const Cells& so_far) {
    spend();
    const Slots open = slots_of(search.variables);
    const auto waiting = std::stable_partition(search.goals.begin(), search.goals.end(),
                                               [&](Goal goal) { return (goal.node->free & open) == 0; });
    const Cells here = all_hold({search.goals.begin(), waiting}, scope);
    if (sets.is_empty(here)) return here;
    search.goals.erase(search.goals.begin(), waiting);

    const Cells now = search.visit != nullptr ? sets.both(so_far, here) : so_far;
    if (search.variables.empty()) {
        const bool is_masked = scope.has_anchor && search.edges == Edges::exact;
        if (search.visit != nullptr) (*search.visit)(scope, is_masked ? sets.within(now, scope.care) : now);
        return here;
    }
    // If there is no anchor yet, a cell is bound before any other variable. All their values then go into one union,
    // which is tested for a set bit only once.
    const auto cell = std::find_if(search.variables.begin(), search.variables.end(),
                                   [&](const Node* variable) { return is_cell(rules, *variable); });
    const bool only_visits = search.visit != nullptr;
    Cells rest;
    if (cell == search.variables.begin() || (cell != search.variables.end() && !scope.has_anchor)) {
        rest = bind_cell(std::move(search), scope, now);
    } else {
        const Node& variable = *search.variables.front();
        search.variables.erase(search.variables.begin());
        rest = bind_value(search, variable, scope, now);
    }
    return only_visits ? here : sets.both(here, rest);
}

/// Unrolls a variable that is not a cell, as each member of its type that the goals do not rule out.
Cells Translator::bind_value(const Search& search, const Node& variable, Scope scope, const Cells& so_far) {
    Cells found = Sets::uniform(Circuit::zero);
    for (int n = 0; n < rules.types[variable.type].size; ++n) {
        scope.variables[variable.value] = Bound::constant(rules.member(variable.type, n));
        const auto allows = [&](Goal goal) {
            return (goal.node->free & slot_bit(variable.value)) == 0 || goal.node->op == Op::derived ||
                   constants.may_hold(goal, scope);
        };
        spend();
        if (!std::all_of(search.goals.begin(), search.goals.end(), allows)) continue;
        const Cells here = bind_rest(search, scope, so_far);
        if (search.visit == nullptr) found = sets.either(found, here);
    }
    return found;
}

/// Unrolls one cell variable. It becomes the anchor if there is none, and otherwise takes each offset that the goals
/// allow.
Cells Translator::bind_cell(Search search, Scope scope, const Cells& so_far) {
    if (!scope.has_anchor && search.visit == nullptr)
        if (const std::optional<Cells> found = bind_beside_point(search, scope)) return *found;

    // Take the cell with the fewest offsets, since each offset repeats all the work below it. One that rules out more
    // than half of the offsets is good enough.
    auto chosen = search.variables.end();
    std::vector<Offset> offsets;
    for (auto variable = search.variables.begin(); variable != search.variables.end(); ++variable) {
        if (!is_cell(rules, **variable)) continue;
        if (scope.has_anchor) spend(grid.offsets().size());
        std::vector<Offset> allowed =
            scope.has_anchor ? constants.offsets((*variable)->value, search.goals, scope) : std::vector<Offset>(1);
        if (chosen == search.variables.end() || allowed.size() < offsets.size()) {
            chosen = variable;
            offsets = std::move(allowed);
        }
        if (2 * offsets.size() < grid.offsets().size()) break;
    }
    const int slot = (*chosen)->value;
    search.variables.erase(chosen);

    Credit credit(circuit, Author::Detour::none);
    std::size_t fruitful = 0;
    const bool had_anchor = std::exchange(scope.has_anchor, true);
    const Mask care = had_anchor ? scope.care : grid.cells();
    Cells found = Sets::uniform(Circuit::zero);
    for (const Offset offset : offsets) {
        scope.variables[slot] = Bound::anchored(offset);
        scope.care = grid.both(care, grid.reaching(offset));
        if (grid.is_empty(scope.care)) continue;
        const Cells here = bind_rest(search, scope, so_far);
        if (search.visit == nullptr) found = sets.either(found, sets.both(here, known_at(scope.care, care)));
        fruitful += sets.is_empty(here) ? 0 : 1;
    }
    if (fruitful > 1 && 2 * fruitful >= grid.offsets().size()) credit.turned_out(Author::Detour::every_offset);
    // An anchor that was made here means nothing to the caller, which only learns whether any cell will do.
    return had_anchor ? found : Sets::uniform(sets.any(sets.within(found, care)));
}

/// Binds a cell that has only a few offsets from a point as a point itself. That keeps the anchor free for another
/// cell, which could be anywhere. Gives nothing if there is no such cell, or no other cell to bind.
std::optional<Cells> Translator::bind_beside_point(const Search& search, const Scope& scope) {
    constexpr std::size_t few = 8;
    std::vector<const Node*> cells;
    std::copy_if(search.variables.begin(), search.variables.end(), std::back_inserter(cells),
                 [&](const Node* variable) { return is_cell(rules, *variable); });
    if (cells.size() < 2) return std::nullopt;

    for (Slots points = scope.points(free_in(search.goals)); points != 0; points &= points - 1) {
        const int known = std::countr_zero(points);
        Scope trial = scope;
        trial.variables[known] = Bound::anchored({});
        for (const Node* variable : cells) {
            const std::vector<Offset> offsets = constants.offsets(variable->value, search.goals, trial);
            if (offsets.size() > few) continue;
            Search rest = search;
            std::erase(rest.variables, variable);
            Scope inner = scope;
            Cells found = Sets::uniform(Circuit::zero);
            for (const Offset offset : offsets) {
                const Cells cell =
                    sets.within(sets.looking(point(scope.variables[known]), -offset), grid.reaching(-offset));
                inner.variables[variable->value] = new_point(cell);
                found = sets.either(found, sets.both(Sets::uniform(sets.any(cell)), bind_rest(rest, inner, {})));
            }
            return found;
        }
    }
    return std::nullopt;
}

}  // namespace precept::detail::bitboard
