#pragma once

#include <precept/engine/planner/ground/relaxed.hpp>
#include <precept/engine/planner/search/space.hpp>

namespace precept::detail::planning {

/// Visits the propositions of the relaxed task that hold in a state.
void for_each_proposition(const RelaxedTask& relaxed, const Packing& packing, const State& state, auto visit) {
    visit(relaxed.always);
    for (const Fact fact : state.facts) visit(positive(fact));
    for (const Fact fact : relaxed.negated)
        if (!packing.has(state.words.data(), fact)) visit(negative(fact));
}

}  // namespace precept::detail::planning
