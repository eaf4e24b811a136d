#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/engine/planner/store/account.hpp>

#include <optional>

namespace precept::detail::planning {

/// What an effect may do to an inequality.
struct Sway {
    int inequality = 0;
    bool may_meet = true;
    bool may_break = true;

    /// What it adds to the margin each time, if it works by steps and that can be said.
    std::optional<Linear> gain = {};

    /// The most that it can add, if that is known.
    Rational most = Rational::none();

    /// What must hold beforehand if the effect is to help, such as that a rate is positive.
    std::optional<Inequality> foothold = {};
};

/// Finds what effects do to inequalities. The task's ranges must have been found.
class Influence {
public:
    Influence(const GroundTask& task, Account& account);

    /// Valid until the next call.
    const std::vector<Sway>& of(const Operator& op, const Effect& effect);

private:
    Sway sway(const Operator& op, const Effect& effect, int index) const;
    Linear step_of(const Operator& op, const Effect& effect, GroundLiteral result) const;

    const GroundTask& task_;
    Account& account_;
    std::vector<int> indicators_;   // by fact: its quantity, or -1
    Lists<int> readers_;            // by quantity: the inequalities that read it, through products too
    std::vector<bool> is_settled_;  // by inequality: it always holds, or never
    std::vector<int> touched_;
    std::vector<Sway> sways_;
};

/// Adds footholds as inequalities, so that heuristics see, say, that a rate must be raised before it is of any use.
void add_footholds(GroundTask& task, Account& account);

}  // namespace precept::detail::planning
