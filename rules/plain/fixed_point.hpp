#pragma once

#include <precept/rules/model/hash_index.hpp>
#include <precept/rules/model/rules.hpp>
#include <precept/rules/plain/limits.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// The facts of recursive predicates in one position: the least fixed point, worked out as far as it is asked for.
///
/// A fact that is met while its own cycle is being solved counts as false for now and joins a work list. Whatever read
/// it is tried again if it turns out true. So a chain of any length takes linear time and no stack.
class FixedPoint {
public:
    /// Whether a fact holds. `test(relation, frame)` evaluates a definition, and comes back here for recursive facts.
    template <class Test>
    constexpr bool holds(const Relation& relation, std::int64_t address, const Value* arguments, Test test) {
        const int known = facts_.size;
        const int fact = find_or_add(relation, address, arguments);
        if (facts_[fact].holds) return true;
        if (reader_ >= 0 && facts_[reader_].relation->cycle == relation.cycle) {
            if (facts_.size + links_.size > max_tabled)
                rules_error("recursive definitions need more than ", max_tabled, " facts in one position");
            facts_[fact].readers = links_.push({reader_, facts_[fact].readers});
            if (fact == known) enqueue(fact);
        } else if (fact == known) {
            solve(fact, test);
        }
        return facts_[fact].holds;
    }

private:
    struct Fact {
        const Relation* relation = nullptr;
        std::int64_t address = 0;
        int arguments = 0;  // in arguments_
        int readers = -1;   // in links_
        bool holds = false;
        bool waiting = false;
    };

    struct Link {
        int reader = 0;
        int next = -1;
    };

    /// Settles `first` and the facts of its cycle that it reads. A fact of another cycle is settled by a call within
    /// this one, which uses only the top of the work list.
    template <class Test>
    constexpr void solve(int first, Test test) {
        const int outer_reader = reader_;
        const int outer_work = work_.size;
        enqueue(first);
        while (work_.size > outer_work) {
            const int fact = reader_ = work_[--work_.size];
            facts_[fact].waiting = false;
            const Relation& relation = *facts_[fact].relation;
            Value frame[max_variables];
            for (int i = 0; i < relation.arguments.count; ++i) frame[i] = arguments_[facts_[fact].arguments + i];
            if (facts_[fact].holds || !test(relation, frame)) continue;
            facts_[fact].holds = true;
            for (int link = facts_[fact].readers; link >= 0; link = links_[link].next) enqueue(links_[link].reader);
        }
        reader_ = outer_reader;
    }

    constexpr void enqueue(int fact) {
        if (!facts_[fact].waiting) work_.push(fact);
        facts_[fact].waiting = true;
    }

    constexpr int find_or_add(const Relation& relation, std::int64_t address, const Value* arguments) {
        constexpr Word golden = 0x9e3779b97f4a7c15;
        const Word hash = (static_cast<Word>(address) + static_cast<Word>(relation.body) * golden) * golden;
        const auto same = [&](int fact) {
            return facts_[fact].relation == &relation && facts_[fact].address == address;
        };
        return index_.find_or_add(static_cast<std::uint32_t>(hash >> 34), same, [&] {
            const int fact = facts_.push({&relation, address, arguments_.size});
            arguments_.append(arguments, relation.arguments.count);
            return fact;
        });
    }

    Table<Fact> facts_;
    Table<Value> arguments_;
    Table<Link> links_;
    HashIndex<> index_{32};  // of facts_
    Table<int> work_;
    int reader_ = -1;  // the fact whose definition is being evaluated
};

}  // namespace precept::detail::plain
