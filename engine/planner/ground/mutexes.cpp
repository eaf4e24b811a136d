#include <precept/engine/planner/ground/mutexes.hpp>
#include <precept/engine/planner/ground/pairs.hpp>
#include <precept/engine/planner/ground/simplify.hpp>

namespace precept::detail::planning {
namespace {

constexpr std::uint64_t pairing_steps = 200'000'000;  // about a second
constexpr std::size_t most_fatal_partners = 64;       // each is tested whenever the fact is added

/// Covers the stored facts greedily with sets that are mutex two by two.
std::vector<Facts> mutex_groups(const GroundTask& task, const Pairs& reachable) {
    const int facts = count_of(task.facts);
    std::vector<Word> left(words_for(facts));
    for (Fact fact = 0; fact < facts; ++fact)
        if (!task.facts[fact].derived) add_bit(left.data(), fact);
    std::vector<Facts> groups;
    for (Fact first = 0; first < facts; ++first) {
        if (!has_bit(left.data(), first)) continue;
        Facts& group = groups.emplace_back();
        std::vector<Word> candidates = left;
        for (Fact fact = first; fact < facts; ++fact) {
            if (!has_bit(candidates.data(), fact)) continue;
            group.push_back(fact);
            remove_bit(left.data(), fact);
            for (int i = 0; i < count_of(candidates); ++i) candidates[i] &= ~reachable.row(fact)[i];
        }
    }
    return groups;
}

/// A pair is fatal if it can be reached from the start but is in no state that leads to the goal. A fact that is fatal
/// alone gets itself as its only partner.
void find_fatal_pairs(const Pairs& reachable, const Pairs& hopeful, std::vector<Facts>& fatal_with) {
    for (Fact fact = 0; fact < count_of(fatal_with); ++fact) {
        Facts& partners = fatal_with[fact];
        if (!hopeful.has(fact, fact)) {
            partners = {fact};
            continue;
        }
        for (int i = 0; i < reachable.words(); ++i)
            for_each_bit(reachable.row(fact)[i] & ~hopeful.row(fact)[i], i, [&](Fact other) {
                if (partners.size() < most_fatal_partners && hopeful.has(other, other)) partners.push_back(other);
            });
    }
}

/// Works out the possible pairs forwards and then backwards, and drops the operators that either pass cannot use. A
/// pass that is too large or too slow is left out, which only means that less is pruned.
Mutexes prune_once(GroundTask& task, std::uint64_t last_step, Account& account) {
    const auto forward = can_pair_facts(task, account) ? pairs_from_start(task, last_step, account) : std::nullopt;
    if (!forward) return no_mutexes(task);
    Mutexes mutexes{mutex_groups(task, forward->pairs), std::vector<Facts>(task.facts.size())};
    task.unsolvable = !forward->pairs.has_all(stored_facts(task, task.goal, false));
    if (task.unsolvable) return mutexes;

    const auto backward = pairs_towards_goal(task, *forward, last_step, account);
    if (backward) {
        task.unsolvable = !backward->pairs.has_all(initial_facts(task));
        find_fatal_pairs(forward->pairs, backward->pairs, mutexes.fatal_with);
    }
    const std::vector<bool>& usable = backward ? backward->usable : forward->usable;
    for (int op = 0; op < count_of(usable); ++op)
        if (!usable[op]) task.operators[op].effects.clear();
    std::erase_if(task.operators, [](const Operator& op) { return op.effects.empty(); });
    return mutexes;
}

}  // namespace

Mutexes no_mutexes(const GroundTask& task) {
    Mutexes mutexes{{}, std::vector<Facts>(task.facts.size())};
    for (Fact fact = 0; fact < count_of(task.facts); ++fact)
        if (!task.facts[fact].derived) mutexes.groups.push_back({fact});
    return mutexes;
}

Mutexes prune_by_mutexes(GroundTask& task, Account& account) {
    const std::uint64_t first_step = account.steps();
    while (!task.unsolvable) {
        const std::size_t before = task.operators.size();
        Mutexes mutexes = prune_once(task, account.steps() + pairing_steps, account);
        // Fewer operators mean more mutexes, but another round is worth its time only after a good harvest.
        const bool worth_repeating = before - task.operators.size() > before / 16;
        if (!worth_repeating || account.steps() - first_step > pairing_steps / 2) return mutexes;
        simplify(task, account);
    }
    return {};
}

}  // namespace precept::detail::planning
