#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/engine/search/chance/expectation.hpp>
#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/players/guessing.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/search/players/refusals.hpp>
#include <precept/engine/search/players/searchers.hpp>
#include <precept/engine/search/solver/match_rules.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

constexpr double share_for_study = 1.0 / 3;
constexpr std::size_t least_memory_for_study = std::size_t{16} << 20;

double share_for_search(Strength strength) {
    return strength == Strength::hard ? 1 : strength == Strength::medium ? 1.0 / 30 : 1.0 / 1000;
}

/// The best moves by expected payoff. None if that takes too long, or if the game has no such value.
std::vector<std::string> best_on_average(const Position& position, const Limits& limits) {
    return unless_refused([&] { return expectation(position, {}, limits).best; });
}

/// Keeps the moves that no other is proved to beat. Both lists are sorted by name.
void drop_worse_moves(std::vector<LegalMove>& moves, const std::vector<MoveValue>& values, const Position& position) {
    if (values.size() != moves.size()) return;
    std::pair best = merit_of(values.front(), position);
    for (const MoveValue& value : values) best = std::max(best, merit_of(value, position));
    std::vector<LegalMove> kept;
    for (std::size_t i = 0; i < moves.size(); ++i)
        if (merit_of(values[i], position) == best) kept.push_back(std::move(moves[i]));
    moves = std::move(kept);
}

Dilemma dilemma_of(const Match& match, const std::vector<LegalMove>& moves, const Rules& played, Machine& machine) {
    const std::span<const Word> position = words_of(match.position());
    Dilemma dilemma = {{position.begin(), position.end()}, {}, match.counters().quiet_plies};
    for (const LegalMove& move : match.history()) dilemma.past.push_back(hash_of_position(words_of(move.from())));
    dilemma.past.push_back(hash_of_position(position));

    Referee referee(played, machine);
    referee.begin(dilemma);
    Children& children = dilemma.children;
    for (const LegalMove& move : moves) {
        const Position next = move.apply();
        children.positions.insert(children.positions.end(), words_of(next).begin(), words_of(next).end());
        children.quiet_plies.push_back(
            referee.quiet_plies_after(position.data(), Witness::binding(move), dilemma.quiet_plies));
    }
    referee.judge(children);
    return dilemma;
}

}  // namespace
}  // namespace detail

class Computer::Mind {
public:
    explicit Mind(const Game& game) : game_(game), played_(detail::GameData::with_match_rules_as_ends(game)) {}

    std::unique_ptr<Mind> pupil() const {
        auto copy = std::make_unique<Mind>(game_);
        copy->knowledge_ = knowledge_;
        copy->strategy_ = strategy_;
        copy->is_prepared_ = knowledge_.survey != nullptr || is_prepared_;
        return copy;
    }

    void prepare(double effort, const Limits& limits) {
        detail::Allowance allowance = {.cancel = limits.cancel};
        if (limits.time) allowance = allowance.within_time(*limits.time);
        if (game_.has_secrets())
            find_strategy(effort, limits);
        else
            study_alone(effort, allowance);
        is_prepared_ = true;
    }

    Advice advise(const Match& match, const AdviceOptions& options, const Limits& given) {
        const auto start = detail::Allowance::Clock::now();
        if (match.game() != game_)
            throw InputError("this computer plays " + game_.name() +
                             " with other rules or settings than the match has");
        detail::require_playing(match.outcome());
        const Position& position = match.position();
        if (game_.has_chance() && position.kind() == NodeKind::chance) return {random_move(position, options.seed)};
        // Finding the defaults takes longer than a quick move does.
        if (!defaults_) defaults_ = detail::with_defaults({});
        Limits limits = {given.threads > 0 ? detail::useful_threads(given.threads) : defaults_->threads,
                         given.memory > 0 ? given.memory : defaults_->memory, given.time, given.cancel};
        if (options.effort > 0)
            limits.threads = 1;
        else
            limits.time = given.time.value_or(standard_thinking_time);
        detail::Allowance allowance = {.cancel = limits.cancel};
        if (limits.time) allowance = allowance.within_time(*limits.time - (detail::Allowance::Clock::now() - start));
        if (game_.has_secrets())
            return {*position.check(guess(View(match, position.turn()), options, limits, allowance))};

        std::vector<LegalMove> moves = position.legal_moves();
        if (options.effort == 0)
            if (std::optional<Advice> perfect = try_to_solve(match, moves, options, limits)) return *perfect;
        return moves.size() == 1 ? Advice{moves.front()} : search(match, moves, options, limits, allowance);
    }

private:
    void study_alone(double effort, const detail::Allowance& allowance) {
        if (!tutor_) tutor_ = std::make_unique<detail::Tutor>(detail::rules_of(played_), detail::compiled_of(played_));
        knowledge_ = tutor_->study(allowance.within_effort(effort));
    }

