#include <precept/engine/search/chance/layer_graph.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace precept::detail {
namespace {

constexpr std::size_t keys_fetched_ahead = 16;

int as_vertex_count(std::size_t count, Budget& budget) {
    if (count > std::numeric_limits<int>::max()) halt_as_too_large(budget);
    return static_cast<int>(count);
}

}  // namespace

ValuedLayer::ValuedLayer(std::span<const Word> keys, const Keying& keying, Budget& budget)
    : vertices({keying.bits(), sizeof(int)}, budget, keys.size() / keying.words() * 3 / 2 + 2), bounds(budget) {
    const std::size_t count = as_vertex_count(keys.size() / keying.words(), budget);
    const auto key = [&](std::size_t vertex) { return &keys[std::min(vertex, count - 1) * keying.words()]; };
    const KeyShape shape = vertices.shape();
    vertices.make_room(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        vertices.prefetch(shape.hash(key(vertex + keys_fetched_ahead)));
        vertices.set_payload(vertices.insert(key(vertex), shape.hash(key(vertex))).first, static_cast<int>(vertex));
    }
}

/// Makes slices from Branches, on one thread.
class alignas(64) LayerGraph::Builder {
public:
    Builder(int layer, const Layers& layers, const ValuedLayers& valued, Budget& budget)
        : layer_(*valued[layer]), layers_(layers), valued_(valued), slice_(budget) {}

    void add(const Branches& branches) {
        find_children(branches);
        // An end is a choice of one exit.
        choices_ = branches.choices;
        for (const Branches::End& end : branches.ends) {
            moves_.push_back({static_cast<std::uint32_t>(choices_.size()), add_exit({end.payoff, end.payoff})});
            choices_.push_back({end.vertex, 1});
        }
        lay_out(branches.materials.size());
        for (const Move move : moves_) {
            Run& run = runs_[move.choice];
            slice_.edges[run.first++] = {move.child, --run.size == 0};
        }
    }

    /// What was added since the last call. It is a copy, which has no room to spare.
    Slice take() {
        slice_.starts.push_back({static_cast<std::uint32_t>(slice_.edges.size()), 0});
        Slice whole = slice_;
        slice_.starts.clear();
        slice_.edges.clear();
        slice_.odds.clear();
        slice_.exits.clear();
        return whole;
    }

private:
    struct Move {
        std::uint32_t choice = 0;
        std::size_t child = 0;
    };
    struct Run {
        std::size_t first = 0;
        std::size_t size = 0;
    };
    struct Place {
        const ValuedLayer* layer = nullptr;
        Word hash = 0;
    };

    std::size_t add_exit(Bounds bounds) {
        slice_.exits.push_back(bounds);
        return layer_.vertices.size() + slice_.exits.size() - 1;
    }

    void find_children(const Branches& branches) {
        const KeyShape shape = layer_.vertices.shape();
        const std::size_t words = shape.words();
        const std::size_t count = branches.children();
        places_.resize(count + keys_fetched_ahead, {&layer_, 0});
        for (std::size_t n = 0; n < count; ++n) {
            const Word material = branches.child_materials[n];
            auto& recent = recent_layers_[material >> 56];
            if (recent.first != material) recent = {material, valued_[layers_.layer_of(material)].get()};
            places_[n] = {recent.second, shape.hash(&branches.keys[n * words])};
        }
        moves_.resize(count);
        exits_.clear();
        for (std::size_t n = 0; n < count; ++n) {
            const Place& later = places_[n + keys_fetched_ahead];
            later.layer->vertices.prefetch(later.hash);
            const ValuedLayer& layer = *places_[n].layer;
            moves_[n].choice = branches.choice_of[n];
            moves_[n].child = layer.vertex_of(&branches.keys[n * words], places_[n].hash);
            if (&layer == &layer_) continue;
            __builtin_prefetch(&layer.bounds[moves_[n].child]);
            exits_.push_back(n);
        }
        for (const std::size_t n : exits_) moves_[n].child = add_exit(places_[n].layer->bounds[moves_[n].child]);
    }

