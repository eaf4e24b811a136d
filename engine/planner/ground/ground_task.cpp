#include <precept/engine/planner/ground/ground_task.hpp>

#include <precept/rules/model/components.hpp>

namespace precept::detail::planning {

std::vector<int> dependency_ranks(const GroundTask& task) {
    std::vector<Facts> reads(task.facts.size());
    for (const Axiom& axiom : task.axioms)
        for (const GroundLiteral literal : axiom.body) reads[axiom.head].push_back(fact_of(literal));
    const auto successor = [&](Fact fact, int n) { return n < count_of(reads[fact]) ? reads[fact].rbegin()[n] : -1; };

    std::vector<int> ranks(task.facts.size());
    int rank = 0;
    each_strong_component(count_of(task.facts), successor, [&](const Table<Fact>& members) {
        for (const Fact fact : members) ranks[fact] = rank;
        ++rank;
    });
    return ranks;
}

}  // namespace precept::detail::planning