    /// A limit on memory stands for the effort, since it stops the job at the same place every time.
    void find_strategy(double effort, Limits limits) {
        constexpr double bytes_for_an_effort = 100;
        const auto memory = static_cast<std::size_t>(std::clamp(effort * bytes_for_an_effort, 0x1p22, 0x1p28));
        limits.memory = limits.memory > 0 ? std::min(limits.memory, memory) : memory;
        strategy_ = detail::equilibrium_within(game_, limits);
    }

    std::string guess(const View& view, const AdviceOptions& options, const Limits& limits,
                      const detail::Allowance& allowance) {
        const double share = detail::share_for_search(options.strength);
        if (options.effort == 0) {
            Limits shorter = limits;
            shorter.time = limits.time.value_or(standard_thinking_time) * share;
            return precept::advise(view, options.seed, shorter);
        }
        const double effort = static_cast<double>(options.effort) * share;
        if (!std::exchange(is_prepared_, true)) find_strategy(effort, limits);
        const auto guesses = static_cast<std::size_t>(std::clamp(effort / 200, 8.0, 1024.0));
        return detail::guess(view, strategy_, options.seed, guesses, limits, allowance.within_effort(effort));
    }

    /// Failing a perfect move, drops from `moves` those that are proved worse. A solver that failed at the last move
    /// will most likely fail again, and gets little time.
    std::optional<Advice> try_to_solve(const Match& match, std::vector<LegalMove>& moves, const AdviceOptions& options,
                                       Limits limits) {
        const bool has_averages = game_.has_chance() || game_.has_payoffs();
        if (game_.players().size() > 2 || (has_averages && moves.size() == 1)) return std::nullopt;
        // Expected payoffs are found without the match rules.
        if (has_averages && detail::rules_of(game_).has(detail::Clause::Kind::match)) return std::nullopt;
        const double share = has_failed_to_solve_ ? 0.06 : has_averages ? 0.5 : 0.25;
        limits.time = limits.time.value_or(standard_thinking_time) * share * detail::share_for_search(options.strength);
        const Position& position = match.position();
        const Solution solution = has_averages ? Solution{.best = detail::best_on_average(position, limits)}
                                               : detail::solve_match(match, {}, limits);
        has_failed_to_solve_ = solution.best.empty();
        if (!has_failed_to_solve_)
            return Advice{*position.check(solution.best[detail::scramble(options.seed) % solution.best.size()]),
                          solution.verdict};
        detail::drop_worse_moves(moves, solution.moves, position);
        return std::nullopt;
    }

    Advice search(const Match& match, const std::vector<LegalMove>& moves, const AdviceOptions& options,
                  const Limits& limits, detail::Allowance allowance) {
        using namespace detail;
        const GameData& data = GameData::of(played_);
        const auto time = limits.time.value_or(standard_thinking_time);
        const double share = share_for_search(options.strength);
        double effort = options.effort > 0 ? static_cast<double>(options.effort) : time.count() * effort_in_a_second;
        Knowledge knowledge;
        if (options.effort == 0) {
            knowledge = data.lessons<Tutor>().study(
                allowance.within_time(time * (limits.memory < least_memory_for_study ? 0 : share_for_study)));
            allowance = allowance.within_time(time * share);
        } else {
            if (!is_prepared_) study_alone(effort * share_for_study, allowance);
            knowledge = knowledge_;
            allowance = allowance.within_effort(effort * share * (is_prepared_ ? 1 : 1 - share_for_study));
        }
        if (!searchers_) {
            searchers_.emplace(data.rules, data.compiled());
            machine_ = data.compiled().machine();
        }
        const Dilemma dilemma = dilemma_of(match, moves, data.rules, *machine_);
        const Searchers::Choice choice =
            searchers_->choose(dilemma, knowledge, options.seed, allowance, limits, effort * share);
        return {moves[choice.child], std::nullopt, choice.hurried && options.strength == Strength::hard};
    }

    Game game_;
    Game played_;  // the same, with the match rules that need no history as ends
    std::optional<Limits> defaults_;
    bool has_failed_to_solve_ = false;
    std::unique_ptr<detail::Machine> machine_;
    std::optional<detail::Searchers> searchers_;

    // What is learnt under an effort:
    std::unique_ptr<detail::Tutor> tutor_;
    detail::Knowledge knowledge_;
    std::optional<Strategy> strategy_;
    bool is_prepared_ = false;
};

Computer::Computer(const Game& game) : mind_(std::make_unique<Mind>(game)) {}
Computer::Computer(const Computer& other) : mind_(other.mind_->pupil()) {}
Computer::~Computer() = default;

void Computer::prepare(std::uint64_t effort, const Limits& limits) {
    mind_->prepare(static_cast<double>(effort), limits);
}

Advice Computer::advise(const Match& match, const AdviceOptions& options, const Limits& limits) {
    return mind_->advise(match, options, limits);
}

}  // namespace precept
