#include <precept/engine/search/solver/match_rules.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/rules/model/goal.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace precept::detail {
namespace {

/// Whether a goal may be met in some position, with a history of at most `most`.
bool may_be_met(const Rules& rules, Goal goal, plain::History most) {
    const Node& node = *goal.node;
    if (goal.is_list()) {
        for (int i = 0; i < node.count; ++i)
            if (may_be_met(rules, goal.part(rules.nodes.data, i), most) == goal.needs_any()) return goal.needs_any();
        return goal.needs_all();
    }
    if (!has_trait(node.op, Operation::comparison)) return true;
    const Node* const sides = &rules.nodes[node.first];
    const int constant = sides[0].op == Op::constant ? 0 : 1;
    const Op counter = sides[1 - constant].op;
    if (sides[constant].op != Op::constant || !has_trait(counter, Operation::of_history)) return true;
    const Value high = counter == Op::repeats ? most.repeats : most.quiet_plies;
    const Value bound = sides[constant].value;
    return std::ranges::any_of(std::array{0, high, std::clamp(bound, 0, high)}, [&](Value count) {
        return (constant == 0 ? plain::compare(node.op, bound, count) : plain::compare(node.op, count, bound)) ==
               goal.wanted;
    });
}

/// Whether a verdict that ignores the history stands. Perfect play to a win repeats no position of its own, but may
/// come to one that the match has had. A draw stands unless a match rule can make somebody win.
bool stands_in_match(const Verdict& verdict, const Match& match, const Rules& rules, int most_repeats) {
    const long long quiet_plies = 0LL + match.counters().quiet_plies + verdict.plies.value_or(0) - 1;
    const plain::History most = {most_repeats + 1,
                                 static_cast<int>(std::min<long long>(quiet_plies, std::numeric_limits<int>::max()))};
    return std::ranges::none_of(rules.clauses, [&](const Clause& clause) {
        if (clause.kind != Clause::Kind::match) return false;
        if (!verdict.winner)
            return rules.players == 1 ? rules.nodes[clause.result].op == Op::wins
                                      : rules.nodes[clause.result].op != Op::draw;
        return may_be_met(rules, {rules.nodes.data, rules.nodes[clause.condition]}, most);
    });
}

int most_repeats_in(const Match& match) {
    std::unordered_map<Position, int> counts = {{match.position(), 1}};
    int most = 1;
    for (const LegalMove& move : match.history()) most = std::max(most, ++counts[move.from()]);
    return most;
}

/// Minimax over a Match, which is slow and knows every rule.
class MatchSearch {
public:
    explicit MatchSearch(Match match) : match_(std::move(match)) {}

    /// None if the move's value is not settled within the work that is left for it.
    std::optional<Verdict> verdict_of(const std::string& move, int most_positions) {
        positions_left_ = most_positions;
        match_.play(*match_.position().check(move));
        std::optional<Verdict> verdict;
        for (int depth = 0; positions_left_ > 0 && !verdict; ++depth) {
            const auto [low, high] = bounds(depth);
            if (low != high) continue;
            const bool has_winner = low > 0 || (low < 0 && match_.game().players().size() > 1);
            verdict = has_winner ? Verdict{low > 0 ? 0 : 1, depth + 1} : Verdict{};
        }
        match_.undo();
        return verdict;
    }

private:
    /// On the first player's payoff.
    std::pair<int, int> bounds(int depth) {
        --positions_left_;
        if (const Outcome outcome = match_.outcome(); outcome.finished()) return {outcome.payoff(0), outcome.payoff(0)};
        if (depth == 0 || positions_left_ <= 0) return {-1, 1};
        const int best = match_.position().turn() == 0 ? 1 : -1;
        const auto better = [&](int a, int b) { return best > 0 ? std::max(a, b) : std::min(a, b); };
        std::pair found = {-best, -best};
        for (const LegalMove& move : match_.position().legal_moves()) {
            match_.play(move);
            const auto [low, high] = bounds(depth - 1);
            match_.undo();
            found = {better(found.first, low), better(found.second, high)};
            if (found == std::pair(best, best)) break;
        }
        return found;
    }

    Match match_;
    int positions_left_ = 0;
};

}  // namespace

bool nears_quiet_limit(const Rules& rules, int quiet_plies, int plies) {
    const plain::History most = {1, std::min(quiet_plies, std::numeric_limits<int>::max() - plies) + plies};
    return std::ranges::any_of(rules.clauses, [&](const Clause& clause) {
        return clause.kind == Clause::Kind::match &&
               may_be_met(rules, {rules.nodes.data, rules.nodes[clause.condition]}, most);
    });
}

std::pair<int, int> merit_of(const MoveValue& value, const Position& position) {
    if (!value.verdict) return {0, 0};
    const int plies = value.verdict->plies.value_or(0);
    if (value.verdict->winner == position.turn()) return {1, -plies};
    const bool is_draw = !value.verdict->winner && position.game().players().size() > 1;
    return is_draw ? std::pair(0, 0) : std::pair(-1, plies);
}

Solution solve_match(const Match& match, const SolveOptions& options, const Limits& limits) {
    const Game game = GameData::with_match_rules_as_ends(match.game());
    const Position position = position_from(game, words_of(match.position()));
    const Solution found = solve(position, options, limits);
    Solution solution = {.stop = found.stop, .moves = found.moves};

    constexpr int positions_to_search = 4000;
    const int share = 1 + positions_to_search / static_cast<int>(std::max<std::size_t>(found.moves.size(), 1));
    const int most_repeats = most_repeats_in(match);
    MatchSearch search(match);
    bool has_changed = false;
    for (MoveValue& value : solution.moves) {
        if (!value.verdict || stands_in_match(*value.verdict, match, rules_of(game), most_repeats)) continue;
        value = {value.move, search.verdict_of(value.move, share)};
        has_changed = true;
    }
    if (found.stop != Stop::complete || found.moves.empty()) return solution;

    const auto merit = [&](const MoveValue& value) { return merit_of(value, position); };
    const MoveValue& best = *std::ranges::max_element(solution.moves, {}, merit);
    const auto is_known = [](const MoveValue& value) { return value.verdict.has_value(); };
    if (has_changed && merit(best).first <= 0 && !std::ranges::all_of(solution.moves, is_known)) return solution;
    solution.verdict = has_changed ? best.verdict : found.verdict;
    for (const MoveValue& value : solution.moves)
        if (value.verdict == solution.verdict) solution.best.push_back(value.move);
    return solution;
}

}  // namespace precept::detail