    /// Adds the vertices, and gives each choice its run of edges. The choices are sorted by vertex, by counting.
    void lay_out(std::size_t vertices) {
        runs_.assign(choices_.size(), {});
        for (const Move move : moves_) ++runs_[move.choice].size;
        ends_.assign(vertices + 1, 0);
        for (const Branches::Choice& choice : choices_) ++ends_[choice.vertex + 1];
        for (std::size_t vertex = 0; vertex < vertices; ++vertex) ends_[vertex + 1] += ends_[vertex];
        sorted_.resize(choices_.size());
        for (std::size_t choice = 0; choice < choices_.size(); ++choice)
            sorted_[ends_[choices_[choice].vertex]++] = choice;

        std::size_t edges = slice_.edges.size();
        for (std::size_t vertex = 0, at = 0; vertex < vertices; ++vertex) {
            const auto first_edge = static_cast<std::uint32_t>(edges);
            const std::size_t first_odds = slice_.odds.size();
            for (; at < ends_[vertex]; ++at) {
                runs_[sorted_[at]].first = edges;
                edges += runs_[sorted_[at]].size;
                slice_.odds.push_back(choices_[sorted_[at]].odds);
            }
            slice_.starts.push_back({first_edge, share_odds(first_odds)});
        }
        slice_.edges.resize(as_vertex_count(edges, *slice_.edges.get_allocator().budget));
    }

    /// Where the odds from `first` on are to be found. They are dropped if a recent vertex had the same.
    std::uint32_t share_odds(std::size_t first) {
        const std::span<const double> odds = std::span(slice_.odds).subspan(first);
        Word hash = 0;
        for (const double share : odds) hash = hash * 31 + std::bit_cast<Word>(share);
        std::uint32_t& recent = recent_odds_[scramble(hash) % recent_odds_.size()];
        if (recent + odds.size() <= first && std::equal(odds.begin(), odds.end(), &slice_.odds[recent]))
            slice_.odds.resize(first);
        else
            recent = static_cast<std::uint32_t>(first);
        return recent;
    }

    const ValuedLayer& layer_;
    const Layers& layers_;
    const ValuedLayers& valued_;
    Slice slice_;
    std::array<std::uint32_t, 256> recent_odds_ = {};                          // by hash
    std::vector<Place> places_;                                                // by child
    std::array<std::pair<Word, const ValuedLayer*>, 256> recent_layers_ = {};  // by material
    std::vector<std::size_t> exits_;                                           // the children that are in other layers
    std::vector<Move> moves_;
    std::vector<Branches::Choice> choices_;
    std::vector<Run> runs_;            // by choice
    std::vector<std::size_t> sorted_;  // the choices
    std::vector<std::size_t> ends_;    // by vertex, in sorted_
};

LayerGraph::LayerGraph(std::span<const Word> keys, int layer, const Layers& layers, const ValuedLayers& valued,
                       Branching& branching)
    : size_(static_cast<int>(valued[layer]->vertices.size())),
      slices_((size_ + slice_size - 1) / slice_size, Slice(branching.crew().budget())) {
    Crew& crew = branching.crew();
    std::vector<Builder> builders(crew.size(), Builder(layer, layers, valued, crew.budget()));
    const std::size_t words = slice_size * branching.keying().words();
    crew.share(slices_.size(), [&](Worker& worker, std::uint64_t n) {
        Builder& builder = builders[worker.number()];
        branching.branch(worker, keys.subspan(n * words, std::min(words, keys.size() - n * words)),
                         [&](const Branches& branches) { builder.add(branches); });
        slices_[n] = builder.take();
    });
}

Metered<Bounds> LayerGraph::take_bounds(Bounds widest, Crew& crew) {
    std::vector<std::size_t> earlier = {0};  // how many exits the slices before each have
    for (const Slice& slice : slices_) earlier.push_back(earlier.back() + slice.exits.size());
    Metered<Bounds> bounds(crew.budget());
    bounds.reserve(as_vertex_count(size_ + earlier.back(), crew.budget()));
    bounds.assign(size_, widest);
    for (Slice& slice : slices_) {
        bounds.insert(bounds.end(), slice.exits.begin(), slice.exits.end());
        slice.exits = Metered<Bounds>(crew.budget());
    }
    crew.share(slices_.size(), [&](Worker&, std::uint64_t n) {
        for (Edge& edge : slices_[n].edges)
            edge = {edge.child() + (edge.child() < size_ ? 0 : earlier[n]), edge.ends_choice()};
    });
    return bounds;
}

}  // namespace precept::detail
