// Whatever is shown or saved loads back, however large it is and whatever the rules are like.

#include "positions.hpp"
#include "scratch.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/saved.hpp>

using namespace precept;

namespace {

Match after_moves(const std::string& sections, std::string_view moves = "", const Game::Settings& settings = {}) {
    Match match(Game::parse("(define (game g) " + sections + ")", settings));
    REQUIRE_FALSE(match.replay(moves));
    return match;
}

bool loads_back(const Match& match) {
    return from_json(match.game(), detail::shown_form(match).pretty()).position() == match.position() &&
           from_json(match.game(), to_json(match)).position() == match.position();
}

const std::string full_square = R"((:types i - (range 1 side)) (:predicates (f ?a ?b - i))
    (:init (forall (?a ?b - i) (f ?a ?b))) (:action clear :effect (not (f 1 1))))";

}  // namespace

TEST_CASE("a position of many facts loads back, also into a game whose own settings make it small") {
    const Match match = after_moves("(:settings (side 2 (range 1 2000)))" + full_square, "clear", {{"side", 450}});
    CHECK(from_json(match.game().with({{"side", 2}}), to_json(match)).position() == match.position());
}

TEST_CASE("the limits on a file have room for the fullest position of any game") {
    const Game game =
        after_moves("(:settings (side 2047 (range 1 2047))) (:types i - (range 1 side)) (:predicates (f ?a ?b - i))")
            .game();
    const std::size_t facts = std::size_t{2} * 2047 * 2047;  // with the start of a history
    CHECK(detail::largest_saved_form(game).values > 5 * facts);
    CHECK(detail::largest_saved_form(game).bytes > facts * std::string(R"(        ["f", 2047, 2047],)").size());
}

TEST_CASE("a position of long names loads back from a file") {
    const std::string name(1000, 'n');
    const Match match = after_moves("(:settings (size 1 (range 1 20000))) (:types i - (range 1 size)) (:predicates (" +
                                        name + " ?a - i))" + "(:init (forall (?a - i) (" + name + " ?a)))",
                                    "", {{"size", 20'000}});
    const Scratch files;
    save_match(match, files.path("long.json"));
    CHECK(load_match(match.game().with({{"size", 1}}), files.path("long.json")).position() == match.position());
}

TEST_CASE("a position of many names loads back") {
    std::string objects;
    for (int n = 0; n < 100'000; ++n) objects += " o" + std::to_string(n);
    CHECK(loads_back(after_moves("(:types t) (:objects" + objects +
                                 " - t) (:predicates (f ?a - t)) (:init (forall (?a - t) (f ?a)))")));
}

TEST_CASE("a predicate and a function may share a name") {
    CHECK(loads_back(after_moves(R"((:predicates (lit)) (:functions (lit) - (range 0 3))
        (:action light :effect (and (lit) (assign (lit) 2))))",
                                 "light")));
}

TEST_CASE("a position loads back though its one-line form leaves part of it out") {
    CHECK(loads_back(after_moves(R"((:players a b) (:board 2 1) (:predicates (at ?c - cell))
        (:functions (score) - (range 0 9)) (:legend ("X" (at ?c)) (".")) (:fen (board) (turn "a" "b"))
        (:action put :parameters (?c - cell) :effect (and (at ?c) (increase (score) 1)) :notation (?c)))",
                                 "a1")));
}

TEST_CASE("a position that faulty rules start from or reach loads back") {
    const std::string lamp = "(:predicates (on)) (:action press :effect (on))";
    CHECK(loads_back(after_moves(lamp + "(:valid dark (not (on)))", "press")));
    CHECK(loads_back(after_moves(lamp + "(:valid lit (on))")));
    CHECK(loads_back(after_moves(R"((:board 1 1) (:predicates (x ?c - cell) (o ?c - cell))
        (:legend ("X" (x ?c)) ("O" (o ?c)) (".")) (:action both :effect (and (x a1) (o a1))))",
                                 "both")));
}

TEST_CASE("a long match loads back whole, and one too long for a file keeps its latest moves") {
    const auto played = [](const std::string& name, int plies) {
        Match match = after_moves("(:action " + name + ")");
        const LegalMove move = match.position().legal_moves().at(0);
        for (int ply = 0; ply < plies; ++ply) match.play(move);
        return match;
    };
    const Match whole = played("wait", Match::max_recorded_plies + 1);
    CHECK(from_json(whole.game(), to_json(whole)).history().size() == whole.history().size());

    const Match vast = played(std::string(1000, 'w'), 17'000);
    const Match latest = from_json(vast.game(), to_json(vast));
    CHECK(latest.history().size() > 12'000);
    CHECK(latest.counters() == vast.counters());
}
