#include <precept/engine/planner/portfolio/game_planner.hpp>
#include <precept/engine/search/solver/method.hpp>

namespace precept::detail {
namespace {

constexpr std::uint64_t planner_steps_in_a_move = 12;

class Planning final : public Method {
public:
    Planning(Findings& findings, const Limits& limits)
        : findings_(findings), budget_(limits), has_given_up_(findings.root().game().players().size() != 1) {}

    /// Does one round of the planner's, however much work that is.
    std::uint64_t advance(std::uint64_t /*work*/) override {
        std::uint64_t steps = 0;
        const Stop stop = until_halted(budget_, [&] {
            if (!portfolio_ && !ask()) return;
            portfolio_->advance();
            steps = portfolio_->steps() - steps_so_far_;
            steps_so_far_ += steps;
            learn();
            if (!portfolio_->is_over()) return;
            has_given_up_ = !portfolio_->is_proved();
            portfolio_.reset();
        });
        // The clock and Ctrl-C stop the whole job.
        has_given_up_ = has_given_up_ || stop == Stop::memory;
        if (has_given_up_) {
            portfolio_.reset();
            account_.reset();
        }
        return steps / planner_steps_in_a_move;
    }

    bool has_given_up() const override { return has_given_up_; }

private:
    /// Asks about the position itself, then about each move that may be as good as the best, and then about the rest.
    bool ask() {
        planning::Request request = {planning::Request::Aim::cheaper_plans};
        if (!std::exchange(has_begun_, true)) return ask_of(nullptr, request);
        const int fastest = findings_.fastest_win();
        for (const int within : {fastest, WinDistance::never}) {
            for (Findings::Move& move : findings_.moves()) {
                const WinDistance distance = move.distances[0];
                if (distance.is_exact() || distance.least > within || move.position.outcome().finished()) continue;
                request.floor = distance.least;
                if (within != WinDistance::never) request.ceiling = within + 1;
                return ask_of(&move, request);
            }
        }
        has_given_up_ = true;
        return false;
    }

    bool ask_of(Findings::Move* move, planning::Request request) {
        asked_ = move;
        account_.emplace(budget_);
        steps_so_far_ = 0;
        improvements_ = 0;
        std::unique_ptr<planning::TaskWriter> writer = planning::write_game(position(), *account_);
        // The listing is breadth first already, so only the beam joins in.
        portfolio_.emplace(std::move(writer), request,
                           planning::game_entrants(position(), planning::Request::Aim::any_plan, true), *account_);
        return true;
    }

    const Position& position() const { return asked_ != nullptr ? asked_->position : findings_.root(); }

    void learn() {
        const int lead = asked_ == nullptr ? 1 : 0;  // the findings count from after a move
        const planning::Cost floor = portfolio_->floor();
        const auto least = floor == planning::no_ceiling
                               ? WinDistance::never
                               : std::clamp<planning::Cost>(floor - lead, 0, WinDistance::never - 1);
        for (Findings::Move& move : findings_.moves())
            if (asked_ == nullptr || asked_ == &move) move.learn(0, {static_cast<int>(least), WinDistance::never});
        if (improvements_ == portfolio_->improvements()) return;
        improvements_ = portfolio_->improvements();

        const std::vector<std::string> line = planning::moves_of(position(), *portfolio_);
        const int plies = static_cast<int>(line.size()) - lead;
        Findings::Move& move =
            lead == 0 ? *asked_ : *std::ranges::find(findings_.moves(), line[0], &Findings::Move::name);
        if (plies > move.distances[0].most || plies >= WinDistance::never) return;
        move.learn(0, {0, plies});
        move.line.assign(line.begin() + lead, line.end());
    }

    Findings& findings_;
    Budget budget_;
    bool has_given_up_;
    bool has_begun_ = false;
    Findings::Move* asked_ = nullptr;  // null for the root
    std::optional<planning::Account> account_;
    std::optional<planning::Portfolio> portfolio_;
    std::uint64_t steps_so_far_ = 0;
    int improvements_ = 0;
};

}  // namespace

std::unique_ptr<Method> make_planning(Findings& findings, const Limits& limits) {
    return std::make_unique<Planning>(findings, limits);
}

}  // namespace precept::detail
