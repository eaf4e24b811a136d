#include <precept/engine/search/solver/margin.hpp>

#include <unordered_map>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

/// The first player's score less the second's, by minimax, in a game that must end with scores.
int lead_by_definition(const Position& position, std::unordered_map<Position, int>& known) {
    if (position.outcome().finished()) return position.scores()[0] - position.scores()[1];
    if (const auto found = known.find(position); found != known.end()) return found->second;
    std::vector<int> leads;
    for (const LegalMove& move : position.legal_moves()) leads.push_back(lead_by_definition(move.apply(), known));
    return known[position] = position.turn() == 0 ? std::ranges::max(leads) : std::ranges::min(leads);
}

/// The first player takes `prize` points, or takes 1, or ends the game under the rule `surprise`.
Position prize_game(int prize, const std::string& surprise) {
    return start_of_rules(
        "(define (game prize) (:players p q) (:predicates (over) (odd))"
        "(:functions (points ?p - player) - (range 0 1000))"
        "(:action much :effect (and (over) (assign (points p) " +
        std::to_string(prize) +
        ")))"
        "(:action little :effect (and (over) (assign (points p) 1)))"
        "(:action odd :effect (odd))"
        "(:end (odd) " +
        surprise + ") (:end (over) (highest (?who - player) (points ?who))))");
}

}  // namespace

TEST_CASE("White wins Reversi on 4x4 by eight discs") {
    const Margin found = margin(start_of("reversi", {{"size", 4}}));
    CHECK(found.verdict == Verdict{1});
    CHECK(found.least == 8);
    CHECK(found.most == 8);
}

TEST_CASE("the margin and its move agree with minimax, for winner and loser alike") {
    std::unordered_map<Position, int> known;
    Position at = start_of("kalah", {{"pits", 3}, {"seeds", 2}});
    for (int ply = 0; ply < 6 && !at.outcome().finished(); ++ply, at = at.legal_moves().back().apply()) {
        const int lead = lead_by_definition(at, known);
        const Margin found = margin(at);
        CHECK(found.verdict->winner == (lead == 0 ? std::nullopt : std::optional(lead > 0 ? 0 : 1)));
        CHECK(found.least == std::abs(lead));
        CHECK(found.most == std::abs(lead));
        CHECK(lead_by_definition(at.check(found.best)->apply(), known) == lead);
    }
}

TEST_CASE("a wide margin is exact, and a win in which scores do not count has none") {
    const Margin wide = margin(prize_game(777, "(draw)"));
    CHECK(wide.most == 777);
    CHECK(wide.best == "much");
    const Margin outright = margin(prize_game(5, "(wins p)"));
    CHECK(outright.stop == Stop::complete);
    CHECK(!outright.most);
    CHECK(outright.best == "odd");
}

TEST_CASE("a game without scores has no margin") { CHECK_INPUT_ERROR(margin(start_of("tictactoe")), "no margin"); }
