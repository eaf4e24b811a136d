// A depth-first search over what each step may mean, which for nearly every plan is one straight line. Choices
// multiply, so each dead end leaves a lesson that names only the facts that caused it. Other choices that leave those
// facts, and the numbers, as they were are then not followed.

#include <precept/engine/planner/store/lists.hpp>
#include <precept/engine/planner/validate/flaws.hpp>
#include <precept/engine/planner/validate/follow.hpp>
#include <precept/engine/planner/validate/undecided.hpp>

namespace precept::detail::planning {
namespace {

/// A cost with no value is that of the impossible, and so more than any other.
bool is_cheaper(const Rational& one, const Rational& other) { return one.has_value() && !(one >= other); }

/// From some step on, the plan costs at least so much in any world that agrees with the present one on these facts,
/// and on the numbers.
struct Lesson {
    Addresses facts = {};
    Rational least = Rational::none();
    bool rests_on_clash = false;  // it holds only beside the steps that were chosen at the same time

    void rest_on(const Addresses& more) {
        facts.insert(facts.end(), more.begin(), more.end());
        make_set(facts);
    }
};

class Follower {
public:
    Follower(const Rules& rules, std::vector<PlanStep> steps, Account& account, Validation& result)
        : rules_(rules),
          steps_(std::move(steps)),
          account_(account),
          result_(result),
          world_(rules),
          comparing_(rules),
          timetable_(account.budget()),
          path_(account.budget()) {
        for (PlanStep& step : steps_) order_choices(step);
    }

    void run() {
        std::optional<Lesson> lesson = arrive(cost_so_far(0));
        while (untried_ > 0) {
            if (account_.budget().spent()) throw Halted{};
            if (lesson) take_back(std::move(*lesson));
            lesson = try_next_choice();
        }
        if (best_.has_value())
            report_cost(rules_, best_, result_);
        else
            result_.flaw = std::move(flaw_);
    }

private:
    /// A step on the way to the present world.
    struct Visit {
        Rational spent = 0;  // before it
        std::size_t tried = 0;
        Rational price = 0;     // of the action tried last
        World::Deed deed = {};  // of that action
        Lesson lesson = {};     // from all those tried
    };

    /// The least costs of the rest of a plan: by the facts that they rest on, then by those facts' values and the
    /// numbers.
    using Circumstances = std::pair<std::vector<bool>, World::Numbers>;
    using Lessons = std::map<Addresses, std::map<Circumstances, Rational>>;

    /// The metric in the present world, negated if it is to be maximised, or 0 while it has no value.
    Rational cost_so_far(int steps) const {
        if (rules_.metric < 0) return steps;
        const Rational metric = world_.number(rules_.nodes[rules_.metric]);
        return metric.has_value() ? metric * (rules_.maximises ? -1 : 1) : 0;
    }

    /// Keeps the actions whose types fit, if any do, and puts first those that would be cheapest at the start.
    void order_choices(PlanStep& step) {
        if (step.actions.size() == 1) return;
        const auto misfits = [&](int action) {
            return wrong_type_cause(rules_, rules_.actions[action], step.arguments).has_value();
        };
        if (!std::all_of(step.actions.begin(), step.actions.end(), misfits)) std::erase_if(step.actions, misfits);
        std::vector<std::pair<Rational, int>> ranked;
        for (const int action : step.actions) {
            const World::Deed deed = world_.apply(rules_.actions[action].effect, step.arguments);
            ranked.emplace_back(cost_so_far(1), action);
            world_.undo(deed);
        }
        std::sort(ranked.begin(), ranked.end());
        std::ranges::transform(ranked, step.actions.begin(), [](const auto& one) { return one.second; });
    }

    bool at_same_time(int one, int other) const {
        return other >= 0 && other < count_of(steps_) && steps_[one].time && steps_[one].time == steps_[other].time;
    }

    Circumstances values_of(const Addresses& facts) const {
        std::vector<bool> values;
        for (const Address fact : facts) values.push_back(world_.holds(fact));
        return {values, world_.numbers()};
    }

    /// Comes to the next step, or to the goal. Returns a lesson if there is no need to go on from here.
    std::optional<Lesson> arrive(const Rational& spent) {
        const int index = count_of(path_);
        if (index == 0 || index > result_.steps) {
            result_.steps = index;
            report_cost(rules_, spent, result_);
            flaw_.reset();
        }
        if (index == count_of(steps_)) return judge_goal(spent);
        if (const auto known = lessons_.find(index); known != lessons_.end())
            for (const auto& [facts, by_values] : known->second)
                if (const auto found = by_values.find(values_of(facts));
                    found != by_values.end() && !is_cheaper(spent + found->second, best_))
                    return Lesson{facts, found->second};
        path_.push_back({spent});
        untried_ += steps_[index].actions.size();
        return std::nullopt;
    }

    Lesson judge_goal(const Rational& spent) {
        const int goal = rules_.clauses[0].condition;
        if (const std::optional<World::Part> failing = world_.failing_part(goal)) {
            if (!flaw_) {
                const std::vector<std::string> unmet = world_.unmet(goal);
                flaw_ = goal_flaw(count_of(steps_), unmet_cause(unmet), unmet, note_on(*failing));
            }
            return {.facts = blame(*failing)};
        }
        if (const auto undecided = undecided_part(world_, comparing_, goal, {}, account_)) {
            const std::string text = world_.text(*undecided);
            if (!flaw_) flaw_ = goal_flaw(count_of(steps_), undecided_cause(text), {text}, note_on(*undecided));
            return {.facts = blame({goal})};
        }
        if (rules_.metric >= 0 && !world_.number(rules_.nodes[rules_.metric]).has_value()) {
            if (!flaw_) flaw_ = {.message = "the metric has no value at the end" + note_on({rules_.metric})};
            return {};
        }
        if (is_cheaper(spent, best_)) best_ = spent;
        return {.least = 0};
    }

