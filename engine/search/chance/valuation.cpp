// Value iteration from above and from below, so that the result has an error bound and not just a small last change.
// The graph is cut into parts that lead only to earlier ones, which are done in turn. A vertex on no cycle takes one
// step.
#include <precept/engine/search/chance/valuation.hpp>

#include <precept/engine/search/chance/traps.hpp>
#include <precept/rules/model/components.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace precept::detail {
namespace {

// Threads sweep one component together. Each bound holds at every moment, so it does not matter which one is read.
double read_bound(double& bound) { return std::atomic_ref(bound).load(std::memory_order_relaxed); }
void write_bound(double& bound, double value) { std::atomic_ref(bound).store(value, std::memory_order_relaxed); }

class Valuation {
public:
    Valuation(const LayerGraph& graph, std::span<Bounds> bounds, Crew& crew, const std::function<void()>& pulse)
        : graph_(graph), bounds_(bounds), crew_(crew), pulse_(pulse), members_(crew.budget()), places_(crew.budget()) {}

    /// Cuts the vertices wherever no move leads from before the cut to after it. The sweep order makes such cuts many.
    void narrow(double accuracy) {
        int furthest = -1;
        double inherited = 0;
        for (int first = 0, vertex = 0; vertex < graph_.size(); ++vertex) {
            for (const LayerGraph::Edge edge : graph_.edges(vertex)) {
                if (edge.child() < first || edge.child() >= graph_.size())
                    inherited = std::max(inherited, bounds_[edge.child()].gap());
                else
                    furthest = std::max(furthest, edge.child());
            }
            if (furthest > vertex) continue;
            members_.resize(vertex + 1 - first);
            std::iota(members_.begin(), members_.end(), first);
            if (!closes_quickly(inherited, accuracy)) narrow_components(first, vertex + 1 - first, accuracy);
            first = vertex + 1;
            inherited = 0;
        }
    }

private:
    /// So many are worth sharing between threads, and a look at the clock.
    static constexpr std::size_t many_vertices = 1 << 16;

    struct Sweep {
        double gap = 0;  // the widest that is left
        bool has_changed = false;
    };

    bool leads_to_itself(int vertex) const {
        return std::ranges::count(graph_.edges(vertex), vertex, &LayerGraph::Edge::child) > 0;
    }

    /// A part cannot be known better than those that it leads to, so it may use only some of the slack that is left.
    static double wanted_gap(double inherited, double accuracy) {
        constexpr double share_of_slack = 1.0 / 32;
        return inherited + std::max(accuracy - inherited, 0.0) * share_of_slack;
    }

    /// Sweeps the members for as long as their bounds close quickly, and says whether they closed.
    bool closes_quickly(double inherited, double accuracy) {
        constexpr int sweeps_to_halve_the_gap = 8;
        const double wanted = wanted_gap(inherited, accuracy);
        for (double gap = sweep().gap; gap > wanted;) {
            const double before = gap;
            for (int n = 0; n < sweeps_to_halve_the_gap && gap > wanted; ++n) gap = sweep().gap;
            if (gap > wanted && gap - inherited > (before - inherited) / 2) return false;
        }
        return true;
    }

    /// Cuts a run of vertices as finely as can be, into strong components. That costs as much as many sweeps.
    void narrow_components(int first, int count, double accuracy) {
        constexpr std::size_t bytes_to_search_a_vertex = 24;
        charge(crew_.budget(), bytes_to_search_a_vertex * count);
        places_.resize(graph_.size(), -1);
        const auto successor = [&](int place, int n) {
            const auto edges = graph_.edges(first + place);
            if (n == std::ssize(edges)) return -1;
            const int child = edges[n].child() - first;
            return child >= 0 && child < count ? child : place;
        };
        each_strong_component(count, successor, [&](const Table<int>& places) {
            members_.clear();
            for (const int place : places) members_.push_back(first + place);
            if (members_.size() == 1 && !leads_to_itself(members_[0]))
                sweep();
            else
                narrow_cycles(accuracy);
        });
        crew_.budget().release(bytes_to_search_a_vertex * count);
    }

