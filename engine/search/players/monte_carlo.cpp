#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/players/monte_carlo.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace precept::detail {
namespace {

/// UCT in which each player maximises their own share of the prize, and in which results that are certain pass up the
/// tree as proofs, so that a short win or loss is never averaged away. Where chance chooses, a child is drawn by
/// weight.
class MonteCarloTree {
public:
    MonteCarloTree(std::span<const LegalMove> moves, std::uint64_t seed, Budget& budget)
        : rules_(rules_of(moves.front().from().game())),
          machine_(compiled_of(moves.front().from().game()).machine()),
          budget_(budget),
          random_(seed) {
        add_branch(words_of(moves.front().from()).data(), {});
        for (const LegalMove& move : moves) {
            const Position next = move.apply();
            add_branch(words_of(next).data(), next.outcome());
        }
        branches_[root].first_child = 1;
        branches_[root].children = moves.size();
        try_to_prove(root);
    }

    bool is_proved() const { return branches_[root].proof.finished(); }

    /// Walks down to a leaf, scores it, and credits the score to each branch on the way.
    void grow() {
        path_.assign(1, root);
        while (!branches_[path_.back()].proof.finished() && open(path_.back())) path_.push_back(select(path_.back()));
        const Branch& leaf = branches_[path_.back()];
        const Tally tally = leaf.proof.finished() ? tally_of(leaf.proof) : play_out(path_.back());
        for (std::size_t depth = path_.size() - 1; depth > 0; --depth) {
            Branch& branch = branches_[path_[depth]];
            branch.visits += 1;
            branch.score += share_of(tally, mover_at(path_[depth - 1]));
            if (branch.proof.finished()) try_to_prove(path_[depth - 1]);
        }
        branches_[root].visits += 1;
    }

    /// The root's child that has the best proved share, or the best share that its visits vouch for.
    std::size_t choice() const {
        const auto assured = [&](const Branch& child) {
            if (!child.proof.finished() && child.visits == 0) return least_open_share;
            if (child.proof.finished()) return share_of(tally_of(child.proof), mover_at(root));
            const double share = child.score / child.visits - exploration / std::sqrt(child.visits);
            return std::max(share, least_open_share * (2 + child.score / child.visits));
        };
        return best_child(root, assured) - branches_[root].first_child;
    }

private:
    struct Branch {
        std::size_t first_child = 0;
        std::size_t children = 0;
        double visits = 0;
        double score = 0;    // summed over visits, for the player who moved here
        Word weight = 0;     // if chance leads here
        Outcome proof = {};  // `playing` until the result of best play is certain
    };

    static constexpr std::size_t root = 0;
    static constexpr double exploration = 0.4;        // below the usual, since a batch's mean varies little
    static constexpr double least_open_share = 1e-6;  // any open game beats a proved loss

    // Short games come in batches that fill the machine's vectors; long ones in fewer, or the tree would never grow.
    static constexpr std::uint64_t plies_in_a_batch = 2048;
    static constexpr std::uint64_t smallest_batch = 8;
    static constexpr std::uint64_t largest_batch = 64;

    const Word* words_at(std::size_t branch) const { return &positions_[branch * rules_.position_words]; }
    int mover_at(std::size_t branch) const { return static_cast<int>(*words_at(branch)); }

    void add_branch(const Word* position, Outcome outcome, Word weight = 0) {
        branches_.push_back({.weight = weight, .proof = outcome});
        positions_.insert(positions_.end(), position, position + rules_.position_words);
    }

    Tally empty_tally() const {
        const std::vector<std::uint64_t> zeros(rules_.players);
        return {.wins = zeros, .losses = zeros};
    }

    Tally tally_of(Outcome outcome) const {
        Tally tally = empty_tally();
        tally.games = 1;
        tally.draws = outcome.status == Status::drawn;
        tally.wins[outcome.player] = outcome.status == Status::won;
        tally.losses[outcome.player] = outcome.status == Status::lost;
        return tally;
    }

    /// From 0 to 1. A winner takes all; a draw is split among everyone, and a loss among everyone else.
    double share_of(const Tally& tally, int player) const {
        const double sharers = std::max(2, rules_.players);
        const double losses_of_others =
            std::accumulate(tally.losses.begin(), tally.losses.end(), 0.0) - tally.losses[player];
        return (tally.wins[player] + (tally.draws + tally.unfinished) / sharers + losses_of_others / (sharers - 1)) /
               tally.games;
    }

