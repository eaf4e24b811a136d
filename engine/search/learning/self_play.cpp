#include <precept/engine/search/learning/self_play.hpp>

#include <precept/engine/search/walks/weighted_draw.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/work.hpp>

#include <algorithm>
#include <numeric>

namespace precept::detail {
namespace {

// These were chosen by matches in Connect Four, gomoku and chess.
constexpr double horizons_in_a_game = 12;  // so that λ suits the length of the game
constexpr double stray_moves_in_a_game = 3;
constexpr double rate_of_cells = 0.004;
constexpr double rate_of_own_patterns = 0.025;
constexpr double rate_of_shared_patterns = 0.2;
constexpr double rate_of_terms = 3;
constexpr double memory_of_curvature = 0.98;
constexpr double noise_among_moves = 0.3;  // of the spread
constexpr std::size_t most_captures_examined = 8;
constexpr std::size_t most_moves_compared = 256;
constexpr int games_to_a_newton_step = 4;

double random_share(std::uint64_t& state) { return static_cast<double>(next_random(state) >> 11) * 0x1p-53; }

double deviation_of(std::span<const float> sums) {
    const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(sums.size());
    double distance = 0;
    for (const float sum : sums) distance += std::abs(sum - mean);
    return distance / static_cast<double>(sums.size());
}

/// Solves `matrix` times x = `vector` by elimination, which is stable as it stands for a positive definite matrix.
std::vector<double> solution_of(std::vector<double> matrix, std::vector<double> vector) {
    const std::size_t size = vector.size();
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        for (std::size_t row = 0; row < size; ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row * size + pivot] / matrix[pivot * size + pivot];
            for (std::size_t column = pivot; column < size; ++column)
                matrix[row * size + column] -= factor * matrix[pivot * size + column];
            vector[row] -= factor * vector[pivot];
        }
    }
    for (std::size_t row = 0; row < size; ++row) vector[row] /= matrix[row * size + row];
    return vector;
}

}  // namespace

SelfPlay::SelfPlay(const Rules& rules, Machine& machine, const Survey& survey)
    : rules_(rules),
      machine_(machine),
      weights_(rules, machine, survey),
      appraiser_(rules, machine, weights_),
      most_plies_(survey.is_decisive ? 400 : 120),
      positions_(rules.start.begin(), rules.start.end()),
      counts_(weights_.of_patterns.size()),
      curvature_(weights_.of_terms.size() * weights_.of_terms.size()),
      slope_(weights_.of_terms.size()) {}

void SelfPlay::step(double progress) {
    eagerness_ = std::pow(std::max(1 - progress, 0.0), 2);
    machine_.expand(std::span(positions_).last(rules_.position_words), next_);
    if (next_.parents.empty() && next_.outcomes[0].status != Status::drawn) {
        const int result = next_.outcomes[0].payoff(0);
        worth_of_freedom_ += result * lead_in_freedom();
        return learn(result);
    }
    // Where games are seldom won, who had more freedom at the end is all that there is to learn from.
    if (next_.parents.empty() || plies_.size() == most_plies_)
        return learn(std::copysign(1.0, worth_of_freedom_) * lead_in_freedom());
    move();
}

/// From -1 to 1, by the players' mobility in the last few positions before the last.
double SelfPlay::lead_in_freedom() {
    constexpr std::size_t plies_looked_at = 6;
    if (!weights_.has_mobility || rules_.players == 1) return 0;
    const auto words = static_cast<std::size_t>(rules_.position_words);
    const std::size_t count = std::min(plies_.size(), plies_looked_at);
    std::vector<Word> turned;
    turn_each_way(rules_, std::span(positions_).last((count + 1) * words).first(count * words), turned);
    std::vector<int> moves(2 * count);
    machine_.mobility(turned, moves);
    const double first = std::accumulate(moves.data(), moves.data() + count, 0.0);
    const double second = std::accumulate(moves.data() + count, moves.data() + 2 * count, 0.0);
    return (first - second) / (first + second + 1);
}

