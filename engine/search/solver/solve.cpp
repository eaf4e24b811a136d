// Two methods race, taking turns by the work they have done. Listing every position and working backwards is exact for
// any game that fits in memory, draws by endless play included. Search needs only a small part of a large game, and
// finds a short win at once.

#include <precept/engine/search/solver/deepening.hpp>
#include <precept/engine/search/solver/retrograde.hpp>
#include <precept/engine/search/solver/solvable.hpp>
#include <precept/engine/search/states/census.hpp>

#include <fmt/core.h>

#include <limits>
#include <stdexcept>
#include <unordered_set>

namespace precept {
namespace detail {
namespace {

// Work is counted in moves made, of which search makes some tens of millions a second. Listing a move misses the cache,
// and so costs several times as much.
constexpr std::uint64_t listing_head_start = 500'000;
constexpr std::uint64_t cost_of_listing = 6;
constexpr std::uint64_t cost_of_hopeless_listing = 48;
constexpr std::uint64_t cost_of_a_proof_step = 16;
constexpr std::uint64_t work_before_symmetry = 4'000'000;  // proving it and starting again must be worth while
constexpr std::uint64_t work_for_other_moves = 4'000'000;  // several times more in a game that is not vast
constexpr std::uint64_t endless_work = std::numeric_limits<std::uint64_t>::max();

constexpr std::size_t longest_drawn_line = 1000;

/// The listing method, with a budget of its own so that running out of memory need not end the job.
class ListingMethod {
public:
    ListingMethod(const Position& root, const Keying& keying, const Limits& limits)
        : root_(root), keying_(keying), budget_(limits), crew_(root.game(), budget_) {}

    /// Catches up with a search that has done this much, and says whether the game is solved.
    bool solved_after(std::uint64_t work) {
        if (budget_.stop() != Stop::complete) return false;
        const Stop stop = until_halted(budget_, [&] {
            if (!census_) census_.emplace(root_, keying_, crew_, Cluster::alone(), std::nullopt);
            while (!census_->done() && census_->work() < listing_head_start + work / cost()) {
                census_->advance();
                if (work == endless_work)
                    budget_.report([&] { return fmt::format("{} positions listed", positions()); });
            }
            if (census_->done()) table_.emplace(census_->positions(), keying_, crew_);
        });
        if (stop != Stop::complete) census_.reset();
        return table_.has_value();
    }

    /// A game whose plies are still growing fast is unlikely ever to be listed, and gets a smaller share of the work.
    bool looks_hopeless() const {
        if (!census_) return false;
        const std::vector<std::uint64_t>& plies = census_->totals().plies;
        return plies.size() > 2 && plies.back() > 32 * plies[plies.size() - 3];
    }

    std::uint64_t positions() const { return census_ ? census_->positions().size() : 0; }
    const Retrograde& table() const { return *table_; }

private:
    /// With no opponent search prunes nothing, so a puzzle is mostly left to the list.
    std::uint64_t cost() const {
        if (looks_hopeless()) return cost_of_hopeless_listing;
        return root_.game().players().size() == 1 ? 1 : cost_of_listing;
    }

    const Position& root_;
    const Keying& keying_;
    Budget budget_;
    Crew crew_;
    std::optional<Census> census_;
    std::optional<Retrograde> table_;
};

Verdict one_ply_earlier(Verdict verdict) {
    if (verdict.plies) ++*verdict.plies;
    return verdict;
}

/// Larger is better for `mover`.
std::int64_t preference(const Verdict& verdict, int mover) {
    if (!verdict.winner) return 0;
    return (std::numeric_limits<std::int64_t>::max() - *verdict.plies) * (verdict.winner == mover ? 1 : -1);
}

class SolverRace {
public:
    SolverRace(const Position& root, const SolveOptions& options, const Limits& limits)
        : root_(root), options_(options), limits_(limits), budget_(limits), deepening_(root) {}

    Solution run() {
        // If neither method fits in its share of the memory, search tries again with all of it.
        if (!race(true) && !budget_.spent() && !is_complete()) race(false);
        if (solution_.method == Solution::Method::search || !solution_.verdict) solution_.moves = known_values();
        if (!is_complete()) solution_.stop = budget_.spent() ? budget_.stop() : Stop::memory;
        solution_.seconds = budget_.seconds();
        return std::move(solution_);
    }

private:
    // Why a search is broken off.
    struct Listed {};
    struct SymmetryFound {};
    struct EnoughWork {};

