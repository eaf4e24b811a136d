#include "helpers.hpp"

#include <precept/search.hpp>

namespace language_tests {
namespace {

bool is_refused_with(const std::string& sections, const std::string& words) {
    const std::string message = mistakes_in(sections);
    INFO(message);
    return message.find(words) != std::string::npos;
}

TEST_CASE("if chooses a term of any sort, and only the chosen one needs a value") {
    const Position start = start_of("(:players x o) (:board 2 2) (:predicates (on ?c - cell)) (:init (on a1))");
    CHECK(holds(start, "(= (if (on a1) 1 (/ 1 0)) 1)"));
    CHECK_FALSE(holds(start, "(>= (if (on b1) 1 (/ 1 0)) 0)"));
    CHECK(holds(start, "(= (if (on b1) x opponent) o)"));
    CHECK(where(start, "(step a1 (if (on a1) north east) ?c)") == "a2");
    CHECK(where(start, "(on (if (= (rank ?c) 2) a1 b2))") == "a2 b2");
    CHECK(is_refused_with("(:board 2 2) (:goal (= (if (and) 1 a1) 1))", "like the one before it"));
    CHECK(is_refused_with("(:derived (odd) (= (if (odd) 0 1) 1))", "depends on itself"));
}

TEST_CASE("an if keeps the symmetries that its parts have") {
    const auto symmetries_with = [](const std::string& condition) {
        return symmetries(
                   Game::parse(game_text("(:board 3 3) (:predicates (on ?c - cell)) (:functions (n) - (range 0 2))"
                                         "(:action put :parameters (?c - cell) :effect (and (on ?c) (assign (n) (if " +
                                         condition + " 1 2))))")))
            .size();
    };
    CHECK(symmetries_with("(on b2)") == 7);
    CHECK(symmetries_with("(on b1)") == 1);
}

}  // namespace
}  // namespace language_tests
