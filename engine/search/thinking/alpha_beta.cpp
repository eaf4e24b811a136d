#include <precept/engine/search/thinking/alpha_beta.hpp>

#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <bit>

namespace precept::detail {
namespace {

constexpr int most_depth = 100;
constexpr int most_plies_searched = 120;
constexpr int most_captures_followed = 6;
constexpr float win_at_once = 3;
constexpr float cost_of_a_ply = 1.0F / 256;
constexpr float unbounded = 4;
constexpr float sliver = 1e-6F;

// As shares of the evaluation's spread:
constexpr float noise_at_the_root = 0.1F;
constexpr float trust_in_history = 2;

bool is_proved(float value) { return std::abs(value) > 1.5F; }

/// The table has a win's distance from its own position, and the search from the root.
float moved_by(float value, int plies) {
    return is_proved(value) ? value + std::copysign(1.0F, value) * cost_of_a_ply * static_cast<float>(plies) : value;
}

/// How many plies less the `rank`th move is searched.
int reduction(int depth, std::size_t rank) {
    return depth < 2 || rank < 2 ? 0 : static_cast<int>(std::lround(std::log(depth) * std::log(rank) / 2));
}

}  // namespace

Transpositions::Transpositions(std::size_t bytes)
    : words_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Word), 64))) {}

Transpositions::Entry Transpositions::find(Word hash) const {
    const std::size_t at = 2 * hash & (words_.size() - 1);
    const Word entry = words_[at].load(std::memory_order_relaxed);
    return (words_[at + 1].load(std::memory_order_relaxed) ^ entry) == hash ? std::bit_cast<Entry>(entry) : Entry{};
}

void Transpositions::store(Word hash, Entry entry) {
    const std::size_t at = 2 * hash & (words_.size() - 1);
    words_[at].store(std::bit_cast<Word>(entry), std::memory_order_relaxed);
    words_[at + 1].store(std::bit_cast<Word>(entry) ^ hash, std::memory_order_relaxed);
}

AlphaBeta::AlphaBeta(const Rules& rules, Machine& machine, const Weights& weights, Transpositions& table)
    : rules_(rules),
      words_(rules.position_words),
      weights_(weights),
      referee_(rules, machine),
      appraiser_(rules, machine, weights),
      table_(table),
      levels_(1),
      history_(4096) {}

AlphaBeta::Result AlphaBeta::choose(const Dilemma& dilemma, std::uint64_t seed, const Allowance& allowance) {
    allowance_ = allowance;
    has_stopped_ = false;
    referee_.begin(dilemma);
    const Visit root = {dilemma.position.data(), dilemma.past.back(), dilemma.quiet_plies, 0};
    Level& level = levels_[0];
    level.children = dilemma.children;
    estimate(root.position, level, 0);
    const auto bonus_of = [&](std::size_t child) {
        return noise_at_the_root * static_cast<float>(weights_.spread) *
               static_cast<float>(scramble(seed ^ level.children.hashes[child]) >> 40) * 0x1p-24F;
    };
    // Near a win the values crowd together, and noise would hide the way forward.
    const auto with_bonus = [&](float value, std::size_t child) {
        const float room = std::max(1 - value * value, 1e-2F);
        return value + bonus_of(child) * room * room;
    };
    level.order.clear();
    for (std::uint32_t child = 0; child < level.children.size(); ++child)
        level.order.emplace_back(-with_bonus(level.estimates[child], child), child);
    std::ranges::sort(level.order);

    Result result;
    for (int depth = 1; depth <= most_depth && !has_stopped_; ++depth) {
        has_guessed_ = false;
        float best = -unbounded;
        for (std::size_t rank = 0; rank < level.order.size(); ++rank) {
            const std::size_t child = level.order[rank].second;
            const float needed = rank == 0 ? best : best - (with_bonus(best, child) - best);
            const int less = is_proved(best) ? 0 : reduction(depth, rank);
            float value =
                rank == 0 ? unbounded : value_of_child(root, child, depth - 1 - less, {needed, needed + sliver}, 0);
            if (value > needed) value = value_of_child(root, child, depth - 1, {needed, unbounded}, 0);
            if (has_stopped_) break;
            if (value <= needed) continue;
            best = with_bonus(value, child);
            std::rotate(level.order.begin(), level.order.begin() + rank, level.order.begin() + rank + 1);
        }
        if (!has_stopped_) result.depth = depth;
        if (is_proved(best) ? (win_at_once - std::abs(best)) / cost_of_a_ply <= depth : !has_guessed_) break;
    }
    result.child = level.order.front().second;
    return result;
}

