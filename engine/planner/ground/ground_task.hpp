#pragma once

#include <precept/engine/planner/ground/linear.hpp>
#include <precept/engine/planner/store/interned.hpp>

#include <cstdint>
#include <vector>

namespace precept::detail::planning {

/// In units of 1 / GroundTask::cost_scale.
using Cost = std::int64_t;

/// An index into GroundTask::facts.
using Fact = int;
using Facts = std::vector<Fact>;

/// A fact or its negation: twice the fact, plus one if negated.
using GroundLiteral = int;

/// A conjunction, sorted and without repeats.
using GroundLiterals = std::vector<GroundLiteral>;

constexpr GroundLiteral positive(Fact fact) { return 2 * fact; }
constexpr GroundLiteral negative(Fact fact) { return 2 * fact + 1; }
constexpr GroundLiteral opposite(GroundLiteral literal) { return literal ^ 1; }
constexpr Fact fact_of(GroundLiteral literal) { return literal >> 1; }
constexpr bool is_negative(GroundLiteral literal) { return (literal & 1) != 0; }

/// What a number may be. An end that has no value is open.
struct Interval {
    Rational low = Rational::none();
    Rational high = Rational::none();
    bool may_lack_value = true;
    bool is_empty = false;  // it never has a value

    static Interval at(const Rational& point) { return {point, point, !point.has_value(), !point.has_value()}; }
};

/// A number that differs between states. What is not linear is a quantity of its own, so that all else can be.
struct Quantity {
    enum class Kind : std::uint8_t { stored, product, quotient, indicator };

    Kind kind = Kind::stored;
    int atom = -1;     // if stored, the function and its arguments, in Atoms
    Fact fact = -1;    // an indicator is 1 while this stored fact holds, and otherwise 0
    Linear left = {};  // the operands, which read only earlier quantities
    Linear right = {};
    Rational initial = Rational::none();
    Interval allowed = {};  // an operator that would take it outside cannot be applied
    Interval range = {};    // covers every reachable state
};

/// A comparison of numbers. Its fact holds while the margin has a value that is positive, or 0 unless it is strict.
struct Inequality {
    Linear margin = {};
    bool strict = false;
    Fact fact = -1;

    bool is_met_by(const Rational& value) const { return strict ? value > 0 : value >= 0; }
};

/// Stands for a quantity in an update that adds to the cost of the plan.
inline constexpr int plan_cost = -1;

/// Adds to a stored quantity, or assigns it. The amount is read before the operator, whose precondition ensures that it
/// has a value and that no other update conflicts with it.
struct Update {
    int quantity = plan_cost;
    Linear amount = {};
    bool assigns = false;
};

/// If `condition` held before the operator, `results` hold after it. Where one effect deletes a fact and another adds
/// it, the add wins.
struct Effect {
    GroundLiterals condition = {};
    GroundLiterals results = {};
    std::vector<Update> updates = {};

    bool is_idle() const { return results.empty() && updates.empty(); }
};

/// An action with all its arguments.
struct Operator {
    int atom = 0;   // the action and its arguments, in Atoms
    Cost cost = 1;  // besides its updates of `plan_cost`
    GroundLiterals precondition;
    std::vector<Effect> effects;  // only the first may have no condition
};

/// One way for a derived fact to hold. Axioms are stratified: no fact depends on its own negation.
struct Axiom {
    Fact head = 0;
    GroundLiterals body;
};

struct GroundFact {
    int atom = -1;  // the predicate and its arguments, in Atoms; -1 for a fact that the rules do not name
    bool derived = false;
    bool initial = false;  // only a stored fact is
    int inequality = -1;   // if it is derived from one, and not by axioms
};

/// A planning task without variables, and without the facts that never change. Every condition is a conjunction:
/// a disjunction has become a derived fact with an axiom for each alternative, so nothing is multiplied out.
struct GroundTask {
    std::vector<GroundFact> facts;
    std::vector<Operator> operators;
    std::vector<Axiom> axioms;
    GroundLiterals goal;
    std::vector<Quantity> quantities;
    std::vector<Inequality> inequalities;
    bool unsolvable = false;  // proved without searching; the rest then means nothing

    // A plan costs these two and its operators. A metric that is to be maximised has been negated.
    Rational initial_cost = 0;
    Linear closing_cost;  // read at the goal
    Cost cost_scale = 1;

    /// The action that may cost less than nothing, in Atoms, or -1.
    int gainful_atom = -1;

    /// Whether a plan never gets cheaper by going on, which every bound on costs relies on.
    bool costs_only_grow() const { return gainful_atom < 0 && closing_cost.is_constant(); }
};

/// Leaves one increase for each quantity, and none of 0.
void merge_increases(std::vector<Update>& updates);

/// The value of any quantity that is not stored or an indicator.
Rational computed(const Quantity& quantity, const std::vector<Rational>& values);

/// By quantity.
std::vector<Rational> initial_values(const GroundTask& task);

/// Finds a task's inequalities by what they say.
class InequalityIndex {
public:
    InequalityIndex(const GroundTask& task, Budget& budget);

    /// Its fact, or -1.
    Fact find(const Inequality& inequality);

    /// Its fact, which is added to the task if it is new.
    Fact insert(Inequality inequality, GroundTask& task);

private:
    std::span<const int> key_of(const Inequality& inequality);

    NumberCodes codes_;
    ListSet keys_;
    Facts facts_;  // by key
    std::vector<int> key_;
};

/// For each fact, the number of its set of mutually recursive facts. A fact depends only on numbers up to its own.
std::vector<int> dependency_ranks(const GroundTask& task);

}  // namespace precept::detail::planning
