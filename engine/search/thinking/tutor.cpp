#include <precept/engine/search/thinking/tutor.hpp>

#include <precept/engine/search/thinking/alpha_beta.hpp>
#include <precept/engine/search/thinking/monte_carlo.hpp>
#include <precept/engine/search/walks/weighted_draw.hpp>
#include <precept/engine/support/scramble.hpp>

#include <array>

namespace precept::detail {
namespace {

/// A term is some practice and then a contest. Its practice ends once all practice so far has taken `effort` or
/// `practice_games`.
struct Term {
    std::uint64_t effort;
    int practice_games;
    int contest_games;  // at most
};
constexpr std::array terms_of_study = {Term{40'000, 4000, 4}, Term{300'000, 60'000, 12}};

constexpr double effort_of_a_contest_move = 150;
constexpr std::size_t most_plies_in_a_contest = 200;
constexpr int decisive_lead = 4;

}  // namespace

/// Games between the two methods. Each pair of games has the same random opening, with the seats exchanged.
class Tutor::Contest {
public:
    Contest(const Rules& rules, const Compiled& compiled, Machine& machine, const Survey& survey,
            const Weights& weights)
        : rules_(rules),
          survey_(survey),
          referee_(rules, machine),
          table_(1 << 18),
          alpha_beta_(rules, machine, weights, table_),
          monte_carlo_(rules, compiled, machine, survey, 1 << 26) {
        start_game();
    }

    int games = 0;
    int lead = 0;  // of the evaluation

    void move() {
        Children& children = now_.children;
        referee_.begin(now_);
        referee_.count_quiet_plies();
        referee_.expand(now_.position, now_.quiet_plies, children);
        referee_.judge(children);
        if (children.size() == 0) return end_game({});
        const std::size_t child = choose();
        if (children.outcomes[child].finished() || now_.past.size() == most_plies_in_a_contest)
            return end_game(children.outcomes[child]);
        const auto words = static_cast<std::size_t>(rules_.position_words);
        now_.position.assign(&children.positions[child * words], &children.positions[child * words] + words);
        now_.past.push_back(children.hashes[child]);
        now_.quiet_plies = children.quiet_plies[child];
    }

private:
    /// With one player, the methods take turns at the same game.
    bool evaluation_has(Word seat) const { return seat == static_cast<Word>(games % 2); }

    std::size_t choose() {
        const Children& children = now_.children;
        const Word random = scramble(static_cast<Word>(games / 2) * most_plies_in_a_contest + now_.past.size());
        if (!children.weights.empty()) return draw_by_weight(children.weights, random);
        if (now_.past.size() <= 2 || children.size() == 1) return random_below(random, children.size());
        // A few hundred careful games are too few to show what they can do.
        const Allowance allowance =
            Allowance().within_effort(effort_of_a_contest_move * (survey_.rewards_care ? 3 : 1));
        if (evaluation_has(now_.position[0])) return alpha_beta_.choose(now_, random, allowance).child;
        return MonteCarlo::choice(std::array{monte_carlo_.search(now_, random, allowance)});
    }

    void start_game() {
        now_ = {{rules_.start.begin(), rules_.start.end()}, {}};
        now_.past.push_back(hash_of_position(now_.position));
    }

    void end_game(Outcome outcome) {
        lead += evaluation_has(0) ? outcome.payoff(0) : -outcome.payoff(0);
        ++games;
        start_game();
    }

    const Rules& rules_;
    const Survey& survey_;
    Referee referee_;
    Transpositions table_;
    AlphaBeta alpha_beta_;
    MonteCarlo monte_carlo_;
    Dilemma now_;
};

// An evaluation is one number, which can stand for the payoffs only of a lone player or of two who win or lose. Until a
// contest has been held, it is trusted where random games say little, and where the rules give an estimate.
Tutor::Tutor(const Rules& rules, const Compiled& compiled)
    : rules_(rules),
      compiled_(compiled),
      machine_(compiled.machine()),
      survey_(std::make_shared<Survey>(rules, compiled, *machine_)),
      knowledge_{survey_} {
    if (rules.players > 2 || rules.has_payoffs) return;
    practice_ = std::make_unique<SelfPlay>(rules, *machine_, *survey_);
    trusts_evaluation_ =
        !survey_->is_decisive || rules.has(Clause::Kind::estimate) || practice_->weights().has_mobility;
    publish();
}

Tutor::~Tutor() = default;

Knowledge Tutor::study(const Allowance& allowance) {
    if (const std::unique_lock lock(studying_, std::try_to_lock); lock && practice_ && !allowance.is_spent()) {
        while (term_ < terms_of_study.size() && !allowance.is_spent()) step();
        publish();
        if (term_ == terms_of_study.size()) practice_.reset();
    }
    const std::lock_guard lock(publishing_);
    return knowledge_;
}

void Tutor::step() {
    const Term& term = terms_of_study[term_];
    if (!contest_) {
        const std::uint64_t before = work_done;
        const Term& last = terms_of_study.back();
        practice_->step(
            std::max(static_cast<double>(work_of_practice_) / static_cast<double>(last.effort * work_of_an_effort),
                     static_cast<double>(practice_->games()) / last.practice_games));
        work_of_practice_ += work_done - before;
        if (work_of_practice_ >= term.effort * work_of_an_effort || practice_->games() >= term.practice_games)
            contest_ = std::make_unique<Contest>(rules_, compiled_, *machine_, *survey_, practice_->weights());
        return;
    }
    contest_->move();
    if (contest_->games < term.contest_games && (std::abs(contest_->lead) < decisive_lead || contest_->games % 2 == 1))
        return;
    // So few games settle only a clear gap.
    if (std::abs(contest_->lead) > 1) trusts_evaluation_ = contest_->lead > 0;
    contest_.reset();
    ++term_;
}

void Tutor::publish() {
    auto weights = trusts_evaluation_ ? std::make_shared<const Weights>(practice_->weights()) : nullptr;
    const std::lock_guard lock(publishing_);
    knowledge_.weights = std::move(weights);
}

}  // namespace precept::detail
