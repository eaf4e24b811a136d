#pragma once

#include <precept/rules/model/goal.hpp>
#include <precept/rules/model/rules.hpp>

#include <unordered_set>
#include <vector>

namespace precept::detail::planning {

/// Where a task compares numbers. Only there can a condition be *undecided*: read from the left, it comes to a
/// comparison of something with no value before its answer is known.
class Comparing {
public:
    explicit Comparing(const Rules& rules);

    /// Whether a condition or an effect holds a comparison of numbers, even by way of a derived predicate.
    bool is_in(const Node& node) const { return nodes_.contains(&node); }

    /// For a quantifier that holds a comparison, goals that a binding must meet before its body comes to one.
    std::vector<Goal> gates(const Node& quantifier) const;

private:
    bool mark(const Node& node);

    const Rules& rules_;
    std::unordered_set<const Node*> nodes_;
};

}  // namespace precept::detail::planning
