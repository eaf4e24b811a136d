// The routes of an action with `:routes merged`: chains of steps from one binding of it to one position.
#pragma once

#include <precept/rules/model/algorithms.hpp>
#include <precept/rules/model/move.hpp>

namespace precept::detail::plain {

/// A move's binding, and the position that it leads to.
struct Route {
    const Value* binding;
    int size;  // of the binding
    const Word* result;
};

constexpr Route route_of(const Successor& move) { return {move.binding.data, move.binding.size, move.position.data}; }

/// Orders two routes by their actions and by the arguments that matter, as their move numbers would. With
/// `only_start` it looks no further than the first action. Negative if `one` comes first, and 0 if neither does.
constexpr int compare_routes(const Rules& rules, const Route& one, const Route& other, bool only_start = false) {
    const Value* const mine = one.binding;
    const Value* const theirs = other.binding;
    for (int at = 0; at < one.size && at < other.size && !(only_start && at > 0);) {
        if (mine[at] != theirs[at]) return mine[at] < theirs[at] ? -1 : 1;
        const Action& action = rules.actions.data[mine[at++]];
        for (int slot = 0; slot < action.parameters.count; ++slot, ++at)
            if (rules.is_read(action, slot) && mine[at] != theirs[at]) return mine[at] < theirs[at] ? -1 : 1;
    }
    return only_start ? 0 : one.size - other.size;
}

/// Orders moves so that the routes of one are together, with the route that stands for them all in front.
struct RouteOrder {
    const Rules& rules;

    constexpr bool is_one_move(const Route& one, const Route& other) const {
        return rules.actions.data[one.binding[0]].merges_routes && compare_routes(rules, one, other, true) == 0 &&
               same_items(one.result, other.result, rules.position_words);
    }

    constexpr bool operator()(const Route& one, const Route& other) const {
        if (const int starts = compare_routes(rules, one, other, true); starts != 0) return starts < 0;
        const int at = shared_prefix(one.result, other.result, rules.position_words);
        return at < rules.position_words ? one.result[at] < other.result[at] : compare_routes(rules, one, other) < 0;
    }
};

/// Keeps one of each move's routes, in the order that they had.
constexpr void merge_routes(const Rules& rules, Table<Successor>& moves) {
    Table<int> order;
    for (int i = 0; i < moves.size; ++i)
        if (rules.actions.data[moves.data[i].binding[0]].merges_routes) order.push(i);
    if (order.size < 2) return;
    const RouteOrder routes = {rules};
    sort_table(order, [&](int a, int b) { return routes(route_of(moves[a]), route_of(moves[b])); });
    Table<bool> is_spare(moves.size);
    for (int i = 1; i < order.size; ++i)
        is_spare[order[i]] = routes.is_one_move(route_of(moves[order[i - 1]]), route_of(moves[order[i]]));
    int kept = 0;
    for (int i = 0; i < moves.size; ++i)
        if (!is_spare[i] && kept++ != i) moves[kept - 1] = static_cast<Successor&&>(moves[i]);
    moves.size = kept;
}

}  // namespace precept::detail::plain
