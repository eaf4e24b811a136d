// Several methods take turns, and add to the same findings until those are enough.
#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/solver/conclusion.hpp>
#include <precept/engine/search/solver/schedule.hpp>
#include <precept/engine/search/solver/solution_words.hpp>
#include <precept/engine/search/solver/solvable.hpp>
#include <precept/engine/search/solver/team.hpp>

#include <fmt/format.h>

#include <limits>

namespace precept {
namespace detail {
namespace {

constexpr std::uint64_t work_of_a_turn = 1 << 18;
constexpr std::uint64_t work_of_a_turn_in_a_team = 1 << 12;
constexpr double seconds_between_meetings = 0.005;
constexpr std::uint64_t work_before_symmetry = 1'000'000;  // proving it and starting again must be worth while
constexpr std::uint64_t cost_of_a_proof_step = 2;
constexpr std::uint64_t endless_work = std::numeric_limits<std::uint64_t>::max();

/// How much a job asks for. A checkpoint holds the number.
enum class Goal : std::uint8_t { result, best_moves, every_move };

Goal goal_of(const SolveOptions& options) {
    return options.every_move ? Goal::every_move : options.result_only ? Goal::result : Goal::best_moves;
}

class Solver {
public:
    Solver(const Position& root, const SolveOptions& options, const Limits& limits, Cluster& cluster)
        : root_(root),
          goal_(goal_of(options)),
          limits_(share_of(cluster, limits)),
          cluster_(cluster),
          team_(cluster),
          budget_(limits_),
          findings_(root),
          file_(options.checkpoint, "solve", root, cluster),
          saved_(file_.open(cluster)) {}

    Solution run() {
        return file_.run([&] { return find_solution(); });
    }

private:
    Solution find_solution() {
        if (saved_) recall();
        const Stop stop = until_halted(budget_, [&] {
            while (!has_ended_ && !is_left_alone_)
                with_keying(
                    root_, std::vector(maps_), [&](const Keying& keying) { work_with(keying); }, trusts_legend_);
        });
        if (solution_.method == Solution::Method::search && !has_ended_) solution_.moves = findings_.values();
        solution_.stop = stop;
        Solution solution = team_.part(std::move(solution_));
        // The leader may have all that was asked for, though a limit cut short the extra work or stopped another rank.
        Word is_complete = has_ended_ || (has_answer_ && goal_ != Goal::every_move) ? 1 : 0;
        add_up(cluster_, {&is_complete, 1});
        if (is_complete != 0) solution.stop = Stop::complete;
        solution.seconds = budget_.seconds();
        return solution;
    }

    /// The time that is left, and so many eighths of the memory.
    Limits portion(std::size_t eighths) const {
        Limits part = limits_;
        part.threads = budget_.threads();
        part.memory = std::max<std::size_t>(1, budget_.memory() / 8 * eighths);
        if (part.time) *part.time -= std::chrono::duration<double>(budget_.seconds());
        return part;
    }

    void work_with(const Keying& keying) {
        Schedule schedule(findings_, keying, budget_, portion(6), file_.is_wanted(), cluster_);
        if (saved_) {
            schedule.load(*saved_);
            saved_->finish();
            saved_.reset();
        }
        const Stop stop = until_halted(budget_, [&] { take_turns(schedule, keying); });
        if (stop != Stop::complete || has_ended_ || is_left_alone_) save(schedule, keying);
        if (stop != Stop::complete) throw Halted{};
    }

    /// Returns at the end, or on finding symmetries, which change the keys.
    void take_turns(Schedule& schedule, const Keying& keying) {
        enough_ = endless_work;
        while (true) {
            solution_.nodes = schedule.search.nodes();
            if (team_.is_leader()) judge(schedule);
            if (has_ended_ || is_left_alone_) return;
            if (budget_.spent()) throw Halted{};
            if (!has_answer_ && finds_symmetry(schedule.work())) return;
            if (file_.is_due()) save(schedule, keying);
            budget_.report([&] { return progress(schedule); });

            if (team_.is_alone())
                schedule.take_turn(work_of_a_turn);
            else
                work_and_meet(schedule);
        }
    }

    /// Ranks meet by the clock, so that a fast one does not wait for a slow one.
    void work_and_meet(Schedule& schedule) {
        const double meeting = budget_.seconds() + seconds_between_meetings;
        while (!findings_.values_every_move() && budget_.seconds() < meeting)
            schedule.take_turn(work_of_a_turn_in_a_team);
        is_left_alone_ = !team_.meet(findings_, schedule.search);
    }

