// Value iteration from above and from below, so that the result has an error bound and not just a small last change.
// The graph's strong components are done one at a time, the last first, and a vertex on no cycle is done in one step.
//
// The two bounds need not meet where play can go round for ever, since each vertex there vouches for the next one's
// bound. So from time to time the search looks for *traps*: sets of vertices in which one player, by moves that now
// seem best, can keep the other. That other gets no more than the best way out of the trap, or the 0 for staying.
#include <precept/engine/search/chance/valuation.hpp>

#include <precept/rules/model/components.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace precept::detail {

Valuation::Valuation(const GameGraph& graph, Budget& budget)
    : graph_(graph), budget_(budget), bounds_(budget), places_(graph.size(), -1, budget) {
    Bounds widest;
    for (int vertex = 0; vertex < graph.size(); ++vertex)
        if (graph.chooser(vertex) == Chooser::nobody)
            widest = {std::min(widest.low, graph.payoff(vertex)), std::max(widest.high, graph.payoff(vertex))};
    bounds_.assign(graph.size(), widest);
}

void Valuation::narrow(double accuracy) {
    constexpr std::size_t bytes_to_search_a_vertex = 24;
    charge(budget_, bytes_to_search_a_vertex * graph_.size());
    const auto successor = [&](int vertex, int n) {
        const Vertices children = graph_.children(vertex);
        return n < std::ssize(children) ? children[n] : -1;
    };
    each_strong_component(graph_.size(), successor, [&](const Table<int>& members) {
        narrow_component({members.data, static_cast<std::size_t>(members.size)}, accuracy);
    });
}

// A component cannot be known better than those that it leads to, so it may use only a part of the slack that is left.
void Valuation::narrow_component(Vertices component, double accuracy) {
    constexpr double share_of_slack = 1.0 / 32;
    constexpr int sweeps_a_round = 32;
    if (component.size() == 1 && std::ranges::count(graph_.children(component[0]), component[0]) == 0) {
        sweep(component);
        return;
    }
    const std::vector<int> members = children_first(component);
    for (int place = 0; place < std::ssize(members); ++place) places_[members[place]] = place;
    const double inherited = widest_exit(members);
    const double wanted = inherited + std::max(accuracy - inherited, 0.0) * share_of_slack;
    Sweep last = sweep(members);
    for (bool is_moving = true; is_moving && last.gap > wanted;) {
        const double before = last.gap;
        for (int n = 0; n < sweeps_a_round && last.has_changed && last.gap > wanted; ++n) last = sweep(members);
        if (last.gap <= wanted || last.gap < before / 2) continue;
        const bool has_lowered = bound_by_exits(members, Chooser::first);
        const bool has_raised = bound_by_exits(members, Chooser::second);
        last = sweep(members);
        is_moving = has_lowered || has_raised || last.has_changed;
    }
    for (const int vertex : members) places_[vertex] = -1;
}

/// The order in which a depth-first search leaves the vertices. A sweep in this order carries a change all the way
/// round a cycle.
std::vector<int> Valuation::children_first(Vertices component) {
    for (const int vertex : component) places_[vertex] = 0;
    std::vector<int> order;
    std::vector<std::pair<int, Vertices>> path;
    const auto enter = [&](int vertex) {
        if (std::exchange(places_[vertex], -1) == 0) path.emplace_back(vertex, graph_.children(vertex));
    };
    for (enter(component[0]); !path.empty();) {
        if (Vertices& unseen = path.back().second; !unseen.empty()) {
            enter(std::exchange(unseen, unseen.subspan(1)).front());
        } else {
            order.push_back(path.back().first);
            path.pop_back();
        }
    }
    return order;
}

double Valuation::widest_exit(Vertices members) const {
    double widest = 0;
    for (const int vertex : members)
        for (const int child : graph_.children(vertex))
            if (places_[child] < 0) widest = std::max(widest, bounds_[child].high - bounds_[child].low);
    return widest;
}

Valuation::Sweep Valuation::sweep(Vertices members) {
    constexpr std::uint64_t work_between_checks = 1 << 16;
    work_ += members.size();
    if (work_ >= work_between_checks) {
        work_ = 0;
        if (budget_.spent()) throw Halted{};
        budget_.report([&] { return fmt::format("{} positions listed, and being valued", graph_.size()); });
    }
    Sweep result;
    for (const int vertex : members) {
        Bounds& known = bounds_[vertex];
        const Bounds found = by_children(vertex);
        result.has_changed |= found.low > known.low || found.high < known.high;
        known = {std::max(known.low, found.low), std::min(known.high, found.high)};
        result.gap = std::max(result.gap, known.high - known.low);
    }
    return result;
}

