// Value iteration from above and from below, so that the result has an error bound and not just a small last change.
// The graph's strong components are done one at a time, the last first, and a vertex on no cycle is done in one step.
#include <precept/engine/search/chance/valuation.hpp>

#include <precept/engine/search/chance/traps.hpp>
#include <precept/rules/model/components.hpp>

#include <algorithm>
#include <cmath>

namespace precept::detail {
namespace {

// Threads sweep one component together. Each bound holds at every moment, so it does not matter which one is read.
double read_bound(double& bound) { return std::atomic_ref(bound).load(std::memory_order_relaxed); }
void write_bound(double& bound, double value) { std::atomic_ref(bound).store(value, std::memory_order_relaxed); }

class Valuation {
public:
    Valuation(const LayerGraph& graph, std::span<Bounds> bounds, Crew& crew, const std::function<void()>& pulse)
        : graph_(graph),
          bounds_(bounds),
          crew_(crew),
          pulse_(pulse),
          members_(crew.budget()),
          places_(graph.size(), -1, crew.budget()) {}

    void narrow(double accuracy) {
        const auto successor = [&](int vertex, int n) {
            const auto edges = graph_.edges(vertex);
            return n == std::ssize(edges) ? -1 : edges[n].child() < graph_.size() ? edges[n].child() : vertex;
        };
        each_strong_component(graph_.size(), successor, [&](const Table<int>& members) {
            members_.assign(members.begin(), members.end());
            if (members.size == 1 && !leads_to_itself(members[0]))
                sweep();
            else
                narrow_cycles(accuracy);
        });
    }

private:
    struct Sweep {
        double gap = 0;  // the widest that is left
        bool has_changed = false;
    };

    bool leads_to_itself(int vertex) const {
        return std::ranges::count(graph_.edges(vertex), vertex, &LayerGraph::Edge::child) > 0;
    }

    // A component cannot be known better than those that it leads to, so it may use only a part of the slack left.
    void narrow_cycles(double accuracy) {
        constexpr double share_of_slack = 1.0 / 32;
        constexpr int sweeps_a_round = 32;
        std::ranges::sort(members_);
        for (int place = 0; place < std::ssize(members_); ++place) places_[members_[place]] = place;
        const Component component = {graph_, members_, places_};
        const double inherited = widest_exit(component);
        const double wanted = inherited + std::max(accuracy - inherited, 0.0) * share_of_slack;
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
        constexpr std::size_t work_between_checks = 1 << 16;
        constexpr std::size_t vertices_in_a_task = 4096;
        work_ += members_.size();
        if (work_ >= work_between_checks) {
            work_ = 0;
            if (crew_.budget().spent()) throw Halted{};
            pulse_();
        }
        if (members_.size() < work_between_checks) return sweep_part(members_);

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
    Metered<int> members_;  // of the component in hand
    Metered<int> places_;   // as in Component
    std::size_t work_ = 0;
};

}  // namespace

void narrow(const LayerGraph& graph, std::span<Bounds> bounds, double accuracy, Crew& crew,
            const std::function<void()>& pulse) {
    // The search for components takes its memory from the heap.
    constexpr std::size_t bytes_to_search_a_vertex = 24;
    const std::size_t bytes = bytes_to_search_a_vertex * graph.size();
    charge(crew.budget(), bytes);
    Valuation(graph, bounds, crew, pulse).narrow(accuracy);
    crew.budget().release(bytes);
}

}  // namespace precept::detail
