#pragma once

#include <precept/engine/planner/ground/relaxed.hpp>
#include <precept/engine/planner/search/space.hpp>

#include <limits>
#include <memory>
#include <string>

namespace precept::detail::planning {

inline constexpr Cost no_ceiling = std::numeric_limits<Cost>::max();

/// Operators in order.
using Route = std::vector<int>;

/// A plan, as the searches pass it around.
struct Candidate {
    Route route = {};
    std::vector<std::string> moves = {};  // in place of the route, from a search that plays the game itself
    Rational cost = 0;                    // without GroundTask::initial_cost; `Portfolio` fills it in
};

/// What the searches of a task share. None of them changes it, and nothing does while any is running.
struct Brief {
    const GroundTask* task = nullptr;
    const Mutexes* mutexes = nullptr;
    const RelaxedTask* relaxed = nullptr;
    std::optional<Candidate> best = {};
    Cost ceiling = no_ceiling;  // only plans that cost less are of interest
};

/// A search that runs a little at a time, so that several can take turns.
class Search {
public:
    virtual ~Search() = default;

    /// Does a little work, which may set any of the fields below.
    virtual void advance() = 0;

    /// Why its failure to find a plan, or a cheaper one, would prove nothing; null if it would.
    virtual const char* shortcoming() const { return nullptr; }

    std::optional<Candidate> found;  // until it is collected
    Cost floor = -no_ceiling;        // no plan costs less; `no_ceiling` once it has shown that there is none
    bool is_over = false;
    std::uint64_t expanded = 0;
};

/// A search of a ground task's states.
class TaskSearch : public Search {
protected:
    TaskSearch(const Brief& brief, Account& account)
        : brief_(brief), account_(account), space_(*brief.task, *brief.mutexes, account) {}

    /// Ends a search that has tried everything that could cost less than `least`.
    void exhaust(Cost least = no_ceiling) {
        floor = least;
        is_over = true;
    }

    const Brief& brief_;
    Account& account_;
    StateSpace space_;
};

/// The last step of a way from the start.
struct Arrival {
    int parent = -1;
    int op = -1;
};

/// The route to the end of a way, where each way's `parent` is an earlier one.
template <class Way>
Route route_to(const Rows<Way>& ways, int number) {
    Route route;
    for (const Way* way = ways[number]; way->parent >= 0; way = ways[way->parent]) route.push_back(way->op);
    std::reverse(route.begin(), route.end());
    return route;
}

}  // namespace precept::detail::planning
