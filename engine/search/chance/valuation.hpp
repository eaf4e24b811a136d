#pragma once

#include <precept/engine/search/chance/game_graph.hpp>

namespace precept::detail {

/// Bounds on the first player's expected payoff under perfect play, at every vertex of a graph. Endless play pays 0.
class Valuation {
public:
    struct Bounds {
        double low = 0;
        double high = 0;
    };

    /// The bounds start as the least and the greatest payoff. `graph` must outlive this. Throws Halted.
    Valuation(const GameGraph& graph, Budget& budget);

    /// Brings each vertex's bounds within `accuracy` of each other. If it throws Halted, the bounds still hold.
    void narrow(double accuracy);

    Bounds operator[](int vertex) const { return bounds_[vertex]; }

private:
    using Chooser = GameGraph::Chooser;
    using Vertices = std::span<const int>;

    struct Sweep {
        double gap = 0;  // the widest that is left
        bool has_changed = false;
    };

    void narrow_component(Vertices component, double accuracy);
    std::vector<int> children_first(Vertices component);
    double widest_exit(Vertices members) const;
    Sweep sweep(Vertices members);
    Bounds by_children(int vertex) const;

    bool bound_by_exits(Vertices members, Chooser leaver);
    std::vector<std::vector<int>> traps_for(Vertices members, Chooser leaver);
    bool is_best(int vertex, int child) const;

    const GameGraph& graph_;
    Budget& budget_;
    Metered<Bounds> bounds_;
    Metered<int> places_;  // of the vertices of one component, among its members; -1 for all others
    std::uint64_t work_ = 0;
};

}  // namespace precept::detail