    std::string note_on(const World::Part& part) const { return readings_note(world_.readings(part)); }

    /// With no choice left to make there is nothing to learn for.
    Addresses blame(const World::Part& failing) {
        return untried_ == 0 ? Addresses() : facts_mentioned(rules_, failing, account_);
    }

    std::optional<Lesson> try_next_choice() {
        Visit& visit = path_.back();
        const int index = count_of(path_) - 1;
        const PlanStep& step = steps_[index];
        if (visit.tried == step.actions.size()) return leave();
        const int action = step.actions[visit.tried++];
        --untried_;
        if (!may_take(index, action, visit)) return std::nullopt;
        const Rational spent = cost_so_far(index + 1);
        visit.price = spent - visit.spent;
        return arrive(spent);
    }

    /// If so, the step is taken and is in the timetable. If not, the visit's lesson has the reason.
    bool may_take(int index, int choice, Visit& visit) {
        const PlanStep& step = steps_[index];
        const Action& action = rules_.actions[choice];
        const bool explains = index == result_.steps && !flaw_;
        const auto refuse = [&](const std::string& cause, std::vector<std::string> unmet = {}) {
            if (explains) flaw_ = step_flaw(rules_, step, index, cause, std::move(unmet));
            timetable_.withdraw(index);
            return false;
        };
        if (const auto cause = wrong_type_cause(rules_, action, step.arguments)) return refuse(*cause);
        // Steps that do not interfere have the same result in any order, so they can be taken one by one.
        if (at_same_time(index, index - 1) || at_same_time(index, index + 1)) {
            const Addresses needed =
                facts_mentioned(rules_, {action.precondition, slots_with(step.arguments)}, account_);
            const Footprint effect = footprint_of(world_, action.effect, step.arguments, account_);
            if (const auto clash = timetable_.enter(index, *step.time, needed, effect)) {
                visit.lesson.rest_on(effect.tested);
                visit.lesson.rests_on_clash = true;
                return refuse(clash_cause(rules_, steps_, *clash));
            }
        }
        if (const auto failing = world_.failing_part(action.precondition, step.arguments)) {
            visit.lesson.rest_on(blame(*failing));
            if (!explains) return refuse("");
            const std::vector<std::string> unmet = world_.unmet(action.precondition, step.arguments);
            return refuse(unmet_cause(unmet) + note_on(*failing), unmet);
        }
        for (const int root : {action.precondition, action.effect}) {
            const auto undecided = undecided_part(world_, comparing_, root, step.arguments, account_);
            if (!undecided) continue;
            visit.lesson.rest_on(blame({root, slots_with(step.arguments)}));
            const std::string text = world_.text(*undecided);
            return refuse(undecided_cause(text) + note_on(*undecided), {text});
        }
        World::Deed deed = world_.apply(action.effect, step.arguments);
        if (!deed.fault.empty()) {
            if (untried_ > 0)
                visit.lesson.rest_on(footprint_of(world_, action.effect, step.arguments, account_).tested);
            return refuse(deed.fault);
        }
        if (untried_ > 0) visit.deed = std::move(deed);
        return true;
    }

    /// Undoes the last action, and turns what was learnt after it into what holds before it.
    void take_back(Lesson after) {
        Visit& visit = path_.back();
        const int index = count_of(path_) - 1;
        const PlanStep& step = steps_[index];
        world_.undo(visit.deed);
        timetable_.withdraw(index);
        const Action& action = rules_.actions[step.actions[visit.tried - 1]];
        const Footprint effect = footprint_of(world_, action.effect, step.arguments, account_);
        std::erase_if(after.facts, [&](Address fact) {
            return std::binary_search(effect.added.begin(), effect.added.end(), fact) ||
                   std::binary_search(effect.deleted.begin(), effect.deleted.end(), fact);
        });
        visit.lesson.rest_on(after.facts);
        visit.lesson.rest_on(effect.tested);
        if (is_cheaper(visit.price + after.least, visit.lesson.least)) visit.lesson.least = visit.price + after.least;
        visit.lesson.rests_on_clash = visit.lesson.rests_on_clash || after.rests_on_clash;
    }

    /// Steps back from a step whose choices have all been tried.
    Lesson leave() {
        constexpr std::size_t bookkeeping_bytes = 300;
        constexpr std::size_t bytes_a_number = 96;
        Lesson lesson = std::move(path_.back().lesson);
        path_.pop_back();
        const int index = count_of(path_);
        if (!at_same_time(index, index - 1)) lesson.rests_on_clash = false;
        if (lesson.rests_on_clash) return lesson;
        account_.charge(bookkeeping_bytes + lesson.facts.size() * sizeof(Address) +
                        world_.numbers().size() * bytes_a_number);
        Rational& least =
            lessons_[index][lesson.facts].try_emplace(values_of(lesson.facts), lesson.least).first->second;
        if (is_cheaper(least, lesson.least)) least = lesson.least;
        return lesson;
    }

    const Rules& rules_;
    std::vector<PlanStep> steps_;
    Account& account_;
    Validation& result_;  // while the search runs, the furthest that it has come
    World world_;
    Comparing comparing_;
    Timetable timetable_;
    Metered<Visit> path_;
    std::size_t untried_ = 0;  // choices along the path
    std::map<int, Lessons> lessons_;
    Rational best_ = Rational::none();
    std::optional<Flaw> flaw_;  // at the furthest point
};

}  // namespace

void follow_plan(const Rules& rules, std::vector<PlanStep> steps, Account& account, Validation& result) {
    Follower(rules, std::move(steps), account, result).run();
}

}  // namespace precept::detail::planning
