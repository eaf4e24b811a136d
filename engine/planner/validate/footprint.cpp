#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/store/lists.hpp>
#include <precept/engine/planner/validate/footprint.hpp>

namespace precept::detail::planning {
namespace {

/// Collects the facts that conditions mention. A quantified variable is given values only at a fact that uses it, so
/// nested quantifiers are not multiplied out.
class Mentions {
public:
    Mentions(const Rules& rules, Account& account)
        : rules_(rules),
          account_(account),
          facts_(account.budget()),
          derived_(account.budget()),
          pending_(account.budget()) {
        open_.fill(-1);
    }

    void add(const Node& condition, const Slots& slots) {
        slots_ = slots;
        walk(condition);
        while (!pending_.empty()) {
            const World::Part definition = pending_.back();
            pending_.pop_back();
            slots_ = definition.slots;
            walk(rules_.nodes[definition.node]);
        }
    }

    Addresses facts() const { return {facts_.begin(), facts_.end()}; }

private:
    void walk(const Node& node) {
        const std::span<const Node> parts = children(rules_, node);
        if (node.timeless) return;
        if (has_trait(node.op, Operation::of_relation)) return add_instances(node);
        if (!binds(node.op)) {
            for (const Node& part : parts) walk(part);
            return;
        }
        const std::span<const Node> variables = parts.first(node.value);
        for (const Node& variable : variables)
            if (rules_.types[variable.type].size == 0) return;
        for (const Node& variable : variables) open_[variable.value] = variable.type;
        walk(parts.back());
        for (const Node& variable : variables) open_[variable.value] = -1;
    }

    /// Notes a fact under every binding of the quantified variables in it. A derived fact stands for what its
    /// definition mentions, so that is queued the first time.
    void add_instances(const Node& fact) {
        for (const Node& term : children(rules_, fact)) {
            if (term.op != Op::variable || open_[term.value] < 0) continue;
            const int type = std::exchange(open_[term.value], -1);
            for (int n = 0; n < rules_.types[type].size; ++n) {
                slots_[term.value] = rules_.member(type, n);
                add_instances(fact);
            }
            open_[term.value] = type;
            return;
        }
        account_.work(8);
        tuple_of(rules_, fact, slots_.data(), tuple_);
        const Relation& relation = rules_.relations[fact.value];
        const Address address = rules_.address(relation, tuple_.data() + 1);
        if (address < 0) return;
        if (fact.op != Op::derived)
            facts_.insert(address);
        else if (derived_.emplace(fact.value, address).second)
            pending_.push_back({relation.body, slots_with({tuple_.begin() + 1, tuple_.end()})});
    }

    const Rules& rules_;
    Account& account_;
    Slots slots_{};
    std::array<int, max_variables> open_{};  // by slot, the type of a variable that has no value yet, or -1
    Tuple tuple_;
    MeteredSet<Address> facts_;
    MeteredSet<std::pair<int, Address>> derived_;
    Metered<World::Part> pending_;  // the definitions of derived facts that are still to be walked
};

void trace_effect(World::Evaluator& evaluator, const Node& effect, Slots& slots, Mentions& tested, Footprint& into,
                  Account& account) {
    account.work(8);
    const std::span<const Node> parts = children(evaluator.rules, effect);
    const auto trace = [&](const Node& part) {
        trace_effect(evaluator, part, slots, tested, into, account);
        return false;
    };
    switch (EffectOp(effect.op)) {
        case EffectOp::add_fact:
            return into.added.push_back(evaluator.address_of(effect, slots.data()));
        case EffectOp::delete_fact:
            return into.deleted.push_back(evaluator.address_of(effect, slots.data()));
        case EffectOp::effects:
            for (const Node& part : parts) trace(part);
            return;
        case EffectOp::for_each:
            evaluator.each_binding({effect.first, effect.value}, -1, slots.data(), [&] { return trace(parts.back()); });
            return;
        case EffectOp::when:
            tested.add(parts[0], slots);
            if (evaluator.holds(parts[0], slots.data())) trace(parts[1]);
            return;
        case EffectOp::increase:
        case EffectOp::assign:
            tested.add(parts.back(), slots);
            return (effect.op == Op::assign ? into.assigned : into.increased)
                .push_back(evaluator.address_of(effect, slots.data()));
        case EffectOp::turn:
        case EffectOp::then:
        case EffectOp::progress:
            break;  // the checker keeps these out of tasks
    }
    misplaced(effect.op);
}

}  // namespace

Addresses facts_mentioned(const Rules& rules, const World::Part& condition, Account& account) {
    Mentions mentions(rules, account);
    mentions.add(rules.nodes[condition.node], condition.slots);
    return mentions.facts();
}

Footprint footprint_of(const World& world, int effect, const std::vector<Value>& arguments, Account& account) {
    World::Evaluator evaluator = world.evaluator();
    Slots slots = slots_with(arguments);
    Mentions tested(evaluator.rules, account);
    Footprint footprint;
    trace_effect(evaluator, evaluator.nodes[effect], slots, tested, footprint, account);
    footprint.tested = tested.facts();
    for (Addresses* list : {&footprint.added, &footprint.deleted, &footprint.increased, &footprint.assigned})
        make_set(*list);
    return footprint;
}

}  // namespace precept::detail::planning
