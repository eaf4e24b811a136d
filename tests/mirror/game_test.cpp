#include "positions.hpp"
#include "scratch.hpp"

#include <algorithm>
#include <thread>

using namespace precept;

namespace {

constexpr std::string_view countdown_rules = R"((define (game countdown)
  (:settings (from 5 (range 1 20)))
  (:players ann bob cy)
  (:types amount - (range 0 from) bite - (range 1 2))
  (:functions (left) - amount)
  (:init (assign (left) from))
  (:action take :parameters (?n - bite) :notation (?n) :precondition (<= ?n (left)) :effect (decrease (left) ?n))
  (:end (= (left) 0) (loses mover))))";

}  // namespace

TEST_CASE("a game opens by its name in any case, and a misspelt name gets a suggestion") {
    CHECK(Game::open("Frog").name() == "frog");
    CHECK(Game::open("frog").players() == std::vector<std::string>{"white", "black"});
    CHECK_INPUT_ERROR(Game::open("forg"), "did you mean 'frog'?");
    CHECK_INPUT_ERROR(Game::open("tic-tac-toe"), "did you mean 'tictactoe'?");
    CHECK_INPUT_ERROR(Game::open("snakes-and-ladders"), " chess, connect4, ");
    CHECK_INPUT_ERROR(Game::open("no/such.pddl"), "cannot read no/such.pddl: No such file");
}

TEST_CASE("every file in games/ is bundled, under the name that it declares") {
    std::vector<std::string> stems;
    for (const auto& file : std::filesystem::directory_iterator("games"))
        if (file.path().extension() == ".hpp" || file.path().extension() == ".pddl")
            stems.push_back(file.path().stem());
    std::sort(stems.begin(), stems.end());
    CHECK(Game::bundled() == stems);
    for (const std::string& name : stems) CHECK(bundled_game(name).name() == name);
}

TEST_CASE("a rules file opens by its path, and its errors name it") {
    const Scratch files;
    const Game game = Game::open(files.write("compte à rebours.pddl", countdown_rules), {{"from", 3}});
    CHECK(in_one_line(game.start().values()) == "(= (left) 3)");
    CHECK(describe(match_after(game, "2 1")) == "cy loses");
    CHECK_INPUT_ERROR(Game::load(files.write("bad.pddl", "(define (game bad)\n  (:playrs a))")), "bad.pddl:2:");
    CHECK_INPUT_ERROR(Game::load(files.path()), "Is a directory");
}

TEST_CASE("settings bind games of both spellings, and can be changed later") {
    const Game wide = Game::open("frog", {{"width", 12}});
    CHECK(wide.layout().cells.size() == 12 * 8);
    CHECK(wide.settings()[0].value == 12);
    CHECK(wide.settings()[0].standard == 8);
    CHECK(wide.with({{"HEIGHT", 3}}).layout().cells.size() == 12 * 3);
    CHECK(Game::open("hex", {{"size", 19}}).layout().cells.size() == 361);
    CHECK_INPUT_ERROR(wide.with({{"widht", 5}}), "widht");
    CHECK_INPUT_ERROR(wide.with({{"width", 0}}), "width");
}

TEST_CASE("games are equal when their rules and settings are") {
    const Game game = Game::parse(countdown_rules);
    CHECK(game == Game::parse("; the same\n" + std::string(countdown_rules)));
    CHECK(game != game.with({{"from", 6}}));
    CHECK(game == game.with({{"from", 6}}).with({{"from", 5}}));
    std::string winning(countdown_rules);
    winning.replace(winning.find("loses"), 5, "wins");
    CHECK(game != Game::parse(winning));
    CHECK(game.start() != Game::parse(winning).start());
}

TEST_CASE("a layout lists cells as they are drawn, without the holes") {
    const Layout& pegs = bundled_game("pegs").layout();
    CHECK(pegs.cells.size() == 33);
    CHECK(pegs.cells.front().name == "c7");
    CHECK(pegs.cells.front().column == 2);
    CHECK(pegs.rows.front() == "7");
    CHECK(bundled_game("hex").layout().hexagons);
    CHECK(bundled_game("hex").layout().cells.front().name == "a1");
    CHECK(bundled_game("nim").layout().cells.empty());
}

TEST_CASE("threads may share a game from its first use") {
    const Position start = Game::open("connect4").start();
    std::vector<std::size_t> counts(4);
    std::vector<std::thread> threads;
    threads.reserve(counts.size());
    for (std::size_t& count : counts)
        threads.emplace_back([&] {
            for (const LegalMove& move : start.legal_moves()) count += move.apply().legal_moves().size();
        });
    for (std::thread& thread : threads) thread.join();
    CHECK(counts == std::vector<std::size_t>(4, 49));
}