bool AlphaBeta::must_stop() { return has_stopped_ = has_stopped_ || allowance_.is_spent(); }

void AlphaBeta::estimate(const Word* parent, Level& level, int ply) {
    const float sign = *parent == 0 ? 1 : -1;
    has_guessed_ = has_guessed_ || level.children.has_repetition;
    appraiser_.appraise(level.children.positions, level.estimates);
    for (std::size_t child = 0; child < level.estimates.size(); ++child) {
        const Outcome outcome = level.children.outcomes[child];
        level.estimates[child] =
            sign * (outcome.finished() ? moved_by(win_at_once * static_cast<float>(outcome.payoff(0)), -ply - 1)
                                       : static_cast<float>(squashed(level.estimates[child])));
    }
}

/// A player may move twice running, so the sign follows the turn and not the ply.
float AlphaBeta::value_of_child(const Visit& node, std::size_t child, int depth, Window window, int ply) {
    const Level& level = levels_[ply];
    if (level.children.outcomes[child].finished()) return level.estimates[child];
    const Word* const position = &level.children.positions[child * words_];
    const float sign = *position == *node.position ? 1 : -1;
    const Visit next = {position, level.children.hashes[child], level.children.quiet_plies[child],
                        sign * level.estimates[child]};
    return sign * search(next, depth, sign > 0 ? window : Window{-window.high, -window.low}, ply + 1);
}

float AlphaBeta::search(const Visit& node, int depth, Window window, int ply) {
    has_guessed_ = has_guessed_ || depth <= 0;
    const bool looks_for_captures =
        weights_.features->has_captures && !rules_.has_chance && depth > -most_captures_followed;
    if (ply == most_plies_searched || (depth <= 0 && (!looks_for_captures || node.estimate >= window.high)))
        return node.estimate;
    const Transpositions::Entry known = table_.find(node.hash);
    if (const float value = moved_by(known.value, -ply);
        known.bound != 0 && !referee_.counts_quiet_plies() && (known.depth >= depth || is_proved(value))) {
        const bool is_enough =
            known.depth >= depth || (known.bound & (value > 0 ? Transpositions::lower : Transpositions::upper)) != 0;
        const bool settles = known.bound == Transpositions::exact ||
                             (known.bound == Transpositions::lower ? value >= window.high : value <= window.low);
        has_guessed_ = has_guessed_ || (is_enough && settles && known.depth < most_depth && !is_proved(value));
        if (is_enough && settles) return value;
    }
    if (must_stop()) return 0;

    if (ply == std::ssize(levels_)) levels_.emplace_back();
    const bool had_guessed = std::exchange(has_guessed_, depth <= 0);
    referee_.enter(node.hash);
    referee_.expand({node.position, words_}, node.quiet_plies, levels_[ply].children);
    const bool is_chance = !levels_[ply].children.weights.empty();
    std::uint16_t best_child = known.best;
    const float value = is_chance   ? average(node, depth, ply)
                        : depth > 0 ? search_children(node, depth, window, ply, best_child)
                                    : follow_captures(node, std::min(depth, 0), window, ply);
    referee_.leave();
    const auto bound = is_chance || (value > window.low && value < window.high) ? Transpositions::exact
                       : value >= window.high                                   ? Transpositions::lower
                                                                                : Transpositions::upper;
    if (!has_stopped_ && (depth > 0 || known.depth <= 0))
        table_.store(node.hash, {moved_by(value, ply), best_child,
                                 static_cast<std::int8_t>(has_guessed_ ? std::max(depth, 0) : most_depth), bound});
    has_guessed_ = has_guessed_ || had_guessed;
    return value;
}

float AlphaBeta::average(const Visit& node, int depth, int ply) {
    Level& level = levels_[ply];
    referee_.judge(level.children);
    estimate(node.position, level, ply);
    double sum = 0;
    double total = 0;
    for (std::size_t child = 0; child < level.children.size(); ++child) {
        const auto weight = static_cast<double>(level.children.weights[child]);
        sum += weight * std::clamp(value_of_child(node, child, depth - 1, {-unbounded, unbounded}, ply), -1.0F, 1.0F);
        total += weight;
    }
    return static_cast<float>(sum / total);
}

