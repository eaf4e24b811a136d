#include <precept/engine/mirror/values/match.hpp>

#include <precept/engine/mirror/values/witness.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace precept {
namespace {

/// A counter that was loaded from a file may be the largest int already.
int one_more(int count) { return count == std::numeric_limits<int>::max() ? count : count + 1; }

bool numbers_each_ply(const detail::Rules& rules) {
    const auto counts_plies = [](const detail::Node& field) {
        return field.op == detail::Op::fen_move_number && field.value == 1;
    };
    return std::ranges::any_of(detail::nodes_in(rules, rules.fen), counts_plies);
}

Match::Counters counters_after(Match::Counters before, const LegalMove& move, const Position& next) {
    const Position& from = move.from();
    const detail::Rules& rules = detail::rules_of(from.game());
    const bool progress =
        detail::plain::makes_progress(rules, detail::words_of(from).data(), detail::Witness::binding(move));
    const bool new_round = next.turn() < from.turn() || rules.players == 1 || numbers_each_ply(rules);
    return {progress ? 0 : one_more(before.quiet_plies), new_round ? one_more(before.move_number) : before.move_number};
}

}  // namespace

Match::Match(Position start, Counters counters) { moments_.push_back({std::move(start), counters}); }

Outcome Match::outcome() const {
    return detail::plain::match_outcome(detail::rules_of(game()), detail::words_of(position()).data(),
                                        {repeats(), counters().quiet_plies});
}

int Match::repeats() const {
    const auto so_far = std::span(moments_).first(played_ + 1);
    return static_cast<int>(std::count_if(so_far.begin(), so_far.end(),
                                          [&](const Moment& moment) { return moment.position == position(); }));
}

std::optional<Refusal> Match::play(std::string_view move) {
    if (outcome().finished())
        return Refusal{Refusal::Kind::game_over, std::string(move), "the game is over: " + describe(*this)};
    const Decision<LegalMove> checked = position().check(move);
    if (!checked) return checked.refusal();
    play(*checked);
    return std::nullopt;
}

void Match::play(const LegalMove& move) {
    if (move.from() != position()) throw std::invalid_argument(move.name() + " was made for another position");
    // Whatever can fail comes before any change. `move` may be one of our own, about to be dropped.
    LegalMove played = move;
    Moment next{played.apply(), {}};
    next.counters = counters_after(counters(), played, next.position);
    if (moves_.size() == moves_.capacity()) moves_.reserve(2 * moves_.size() + 1);
    moments_.reserve(moves_.capacity() + 1);
    while (can_redo()) {
        moves_.pop_back();
        moments_.pop_back();
    }
    moves_.push_back(std::move(played));
    moments_.push_back(std::move(next));
    ++played_;
}

bool Match::undo() {
    if (played_ == 0) return false;
    --played_;
    return true;
}

bool Match::redo() {
    if (!can_redo()) return false;
    ++played_;
    return true;
}

std::string describe(const Game& game, Outcome outcome) {
    if (outcome.status == Status::playing) return "playing";
    if (outcome.status == Status::drawn) return "draw";
    return game.players().at(outcome.player) + (outcome.status == Status::won ? " wins" : " loses");
}

std::string describe(const Match& match) {
    const Outcome outcome = match.outcome();
    const std::string& mover = match.game().players()[match.position().turn()];
    if (!outcome.finished())
        return match.position().kind() == NodeKind::chance ? "chance to decide for " + mover : mover + " to move";
    const bool by_history = !match.position().outcome().finished();
    return describe(match.game(), outcome) + (by_history ? ", by a match rule" : "");
}

}  // namespace precept
