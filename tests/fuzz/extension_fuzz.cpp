// Reads any bytes as a game that may extend bundled rules and have probabilistic effects. It must load or throw an
// InputError. A game that loads must mean the same once it is exported, which writes both of those out.

#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/values/position.hpp>

#include <optional>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    std::optional<Game> game;
    try {
        game = Game::parse({reinterpret_cast<const char*>(data), size});
    } catch (const InputError&) {
        return 0;
    }
    const std::string whole = export_rules(*game);
    insist(export_rules(Game::parse(whole)) == whole);
    return 0;
}