void SelfPlay::move() {
    const auto words = static_cast<std::size_t>(rules_.position_words);
    const bool is_chance = !next_.weights.empty() && next_.weights[0] > 0;
    std::vector<Word>& children = next_.children;
    if (const std::size_t all = next_.parents.size(); all > most_moves_compared && !is_chance) {
        const std::size_t stride = all / most_moves_compared + 1;
        std::size_t kept = 0;
        for (std::size_t child = random_below(next_random(random_), stride); child < all; child += stride, ++kept)
            for (std::size_t word = 0; word < words; ++word)
                children[kept * words + word] = children[child * words + word];
        children.resize(kept * words);
    }
    machine_.judge(children, outcomes_);
    appraiser_.appraise(children, sums_);
    const auto value_of = [&](std::size_t child) {
        return outcomes_[child].finished() ? outcomes_[child].payoff(0) : squashed(sums_[child]);
    };

    if (!is_chance && weights_.features->has_captures) discount_captures();
    Ply ply;
    std::size_t taken = 0;
    if (is_chance) {
        Word total = 0;
        for (std::size_t child = 0; child < sums_.size(); ++child) {
            total += next_.weights[child];
            ply.best += static_cast<double>(next_.weights[child]) * value_of(child);
        }
        ply.best /= static_cast<double>(total);
        taken = draw_by_weight(next_.weights, next_random(random_));
    } else {
        // A little noise breaks ties, and keeps the players from going round in circles.
        const double sign = positions_[positions_.size() - words] == 0 ? 1 : -1;
        double highest = -HUGE_VAL;
        for (std::size_t child = 0; child < sums_.size(); ++child) {
            const double worth = outcomes_[child].finished() ? 1e9 * value_of(child) : sums_[child];
            if (const double noisy = sign * worth + noise_among_moves * weights_.spread * random_share(random_);
                noisy > highest)
                std::tie(highest, taken) = std::pair(noisy, child);
        }
        weights_.spread += (std::max(deviation_of(sums_), 1e-4) - weights_.spread) / 200;
        ply = {value_of(taken),
               plies_.size() < 2 || random_share(random_) < stray_moves_in_a_game / std::max(usual_plies_, 20.0)};
        if (ply.is_stray) taken = random_below(next_random(random_), sums_.size());
    }
    plies_.push_back(ply);
    positions_.insert(positions_.end(), &children[taken * words], &children[taken * words] + words);
    count_nanoseconds(300 + 5 * sums_.size());
}

// A player who never looks at the reply throws the best pieces away, and learns that they are worth little. So the move
// that looks best is valued by the worst capture that can answer it. This repeats until such a move still looks best.
void SelfPlay::discount_captures() {
    const auto words = static_cast<std::size_t>(rules_.position_words);
    const Word mover = positions_[positions_.size() - words];
    const float sign = mover == 0 ? 1 : -1;
    std::vector<std::size_t> examined;
    while (examined.size() < most_captures_examined) {
        const std::size_t child =
            std::ranges::max_element(sums_, {}, [&](float sum) { return sign * sum; }) - sums_.begin();
        const std::span<const Word> position = std::span(next_.children).subspan(child * words, words);
        if (std::ranges::count(examined, child) > 0 || outcomes_[child].finished() || position[0] == mover) return;
        examined.push_back(child);
        machine_.expand(position, replies_);
        appraiser_.find_captures(position.data(), replies_.children, is_capture_);
        std::size_t kept = 0;
        for (std::size_t reply = 0; reply < is_capture_.size(); ++reply)
            for (std::size_t word = 0; word < words && is_capture_[reply]; ++word)
                replies_.children[kept++] = replies_.children[reply * words + word];
        appraiser_.appraise(std::span(replies_.children).first(kept), sums_of_replies_);
        for (const float sum : sums_of_replies_) sums_[child] = sign * std::min(sign * sums_[child], sign * sum);
    }
}

