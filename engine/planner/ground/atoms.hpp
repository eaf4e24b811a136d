#pragma once

#include <precept/engine/planner/store/account.hpp>
#include <precept/engine/planner/store/interned.hpp>
#include <precept/rules/model/children.hpp>

#include <string>

namespace precept::detail::planning {

/// A relation's number followed by its arguments. Actions are numbered on from the last relation.
using Tuple = std::vector<int>;

/// The tuple of a fact or function node, with its variables read from `frame`.
void tuple_of(const Rules& rules, const Node& node, const Value* frame, Tuple& into);

/// The value of a constant node.
Rational number_in(const Rules& rules, const Node& constant);

/// A fact, a function or a step of a plan, as PDDL writes it. A function with one more entry is its having that value.
std::string tuple_text(const Rules& rules, std::span<const int> tuple);

/// The facts and actions that a task can reach, numbered, and indexed by each argument for joins.
class Atoms {
public:
    Atoms(const Rules& rules, Account& account);

    int size() const { return tuples_.size(); }
    std::span<const int> operator[](int atom) const { return tuples_[atom]; }
    int find(std::span<const int> tuple) const { return tuples_.find(tuple); }
    bool add(std::span<const int> tuple) { return tuples_.insert(tuple).second; }
    int find_or_add(std::span<const int> tuple) { return tuples_.insert(tuple).first; }

    /// How many atoms joins can see: always the first ones.
    int published() const { return published_; }

    /// Lets joins see one more atom. Unless it is `listed`, they find it only when they know all its arguments.
    void publish(bool listed);

    std::span<const int> of(int relation) const { return by_relation_[relation]; }
    std::span<const int> with(int relation, int place, Value object) const;

private:
    ListSet tuples_;
    int published_ = 0;
    Metered<Metered<int>> by_relation_;
    ListSet columns_;  // relation, place and object
    Metered<Metered<int>> by_column_;
};

}  // namespace precept::detail::planning
