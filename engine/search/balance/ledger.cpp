#include <precept/engine/search/balance/ledger.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/engine/search/thinking/prize.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

std::pair<Status, int> key_of(Outcome outcome) { return {outcome.status, outcome.player}; }

std::string ending_of(const Match& game) {
    const std::optional<Position::Ending> ending = game.ending();
    if (!ending) return "unfinished";
    return ending->sentence.empty() ? ending->condition : ending->sentence;
}

/// Calls `visit(action)` for a move's action and each of its steps.
template <class Visit>
void each_step(const Rules& rules, const LegalMove& move, Visit visit) {
    const Binding binding = Witness::binding(move);
    for (int at = 0; at < binding.size; at += 1 + rules.actions[binding[at]].parameters.count) visit(binding[at]);
}

}  // namespace

Ledger::Ledger(const Match& start) : game_(start.game()), first_ply_(start.history().size()) {
    const Rules& rules = rules_of(game_);
    totals_.payoffs.resize(rules.players);
    for (const Action& action : rules.actions) totals_.actions.push_back({std::string(rules.text(action.name))});
    totals_.cells.resize(static_cast<std::size_t>(rules.board.width) * rules.board.height);
}

void Ledger::add_between_equals(const Match& game, bool looks_at_moves) {
    const Outcome outcome = game.outcome();
    const std::span<const LegalMove> moves = game.history().subspan(first_ply_);
    ++totals_.games;
    ++equals_[key_of(outcome)];
    ++endings_[ending_of(game)][key_of(outcome)];
    const std::vector<double> payoffs = game.position().payoffs();
    for (int seat = 0; seat < std::ssize(totals_.payoffs); ++seat)
        totals_.payoffs[seat] += payoffs.empty() ? outcome.payoff(seat) : payoffs[seat];
    totals_.lengths.resize(std::max(totals_.lengths.size(), moves.size() + 1));
    ++totals_.lengths[moves.size()];
    if (!looks_at_moves) return;

    choices_.resize(std::max(choices_.size(), moves.size()));
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
        if (moves[ply].odds()) continue;
        const std::vector<LegalMove> offered = moves[ply].from().legal_moves();
        ++choices_[ply].positions;
        choices_[ply].moves += offered.size();
        count_uses(moves[ply], offered);
    }
}

void Ledger::count_uses(const LegalMove& chosen, const std::vector<LegalMove>& offered) {
    const Rules& rules = rules_of(game_);
    const auto count = [&](std::span<const LegalMove> moves, std::uint64_t Study::Use::* tally) {
        std::vector<bool> has_action(totals_.actions.size());
        std::vector<bool> has_cell(totals_.cells.size());
        for (const LegalMove& move : moves) {
            each_step(rules, move, [&](Value action) { has_action[action] = true; });
            for (const Value cell : cells_named_in(rules, Witness::binding(move)))
                if (cell != no_value) has_cell[cell] = true;
        }
        for (std::size_t action = 0; action < has_action.size(); ++action)
            totals_.actions[action].*tally += has_action[action] ? 1 : 0;
        for (std::size_t cell = 0; cell < has_cell.size(); ++cell) totals_.cells[cell].*tally += has_cell[cell] ? 1 : 0;
    };
    count(offered, &Study::Use::offered);
    count({&chosen, 1}, &Study::Use::chosen);
}

void Ledger::add_opening(const Match& game) {
    ++totals_.games;
    const std::span<const LegalMove> moves = game.history().subspan(first_ply_);
    const auto first = std::ranges::find_if(moves, [](const LegalMove& move) { return !move.odds(); });
    if (first == moves.end()) return;
    opener_ = std::max(opener_, first->from().turn());
    ++openings_[first->written()][key_of(game.outcome())];
}

void Ledger::add_unequal(const Match& game, int favoured) {
    ++totals_.games;
    const Outcome outcome = game.outcome();
    ++unequal_[{outcome.status, outcome.player == favoured ? 0 : 1}];
}

Study::Group Ledger::group_of(const std::string& name, const Results& results) const {
    Study::Group group = {name};
    for (const auto& [result, games] : results) group.games += games;
    const int players = rules_of(game_).players;
    for (int player = 0; player < players; ++player) {
        double points = 0;
        for (const auto& [result, games] : results)
            points += static_cast<double>(games) *
                      share_of_prize({result.first, static_cast<std::uint8_t>(result.second)}, player, players);
        group.seats.push_back(Share::of(points, group.games));
    }
    return group;
}

Study Ledger::report() const {
    Study study = totals_;
    study.equals = group_of("", equals_);
    const auto games = static_cast<double>(std::max<std::uint64_t>(study.equals.games, 1));
    const auto games_with = [&](Status status) { return equals_.contains({status, 0}) ? equals_.at({status, 0}) : 0; };
    study.draws = Share::of(static_cast<double>(games_with(Status::drawn)), study.equals.games);
    study.unfinished = games_with(Status::playing);
    for (double& payoff : study.payoffs) payoff /= games;
    for (std::size_t plies = 0; plies < study.lengths.size(); ++plies)
        study.length += static_cast<double>(plies * study.lengths[plies]) / games;

    Choices all;
    const auto mean_of = [](Choices choices) {
        return static_cast<double>(choices.moves) / static_cast<double>(std::max<std::uint64_t>(choices.positions, 1));
    };
    for (const Choices& choices : choices_) {
        study.branching_by_ply.push_back(mean_of(choices));
        all = {all.positions + choices.positions, all.moves + choices.moves};
    }
    study.branching = mean_of(all);

    for (const auto& [name, results] : openings_) study.openings.push_back(group_of(name, results));
    // The middle of an interval is nearer to even the fewer the games are, so one lucky game does not head the list.
    std::ranges::stable_sort(study.openings, std::greater(), [&](const Study::Group& group) {
        return group.seats[opener_].low + group.seats[opener_].high;
    });
    for (const auto& [name, results] : endings_) study.endings.push_back(group_of(name, results));
    std::ranges::stable_sort(study.endings, std::greater(), &Study::Group::games);
    const Study::Group unequal = group_of("", unequal_);
    study.skill = unequal.seats[0];
    study.skill_games = unequal.games;

    const GameData& data = GameData::of(game_);
    study.actions.clear();
    for (int index = 0; index < data.rules.actions.size; ++index)
        if (const Action& action = data.rules.actions[index]; !action.is_chance && action.follows < 0)
            study.actions.push_back(totals_.actions[index]);
    study.cells.clear();
    if (std::ranges::none_of(totals_.cells, &Study::Use::offered)) return study;
    for (std::size_t index = 0; index < data.cells.size(); ++index)
        study.cells.emplace_back(totals_.cells[data.cells[index]]).name = data.layout.cells[index].name;
    return study;
}

}  // namespace precept::detail
