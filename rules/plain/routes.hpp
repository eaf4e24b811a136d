// The routes of an action with `:routes merged`: chains of steps from one binding of it to one position.
#pragma once

#include <precept/rules/model/move.hpp>

#include <algorithm>
#include <span>

namespace precept::detail::plain {

/// Orders two bindings by their actions and by the arguments that matter, as their move numbers would. With
/// `only_start` it looks no further than the first action. Negative if `one` comes first, and 0 if neither does.
constexpr int compare_routes(const Rules& rules, std::span<const Value> one, std::span<const Value> other,
                             bool only_start = false) {
    for (std::size_t at = 0; at < one.size() && at < other.size() && !(only_start && at > 0);) {
        if (one[at] != other[at]) return one[at] < other[at] ? -1 : 1;
        const Action& action = rules.actions.data[one[at++]];
        for (int slot = 0; slot < action.parameters.count; ++slot, ++at)
            if (rules.is_read(action, slot) && one[at] != other[at]) return one[at] < other[at] ? -1 : 1;
    }
    return only_start || one.size() == other.size() ? 0 : one.size() < other.size() ? -1 : 1;
}

/// Orders moves so that the routes of one are together, with the route that stands for them all in front.
struct RouteOrder {
    struct Route {
        std::span<const Value> binding;
        std::span<const Word> result;
    };

    const Rules& rules;

    constexpr bool is_one_move(const Route& one, const Route& other) const {
        return rules.actions.data[one.binding[0]].merges_routes &&
               compare_routes(rules, one.binding, other.binding, true) == 0 &&
               std::equal(one.result.begin(), one.result.end(), other.result.begin());
    }

    constexpr bool operator()(const Route& one, const Route& other) const {
        if (const int starts = compare_routes(rules, one.binding, other.binding, true); starts != 0) return starts < 0;
        const auto [mine, theirs] = std::mismatch(one.result.begin(), one.result.end(), other.result.begin());
        return mine != one.result.end() ? *mine < *theirs : compare_routes(rules, one.binding, other.binding) < 0;
    }
};

constexpr RouteOrder::Route route_of(const Successor& move) { return {move.binding, move.position}; }

/// Keeps one of each move's routes, in the order that they had.
constexpr void merge_routes(const Rules& rules, Table<Successor>& moves) {
    Table<int> order;
    for (int i = 0; i < moves.size; ++i)
        if (rules.actions.data[moves.data[i].binding[0]].merges_routes) order.push(i);
    if (order.size < 2) return;
    const RouteOrder routes = {rules};
    std::sort(order.begin(), order.end(), [&](int a, int b) { return routes(route_of(moves[a]), route_of(moves[b])); });
    Table<bool> is_spare(moves.size);
    for (int i = 1; i < order.size; ++i)
        is_spare[order[i]] = routes.is_one_move(route_of(moves[order[i - 1]]), route_of(moves[order[i]]));
    int kept = 0;
    for (int i = 0; i < moves.size; ++i)
        if (!is_spare[i] && kept++ != i) moves[kept - 1] = static_cast<Successor&&>(moves[i]);
    moves.size = kept;
}

}  // namespace precept::detail::plain