    using KeepsVerdict = std::function<bool(const Position& from, const Position& to, const Verdict&)>;

    bool is_complete() const {
        const bool is_listed = solution_.method == Solution::Method::retrograde;
        return has_line_ && (!options_.every_move || is_listed || deepening_.values_every_move());
    }

    /// A search that starts again may be stopped before it has caught up with the one before.
    std::vector<MoveValue> known_values() const {
        std::vector<MoveValue> values = deepening_.values();
        for (std::size_t i = 0; i < earlier_values_.size(); ++i) {
            const MoveValue& earlier = earlier_values_[i];
            if (!values[i].verdict && (earlier.verdict || earlier.undecided_plies > values[i].undecided_plies))
                values[i] = earlier;
        }
        return values;
    }

    /// The time that is left, and so many eighths of the memory.
    Limits portion(std::size_t eighths) const {
        Limits part = limits_;
        part.threads = budget_.threads();
        part.memory = std::max<std::size_t>(1, budget_.memory() / 8 * eighths);
        if (part.time) *part.time -= std::chrono::duration<double>(budget_.seconds());
        return part;
    }

    /// Returns whether it ended by itself, and not at a limit.
    bool race(bool with_listing) {
        bool ended = false;
        const auto attempt = [&](const Keying& keying) {
            std::optional<ListingMethod> listing;
            if (with_listing) listing.emplace(root_, keying, portion(6));
            try {
                ended = search(keying, listing);
                if (ended || is_complete() || !listing || !listing->solved_after(endless_work)) return;
            } catch (const Listed&) {  // NOLINT(bugprone-empty-catch): both ways lead to the table
            }
            ended = until_halted(budget_, [&] { conclude_from(*listing); }) == Stop::complete;
        };
        try {
            with_keying(root_, maps_, attempt);
        } catch (const SymmetryFound&) {
            with_keying(root_, maps_, attempt);
        }
        return ended;
    }

    bool search(const Keying& keying, std::optional<ListingMethod>& listing) {
        Budget budget(portion(listing ? 1 : 8));
        std::optional<WinSearch> search;
        earlier_values_ = known_values();
        deepening_ = Deepening(root_);  // a drawn line is read from the table, which must hold the whole proof
        std::uint64_t enough = endless_work;
        const auto pause = [&] {
            if (listing && listing->solved_after(search->work())) throw Listed{};
            if (search->work() > enough) throw EnoughWork{};
            if (enough == endless_work && listing) look_for_symmetry(search->work());
            budget_.report([&] {
                return fmt::format("{} plies deep, {} positions searched, {} listed", deepening_.plies(),
                                   search->positions(), listing ? listing->positions() : 0);
            });
        };
        bool ended = true;
        try {
            search.emplace(root_.game(), keying, budget, pause);
            deepening_.start(*search);
            while (!deepening_.decides_root()) deepening_.step(*search);
            conclude_from(*search);
            const std::uint64_t patience = listing && listing->looks_hopeless() ? 1 : 4;
            if (!options_.every_move) enough = patience * (search->work() + work_for_other_moves);
            while (!deepening_.values_every_move()) deepening_.step(*search);
        } catch (const EnoughWork&) {
            ended = true;
        } catch (const Halted&) {
            ended = false;
        }
        solution_.method = Solution::Method::search;
        solution_.positions = search ? search->positions() : 0;
        return ended;
    }

    /// The proof gets a small share of the work, and is tried again later if that was not enough.
    void look_for_symmetry(std::uint64_t work) {
        if (work < next_proof_) return;
        const std::uint64_t steps = std::min(work / cost_of_a_proof_step, most_proof_steps);
        Budget budget(portion(1));
        std::optional<std::vector<BoardMap>> maps;
        until_halted(budget, [&] { maps = prove_symmetries(rules_of(root_.game()), budget, steps); });
        next_proof_ = maps || steps == most_proof_steps ? endless_work : 4 * work;
        if (!maps || maps->empty()) return;
        maps_ = std::move(*maps);
        throw SymmetryFound{};
    }