    /// Draws what conclusion the findings allow, and decides whether the job has ended.
    void judge(Schedule& schedule) {
        const Retrograde* const table = schedule.listing.table();
        solution_.positions = table != nullptr ? schedule.listing.positions() : schedule.search.positions();
        if (table != nullptr) solution_.method = Solution::Method::retrograde;
        if (goal_ == Goal::result) {
            if (const auto result = findings_.result()) {
                solution_.verdict = result->first;
                solution_.best = {result->second};
                solution_.moves = findings_.values();
                std::ranges::find(solution_.moves, result->second, &MoveValue::move)->verdict = result->first;
                has_answer_ = has_ended_ = true;
            }
        } else {
            if (table != nullptr || (!has_answer_ && findings_.decides_root())) {
                table != nullptr ? conclude(root_, *table, budget_, solution_)
                                 : conclude(findings_, schedule.search, budget_, solution_);
                has_answer_ = true;
                // The other moves get a little more work, and several times that in a game that is not vast.
                const std::uint64_t patience =
                    schedule.listing.looks_hopeless() || schedule.listing.has_given_up() ? 1 : 4;
                if (goal_ != Goal::every_move)
                    enough_ = schedule.work() + patience * (work_of_a_short_job + schedule.work() / 16);
            }
            has_ended_ = has_answer_ && (findings_.values_every_move() || schedule.work() > enough_);
            if (has_ended_ && table == nullptr) solution_.moves = findings_.values();
        }
    }

    std::string progress(const Schedule& schedule) const {
        std::string line = fmt::format("{} positions searched", schedule.search.nodes());
        if (!schedule.listing.has_given_up()) line += fmt::format(", {} listed", schedule.listing.positions());
        if (const auto result = findings_.result()) line += "; " + describe(root_.game(), result->first);
        return line;
    }

    /// The proof gets a small share of the work, and is tried again later if that was not enough.
    bool finds_symmetry(std::uint64_t work) {
        if (work < next_proof_) return false;
        const std::uint64_t steps = std::min(work / cost_of_a_proof_step, most_proof_steps);
        Budget budget(portion(1));
        std::optional<std::vector<BoardMap>> maps;
        until_halted(budget, [&] { maps = prove_symmetries(rules_of(root_.game()), budget, steps); });
        next_proof_ = maps || steps == most_proof_steps ? endless_work : 4 * work;
        maps_ = maps.value_or(maps_);
        return !maps_.empty();
    }

    /// The records are the goal and the keys; the solution, if there is one; the findings; and the methods' state.
    void save(Schedule& schedule, const Keying& keying) {
        if (!team_.is_leader()) return;
        // What a finished listing found cannot be played out without its table, so that would have to be made again.
        const bool is_listed = schedule.listing.table() != nullptr;
        if (has_ended_) schedule.listing.give_up();
        file_.save([&](RecordWriter& file) {
            file.put({static_cast<Word>(goal_), keying.recipe().word, next_proof_, is_listed ? 1U : 0U});
            file.put(has_ended_ ? words_of(solution_) : std::vector<Word>());
            file.put(findings_.words());
            schedule.save(file);
        });
    }

    /// Reads as far as the methods' state, which needs the keys. A job for another goal goes on from what was proved.
    void recall() {
        const std::span<const Word> words = saved_->take(4);
        const bool has_same_goal = words[0] == static_cast<Word>(goal_);
        const KeyRecipe recipe(words[1]);
        maps_ = recipe.maps(rules_of(root_.game()));
        trusts_legend_ = recipe.trusts_legend();
        next_proof_ = words[2];
        const bool was_listed = words[3] != 0;
        if (const std::span<const Word> answer = saved_->take(); has_same_goal && !answer.empty()) {
            solution_ = solution_from(answer).value_or(Solution{});
            saved_->require(fits_position(solution_, root_), "is no solution of this position");
            if (!team_.is_leader()) solution_.nodes = 0;
            has_ended_ = true;
            return saved_->finish();
        }
        const std::span<const Word> found = saved_->take(findings_.moves().size());
        if (!was_listed) findings_.learn(found);
    }

    const Position& root_;
    Goal goal_;
    Limits limits_;
    Cluster& cluster_;
    Team team_;
    Budget budget_;  // the clock, and the search's memory
    Findings findings_;
    CheckpointFile file_;
    std::optional<RecordReader> saved_;  // until it has been read
    std::vector<BoardMap> maps_;
    bool trusts_legend_ = true;
    std::uint64_t next_proof_ = work_before_symmetry;
    std::uint64_t enough_ = endless_work;  // the work at which moves that do not matter are left unsolved
    Solution solution_ = {.method = Solution::Method::search};
    bool has_answer_ = false;
    bool has_ended_ = false;
    bool is_left_alone_ = false;  // another rank has left the team
};

}  // namespace
}  // namespace detail

Solution solve(const Position& position, const SolveOptions& options, const Limits& limits, Cluster& cluster) {
    const Game& game = position.game();
    detail::require_solvable_positions(game);
    if (game.has_chance() || game.has_payoffs())
        throw InputError(fmt::format("{} has {}, so it has an expected payoff and no sure winner; call expectation",
                                     game.name(), game.has_chance() ? "chance" : "payoffs"));
    if (const Outcome outcome = position.outcome(); outcome.finished())
        return {.verdict = outcome.status == Status::won ? Verdict{outcome.player, 0} : Verdict{}, .positions = 1};
    return detail::Solver(position, options, limits, cluster).run();
}

std::string describe(const Game& game, const Verdict& verdict) {
    if (!verdict.winner) return game.players().size() == 1 ? game.players()[0] + " cannot win" : "draw";
    const std::string& winner = game.players()[*verdict.winner];
    if (!verdict.plies) return winner + " wins";
    if (verdict.plies == 0) return winner + " has won";
    return fmt::format("{} wins in {} {}", winner, *verdict.plies, verdict.plies == 1 ? "ply" : "plies");
}

}  // namespace precept
