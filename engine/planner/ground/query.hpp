#pragma once

#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/rules/model/goal.hpp>

#include <functional>

namespace precept::detail::planning {

/// An object, or if negative, the complement of a variable's number.
using Term = int;

inline constexpr Value unbound = -1;

struct Pattern {
    int relation = 0;
    std::vector<Term> terms;
};

struct Comparison {
    Term left = 0;
    Term right = 0;
    bool equal = true;
};

/// Some of what must be so for a condition to hold: the part that a join can use.
struct Requirements {
    std::vector<Pattern> present;
    std::vector<Pattern> absent;  // static facts only
    std::vector<Comparison> comparisons;

    void add(const Requirements& more);
};

struct JoinQuery {
    Requirements requirements;
    std::vector<int> types;    // by variable
    std::vector<int> outputs;  // the variables to find; for the others, one witness is enough
};

/// Reads conditions as requirements. Slots are reused by neighbouring quantifiers, so it numbers variables afresh.
class QueryBuilder {
public:
    /// The first `slots` variables are the slots themselves.
    QueryBuilder(const Rules& rules, int slots);

    const std::vector<int>& types() const { return types_; }

    /// Gives a variable node's slot a number of its own from here on.
    void declare(const Node& variable);
    Pattern pattern(const Node& fact) const;

    /// Whenever the goal is met, one of the results is met. There are never many: a disjunction that
    /// would multiply them too far is left out, which only lets more through.
    std::vector<Requirements> alternatives(Goal goal);

    /// What every alternative has in common, leaving inner quantifiers aside.
    void require(Goal goal, Requirements& into) const;

    static void combine(std::vector<Requirements>& into, const std::vector<Requirements>& with);

private:
    Term term(const Node& node) const { return node.op == Op::variable ? ~variables_[node.value] : node.value; }

    const Rules& rules_;
    std::vector<int> variables_;  // by slot
    std::vector<int> types_;      // by variable
};

/// Finds the bindings that meet a query. At each step it takes the pattern with the fewest candidates.
class Join {
public:
    Join(const Rules& rules, const Atoms& atoms, Account& account) : rules_(rules), atoms_(atoms), account_(account) {}

    /// Fills in the `unbound` among `values` in each possible way, perhaps more than once, until `visit` returns false.
    /// If `seed` is given, that pattern is matched to `atom` alone. `values` end as they began.
    void run(const JoinQuery& query, Value* values, const std::function<bool()>& visit, int seed = -1, int atom = -1);

    Value value(Term term) const { return term < 0 ? values_[~term] : term; }

    /// The pattern under the current binding, or false if part of it is unbound.
    bool fill(const Pattern& pattern, Tuple& into) const;

private:
    bool extend(int matched);
    bool extend_by_type(int matched);
    bool match(const Pattern& pattern, int atom);
    void undo(std::size_t mark);
    bool passes_tests();
    bool outputs_bound() const;
    std::span<const int> candidates(const Pattern& pattern) const;

    const Rules& rules_;
    const Atoms& atoms_;
    Account& account_;
    const JoinQuery* query_ = nullptr;
    Value* values_ = nullptr;
    const std::function<bool()>* visit_ = nullptr;
    bool stopped_ = false;
    std::vector<const Pattern*> order_;  // the matched ones first
    std::vector<int> trail_;             // variables in the order they were bound
    Tuple tuple_;
};

}  // namespace precept::detail::planning
