#include <precept/engine/search/chance/layered_values.hpp>

#include <precept/engine/search/chance/sweep_order.hpp>
#include <precept/engine/search/chance/valuation.hpp>

#include <fmt/format.h>

namespace precept::detail {
namespace {

LayerGraph open_layer(int layer, Layers& layers, ValuedLayers& valued, Branching& branching) {
    const Metered<Word> keys = in_sweep_order(layers, layer, branching);
    valued[layer] = std::make_unique<ValuedLayer>(keys, branching.keying(), branching.crew().budget());
    return {keys, layer, layers, valued, branching};
}

void value_seeds(std::span<const Word> seeds, double accuracy, Branching& branching, std::size_t smallest_layer,
                 LayeredValues& into) {
    Crew& crew = branching.crew();
    Layers layers(seeds, branching, smallest_layer);
    std::vector<int> seed_layers;
    for (const Word material : branching.materials(crew.worker(0), seeds))
        seed_layers.push_back(layers.layer_of(material));
    into.vertices = layers.vertices();
    into.bounds.assign(seed_layers.size(), layers.widest());

    ValuedLayers valued(layers.size());
    std::uint64_t done = 0;
    const std::function<void()> pulse = [&] {
        crew.budget().report([&] { return fmt::format("{} of {} positions valued", done, layers.vertices()); });
    };
    const auto narrow_layer = [&](int layer) {
        LayerGraph graph = open_layer(layer, layers, valued, branching);
        for (int earlier = 0; earlier < layer; ++earlier)
            if (layers.last_user(earlier) == layer) valued[earlier].reset();
        valued[layer]->bounds = graph.take_bounds(layers.widest(), crew);
        into.stop = until_halted(crew.budget(), [&] { narrow(graph, valued[layer]->bounds, accuracy, crew, pulse); });
        valued[layer]->bounds.resize(graph.size());
    };
    for (int layer = 0; layer < layers.size(); ++layer) {
        narrow_layer(layer);
        ValuedLayer& values = *valued[layer];
        for (std::size_t seed = 0; seed < seed_layers.size(); ++seed) {
            const Word* const key = &seeds[seed * branching.keying().words()];
            if (seed_layers[seed] == layer)
                into.bounds[seed] = values.bounds[values.vertex_of(key, values.vertices.shape().hash(key))];
        }
        if (into.stop != Stop::complete) throw Halted{};
        values.bounds.shrink_to_fit();
        done += values.bounds.size();
        pulse();
    }
}

}  // namespace

LayeredValues value_by_layers(const std::vector<Position>& positions, double accuracy, Budget& budget,
                              const Layering& layering) {
    const Position& start = positions.front();
    Crew crew(start.game(), budget);
    LayeredValues values;
    values.stop = until_halted(budget, [&] {
        with_keying(start, {}, [&](const Keying& keying) {
            std::vector<Word> seeds;
            for (const Position& position : positions)
                for (const Word word : keying.key_of(words_of(position))) seeds.push_back(word);
            Branching branching(start, keying, crew, layering.folds);
            value_seeds(seeds, accuracy, branching, layering.smallest_layer, values);
        });
    });
    return values;
}

}  // namespace precept::detail
