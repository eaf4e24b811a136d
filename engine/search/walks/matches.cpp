// The machine lists and makes the moves. Only the plain evaluator reads a history, so it judges the match rules.
#include <precept/engine/search/walks/matches.hpp>

#include <precept/engine/compiler/machine/machines.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>
#include <map>

namespace precept::detail {
namespace {

struct Played {
    int plies = 0;
    int quiet_plies = 0;
    std::map<std::vector<Word>, int> arisen = {};

    /// Counts a position that the game has come to, and returns the history that it then has.
    plain::History arrive(std::span<const Word> position) {
        return {++arisen[{position.begin(), position.end()}], quiet_plies};
    }
};

}  // namespace

Outcome by_match_rules(const Rules& rules, const Word* position, plain::History history) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position), history);
    const int rule = plain::first_clause(evaluator, Clause::Kind::match, true);
    return rule < 0 ? Outcome{} : plain::outcome_under(evaluator, rules.clauses[rule]);
}

void play_random_matches(Machine& machine, const Rules& rules, std::span<const Word> start, Games games, Budget& budget,
                         Tally& into) {
    constexpr std::size_t games_at_once = 32;
    const std::size_t words = start.size();
    const MoveNumbers numbers(rules);
    std::vector<Word> positions;
    std::vector<Word> children;
    std::vector<Played> played;
    std::vector<Outcome> outcomes;
    TreeNodes nodes;
    MoveList chosen;
    while ((games.count > 0 || !played.empty()) && !budget.spent()) {
        for (; games.count > 0 && played.size() < games_at_once; --games.count) {
            positions.insert(positions.end(), start.begin(), start.end());
            played.emplace_back();
        }
        machine.list(positions, nodes);
        std::vector<std::vector<std::size_t>> moves(played.size());
        for (std::size_t move = 0; move < nodes.moves.size(); ++move) moves[nodes.moves.parent(move)].push_back(move);

        chosen.clear();
        std::vector<Played> going_on;
        for (std::uint32_t index = 0; index < played.size(); ++index) {
            Played& game = played[index];
            const std::span<const Word> position = std::span(positions).subspan(index * words, words);
            if (moves[index].empty()) machine.judge(position, outcomes);
            const Outcome outcome =
                moves[index].empty() ? outcomes[0] : by_match_rules(rules, position.data(), game.arrive(position));
            if (outcome.finished() || game.plies == games.max_plies) {
                into.add(outcome);
                into.plies += game.plies;
                continue;
            }
            const Word random = next_random(games.seed);
            const Binding move =
                nodes.kinds[index] == NodeKind::chance
                    ? Binding(draw_outcome(machine.successors(position.data()), random).binding)
                    : binding_of(rules, numbers, nodes.moves[moves[index][random % moves[index].size()]]);
            add_numbered(rules, numbers, index, move, chosen);
            const bool progress = plain::makes_progress(rules, position.data(), move);
            game.quiet_plies = progress ? 0 : game.quiet_plies + 1;
            ++game.plies;
            going_on.push_back(std::move(game));
        }
        machine.apply(positions, chosen, children);
        positions.swap(children);
        played = std::move(going_on);
    }
}

}  // namespace precept::detail
