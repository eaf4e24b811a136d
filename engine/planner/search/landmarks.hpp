#pragma once

#include <precept/engine/planner/search/propositions.hpp>

namespace precept::detail::planning {

/// Counts the literals that every plan must make true at some point, and that a path has yet to see to.
class LandmarkCount {
public:
    /// Without a relaxed task, the only landmarks are the goals.
    LandmarkCount(const StateSpace& space, const RelaxedTask* relaxed_task, Account& account);

    /// The size of a set of landmarks.
    int words() const { return count_of(landmarks_) / 64 + 1; }

    /// Adds to `seen`, the landmarks that held on the way to a state, those that hold in it. Counts the ones never
    /// seen, and the ones that were lost again while the goal or an unseen landmark needs them.
    int estimate(const State& state, Word* seen) const;

private:
    struct Landmark {
        GroundLiteral literal = 0;
        bool is_goal = false;
        std::vector<int> enables;  // the landmarks that are first achieved only while this one holds
    };

    int number_of(GroundLiteral literal);
    Landmark& landmark_of(GroundLiteral literal);

    const Packing& packing_;
    std::vector<Landmark> landmarks_;
    std::vector<int> numbers_;  // by literal
};

}  // namespace precept::detail::planning
