#include <precept/engine/search/thinking/monte_carlo.hpp>

#include <precept/engine/search/thinking/prize.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace precept::detail {
namespace {

constexpr std::size_t root = 0;
constexpr float exploration = 0.3F;  // below the usual, since a batch's mean varies little
constexpr float exploration_when_careful = 0.6F;
constexpr float exploration_when_sharing = 0.01F;
constexpr float visits_to_trust = 100;  // after so many, a move's own games count as much as the shared ones
constexpr int games_in_a_batch = 24;
constexpr int longest_random_game = 400;
constexpr double most_moves_glanced_at = 300;

}  // namespace

// A vector that grows holds up to three times its contents for a moment.
MonteCarlo::MonteCarlo(const Rules& rules, const Compiled& compiled, Machine& machine, const Survey& survey,
                       std::size_t memory)
    : rules_(rules),
      words_(rules.position_words),
      machine_(machine),
      survey_(survey),
      most_branches_(std::min<std::size_t>(memory / 3 / (sizeof(Branch) + words_ * sizeof(Word)), 1U << 31)),
      referee_(rules, machine),
      unlimited_({.threads = 1, .memory = 1}),
      careful_(survey.rewards_care ? std::make_unique<CarefulGames>(rules, compiled) : nullptr),
      shares_(!careful_ && std::ranges::any_of(survey.lasting, [](Word word) { return word != 0; })),
      largest_payoff_(survey.largest_payoff),
      shares_of_prize_(rules.players),
      facts_(shares_ ? 64 * words_ * (1 + rules.players) : 0) {}

std::vector<MonteCarlo::Finding> MonteCarlo::search(const Dilemma& dilemma, std::uint64_t seed,
                                                    const Allowance& allowance) {
    random_ = seed;
    is_full_ = false;
    referee_.begin(dilemma);
    replant(dilemma);
    while (!branches_[root].proof.finished() && !is_full_ && !allowance.is_spent()) grow();
    std::vector<Finding> findings;
    for (const Branch& child : children_of(root)) {
        const bool is_proved = child.proof.finished();
        findings.push_back(
            {child.visits,
             is_proved ? share_of_prize(child.proof, mover_at(root), rules_.players) : promise_of(child, 0.5F),
             is_proved, child.plies, next_random(random_)});
    }
    return findings;
}

// The most visited of the open moves is set against the best that is proved. Any open game beats a proved loss.
std::size_t MonteCarlo::choice(std::span<const std::vector<Finding>> searches) {
    std::vector<Finding> all = searches.front();
    for (const std::vector<Finding>& other : searches.subspan(1)) {
        for (std::size_t child = 0; child < all.size(); ++child) {
            if (other[child].is_proved) all[child] = other[child];
            all[child].visits += other[child].visits;
        }
    }
    const auto open = std::ranges::max_element(all, {}, [](const Finding& each) {
        return std::tuple(!each.is_proved, each.visits * each.promise, each.promise, each.lot);
    });
    const auto proved = std::ranges::max_element(all, {}, [](const Finding& each) {
        return std::tuple(each.is_proved, each.promise, each.promise > 0 ? -each.plies : each.plies, each.lot);
    });
    const bool takes_proved = open->is_proved || (proved->is_proved && proved->promise > 0 &&
                                                  proved->promise >= std::min(open->promise, 1.0));
    return (takes_proved ? proved : open) - all.begin();
}

/// Keeps the part of the old tree that the match has gone into.
void MonteCarlo::replant(const Dilemma& dilemma) {
    const std::vector<Branch> old =
        std::exchange(branches_, {Branch{.hash = dilemma.past.back(), .quiet_plies = dilemma.quiet_plies}});
    const std::vector<Word> old_positions = std::exchange(positions_, dilemma.position);
    const auto child_of = [&](const Branch* parent, Word hash) -> const Branch* {
        for (std::size_t child = 0; parent != nullptr && child < parent->children; ++child)
            if (old[parent->first_child + child].hash == hash) return &old[parent->first_child + child];
        return nullptr;
    };
    const bool goes_on =
        !old.empty() && !referee_.counts_quiet_plies() && std::ranges::mismatch(past_, dilemma.past).in1 == past_.end();
    const Branch* stem = goes_on ? old.data() : nullptr;
    for (std::size_t ply = past_.size(); ply < dilemma.past.size(); ++ply) stem = child_of(stem, dilemma.past[ply]);
    past_ = dilemma.past;

    add_children(root, dilemma.children);
    for (Branch& child : children_of(root)) {
        if (const Branch* const known = child_of(stem, child.hash);
            known != nullptr && !child.ending.finished() && !known->ending.finished())
            child = *known;
        branches_[root].visits += child.visits;
    }
    // Each branch still points into the old tree when it is reached here.
    for (std::size_t branch = 1; branch < branches_.size(); ++branch) {
        const std::size_t first =
            std::exchange(branches_[branch].first_child, static_cast<std::uint32_t>(branches_.size()));
        const std::size_t end = first + branches_[branch].children;
        if (end == first) continue;
        branches_.insert(branches_.end(), old.data() + first, old.data() + end);
        positions_.insert(positions_.end(), old_positions.data() + first * words_, old_positions.data() + end * words_);
    }
    try_to_prove(root);
}

