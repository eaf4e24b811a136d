// What every bundled game must do, checked along seeded random games. A new game in games/ joins by being there.
#include "effort.hpp"
#include "positions.hpp"

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/saved.hpp>

#include <algorithm>
#include <random>

using namespace precept;

namespace {

constexpr int random_games = 2;
constexpr int plies_a_game = 130;
constexpr std::size_t plies_between_checks = 9;

void check_against_plain(const Position& position, const std::vector<LegalMove>& moves, detail::Machine& plain) {
    const auto expected = plain.successors(detail::words_of(position).data());
    REQUIRE(std::ssize(moves) == expected.size);
    for (int i = 0; i < expected.size; ++i) {
        const auto& words = expected[i].position;
        CHECK(moves[i].name() == view(expected[i].name));
        CHECK(moves[i].apply() == detail::position_from(position.game(), {words.begin(), words.end()}));
    }
    CHECK(moves.empty() == position.outcome().finished());
}

void check_moves_read_back(const Position& position, const std::vector<LegalMove>& moves) {
    for (const LegalMove& move : moves) CHECK(position.check(move.name())->apply() == move.apply());
    const auto out_of_order = [](const LegalMove& a, const LegalMove& b) { return a.name() >= b.name(); };
    CHECK(std::adjacent_find(moves.begin(), moves.end(), out_of_order) == moves.end());
}

void check_position_loads_back(const Match& match) {
    const Game& game = match.game();
    CHECK(from_json(game, to_json(match.position())).position() == match.position());
    if (!has_fen(game)) return;
    const Match loaded = from_fen(game, to_fen(match));
    CHECK(to_fen(loaded) == to_fen(match));
    // Go's line has the board and the turn, without the earlier boards that superko remembers.
    if (game.name() == "go")
        CHECK(loaded.position().pieces() == match.position().pieces());
    else
        CHECK(loaded.position() == match.position());
}

void check_whole_match(const Match& match, const Game& exported) {
    CHECK(to_json(from_json(match.game(), to_json(match))) == to_json(match));
    const std::string shown = detail::shown_form(match).pretty();
    CHECK(detail::shown_form(from_json(exported, shown)).pretty() == shown);

    std::string record;
    for (const LegalMove& move : match.history()) record += move.name() + " ";
    const Match again = match_after(exported, record);
    CHECK(to_json(again) == to_json(match));
    CHECK(again.outcome() == match.outcome());
    CHECK(again.position().drawing() == match.position().drawing());
}

}  // namespace

TEST_CASE("every bundled game conforms") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        const Game& game = bundled_game(name);
        const Game exported = Game::parse(detail::print_syntax(detail::syntax_of(game)));
        CHECK(exported == game);
        const detail::Compiled uncompiled(detail::rules_of(game), Backend::plain);
        const auto plain = uncompiled.machine();

        std::mt19937 random(1);
        for (int round = 0; round < random_games; ++round) {
            Match match(game);
            for (bool going = true; going;) {
                const Position position = match.position();
                const std::vector<LegalMove> moves = position.legal_moves();
                going = !moves.empty() && std::ssize(match.history()) < plies_for_plain(name, plies_a_game);
                if (!going || match.history().size() % plies_between_checks == 0) {
                    INFO(position.drawing());
                    check_against_plain(position, moves, *plain);
                    check_moves_read_back(position, moves);
                    check_position_loads_back(match);
                }
                if (going) match.play(moves[random() % moves.size()]);
            }
            check_whole_match(match, exported);
        }
        CHECK(game.backend() != Backend::plain);
        CHECK(game.fallbacks() == 0);
    }
}
