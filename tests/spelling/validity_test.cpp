// The `valid` conditions of the games that are declared in C++.
#include <doctest/doctest.h>

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/search/trees/tree.hpp>
#include <precept/rules/model/rules.hpp>

#include <string>
#include <unordered_set>
#include <vector>

namespace precept::tests::validity {

/// Tic-tac-toe's board whose cells are the digits of `code` in base 3.
Position marked(const Game& game, int code, int turn) {
    const detail::Rules& rules = detail::rules_of(game);
    std::vector<detail::Word> words(rules.position_words);
    words[0] = turn;
    for (int cell = 0; cell < 9; ++cell, code /= 3) {
        if (code % 3 == 2) continue;
        const detail::Value arguments[] = {code % 3, cell};
        const auto address = rules.address(rules.relations[0], arguments);
        words.at(address / 64) |= detail::Word{1} << address % 64;
    }
    return detail::position_from(game, words);
}

TEST_CASE("tic-tac-toe admits exactly the positions that can arise") {
    const Game game = Game::open("tictactoe");
    std::unordered_set<Position> reachable;
    const Tree tree(game.start());
    for (auto node = tree.begin(); node != tree.end();) {
        if (reachable.insert(node->position()).second) {
            ++node;
        } else {
            node.skip_subtree();
        }
    }
    std::unordered_set<Position> admitted;
    for (int code = 0; code < 19'683; ++code) {
        for (int turn = 0; turn < 2; ++turn) {
            if (const Position position = marked(game, code, turn); position.faults().empty())
                admitted.insert(position);
        }
    }
    CHECK(admitted.size() == 5478);
    CHECK((admitted == reachable));
}

/// The broken conditions of a position on a board of four cells by four, one after another.
std::string faults(const std::string& game, const std::string& turn, const std::string& rows) {
    const std::string json = R"({"turn": ")" + turn + R"(", "board": [)" + rows + "]}";
    const Match match = from_json(Game::open(game, {{"width", 4}, {"height", 4}}), json, {.unchecked = true});
    std::string names;
    for (const std::string& name : match.position().faults()) names += name;
    return names;
}

TEST_CASE("impossible Frog positions") {
    CHECK(faults("frog", "black", R"("....", ".W..", "....", "....")").empty());
    CHECK(faults("frog", "white", R"("....", ".W..", "....", "....")") == "last-mover-is-on-the-board");
    CHECK(faults("frog", "white", R"("B...", ".W..", "....", "...W")") == "one-frog-each");
}

TEST_CASE("impossible Connect Four positions") {
    CHECK(faults("connect4", "yellow", R"("....", "....", "YYY.", "RRRR")").empty());
    CHECK(faults("connect4", "yellow", R"("....", "....", "R...", "....")") == "no-floating-disc");
    CHECK(faults("connect4", "yellow", R"("....", "....", "....", "RR..")") == "turns-alternate");
    CHECK(faults("connect4", "red", R"("....", "Y...", "YYY.", "RRRR")") == "no-play-after-a-win");
}

TEST_CASE("impossible Breakthrough positions") {
    CHECK(faults("breakthrough", "black", R"("W..B", "....", "....", "....")").empty());
    CHECK(faults("breakthrough", "white", R"("W..B", "....", "....", "....")") == "no-play-after-a-win");
    CHECK(faults("breakthrough", "black", R"("WW.B", "....", "....", "....")") == "no-play-after-a-win");
    CHECK(faults("breakthrough", "black", R"("...B", "....", "....", "....")") == "last-mover-is-on-the-board");
    CHECK(faults("breakthrough", "white", R"("...B", "W...", "WWWW", "WWWW")") == "at-most-two-rows-of-pawns");
}

TEST_CASE("an impossible Fifteen position") {
    CHECK_THROWS_WITH(
        from_json(Game::open("fifteen"), R"({"turn": "x", "facts": [["holds", "x", 5], ["holds", "o", 5]]})"),
        doctest::Contains("each-number-once"));
}

}  // namespace precept::tests::validity