void MonteCarlo::add_children(std::size_t branch, const Children& children) {
    branches_[branch].first_child = static_cast<std::uint32_t>(branches_.size());
    branches_[branch].children = static_cast<std::uint32_t>(children.size());
    for (std::size_t index = 0; index < children.size(); ++index) {
        Branch& child =
            branches_.emplace_back(Branch{.hash = children.hashes[index], .quiet_plies = children.quiet_plies[index]});
        child.weight = children.weights.empty() ? 0 : static_cast<float>(children.weights[index]);
        child.ending = children.outcomes[index];
        // Who wins does not settle what a game with payoffs is worth.
        if (!rules_.has_payoffs) child.proof = children.outcomes[index];
        for (std::size_t word = 1; word < words_ && shares_ && child.fact < 0; ++word)
            if (const Word added =
                    children.positions[index * words_ + word] & ~words_at(branch)[word] & survey_.lasting[word];
                added != 0)
                child.fact = static_cast<int>(64 * word) + std::countr_zero(added);
    }
    positions_.insert(positions_.end(), children.positions.begin(), children.positions.end());
    count_nanoseconds(children.size() * (20 + 2 * words_));
}

/// Walks down to a leaf, scores it, and credits the score to each branch on the way.
void MonteCarlo::grow() {
    path_.assign(1, root);
    do {
        path_.push_back(select(path_.back()));
        referee_.enter(branches_[path_.back()].hash);
    } while (open(path_.back()));
    score_leaf(path_.back());
    for (std::size_t depth = path_.size() - 1; depth > 0; --depth) {
        credit(path_[depth - 1], path_[depth]);
        referee_.leave();
    }
    branches_[root].visits += 1;
}

/// Gives a branch its children on its second visit. On its first they are only looked through for a win, which refutes
/// a move that ignores a threat before any random game is spent on it. Returns whether to go on down.
bool MonteCarlo::open(std::size_t branch) {
    if (branches_[branch].ending.finished() || branches_[branch].proof.finished()) return false;
    if (branches_[branch].children > 0) return true;
    const bool is_first_visit = branches_[branch].visits == 0;
    if (is_first_visit && (survey_.branching > most_moves_glanced_at || rules_.has_chance || rules_.has_payoffs))
        return false;
    referee_.expand(words_at(branch), branches_[branch].quiet_plies, children_);
    referee_.judge(children_);
    const Outcome win = {Status::won, static_cast<std::uint8_t>(mover_at(branch))};
    if (is_first_visit && std::ranges::count(children_.outcomes, win) > 0)
        std::tie(branches_[branch].proof, branches_[branch].plies) = std::pair(win, 1);
    is_full_ = branches_.size() + children_.size() > most_branches_;
    if (is_first_visit || is_full_) return false;
    add_children(branch, children_);
    try_to_prove(branch);
    return !branches_[branch].proof.finished();
}

void MonteCarlo::score_leaf(std::size_t leaf) {
    const Branch& branch = branches_[leaf];
    std::ranges::fill(shares_of_prize_, 0);
    std::ranges::fill(facts_, 0);
    if (branch.proof.finished()) return add_ending(words_at(leaf).data(), branch.proof, 1);
    if (branch.ending.finished()) return add_ending(words_at(leaf).data(), branch.ending, 1);
    if (careful_) {
        std::vector<Word>& position = endings_.positions;
        position.assign(words_at(leaf).begin(), words_at(leaf).end());
        if (const std::optional<Outcome> outcome = careful_->play(position, longest_random_game, random_))
            return add_ending(position.data(), *outcome, 1);
    }

    const std::vector<std::uint64_t> zeros(rules_.players);
    Tally tally = {.wins = zeros, .losses = zeros};
    endings_.positions.clear();
    endings_.outcomes.clear();
    machine_.playouts(words_at(leaf).data(), {next_random(random_), games_in_a_batch, longest_random_game, &endings_},
                      unlimited_, tally);
    const float share = 1.0F / static_cast<float>(games_in_a_batch);
    for (std::size_t game = 0; game < endings_.outcomes.size(); ++game)
        add_ending(&endings_.positions[game * words_], endings_.outcomes[game], share);
    for (int player = 0; player < rules_.players; ++player)
        shares_of_prize_[player] +=
            share * static_cast<float>(tally.unfinished) *
            static_cast<float>(rules_.has_payoffs ? 0.5 : share_of_prize({}, player, rules_.players));
    count_nanoseconds(3000 + facts_.size() / 8);
}

