// A game, then JSON. It is refused cleanly, or else what it loads is saved and loads back.
#include "fuzz/bundled.hpp"

#include <precept/engine/mirror/formats/positions.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    const auto [game, text] = game_input(data, size);
    const ReadOptions options{.unchecked = size % 2 == 1};
    std::optional<Match> match;
    try {
        match = from_json(game, text, options);
    } catch (const InputError&) {
        return 0;
    } catch (const Refused&) {
        return 0;
    }
    insist(from_json(game, to_json(*match), options).position() == match->position());
    insist(match->position().drawing().ends_with('\n'));
    return 0;
}
