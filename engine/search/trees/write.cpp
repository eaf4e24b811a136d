#include <precept/engine/io/files/files.hpp>
#include <precept/engine/search/trees/markup.hpp>
#include <precept/engine/search/trees/write.hpp>
#include <precept/engine/support/metered.hpp>

#include <fmt/format.h>

#include <unordered_map>

namespace precept {
namespace detail {
namespace {

/// Writes a tree depth first, holding only the path to the current node.
class TreeWriter {
public:
    TreeWriter(const Markup& markup, OutputFile& file, Budget& budget)
        : markup_(markup),
          file_(file),
          budget_(budget),
          cache_limit_(std::min<std::size_t>(16 << 20, budget.memory() / 4)) {
        charge(budget, cache_limit_);
    }

    void write(const Position& root, std::optional<int> depth, std::uint64_t total) {
        file_.write(markup_.opening(root.game(), "root"));
        open(root, {});
        while (!path_.empty()) {
            Level& level = path_.back();
            if (level.next == level.node->children.size() || static_cast<int>(path_.size()) - 1 == depth) {
                if (markup_.is_json()) file_.write("]}");
                path_.pop_back();
                continue;
            }
            if (budget_.spent()) throw Halted{};
            budget_.report([&] { return fmt::format("{} of {} nodes written", written_, total); });
            if (markup_.is_json()) file_.write(level.next == 0 ? "\n" : ",\n");
            const auto& [move, child] = level.node->children[level.next++];
            open(child, move);
        }
        file_.write("}\n");
    }

private:
    /// A position, ready to be written.
    struct Prepared {
        std::string text;
        std::vector<std::pair<std::string, Position>> children;  // each with its move, quoted
        std::size_t bytes = 0;
    };

    struct Level {
        std::shared_ptr<const Prepared> node;
        std::uint64_t number = 0;
        std::size_t next = 0;
    };

    void open(const Position& position, std::string_view move) {
        const auto node = prepared(position);
        if (markup_.is_json()) {
            file_.write(fmt::format("{{\"move\": {}, {}, \"children\": [", path_.empty() ? "null" : move, node->text));
        } else {
            file_.write(fmt::format("n{} {};\n", written_, node->text));
            if (!path_.empty())
                file_.write(fmt::format("n{} -> n{} [label={}];\n", path_.back().number, written_, move));
        }
        path_.push_back({node, written_++});
        if (path_.size() > deepest_) charge(budget_, node->bytes);
        deepest_ = std::max(deepest_, path_.size());
    }

    /// A tree meets the same positions again and again, so the latest are kept.
    std::shared_ptr<const Prepared> prepared(const Position& position) {
        if (const auto found = cache_.find(position); found != cache_.end()) return found->second;
        auto node = std::make_shared<Prepared>(Prepared{markup_.node(position), {}});
        for (const LegalMove& move : position.legal_moves())
            node->children.emplace_back(markup_.quoted(move.name()), move.apply());
        node->bytes = node->text.size() + (node->children.size() + 2) * (words_of(position).size_bytes() + 192);
        cached_bytes_ += node->bytes;
        if (cached_bytes_ > cache_limit_) {
            cache_.clear();
            cached_bytes_ = node->bytes;
        }
        return cache_[position] = std::move(node);
    }

    const Markup& markup_;
    OutputFile& file_;
    Budget& budget_;
    std::size_t cache_limit_;
    std::size_t cached_bytes_ = 0;
    std::unordered_map<Position, std::shared_ptr<const Prepared>> cache_;
    std::vector<Level> path_;
    std::size_t deepest_ = 0;
    std::uint64_t written_ = 0;
};

std::string graph_node_text(const Markup& markup, const Graph::Node& node, std::size_t number) {
    std::string edges;
    for (const auto& [move, to] : node.edges) {
        if (markup.is_json())
            edges += fmt::format("{}{}: {}", edges.empty() ? "" : ", ", markup.quoted(move), to);
        else
            edges += fmt::format("n{} -> n{} [label={}];\n", number, to, markup.quoted(move));
    }
    if (!markup.is_json()) return fmt::format("n{} {};\n{}", number, markup.node(node.position), edges);
    return fmt::format("{}{{\"ply\": {}, {}, \"moves\": {{{}}}}}", number == 0 ? "[" : ",\n", node.ply,
                       markup.node(node.position), edges);
}

}  // namespace
}  // namespace detail

TreeTotals write_tree(const Position& root, const std::string& path, TreeOptions options, const Limits& limits) {
    using namespace detail;
    const Markup markup(path);
    Budget budget(limits);
    require_writable(path);
    options.max_nodes = options.max_nodes.value_or(max_written_nodes);
    TreeTotals totals = count_tree(root, options, limits);
    if (totals.infinite || totals.too_large || totals.stop != Stop::complete) return totals;
    totals.stop = until_halted(budget, [&] {
        OutputFile file(path);
        TreeWriter(markup, file, budget).write(root, options.depth, static_cast<std::uint64_t>(totals.nodes));
        file.commit();
    });
    totals.seconds = budget.seconds();
    return totals;
}

Stop write_graph(const Position& root, const std::string& path, const GraphOptions& options, const Limits& limits) {
    using namespace detail;
    const Markup markup(path);
    Budget budget(limits);
    OutputFile file(path);
    const Graph graph = graph_of(root, options, limits);
    if (graph.stop != Stop::complete) return graph.stop;
    file.write(markup.opening(root.game(), "positions"));
    for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
        if (budget.spent()) return budget.stop();
        file.write(graph_node_text(markup, graph.nodes[number], number));
    }
    file.write(markup.is_json() ? "]}\n" : "}\n");
    file.commit();
    return Stop::complete;
}

}  // namespace precept
