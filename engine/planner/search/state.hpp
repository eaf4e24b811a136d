#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>

namespace precept::detail::planning {

/// A state that is being looked at, with all that follows from its stored words. Loading another into it works out
/// again only the numbers that differ.
struct State {
    std::vector<Word> words;
    Facts facts;  // all that hold

    std::vector<Rational> values;  // by quantity, as are the next two
    std::vector<double> reals;
    std::vector<int> codes;
    std::vector<double> margins;  // by inequality, roughly; NaN if it has no value
    std::vector<Word> met;        // a bit for each inequality, exactly
};

}  // namespace precept::detail::planning