/// `share` is the game's part in this round.
void MonteCarlo::add_ending(const Word* position, Outcome outcome, float share) {
    const auto row = static_cast<std::size_t>(rules_.players) + 1;
    Table<Value> payoffs;
    if (rules_.has_payoffs) payoffs = plain::payoffs(rules_, position, outcome);
    for (const Value payoff : payoffs)
        if (std::abs(payoff) > largest_payoff_) widen_scale(2.0 * std::abs(payoff));
    std::uint64_t counted = rules_.has_payoffs ? 500 : 5;
    for (int player = 0; player < rules_.players; ++player) {
        const auto score = static_cast<float>(rules_.has_payoffs ? 0.5 + 0.5 * payoffs[player] / largest_payoff_
                                                                 : share_of_prize(outcome, player, rules_.players));
        shares_of_prize_[player] += share * score;
        for (std::size_t word = 1; word < words_ && shares_; ++word) {
            for (Word held = position[word] & survey_.lasting[word] & ~positions_[word]; held != 0;
                 held &= held - 1, ++counted) {
                float* const fact = &facts_[(64 * word + std::countr_zero(held)) * row];
                fact[0] += player == 0 ? 1 : 0;
                fact[1 + player] += score;
            }
        }
    }
    count_nanoseconds(counted);
}

/// Draws every score towards the middle, so that it stands for the same payoff on the wider scale.
void MonteCarlo::widen_scale(double largest_payoff) {
    const auto factor = static_cast<float>(largest_payoff_ / largest_payoff);
    largest_payoff_ = largest_payoff;
    for (Branch& branch : branches_) {
        branch.score = branch.visits / 2 + factor * (branch.score - branch.visits / 2);
        branch.shared_score = branch.shared_games / 2 + factor * (branch.shared_score - branch.shared_games / 2);
    }
}

void MonteCarlo::credit(std::size_t branch, std::size_t child) {
    const int mover = mover_at(branch);
    branches_[child].visits += 1;
    branches_[child].score += shares_of_prize_[mover];
    if (branches_[child].proof.finished()) try_to_prove(branch);
    if (!shares_) return;
    for (Branch& sibling : children_of(branch)) {
        if (sibling.fact < 0) continue;
        const float* const fact = &facts_[static_cast<std::size_t>(sibling.fact) * (rules_.players + 1)];
        sibling.shared_games += fact[0];
        sibling.shared_score += fact[1 + mover];
    }
}

/// Its own mean and the shared one, blended. `prior` is what is expected of a move of which nothing is known.
float MonteCarlo::promise_of(const Branch& child, float prior) const {
    if (child.fact < 0) return child.visits > 0 ? child.score / child.visits : prior;
    const float shared = (child.shared_score + 4 * prior) / (child.shared_games + 4);
    return (child.score + visits_to_trust * shared) / (child.visits + visits_to_trust);
}

std::size_t MonteCarlo::select(std::size_t branch) {
    const std::span<const Branch> children = children_of(branch);
    count_nanoseconds(20 + 6 * children.size());
    std::size_t best = 0;
    if (children.front().weight > 0) {
        double total = 0;
        for (std::size_t child = 0; child < children.size(); ++child) {
            total += children[child].weight;
            if (static_cast<double>(next_random(random_) >> 11) * 0x1p-53 * total < children[child].weight)
                best = child;
        }
        return branches_[branch].first_child + best;
    }
    const float doubt = std::sqrt(std::log(branches_[branch].visits + 2));
    // Proved draws teach nothing more. They get only half the visits, so that the other moves get proved too.
    float proved_visits = 0;
    for (const Branch& child : children) proved_visits += child.proof.finished() ? child.visits : 0;
    const bool has_dwelt_on_proofs = 2 * proved_visits > branches_[branch].visits;
    float highest = -HUGE_VALF;
    std::size_t index = random_below(next_random(random_), children.size());
    for (std::size_t left = children.size(); left > 0; --left, index = index + 1 == children.size() ? 0 : index + 1) {
        const Branch& child = children[index];
        float worth = 2;
        if (child.proof.finished() && has_dwelt_on_proofs)
            worth = -1;
        else if (child.proof.finished())
            worth = static_cast<float>(share_of_prize(child.proof, mover_at(branch), rules_.players)) - 1e-6F;
        else if (child.fact >= 0)
            worth = promise_of(child, 0.6F) + exploration_when_sharing * doubt / std::sqrt(child.visits + 1);
        else if (child.visits > 0)
            worth = promise_of(child, 0) +
                    (careful_ ? exploration_when_careful : exploration) * doubt / std::sqrt(child.visits);
        if (worth > highest) std::tie(highest, best) = std::pair(worth, index);
    }
    return branches_[branch].first_child + best;
}

/// A branch is proved by one child that its mover wins, or by all of them. Under chance they must all agree.
void MonteCarlo::try_to_prove(std::size_t branch) {
    const std::span<const Branch> children = children_of(branch);
    const Branch* best = &children.front();
    if (best->weight > 0) {
        if (std::ranges::count(children, best->proof, &Branch::proof) < std::ssize(children)) return;
    } else {
        best = &*std::ranges::max_element(children, {}, [&](const Branch& child) {
            const double share =
                child.proof.finished() ? share_of_prize(child.proof, mover_at(branch), rules_.players) : 1 - 1e-6;
            return std::pair(share, share > 0 ? -child.plies : child.plies);
        });
    }
    branches_[branch].proof = best->proof;
    branches_[branch].plies = best->plies + 1;
}

}  // namespace precept::detail