Word AlphaBeta::change_of(const Word* parent, const Level& level, std::size_t child) const {
    Word change = 0;
    for (std::size_t word = 0; word < words_; ++word)
        change =
            (change + (parent[word] ^ level.children.positions[child * words_ + word])) * 0x9e3779b97f4a7c15 + word;
    return scramble(change + *parent);
}

void AlphaBeta::put_in_order(const Visit& node, Level& level, std::uint16_t best_child) {
    const float trust = trust_in_history * static_cast<float>(weights_.spread);
    level.order.clear();
    for (std::uint32_t child = 0; child < level.children.size(); ++child) {
        const Word change = change_of(node.position, level, child);
        float promise = level.estimates[child] + trust * history_[change % history_.size()];
        if (change == level.killer) promise += trust;
        if (static_cast<std::uint16_t>(level.children.hashes[child] >> 48) == best_child) promise += 2;
        level.order.emplace_back(-promise, child);
    }
    count_nanoseconds(level.order.size() * (20 + words_));
    std::ranges::sort(level.order);
}

// Late moves are left out if they look no better than what is already sure. While every move that was tried loses, none
// is left out, so that a loss is really proved.
float AlphaBeta::search_children(const Visit& node, int depth, Window window, int ply, std::uint16_t& best_child) {
    Level& level = levels_[ply];
    referee_.judge(level.children);
    estimate(node.position, level, ply);
    if (const float quickest = std::ranges::max(level.estimates); quickest > 1.5F) return quickest;
    put_in_order(node, level, best_child);
    // A forced move tells nothing, so it uses up no depth.
    if (level.order.size() == 1 && !rules_.has_chance) ++depth;
    const auto most_tried = 3 * static_cast<std::size_t>(1 + depth * depth);

    float best = -unbounded;
    for (std::size_t rank = 0; rank < level.order.size() && best < window.high && !has_stopped_; ++rank) {
        const std::size_t child = level.order[rank].second;
        const bool is_losing = best < -1.5F;
        const float needed = std::max(window.low, best);
        if (rank >= most_tried && !is_losing && level.estimates[child] <= needed && needed < 1.5F) {
            has_guessed_ = true;
            best = std::max(best, level.estimates[child]);
            continue;
        }
        float value = unbounded;
        const int less = is_losing ? 0 : reduction(depth, rank);
        if (rank > 0) value = value_of_child(node, child, depth - 1 - less, {needed, needed + sliver}, ply);
        if (value > needed && (rank == 0 || less > 0 || value < window.high))
            value = value_of_child(node, child, depth - 1, {needed, window.high}, ply);
        if (value > best) best_child = static_cast<std::uint16_t>(level.children.hashes[child] >> 48);
        best = std::max(best, value);

        const Word change = change_of(node.position, level, child);
        float& record = history_[change % history_.size()];
        record += ((value >= window.high ? 1.0F : -0.2F) - record) * std::min(0.02F * static_cast<float>(depth), 0.2F);
        if (value >= window.high) level.killer = change;
    }
    return best;
}

// The mover may also leave things as they are, which is worth the position's own estimate.
float AlphaBeta::follow_captures(const Visit& node, int depth, Window window, int ply) {
    Level& level = levels_[ply];
    Children& children = level.children;
    appraiser_.find_captures(node.position, children.positions, level.is_capture);
    std::size_t kept = 0;
    for (std::size_t child = 0; child < level.is_capture.size(); ++child) {
        if (!level.is_capture[child]) continue;
        for (std::size_t word = 0; word < words_; ++word)
            children.positions[kept * words_ + word] = children.positions[child * words_ + word];
        children.quiet_plies[kept++] = children.quiet_plies[child];
    }
    if (kept == 0) return node.estimate;
    children.positions.resize(kept * words_);
    referee_.judge(children);
    estimate(node.position, level, ply);
    put_in_order(node, level, 0);

    const bool must_capture = kept == level.is_capture.size();
    float best = must_capture ? -unbounded : node.estimate;
    for (std::size_t rank = 0; rank < kept && best < window.high && !has_stopped_; ++rank) {
        const std::size_t child = level.order[rank].second;
        best = std::max(best, value_of_child(node, child, depth - 1, {std::max(window.low, best), window.high}, ply));
    }
    return best;
}

}  // namespace precept::detail