Valuation::Bounds Valuation::by_children(int vertex) const {
    const Chooser chooser = graph_.chooser(vertex);
    const Vertices children = graph_.children(vertex);
    if (chooser == Chooser::nobody) return {graph_.payoff(vertex), graph_.payoff(vertex)};
    Bounds found = chooser == Chooser::chance ? Bounds{} : bounds_[children[0]];
    if (chooser == Chooser::chance) {
        const double* odds = graph_.odds(vertex);
        for (const int child : children) {
            found = {found.low + *odds * bounds_[child].low, found.high + *odds * bounds_[child].high};
            ++odds;
        }
    } else if (chooser == Chooser::first) {
        for (const int child : children.subspan(1))
            found = {std::max(found.low, bounds_[child].low), std::max(found.high, bounds_[child].high)};
    } else {
        for (const int child : children.subspan(1))
            found = {std::min(found.low, bounds_[child].low), std::min(found.high, bounds_[child].high)};
    }
    return found;
}

/// Whether a player's move is as good as any other, by the bound that is the more hopeful for that player.
bool Valuation::is_best(int vertex, int child) const {
    const Bounds best = by_children(vertex);
    return graph_.chooser(vertex) == Chooser::first ? bounds_[child].high == best.high : bounds_[child].low == best.low;
}

// Splits the members into strong components, drops each vertex from which play may be forced out of its component, and
// repeats until nothing is dropped.
std::vector<std::vector<int>> Valuation::traps_for(Vertices members, Chooser leaver) {
    const auto count = static_cast<int>(members.size());
    std::vector<std::vector<int>> moves(count);  // by place: where play may go and still be in a trap
    for (int place = 0; place < count; ++place) {
        const Chooser chooser = graph_.chooser(members[place]);
        for (const int child : graph_.children(members[place]))
            if (chooser == Chooser::chance || chooser == leaver || is_best(members[place], child))
                moves[place].push_back(places_[child]);
    }
    std::vector<int> component(count);
    for (bool is_shrinking = true; std::exchange(is_shrinking, false);) {
        if (budget_.spent()) throw Halted{};
        for (int place = 0; place < count; ++place) {
            const std::size_t dropped = std::erase_if(
                moves[place], [&](int to) { return to < 0 || component[to] != component[place] || moves[to].empty(); });
            if (dropped > 0 && graph_.chooser(members[place]) == Chooser::chance) moves[place].clear();
            is_shrinking = is_shrinking || dropped > 0;
        }
        const auto successor = [&](int place, int n) { return n < std::ssize(moves[place]) ? moves[place][n] : -1; };
        each_strong_component(count, successor, [&](const Table<int>& places) {
            const int name = *std::min_element(places.begin(), places.end());
            for (const int place : places) is_shrinking |= std::exchange(component[place], name) != name;
        });
    }
    std::vector<std::vector<int>> traps(count);
    for (int place = 0; place < count; ++place)
        if (!moves[place].empty()) traps[component[place]].push_back(members[place]);
    std::erase(traps, std::vector<int>());
    return traps;
}

/// Tightens the bound on what `leaver` can get in each trap, and says whether any changed.
bool Valuation::bound_by_exits(Vertices members, Chooser leaver) {
    const double sign = leaver == Chooser::first ? 1 : -1;
    const auto hope = [&](int vertex) -> double& { return sign > 0 ? bounds_[vertex].high : bounds_[vertex].low; };
    bool has_changed = false;
    for (std::vector<int>& trap : traps_for(members, leaver)) {
        std::ranges::sort(trap);
        double best_exit = 0;
        for (const int vertex : trap)
            for (const int child : graph_.chooser(vertex) == leaver ? graph_.children(vertex) : Vertices())
                if (!std::ranges::binary_search(trap, child)) best_exit = std::max(best_exit, sign * hope(child));
        for (const int vertex : trap) {
            if (sign * hope(vertex) <= best_exit) continue;
            hope(vertex) = sign * best_exit;
            has_changed = true;
        }
    }
    return has_changed;
}

}  // namespace precept::detail
