// Holds Batch to Position, on every bundled game.
#include <precept/batch.hpp>

#include <algorithm>
#include <set>

#include "positions.hpp"

namespace conformance_tests {
namespace {

using namespace precept;
using Numbers = std::vector<int>;

/// Whether chance alone can lead from one position to another.
bool is_rolled_from(const Position& from, const Position& to) {
    if (from == to) return true;
    if (from.kind() != NodeKind::chance) return false;
    // Some games go on rolling for ever, such as Ur after a 0, so this looks only a few plies ahead.
    std::vector<Position> ply = {from};
    for (int depth = 0; depth < 8; ++depth) {
        std::vector<Position> next;
        for (const Position& position : ply)
            for (const LegalMove& outcome : position.legal_moves())
                if (const Position after = outcome.apply(); after == to)
                    return true;
                else if (after.kind() == NodeKind::chance)
                    next.push_back(after);
        ply = std::move(next);
    }
    return false;
}

/// Follows one game of a batch through Position.
class Follower {
public:
    Follower(Batch& batch, std::size_t game) : batch_(batch), game_(game) { begin_move(); }

    void check_outputs() const {
        std::set<int> expected;
        for (const auto& [numbers, move] : moves_) expected.insert(numbers[taken_]);
        std::set<int> found;
        const int count = batch_.actions().size();
        for (int action = 0; action < count; ++action)
            if (batch_.legal()[game_ * count + action]) found.insert(action);
        REQUIRE(found == expected);
        const Position position = batch_.position(game_);
        REQUIRE(batch_.turn()[game_] == position.turn());
        if (taken_ > 0) return;
        std::vector<std::uint8_t> seen(batch_.observation_size());
        batch_.observe(position, position.turn(), seen);
        REQUIRE(std::ranges::equal(seen, batch_.observations().subspan(game_ * seen.size(), seen.size())));
    }

    void follow(int action) {
        std::erase_if(moves_, [&](const auto& move) { return move.first[taken_] != action; });
        REQUIRE_FALSE(moves_.empty());
        if (moves_.front().first.size() > ++taken_) {
            REQUIRE_FALSE(batch_.done()[game_]);
            return;
        }
        REQUIRE(moves_.size() == 1);
        const Position after = moves_.front().second.apply();
        const bool is_done = batch_.done()[game_];
        REQUIRE(is_rolled_from(after, is_done ? batch_.final_position(game_) : batch_.position(game_)));
        std::vector<double> expected(batch_.game().players().size());
        if (is_done && !batch_.truncated()[game_]) expected = batch_.final_position(game_).payoffs();
        const auto paid =
            batch_.payoffs().subspan(game_ * batch_.game().players().size(), batch_.game().players().size());
        REQUIRE(std::vector<double>(paid.begin(), paid.end()) == expected);
        if (is_done) REQUIRE(is_rolled_from(batch_.game().start(), batch_.position(game_)));
        begin_move();
    }

private:
    void begin_move() {
        const Position position = batch_.position(game_);
        REQUIRE(position.kind() == NodeKind::decision);
        const std::vector<LegalMove> moves = position.legal_moves();
        const std::vector<Numbers> numbers = batch_.actions().numbers(position);
        moves_.clear();
        for (std::size_t n = 0; n < moves.size(); ++n) moves_.emplace_back(numbers[n], moves[n]);
        taken_ = 0;
    }

    Batch& batch_;
    std::size_t game_;
    std::vector<std::pair<Numbers, LegalMove>> moves_;  // those that begin with the actions so far
    std::size_t taken_ = 0;
};

void check_conformance(const Game& game, int steps) {
    Batch batch(game, 4, {.seed = 5, .max_plies = 70});
    std::vector<Follower> followers;
    followers.reserve(batch.size());
    for (std::size_t n = 0; n < batch.size(); ++n) followers.emplace_back(batch, n);
    for (int step = 0; step < steps; ++step) {
        for (const Follower& follower : followers) follower.check_outputs();
        const std::span<const std::int32_t> actions = batch.random_actions();
        batch.step(actions);
        for (std::size_t n = 0; n < batch.size(); ++n) followers[n].follow(actions[n]);
    }
}

TEST_CASE("a batch plays every bundled game as Position does") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        check_conformance(bundled_game(name), 80);
    }
}

TEST_CASE("a move that another goes on from is ended by an action of its own") {
    const Game game = Game::parse(R"((define (game g) (:players a b) (:functions (total) - (range 0 20))
        (:action short :notation ("go") :effect (increase (total) 1))
        (:action long :notation ("go") :effect (and (increase (total) 2) (then (more))))
        (:step more :parameters (?n - (range 1 2)) :notation ("+" ?n) :effect (increase (total) ?n))
        (:end (> (total) 9) (wins mover))))");
    const Actions actions(game);
    const int go = actions.number("go");
    CHECK(actions.numbers(game.start()) ==
          std::vector<Numbers>{{go, actions.number("(done)")}, {go, actions.number("+1")}, {go, actions.number("+2")}});
    check_conformance(game, 40);
}

TEST_CASE("two bindings with one name are one action, and a rules error stops the batch until it is reset") {
    Batch batch(Game::load("tests/native/troubled.pddl"), 1);
    const std::vector<std::int32_t> up = {batch.actions().number("up")};
    batch.step(up);
    CHECK(std::ranges::count(batch.legal(), true) == 2);
    batch.step(up);
    CHECK_THROWS_AS((batch.step(up), batch.step(up)), RulesError);
    CHECK_INPUT_ERROR(batch.step(up), "reset it");
    batch.reset();
    CHECK(batch.position(0) == batch.game().start());
}

}  // namespace
}  // namespace conformance_tests
