#include <precept/engine/search/chance/traps.hpp>

#include <precept/rules/model/components.hpp>

#include <algorithm>
#include <utility>

namespace precept::detail {
namespace {

class TrapSearch {
public:
    TrapSearch(const Component& component, int leaver, std::span<Bounds> bounds, Budget& budget)
        : component_(component),
          count_(static_cast<int>(component.members.size())),
          sign_(leaver == 0 ? 1 : -1),
          bounds_(bounds),
          budget_(budget),
          first_edges_(budget),
          is_open_(budget),
          traps_(count_, 0, budget) {}

    bool run() {
        open_edges();
        // Until nothing changes: drop each vertex from which play may be forced out, and split what is left.
        while (drop_leaks() || split())
            if (budget_.spent()) throw Halted{};
        return tighten();
    }

private:
    using Edges = std::span<const LayerGraph::Edge>;

    static constexpr int no_trap = -1;

    /// The bound that is the more hopeful for the leaver.
    double& hopeful_bound(int vertex) const { return sign_ > 0 ? bounds_[vertex].high : bounds_[vertex].low; }
    double hope(int vertex) const { return sign_ * hopeful_bound(vertex); }

    /// The bound by which the other player judges a move: the best that it may give that player.
    double fear(int vertex) const { return sign_ > 0 ? bounds_[vertex].low : -bounds_[vertex].high; }

    int trap_of(int child) const {
        const int place = component_.place_of(child);
        return place < 0 ? no_trap : traps_[place];
    }

    /// Calls `visit(edges, is_leavers)` for each choice of a member.
    template <class Visit>
    void each_choice(int place, Visit visit) const {
        const int vertex = component_.members[place];
        const double* odds = component_.graph.odds(vertex);
        for (Edges left = component_.graph.edges(vertex); !left.empty(); ++odds) {
            const auto size = std::ranges::find_if(left, &LayerGraph::Edge::ends_choice) - left.begin() + 1;
            visit(left.first(size), *odds * sign_ > 0);
            left = left.subspan(size);
        }
    }

    /// The leaver may take any edge, and the other player only the best.
    void open_edges() {
        for (int place = 0; place < count_; ++place) {
            first_edges_.push_back(is_open_.size());
            each_choice(place, [&](Edges edges, bool is_leavers) {
                double least = fear(edges[0].child());
                for (const auto edge : edges) least = std::min(least, fear(edge.child()));
                for (const auto edge : edges) is_open_.push_back(is_leavers || fear(edge.child()) == least);
            });
        }
    }

    /// Drops the members that have a choice with no open edge into their own trap. Says whether there were any.
    bool drop_leaks() {
        bool has_dropped = false;
        for (int place = 0; place < count_; ++place) {
            if (traps_[place] == no_trap) continue;
            std::size_t at = first_edges_[place];
            bool leaks = false;
            each_choice(place, [&](Edges edges, bool) {
                bool can_stay = false;
                for (const auto edge : edges) can_stay |= is_open_[at++] && trap_of(edge.child()) == traps_[place];
                leaks |= !can_stay;
            });
            if (leaks) traps_[place] = no_trap;
            has_dropped |= leaks;
        }
        return has_dropped;
    }

    /// Makes each strong component a trap of its own, named by its first place. Says whether that changed any.
    bool split() {
        const auto successor = [&](int place, int n) {
            const Edges edges = component_.graph.edges(component_.members[place]);
            if (n == std::ssize(edges) || traps_[place] == no_trap) return -1;
            const bool stays = is_open_[first_edges_[place] + n] && trap_of(edges[n].child()) == traps_[place];
            return stays ? component_.place_of(edges[n].child()) : place;
        };
        Metered<int> parts = traps_;
        each_strong_component(count_, successor, [&](const Table<int>& places) {
            const int name = *std::min_element(places.begin(), places.end());
            for (const int place : places)
                if (parts[place] != no_trap) parts[place] = name;
        });
        traps_.swap(parts);
        return parts != traps_;
    }

    bool tighten() {
        Metered<double> best_exits(count_, 0, budget_);
        for (int place = 0; place < count_; ++place) {
            const int trap = traps_[place];
            if (trap == no_trap) continue;
            each_choice(place, [&](Edges edges, bool is_leavers) {
                for (const auto edge : is_leavers ? edges : Edges())
                    if (trap_of(edge.child()) != trap)
                        best_exits[trap] = std::max(best_exits[trap], hope(edge.child()));
            });
        }
        bool has_changed = false;
        for (int place = 0; place < count_; ++place) {
            const int vertex = component_.members[place];
            if (traps_[place] == no_trap || hope(vertex) <= best_exits[traps_[place]]) continue;
            hopeful_bound(vertex) = sign_ * best_exits[traps_[place]];
            has_changed = true;
        }
        return has_changed;
    }

    const Component& component_;
    int count_;
    double sign_;  // of the payoffs that the leaver wants
    std::span<Bounds> bounds_;
    Budget& budget_;
    Metered<std::size_t> first_edges_;  // by place, in is_open_
    Metered<bool> is_open_;
    Metered<int> traps_;  // by place
};

}  // namespace

bool bound_by_traps(const Component& component, int leaver, std::span<Bounds> bounds, Budget& budget) {
    return TrapSearch(component, leaver, bounds, budget).run();
}

}  // namespace precept::detail
