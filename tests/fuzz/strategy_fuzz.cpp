// A digit that chooses a game, then JSON. It is refused cleanly, or else it is saved, loads back and can be measured.
#include "fuzz/bundled.hpp"

#include <precept/engine/search/secrets/equilibrium.hpp>

#include <cmath>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    static const Game games[] = {Game::open("kuhn"), Game::open("rps"), Game::open("monty-hall")};
    if (size == 0) return 0;
    const Game& game = games[data[0] % std::size(games)];
    std::optional<Strategy> strategy;
    try {
        strategy = strategy_from_json(game, {reinterpret_cast<const char*>(data + 1), size - 1});
    } catch (const InputError& error) {
        insist(std::string_view(error.what()).starts_with("strategy:"));
        return 0;
    }
    const Strategy again = strategy_from_json(game, to_json(*strategy));
    const Limits limits = {.threads = 1, .memory = 16 << 20};
    try {
        insist(std::abs(exploit(*strategy, limits).nash_conv - exploit(again, limits).nash_conv) < 1e-9);
    } catch (const InputError& error) {
        insist(std::string_view(error.what()).starts_with("the strategy does not say"));
    }
    return 0;
}
