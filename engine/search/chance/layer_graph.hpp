#pragma once

#include <precept/engine/search/chance/layers.hpp>

namespace precept::detail {

/// The vertices of one layer, and what is known of their values.
struct ValuedLayer {
    /// Numbers the keys in their order. There are no bounds yet.
    ValuedLayer(std::span<const Word> keys, const Keying& keying, Budget& budget);

    int vertex_of(const Word* key, Word hash) const { return vertices.payload_as<int>(vertices.find(key, hash)); }

    KeyTable vertices;
    Metered<Bounds> bounds;
};

/// By layer. Those that are not begun or no longer needed are null.
using ValuedLayers = std::vector<std::unique_ptr<ValuedLayer>>;

/// The choices of one layer's vertices, as Branches describes them.
///
/// Where a move leaves the layer, its child is an *exit*: a number from `size()` up, whose bounds are put after those
/// of the vertices. An end has one choice, whose one child is an exit with its payoff.
class LayerGraph {
public:
    class Edge {
    public:
        Edge() = default;
        Edge(std::size_t child, bool is_last) : bits_(static_cast<std::uint32_t>(2 * child + (is_last ? 1 : 0))) {}

        int child() const { return static_cast<int>(bits_ / 2); }
        bool ends_choice() const { return bits_ % 2 != 0; }

    private:
        std::uint32_t bits_ = 0;
    };

    /// `valued` has this layer, made from `keys`, and all that its moves lead to. Throws Halted.
    LayerGraph(std::span<const Word> keys, int layer, const Layers& layers, const ValuedLayers& valued,
               Branching& branching);

    int size() const { return size_; }

    /// `widest` for each vertex, and then the bounds of the exits. It must be called once, before `edges`. It is apart
    /// from the constructor so that the caller can free the other layers first.
    Metered<Bounds> take_bounds(Bounds widest, Crew& crew);

    /// A vertex's edges, one choice after another.
    std::span<const Edge> edges(int vertex) const {
        const Slice& slice = slice_of(vertex);
        const Start* const start = &slice.starts[vertex % slice_size];
        return {slice.edges.data() + start[0].edge, slice.edges.data() + start[1].edge};
    }

    /// The odds of a vertex's choices, negated where the second player chooses.
    const double* odds(int vertex) const {
        const Slice& slice = slice_of(vertex);
        return &slice.odds[slice.starts[vertex % slice_size].odds];
    }

private:
    static constexpr unsigned slice_size = 8192;

    struct Start {
        std::uint32_t edge = 0;
        std::uint32_t odds = 0;
    };

    /// The part of the graph for `slice_size` vertices, which is one thread's task.
    struct Slice {
        explicit Slice(Budget& budget) : starts(budget), edges(budget), odds(budget), exits(budget) {}

        Metered<Start> starts;  // with one more at the end
        Metered<Edge> edges;
        Metered<double> odds;   // vertices with the same odds mostly share them
        Metered<Bounds> exits;  // until they are taken; they are numbered as if no other slice had any
    };
    class Builder;

    const Slice& slice_of(int vertex) const { return slices_[vertex / slice_size]; }

    int size_;
    std::vector<Slice> slices_;
};

}  // namespace precept::detail
