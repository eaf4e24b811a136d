#include <precept/engine/planner/ground/ground_task.hpp>

namespace precept::detail::planning {

// Tarjan's strong components, with an explicit stack because chains of derived facts can be as long as the task.
std::vector<int> dependency_ranks(const GroundTask& task) {
    const int facts = count_of(task.facts);
    std::vector<Facts> unvisited(facts);
    for (const Axiom& axiom : task.axioms)
        for (const Literal literal : axiom.body) unvisited[axiom.head].push_back(fact_of(literal));

    std::vector<int> ranks(facts, -1);
    std::vector<int> entered(facts, -1);
    std::vector<int> lowest(facts);
    Facts path;
    Facts unranked;
    int clock = 0;
    int rank = 0;
    for (Fact root = 0; root < facts; ++root) {
        if (entered[root] < 0) path.push_back(root);
        while (!path.empty()) {
            const Fact fact = path.back();
            if (entered[fact] < 0) {
                entered[fact] = lowest[fact] = clock++;
                unranked.push_back(fact);
            }
            if (unvisited[fact].empty()) {
                path.pop_back();
                if (lowest[fact] < entered[fact]) continue;
                for (; ranks[fact] < 0; unranked.pop_back()) ranks[unranked.back()] = rank;
                ++rank;
            } else if (const Fact next = unvisited[fact].back(); entered[next] < 0) {
                path.push_back(next);
            } else {
                if (ranks[next] < 0) lowest[fact] = std::min(lowest[fact], lowest[next]);
                unvisited[fact].pop_back();
            }
        }
    }
    return ranks;
}

}  // namespace precept::detail::planning
