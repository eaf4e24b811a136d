#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/walks/perft.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

/// A machine keeps a batch of positions for each ply, outside the budget. Deeper walks keep the upper plies here.
constexpr int deepest_machine_walk = 32;

/// Enough that the last one to finish leaves the other threads idle only briefly.
constexpr std::size_t subtrees_for_a_rank = 4096;
constexpr std::size_t tasks_for_a_worker = 128;

/// Walks this shallow take less time than sharing them out.
constexpr int shallowest_split = 3;

/// Positions, each with the number of plies still to walk below it.
class Subtrees {
public:
    Subtrees(std::span<const Word> roots, int depth, std::size_t words, Budget& budget)
        : words_(words), roots_(roots.begin(), roots.end(), budget), depths_(roots.size() / words, depth, budget) {}

    std::size_t size() const { return depths_.size(); }
    int depth(std::size_t index) const { return depths_[index]; }
    std::span<const Word> roots(std::size_t first, std::size_t count) const {
        return {&roots_[first * words_], count * words_};
    }

    /// How many from `first` on have the same depth, up to `most`.
    std::size_t run(std::size_t first, std::size_t most) const {
        std::size_t count = 1;
        while (count < most && first + count < size() && depths_[first + count] == depths_[first]) ++count;
        return count;
    }

    void append(const Expansion& expansion, int depth) {
        roots_.insert(roots_.end(), expansion.children.begin(), expansion.children.end());
        depths_.resize(roots_.size() / words_, depth);
    }

    void erase(std::size_t first, std::size_t count) {
        roots_.erase(roots_.begin() + first * words_, roots_.begin() + (first + count) * words_);
        depths_.erase(depths_.begin() + first, depths_.begin() + first + count);
    }

private:
    std::size_t words_;
    Metered<Word> roots_;
    Metered<int> depths_;
};

class PerftWalk {
public:
    /// Progress is reported between tasks, so even a lone thread splits its work if it is `watched`.
    PerftWalk(const Game& game, Budget& budget, const Cluster& cluster, bool watched)
        : budget_(budget),
          cluster_(cluster),
          crew_(game, budget),
          words_(rules_of(game).position_words),
          splits_(watched || crew_.size() > 1 || cluster.size() > 1) {}

    /// This rank's count over all calls of `walk`, also if one was halted.
    std::uint64_t leaves() const { return leaves_; }

    void walk(std::span<const Word> root, int depth) {
        Subtrees subtrees(root, depth, words_, budget_);
        if (splits_) split(subtrees);

        // Ranks take turns by position and not by task, since they may have different numbers of threads.
        const std::size_t share = subtrees.size() / (tasks_for_a_worker * crew_.size() * cluster_.size()) + 1;
        std::vector<std::size_t> firsts;
        std::vector<std::size_t> counts;
        for (std::size_t first = 0, count = 0; first < subtrees.size(); first += count) {
            count = subtrees.run(first, std::min(share, turn - first % turn));
            if (static_cast<int>(first / turn % cluster_.size()) != cluster_.rank()) continue;
            firsts.push_back(first);
            counts.push_back(count);
        }
        crew_.share(firsts.size(), [&](Worker& worker, std::uint64_t task) {
            descend(worker, subtrees.roots(firsts[task], counts[task]), subtrees.depth(firsts[task]));
            budget_.report([&] { return fmt::format("{}%, {} leaves", 100 * task / firsts.size(), leaves()); });
        });
    }

private:
    static constexpr std::size_t turn = 32;  // subtrees

    /// Replaces the largest subtrees by their children until there are enough, in the same way on every rank.
    void split(Subtrees& subtrees) {
        const std::size_t wanted = subtrees_for_a_rank * cluster_.size();
        std::size_t first = 0;
        while (first < subtrees.size() && subtrees.size() - first < wanted) {
            const int depth = subtrees.depth(first);
            if (depth < shallowest_split) break;
            const std::size_t count = subtrees.run(first, std::min(first + 1, turn));
            subtrees.append(crew_.worker(0).expand(subtrees.roots(first, count)), depth - 1);
            first += count;
            if (first > 4 * wanted) subtrees.erase(0, std::exchange(first, 0));  // a long thin tree
        }
        subtrees.erase(0, first);
    }

    void descend(Worker& worker, std::span<const Word> roots, int depth) {
        if (depth <= deepest_machine_walk) return finish(worker, roots, depth);
        Subtrees stack(roots, depth, words_, budget_);
        while (stack.size() > 0) {
            const int left = stack.depth(stack.size() - 1);
            std::size_t first = stack.size() - 1;
            while (first > 0 && stack.size() - first < worker.batch() && stack.depth(first - 1) == left) --first;
            const std::size_t count = stack.size() - first;
            if (left > deepest_machine_walk)
                stack.append(worker.expand(stack.roots(first, count)), left - 1);
            else
                finish(worker, stack.roots(first, count), left);
            stack.erase(first, count);
        }
    }

    void finish(Worker& worker, std::span<const Word> roots, int depth) {
        leaves_ += worker.machine().perft(roots, depth, budget_);
        if (budget_.stop() != Stop::complete) throw Halted{};
    }

    Budget& budget_;
    const Cluster& cluster_;
    Crew crew_;
    std::size_t words_;
    bool splits_;
    std::atomic<std::uint64_t> leaves_ = 0;
};

}  // namespace
}  // namespace detail

Perft perft(const Position& position, int depth, const PerftOptions& options, const Limits& limits, Cluster& cluster) {
    detail::check_depth(depth);
    detail::Budget budget(detail::share_of(cluster, limits));
    detail::PerftWalk walk(position.game(), budget, cluster, limits.progress != nullptr);

    Perft result;
    const auto count = [&](const Position& root, int plies) {
        const std::uint64_t before = walk.leaves();
        const Stop stop = detail::until_halted(budget, [&] { walk.walk(detail::words_of(root), plies); });
        std::uint64_t leaves = walk.leaves() - before;
        detail::add_up(cluster, {&leaves, 1});
        result.stop = detail::agree(cluster, stop);
        result.leaves += leaves;
        return leaves;
    };
    if (options.divide && depth > 0) {
        for (const LegalMove& move : position.legal_moves()) {
            const std::uint64_t leaves = count(move.apply(), depth - 1);
            if (result.stop != Stop::complete) break;
            result.divide[move.name()] = leaves;
        }
    } else {
        count(position, depth);
    }
    result.seconds = budget.seconds();
    return result;
}

}  // namespace precept
