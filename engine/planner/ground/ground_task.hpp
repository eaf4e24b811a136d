#pragma once

#include <precept/engine/planner/store/lists.hpp>

#include <cstdint>
#include <vector>

namespace precept::detail::planning {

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

/// If `condition` held before the operator, `results` hold after it. Where one effect deletes a fact and another adds
/// it, the add wins.
struct Effect {
    GroundLiterals condition;
    GroundLiterals results;
};

/// An action with all its arguments.
struct Operator {
    int atom = 0;  // the action and its arguments, in Atoms
    Cost cost = 1;
    GroundLiterals precondition;
    std::vector<Effect> effects;  // only the first may have no condition
};

/// One way for a derived fact to hold. Axioms are stratified: no fact depends on its own negation.
struct Axiom {
    Fact head = 0;
    GroundLiterals body;
};

struct GroundFact {
    int atom = -1;  // the predicate and its arguments, in Atoms; -1 for a fact that stands for a disjunction
    bool derived = false;
    bool initial = false;
};

/// A planning task without variables, and without the facts that never change. Every condition is a conjunction:
/// a disjunction has become a derived fact with an axiom for each alternative, so nothing is multiplied out.
struct GroundTask {
    std::vector<GroundFact> facts;
    std::vector<Operator> operators;
    std::vector<Axiom> axioms;
    GroundLiterals goal;
    Cost initial_cost = 0;    // of every plan, so no search needs it
    bool unsolvable = false;  // proved without searching; the rest then means nothing
};

/// For each fact, the number of its set of mutually recursive facts. A fact depends only on numbers up to its own.
std::vector<int> dependency_ranks(const GroundTask& task);

}  // namespace precept::detail::planning
