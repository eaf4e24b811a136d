#include <doctest/doctest.h>

#include <precept/engine/mirror/values/game.hpp>

#include "domineering.hpp"
#include "spelling/trees.hpp"

namespace precept::tests {

TEST_CASE("the tutorial's two spellings are the same tree") {
    const Game file = Game::load("docs/tutorial/domineering.pddl");
    CHECK(flattened(domineering::game.syntax()) == flattened(detail::syntax_of(file)));
    CHECK(Game(domineering::game) == file);
}

}  // namespace precept::tests
