#pragma once

#include <precept/engine/planner/task.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace oracle {

using namespace precept::detail;
using Facts = std::set<std::int64_t>;
using Frame = std::array<Value, max_variables>;

/// An action with all its arguments.
struct Ground {
    std::string text;
    const Action* action = nullptr;
    Frame frame = {};
};

/// What a ground action does in one state.
struct Deed {
    bool applies = false;
    Facts mentioned = {};
    Facts added = {};
    Facts deleted = {};
    std::int64_t cost = 0;
};

inline Facts after(Facts state, const std::vector<Deed>& deeds) {
    for (const Deed& deed : deeds)
        for (const std::int64_t fact : deed.deleted) state.erase(fact);
    for (const Deed& deed : deeds) state.insert(deed.added.begin(), deed.added.end());
    return state;
}

/// The function that is the whole of a classical task's metric, or -1.
inline int measured(const Rules& rules) { return rules.metric < 0 ? -1 : rules.nodes[rules.metric].value; }

/// A small classical task's meaning, straight from the definitions: every binding is tried, and nothing is pruned.
class Semantics {
public:
    Facts start;
    std::int64_t initial_cost = 0;
    std::vector<Ground> grounds;

    explicit Semantics(const precept::Task& task) : rules_(rules_of(task)) {
        Evaluator empty = evaluator(start);
        Frame frame{};
        for (const plain::Change& change : plain::changes_of(empty, rules_.init, frame.data()).list) {
            if (change.op == Op::add_fact)
                (rules_.relations[change.relation].timeless ? timeless_ : start).insert(change.address);
            if (change.op == Op::assign && change.relation == measured(rules_)) initial_cost = change.value;
        }
        for (const Action& action : rules_.actions) {
            empty.each_binding(action.parameters, -1, frame.data(), [&] {
                std::string text = "(" + std::string(rules_.text(action.name));
                for (int i = 0; i < action.parameters.count; ++i)
                    (text += ' ') += rules_.text(rules_.objects[frame[i]]);
                grounds.push_back({text + ")", &action, frame});
                return false;
            });
        }
    }

    bool is_goal(const Facts& state) const {
        return evaluator(state).holds(rules_.clauses[0].condition, Frame().data());
    }

    bool applies(const Ground& ground, const Facts& state) const {
        return evaluator(state).holds(ground.action->precondition, Frame(ground.frame).data());
    }

    /// Finding what is mentioned is slow, and only steps with one time need it.
    Deed deed(const Ground& ground, const Facts& state, bool with_mentions = false) const {
        Deed deed{.applies = applies(ground, state), .cost = rules_.metric < 0 ? 1 : 0};
        Tracer tracer{evaluator(state), deed, with_mentions};
        tracer.trace(rules_.nodes[ground.action->precondition], ground.frame);
        tracer.trace(rules_.nodes[ground.action->effect], ground.frame);
        return deed;
    }

private:
    struct Memory {
        const Facts* facts;
        Word operator[](std::int64_t word) const {
            Word bits = 0;
            for (auto at = facts->lower_bound(64 * word); at != facts->end() && *at < 64 * word + 64; ++at)
                bits |= Word{1} << *at % 64;
            return bits;
        }
    };
    using Evaluator = plain::BasicEvaluator<Memory>;

    /// Writes out a condition or an effect in full.
    struct Tracer {
        Evaluator evaluator;
        Deed& deed;
        bool with_mentions;
        std::set<std::pair<int, std::int64_t>> derived = {};

        void trace(const Node& node, Frame frame) {
            const Rules& rules = evaluator.rules;
            const Node* parts = rules.nodes.data + node.first;
            if (operation(node.op).kind != Operation::Kind::effect && !with_mentions) return;
            const auto address = [&] { return evaluator.address_of(node, frame.data()); };
            if (node.op == Op::fact) {
                if (!rules.relations[node.value].timeless) deed.mentioned.insert(address());
            } else if (node.op == Op::derived) {
                Frame inner{};
                for (int i = 0; i < node.count; ++i) inner[i] = evaluator.value(parts[i], frame.data());
                if (derived.emplace(node.value, address()).second)
                    trace(rules.nodes[rules.relations[node.value].body], inner);
            } else if (node.op == Op::add_fact || node.op == Op::delete_fact) {
                (node.op == Op::add_fact ? deed.added : deed.deleted).insert(address());
            } else if (node.op == Op::increase) {
                deed.cost += node.value == measured(rules) ? parts[0].value : 0;
            } else if (node.op == Op::exists || node.op == Op::forall || node.op == Op::for_each) {
                evaluator.each_binding({node.first, node.value}, -1, frame.data(), [&] {
                    trace(parts[node.value], frame);
                    return false;
                });
            } else {
                const bool stops = node.op == Op::when && !evaluator.holds(parts[0], frame.data());
                for (int i = 0; i < (stops ? 1 : node.count); ++i) trace(parts[i], frame);
            }
        }
    };

    Evaluator evaluator(const Facts& state) const { return {rules_, Memory{&state}, Memory{&timeless_}, 0}; }

    const Rules& rules_;
    Facts timeless_;
};

}  // namespace oracle