    void narrow_cycles(double accuracy) {
        constexpr int sweeps_a_round = 32;
        std::ranges::sort(members_);
        for (int place = 0; place < std::ssize(members_); ++place) places_[members_[place]] = place;
        const Component component = {graph_, members_, places_};
        const double wanted = wanted_gap(widest_exit(component), accuracy);
        Sweep last = sweep();
        for (bool is_moving = true; is_moving && last.gap > wanted;) {
            const double before = last.gap;
            for (int n = 0; n < sweeps_a_round && last.has_changed && last.gap > wanted; ++n) last = sweep();
            if (last.gap <= wanted || last.gap < before / 2) continue;
            const bool has_lowered = bound_by_traps(component, 0, bounds_, crew_.budget());
            const bool has_raised = bound_by_traps(component, 1, bounds_, crew_.budget());
            last = sweep();
            is_moving = has_lowered || has_raised || last.has_changed;
        }
        for (const int vertex : members_) places_[vertex] = -1;
    }

    double widest_exit(const Component& component) const {
        double widest = 0;
        for (const int vertex : members_)
            for (const LayerGraph::Edge edge : graph_.edges(vertex))
                if (component.place_of(edge.child()) < 0) widest = std::max(widest, bounds_[edge.child()].gap());
        return widest;
    }

    Sweep sweep() {
        constexpr std::size_t vertices_in_a_task = 4096;
        work_ += members_.size();
        if (work_ >= many_vertices) {
            work_ = 0;
            if (crew_.budget().spent()) throw Halted{};
            pulse_();
        }
        if (members_.size() < many_vertices) return sweep_part(members_);

        std::vector<Sweep> parts((members_.size() + vertices_in_a_task - 1) / vertices_in_a_task);
        crew_.share(parts.size(), [&](Worker&, std::uint64_t n) {
            const std::span<const int> rest = std::span(members_).subspan(n * vertices_in_a_task);
            parts[n] = sweep_part(rest.first(std::min(rest.size(), vertices_in_a_task)));
        });
        return {std::ranges::max(parts, {}, &Sweep::gap).gap, std::ranges::any_of(parts, &Sweep::has_changed)};
    }

    Sweep sweep_part(std::span<const int> vertices) const {
        Sweep result;
        for (const int vertex : vertices) {
            const Bounds known = bounds_[vertex];
            const Bounds found = by_children(vertex);
            const Bounds both = {std::max(known.low, found.low), std::min(known.high, found.high)};
            write_bound(bounds_[vertex].low, both.low);
            write_bound(bounds_[vertex].high, both.high);
            result.has_changed |= both.low != known.low || both.high != known.high;
            result.gap = std::max(result.gap, both.gap());
        }
        return result;
    }

    [[gnu::always_inline]] Bounds by_children(int vertex) const {
        const std::span<const LayerGraph::Edge> edges = graph_.edges(vertex);
        const double* odds = graph_.odds(vertex);
        Bounds* const bounds = bounds_.data();
        const auto bounds_after = [bounds](LayerGraph::Edge edge) {
            return Bounds{read_bound(bounds[edge.child()].low), read_bound(bounds[edge.child()].high)};
        };
        Bounds sum;
        for (auto edge = edges.begin(); edge != edges.end(); ++edge, ++odds) {
            Bounds best = bounds_after(*edge);
            while (!edge->ends_choice()) {
                const Bounds other = bounds_after(*++edge);
                best = *odds > 0 ? Bounds{std::max(best.low, other.low), std::max(best.high, other.high)}
                                 : Bounds{std::min(best.low, other.low), std::min(best.high, other.high)};
            }
            sum = {sum.low + std::abs(*odds) * best.low, sum.high + std::abs(*odds) * best.high};
        }
        return sum;
    }

    const LayerGraph& graph_;
    std::span<Bounds> bounds_;
    Crew& crew_;
    const std::function<void()>& pulse_;
    Metered<int> members_;  // of the part in hand
    Metered<int> places_;   // as in Component
    std::size_t work_ = 0;
};

}  // namespace

void narrow(const LayerGraph& graph, std::span<Bounds> bounds, double accuracy, Crew& crew,
            const std::function<void()>& pulse) {
    Valuation(graph, bounds, crew, pulse).narrow(accuracy);
}

}  // namespace precept::detail
