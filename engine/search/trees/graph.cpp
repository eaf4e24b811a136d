#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/trees/graph.hpp>

#include <fmt/format.h>

#include <unordered_map>

namespace precept {

Graph graph_of(const Position& root, const GraphOptions& options, const Limits& limits) {
    using namespace detail;
    check_depth(options.depth.value_or(0));
    Budget budget(limits);
    Graph graph{.nodes = {{root}}};
    std::unordered_map<Position, std::size_t> indices = {{root, 0}};
    // A position is held twice, and a vector that grows holds three times its contents.
    const std::size_t node_bytes = 3 * sizeof(Graph::Node) + 2 * words_of(root).size_bytes() + 160;

    const auto add_edges = [&](std::size_t from) {
        const std::vector<LegalMove> moves = graph.nodes[from].position.legal_moves();
        std::vector<Graph::Edge> edges;
        edges.reserve(moves.size());
        for (const LegalMove& move : moves) {
            const auto [entry, is_new] = indices.emplace(move.apply(), graph.nodes.size());
            charge(budget, sizeof(Graph::Edge) + 2 * move.name().size() + (is_new ? node_bytes : 0));
            if (is_new) graph.nodes.push_back({entry->first, graph.nodes[from].ply + 1});
            edges.push_back({move.name(), entry->second});
        }
        graph.nodes[from].edges = std::move(edges);
    };
    graph.stop = until_halted(budget, [&] {
        for (std::size_t next = 0; next < graph.nodes.size() && graph.nodes[next].ply != options.depth; ++next) {
            if (budget.spent()) throw Halted{};
            budget.report(
                [&] { return fmt::format("ply {}, {} positions", graph.nodes[next].ply, graph.nodes.size()); });
            add_edges(next);
        }
    });
    return graph;
}

}  // namespace precept
