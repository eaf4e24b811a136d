#include <doctest/doctest.h>

#include <precept/engine/search/states/states.hpp>

#include <unordered_set>

#include "chess/chess.hpp"

namespace precept::tests {

// OEIS A083276 counts the positions after exactly n plies. `states` counts each at the first ply that reaches it.
TEST_CASE("72,078 positions follow four plies, and 65 of them were reached sooner") {
    std::unordered_set<Position> sooner;
    std::unordered_set<Position> now = {chess().start()};
    for (int ply = 0; ply < 4; ++ply) {
        std::unordered_set<Position> next;
        for (const Position& position : now)
            for (const LegalMove& move : position.legal_moves()) next.insert(move.apply());
        sooner.merge(now);
        now = std::move(next);
    }
    CHECK(now.size() == 72'078);

    // The start, and the 64 in which each side took two single steps for one double step, as in 1. e3 e6 2. e4 e5.
    CHECK(std::erase_if(now, [&](const Position& position) { return sooner.contains(position); }) == 65);
    CHECK(count_states(chess().start(), {.depth = 4}).plies == std::vector<std::uint64_t>{1, 20, 400, 5'362, 72'013});
}

}  // namespace precept::tests