    Tally play_out(std::size_t leaf) {
        Tally tally = empty_tally();
        machine_->playouts(words_at(leaf), {random_(), static_cast<int>(batch_)}, unlimited_, tally);
        batch_ = std::clamp(plies_in_a_batch * tally.games / (tally.plies + 1), smallest_batch, largest_batch);
        return tally;
    }

    /// Gives a branch its children on its second visit, if memory allows. Returns whether to go on down.
    bool open(std::size_t branch) {
        if (branches_[branch].children > 0) return true;
        if (branches_[branch].visits == 0) return false;
        const std::size_t words = rules_.position_words;
        machine_->expand({words_at(branch), words}, children_);
        const std::size_t count = children_.parents.size();
        // A vector that grows holds up to three times its contents for a moment.
        if (!budget_.reserve(3 * count * (sizeof(Branch) + words * sizeof(Word)))) return false;
        machine_->expand(children_.children, grandchildren_);
        branches_[branch].first_child = branches_.size();
        branches_[branch].children = count;
        children_.weights.resize(count);
        for (std::size_t i = 0; i < count; ++i)
            add_branch(&children_.children[i * words], grandchildren_.outcomes[i], children_.weights[i]);
        try_to_prove(branch);
        return !branches_[branch].proof.finished();
    }

    /// The first child with the highest `worth`, looking from the `skip`th round to the one before it.
    template <class Worth>
    std::size_t best_child(std::size_t branch, Worth worth, std::size_t skip = 0) const {
        const Branch& parent = branches_[branch];
        std::size_t best = 0;
        double highest = -HUGE_VAL;
        for (std::size_t i = 0; i < parent.children; ++i) {
            const std::size_t child = parent.first_child + (skip + i) % parent.children;
            if (const double value = worth(branches_[child]); value > highest) highest = value, best = child;
        }
        return best;
    }

    std::span<const Branch> children_of(std::size_t branch) const {
        return std::span(branches_).subspan(branches_[branch].first_child, branches_[branch].children);
    }
    bool is_chance(std::size_t branch) const { return children_of(branch).front().weight > 0; }

    std::size_t draw_child(std::size_t branch) {
        Word total = 0;
        for (const Branch& child : children_of(branch)) total += child.weight;
        std::size_t drawn = branches_[branch].first_child;
        for (Word ticket = random_() % total; ticket >= branches_[drawn].weight; ++drawn)
            ticket -= branches_[drawn].weight;
        return drawn;
    }

    std::size_t select(std::size_t branch) {
        if (is_chance(branch)) return draw_child(branch);
        const double log_visits = std::log(branches_[branch].visits + 1);
        const auto promise = [&](const Branch& child) {
            if (child.proof.finished()) return share_of(tally_of(child.proof), mover_at(branch)) - least_open_share;
            if (child.visits == 0) return HUGE_VAL;
            return child.score / child.visits + exploration * std::sqrt(log_visits / child.visits);
        };
        return best_child(branch, promise, random_() % branches_[branch].children);
    }

    /// A branch is proved by one child that its mover wins, or by all of them. Under chance they must all agree.
    void try_to_prove(std::size_t branch) {
        if (is_chance(branch)) {
            const Outcome first = children_of(branch).front().proof;
            if (std::ranges::count(children_of(branch), first, &Branch::proof) == std::ssize(children_of(branch)))
                branches_[branch].proof = first;
            return;
        }
        const int mover = mover_at(branch);
        const auto bound = [&](const Branch& child) {
            return child.proof.finished() ? share_of(tally_of(child.proof), mover) : 1 - least_open_share;
        };
        branches_[branch].proof = branches_[best_child(branch, bound)].proof;
    }

    const Rules& rules_;
    std::unique_ptr<Machine> machine_;
    Budget& budget_;
    Budget unlimited_{{}};  // a batch is played whole, so that every round has a result
    std::mt19937_64 random_;
    std::vector<Branch> branches_;
    std::vector<Word> positions_;  // one for each branch
    std::vector<std::size_t> path_;
    Expansion children_;
    Expansion grandchildren_;
    std::uint64_t batch_ = smallest_batch;
};

}  // namespace

std::size_t monte_carlo_choice(std::span<const LegalMove> moves, std::uint64_t seed, Budget& budget,
                               std::uint64_t rounds) {
    if (moves.size() == 1) return 0;
    MonteCarloTree tree(moves, seed, budget);
    for (; rounds > 0 && !tree.is_proved() && !budget.spent(); --rounds) tree.grow();
    return tree.choice();
}

}  // namespace precept::detail
