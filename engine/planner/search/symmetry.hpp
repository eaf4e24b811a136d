#pragma once

#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/search/space.hpp>

namespace precept::detail::planning {

/// Sets of two or more objects, any two of which can swap names without changing the task.
using ObjectClasses = std::vector<std::vector<Value>>;

/// Of a task in standard PDDL.
ObjectClasses interchangeable_objects(const Rules& rules, Account& account);

/// Renames interchangeable objects into a standard order, so that states that differ only in which of them is where
/// become one. Such states are equally far from the goal. It may miss some, which only costs time.
/// Objects that a stored quantity is about keep their names.
class Canonicaliser {
public:
    Canonicaliser(ObjectClasses classes, const Atoms& atoms, const StateSpace& space, Account& account);

    bool has_symmetry() const { return !classes_.empty(); }

    /// Returns `stored` or a renamed copy, which lasts until the next call.
    const Word* canonical(const Word* stored);

private:
    void sign_objects();
    bool sort_classes();

    const Packing& packing_;
    ObjectClasses classes_;
    std::vector<Value> leaders_;         // by object: the first of its class, or -1
    ListSet tuples_;                     // of the stored facts that name an interchangeable object
    Facts facts_of_;                     // by tuple
    std::vector<int> tuples_of_;         // by fact, or -1
    std::vector<std::uint64_t> shapes_;  // by tuple: a hash that is blind to renaming

    Facts facts_;
    std::vector<std::uint64_t> signatures_;  // by object: a hash of the facts that hold of it
    std::vector<Value> renamed_;             // by object
    std::vector<Value> order_;
    Tuple tuple_;
    std::vector<Word> result_;
};

}  // namespace precept::detail::planning
