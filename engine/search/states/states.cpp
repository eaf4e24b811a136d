#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/states/census.hpp>
#include <precept/engine/search/states/short_cuts.hpp>
#include <precept/engine/search/states/states.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace precept {
namespace detail {
namespace {

std::uint64_t sum_of_plies(const std::vector<std::uint64_t>& plies) {
    return std::accumulate(plies.begin(), plies.end(), std::uint64_t{0});
}

std::string job_name(const StatesOptions& options) {
    return fmt::format("states to depth {}{}", options.depth.value_or(-1), options.symmetry ? " with symmetry" : "");
}

class StateCounter {
public:
    StateCounter(const Position& start, const StatesOptions& options, const Limits& limits, Cluster& cluster)
        : start_(start),
          options_(options),
          cluster_(cluster),
          budget_(share_of(cluster, limits)),
          crew_(start.game(), budget_),
          file_(options.checkpoint, job_name(options), start, cluster),
          saved_(file_.open(cluster)),
          how_{.depth = options.depth, .finishes_rounds = file_.is_wanted()} {}

    States run() {
        return file_.run([&] { return count(); });
    }

private:
    States count() {
        if (saved_) recall_short_cuts();
        if (saved_ || find_short_cuts()) {
            try {
                list(std::nullopt);
            } catch (const GradeBroken&) {
                how_.grade.reset();
                list(std::nullopt);
            }
        }
        if (options_.symmetry)
            for (const BoardMap& map : maps_) result_.symmetries.push_back(map.symmetry());
        result_.positions = sum_of_plies(result_.plies);
        result_.seconds = budget_.seconds();
        return result_;
    }

    /// Returns false if the job was so small that it is done.
    bool find_short_cuts() {
        if (options_.symmetry) prove(most_proof_steps);
        if (list(small_listing)) return false;
        how_.grade = guess_grade(start_);
        how_.counts_images = !options_.symmetry;
        if (how_.counts_images) maps_ = symmetries_of_start(start_, budget_, cluster_);
        return true;
    }

    void save(Census& census, const Keying& keying) {
        file_.save([&](RecordWriter& file) {
            file.put({keying.recipe().word, how_.counts_images ? 1U : 0U, how_.grade ? 1U : 0U});
            census.save(file, !census.done());
        });
    }

    void recall_short_cuts() {
        const std::span<const Word> words = saved_->take(3);
        const KeyRecipe recipe(words[0]);
        maps_ = recipe.maps(rules_of(start_.game()));
        trusts_legend_ = recipe.trusts_legend();
        how_.counts_images = words[1] != 0;
        if (words[2] != 0) how_.grade = guess_grade(start_);
    }

    /// Only the first census goes on from the checkpoint. If a short cut fails, the next starts afresh.
    Census make_census(const Keying& keying) {
        if (!saved_) return {start_, keying, crew_, cluster_, how_};
        return {*saved_, keying, crew_, cluster_, how_};
    }

    bool is_save_due() {
        Word is_due = file_.is_due() ? 1 : 0;
        if (file_.is_wanted()) add_up(cluster_, {&is_due, 1});
        return is_due != 0;
    }

    void attempt(const std::function<void()>& job) {
        if (result_.stop != Stop::complete) return;
        const Stop stop = until_halted(budget_, job);
        result_.stop = agree(cluster_, std::max(result_.stop, stop));
    }

    void prove(std::uint64_t steps) {
        attempt([&] { maps_ = prove_symmetries(rules_of(start_.game()), budget_, steps).value_or(maps_); });
    }

    /// Returns false if it gave up at `most` positions. With such a limit, the listing is saved only once it is done.
    bool list(std::optional<std::uint64_t> most) {
        bool has_given_up = false;
        const auto list_with = [&](const Keying& keying) {
            result_.bits = keying.bits() - 1;
            Census census = make_census(keying);
            if (saved_) saved_->finish();
            saved_.reset();
            const Census::Totals& totals = census.totals();
            result_.stop = until_halted(budget_, [&] {
                for (std::uint64_t listed = 0, plies = 0; !census.done() && !has_given_up;) {
                    census.advance();
                    while (plies < totals.plies.size()) listed += totals.plies[plies++];
                    const bool is_at_last_ply = how_.depth && std::cmp_greater(plies, *how_.depth);
                    has_given_up = most && listed > *most && !census.done() && !is_at_last_ply;
                    budget_.report([&] { return fmt::format("ply {}, after {} positions", plies, listed); });
                    if (!most && is_save_due()) save(census, keying);
                }
            });
            if (census.can_be_saved() && (!most || census.done())) until_halted(budget_, [&] { save(census, keying); });
            // A listing that started again may be stopped before it has caught up.
            if (totals.plies.size() < result_.plies.size()) return;
            if (!census.done() && !has_given_up) result_.partial_ply = census.abandon_ply();
            result_.plies = totals.plies;
            result_.moves = totals.moves;
            result_.finished = totals.finished;
        };
        attempt([&] { with_keying(start_, maps_, list_with, trusts_legend_); });
        return !has_given_up;
    }

    const Position& start_;
    const StatesOptions& options_;
    Cluster& cluster_;
    Budget budget_;
    Crew crew_;
    CheckpointFile file_;
    std::optional<RecordReader> saved_;
    Census::Options how_;
    std::vector<BoardMap> maps_;
    bool trusts_legend_ = true;
    States result_ = {.positions = 1, .plies = {1}};
};

}  // namespace
}  // namespace detail

States count_states(const Position& position, const StatesOptions& options, const Limits& limits, Cluster& cluster) {
    detail::check_depth(options.depth.value_or(0));
    return detail::StateCounter(position, options, limits, cluster).run();
}

}  // namespace precept
