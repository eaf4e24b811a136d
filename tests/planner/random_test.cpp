#include <precept/rules/plain/evaluator.hpp>

#include <array>
#include <map>
#include <set>

#include "random_task.hpp"
#include "tasks.hpp"

namespace {

/// Dijkstra's algorithm over the rules as written, with no grounding, pruning or heuristic.
std::int64_t cheapest_by_blind_search(const precept::Task& task) {
    using namespace precept::detail;
    const Rules& rules = rules_of(task);
    using Facts = std::set<std::int64_t>;
    struct Memory {
        const Facts* facts;
        Word operator[](std::int64_t word) const {
            Word bits = 0;
            for (auto at = facts->lower_bound(64 * word); at != facts->end() && *at < 64 * word + 64; ++at)
                bits |= Word{1} << *at % 64;
            return bits;
        }
    };
    Facts start;
    Facts timeless;
    std::array<Value, max_variables> frame{};
    plain::BasicEvaluator<Memory> empty(rules, {&start}, Memory{&timeless}, 0);
    for (const plain::Change& change : plain::changes_of(empty, rules.init, frame.data()).list)
        (rules.relations[change.relation].timeless ? timeless : start).insert(change.address);

    std::multimap<std::int64_t, Facts> open = {{0, start}};
    std::set<Facts> closed;
    for (; !open.empty(); open.erase(open.begin())) {
        const std::int64_t spent = open.begin()->first;
        const Facts& state = open.begin()->second;
        if (!closed.insert(state).second) continue;
        plain::BasicEvaluator<Memory> evaluator(rules, {&state}, Memory{&timeless}, 0);
        if (evaluator.holds(rules.clauses[0].condition, frame.data())) return spent;
        for (const Action& action : rules.actions) {
            evaluator.each_binding(action.parameters, action.precondition, frame.data(), [&] {
                const plain::Changes changes = plain::changes_of(evaluator, action.effect, frame.data());
                Facts next = state;
                std::int64_t cost = spent;
                for (const plain::Change& change : changes.list)
                    if (change.op == Op::delete_fact) next.erase(change.address);
                for (const plain::Change& change : changes.list) {
                    if (change.op == Op::add_fact) next.insert(change.address);
                    if (change.op == Op::increase) cost += change.value;
                }
                if (!closed.contains(next)) open.emplace(cost, next);
                return false;
            });
        }
    }
    return no_plan;
}

}  // namespace

TEST_CASE("on random tasks, the planner agrees with blind search") {
    constexpr unsigned tasks = 600;
    unsigned unsolvable = 0;
    unsigned costly = 0;
    for (unsigned seed = 0; seed < tasks; ++seed) {
        const RandomTask written(seed);
        INFO("seed ", seed, "\n", written.domain, written.problem);
        const precept::Task task = task_of(written.domain, written.problem);
        const std::int64_t expected = cheapest_by_blind_search(task);
        REQUIRE(cheapest(task) == expected);
        unsolvable += expected == no_plan ? 1 : 0;
        costly += expected > 2 ? 1 : 0;
    }
    // The generator must not drift into tasks that are all trivial.
    CHECK(unsolvable > tasks / 10);
    CHECK(costly > tasks / 10);
}