void SelfPlay::learn(double result) {
    const auto words = static_cast<std::size_t>(rules_.position_words);
    const std::size_t terms = slope_.size();
    usual_plies_ += (static_cast<double>(plies_.size()) - usual_plies_) / 20;
    const double lambda = std::max(0.5, 1 - horizons_in_a_game / usual_plies_);
    double target = result;
    for (std::size_t ply = plies_.size(); ply-- > 0;) {
        target = plies_[ply].is_stray ? plies_[ply].best : plies_[ply].best + lambda * (target - plies_[ply].best);
        appraiser_.appraise(std::span(positions_).subspan(ply * words, words), sums_);
        const double value = squashed(sums_[0]);
        const std::span<const double> at = appraiser_.terms();
        const double steepness = std::max(0.2, 1 - value * value);
        for (std::size_t row = 0; row < terms; ++row) {
            slope_[row] += (target - value) * at[row];
            for (std::size_t column = 0; column < terms; ++column)
                curvature_[row * terms + column] += steepness * at[row] * at[column];
        }
        count_nanoseconds(terms * terms / 2);
        nudge_patterns(static_cast<int>(positions_[ply * words]), eagerness_ * (target - value));
    }
    if (++games_ % games_to_a_newton_step == 0) take_newton_step();
    plies_.clear();
    positions_.resize(words);
}

// Each kind of weight takes away its own share of the error. The empty pattern keeps its weight of 0: it is so common
// that it would drown the others, and the terms can stand in for it.
void SelfPlay::nudge_patterns(int turn, double error) {
    const std::vector<Features::Tuple>& tuples = weights_.features->tuples;
    const std::span<const int> patterns = appraiser_.patterns();
    double cells = 1;
    double lines = 1;
    for (std::size_t index = 0; index < tuples.size(); ++index) {
        if (patterns[index] == 0) continue;
        ++(tuples[index].shared < 0 ? cells : lines);
        if (tuples[index].shared < 0) continue;
        const int shared = tuples[index].shared + patterns[index];
        if (counts_[shared] == 0) counted_.push_back(shared);
        ++counts_[shared];
    }
    const auto for_a_cell = static_cast<float>(error * rate_of_cells / cells);
    const auto for_a_line = static_cast<float>(error * rate_of_own_patterns / lines);
    for (std::size_t index = 0; index < tuples.size(); ++index) {
        if (patterns[index] == 0) continue;
        Weights::Pair& own = weights_.of_patterns[tuples[index].own + patterns[index]];
        if (tuples[index].shared < 0)
            own = {own[0] + for_a_cell, own[1] + for_a_cell};
        else
            own[turn] += for_a_line;
    }
    for (const int shared : counted_) {
        counts_[shared] = 0;
        weights_.of_patterns[shared][turn] += static_cast<float>(error * rate_of_shared_patterns / lines);
    }
    counted_.clear();
    count_nanoseconds(5 * tuples.size());
    appraiser_.refresh();
}

void SelfPlay::take_newton_step() {
    const std::size_t terms = slope_.size();
    constexpr double damping = 100;  // keeps a term that never varies where it is
    std::vector<double> damped = curvature_;
    for (std::size_t term = 0; term < terms; ++term)
        damped[term * terms + term] += damping + 1e-6 * damped[term * terms + term];
    // While little is known the curvature is of these same games, and a longer step would overshoot.
    const bool is_early = games_ < 10 * games_to_a_newton_step;
    const std::vector<double> step = solution_of(std::move(damped), slope_);
    for (std::size_t term = 0; term < terms; ++term)
        weights_.of_terms[term] += (is_early ? 1 : rate_of_terms * eagerness_) * step[term];
    for (double& entry : curvature_) entry *= memory_of_curvature;
    std::ranges::fill(slope_, 0);
    count_nanoseconds(terms * terms * terms / 2);
}

}  // namespace precept::detail
