#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

namespace precept::detail::planning {

/// A literal, or from twice the number of facts upwards, something that only the relaxation speaks of.
using Proposition = int;

/// A task in which nothing that became true ever stops being so. A fact's negation is a proposition of its own, which
/// deleting the fact achieves. Every plan of the real task is a plan of this one, so its estimates never exceed the
/// truth, and its dead ends are real.
///
/// It consists of rules: one for each effect of each operator, and free ones for axioms and the goal. An effect gives
/// every inequality that it may help to meet, however often it would have to be repeated.
struct RelaxedTask {
    static constexpr int no_owner = -1;

    /// How a rule helps to meet an inequality.
    struct Push {
        int rule = 0;
        int inequality = 0;
        double most = 0;       // that it adds to the margin; infinite if that is not known
        int rate = -1;         // in `rates`, if what it adds depends on the state
        bool repeats = false;  // it works by steps, and not all at once
    };

    RelaxedTask(const GroundTask& task, Account& account);

    int propositions = 0;
    Proposition always = 0;  // holds in every state, so that no rule needs nothing
    Proposition goal = 0;
    Facts negated;  // the facts whose negation some rule needs

    Lists<Proposition> needs;  // by rule
    Lists<Proposition> gives;
    std::vector<int> owners;  // by rule: its operator
    Lists<int> needed_by;     // by proposition
    Metered<Push> pushes;     // in the order of their rules
    std::vector<Linear> rates;

    /// What holds at the start, with its inequalities. Other derived facts follow from the rules.
    std::vector<Proposition> start;
};

/// For each proposition, the fewest rules in a row that achieve it, or -1 if no relaxed plan does.
std::vector<int> proposition_depths(const RelaxedTask& relaxed);

}  // namespace precept::detail::planning