    void conclude_from(const ListingMethod& listing) {
        const Retrograde& table = listing.table();
        solution_.method = Solution::Method::retrograde;
        solution_.positions = listing.positions();
        solution_.moves.clear();
        for (const LegalMove& move : root_.legal_moves())
            solution_.moves.push_back({move.name(), one_ply_earlier(table.verdict(move.apply()))});
        conclude([&](const Position&, const Position& to, const Verdict& verdict) {
            return one_ply_earlier(table.verdict(to)) == verdict;
        });
    }

    void conclude_from(WinSearch& search) {
        solution_.method = Solution::Method::search;
        solution_.moves = deepening_.values();
        conclude([&](const Position& from, const Position& to, const Verdict& verdict) {
            // A draw was proved for both players, and the table still holds the moves that did it: a question of no
            // depth only looks them up.
            if (!verdict.winner)
                return search.test(to, 1 - from.turn(), 0).least == WinDistance::never ||
                       from.game().players().size() == 1;
            const int left = *verdict.plies - 1;
            if (verdict.winner == from.turn()) return search.test(to, *verdict.winner, left).most <= left;
            return left == 0 || search.test(to, *verdict.winner, left - 1).least >= left;
        });
    }

    /// Fills in the rest from the moves' values.
    void conclude(const KeepsVerdict& keeps) {
        std::optional<Verdict> best;
        for (const MoveValue& move : solution_.moves)
            if (move.verdict && (!best || preference(*move.verdict, root_.turn()) > preference(*best, root_.turn())))
                best = move.verdict;
        if (!best) throw std::logic_error("the solver ended with no value for any move");
        solution_.verdict = best;
        solution_.best.clear();
        for (const MoveValue& move : solution_.moves)
            if (move.verdict == best) solution_.best.push_back(move.move);
        solution_.line = line_of_play(keeps);
        has_line_ = true;
    }

    /// At each ply, the first move that keeps the verdict.
    std::vector<std::string> line_of_play(const KeepsVerdict& keeps) {
        std::vector<std::string> line;
        std::unordered_set<Position> seen;
        Verdict verdict = *solution_.verdict;
        for (Position at = root_; verdict.winner || (line.size() < longest_drawn_line && seen.insert(at).second);) {
            if (budget_.spent()) throw Halted{};
            const std::vector<LegalMove> moves = at.legal_moves();
            const auto move = std::find_if(moves.begin(), moves.end(), [&](const LegalMove& tried) {
                return line.empty() ? tried.name() == solution_.best.front() : keeps(at, tried.apply(), verdict);
            });
            if (move == moves.end()) break;
            line.push_back(move->name());
            at = move->apply();
            if (verdict.plies) --*verdict.plies;
        }
        return line;
    }

    const Position& root_;
    const SolveOptions& options_;
    const Limits& limits_;
    Budget budget_;  // the clock; each method accounts for its own memory
    Deepening deepening_;
    std::vector<MoveValue> earlier_values_;
    std::vector<BoardMap> maps_;
    std::uint64_t next_proof_ = work_before_symmetry;
    Solution solution_;
    bool has_line_ = false;
};

}  // namespace
}  // namespace detail

Solution solve(const Position& position, const SolveOptions& options, const Limits& limits) {
    const Game& game = position.game();
    detail::require_solvable_positions(game);
    if (game.has_chance() || game.has_payoffs())
        throw InputError(fmt::format("{} has {}, so it has an expected payoff and no sure winner; call expectation",
                                     game.name(), game.has_chance() ? "chance" : "payoffs"));
    if (const Outcome outcome = position.outcome(); outcome.finished())
        return {.verdict = outcome.status == Status::won ? Verdict{outcome.player, 0} : Verdict{}, .positions = 1};
    return detail::SolverRace(position, options, limits).run();
}

std::string describe(const Game& game, const Verdict& verdict) {
    if (!verdict.winner) return game.players().size() == 1 ? game.players()[0] + " cannot win" : "draw";
    const std::string& winner = game.players()[*verdict.winner];
    if (verdict.plies == 0) return winner + " has won";
    return fmt::format("{} wins in {} {}", winner, *verdict.plies, verdict.plies == 1 ? "ply" : "plies");
}

}  // namespace precept
