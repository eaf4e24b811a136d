#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/validate/undecided.hpp>
#include <precept/rules/model/children.hpp>

namespace precept::detail::planning {
namespace {

class Reader {
public:
    Reader(const World& world, const Comparing& comparing, Account& account)
        : world_(world),
          comparing_(comparing),
          account_(account),
          evaluator_(world.evaluator()),
          derived_(account.budget()),
          pending_(account.budget()) {}

    std::optional<World::Part> find(const World::Part& whole) {
        for (pending_.push_back(whole); !pending_.empty() && !found_;) {
            World::Part part = pending_.back();
            pending_.pop_back();
            read(rules_.nodes[part.node], part.slots);
        }
        return found_;
    }

private:
    /// Returns whether it has found one.
    bool read(const Node& node, Slots& slots) {
        if (!comparing_.is_in(node)) return false;
        account_.work(8);
        const std::span<const Node> parts = children(rules_, node);
        if (node.op == Op::derived) {
            queue_definition(node, slots);
        } else if (is_comparison(node.op)) {
            if (!world_.difference(node, slots.data()).has_value())
                found_ = {static_cast<int>(&node - rules_.nodes.data), slots};
        } else if (binds(node.op)) {
            const std::vector<Goal> gates = comparing_.gates(node);
            const Goal gate = gates.empty() ? Goal() : gates[0];
            evaluator_.search({node.first, node.value}, gate.node, gate.wanted, slots.data(),
                              [&] { return read(parts.back(), slots); });
        } else {
            for (const Node& part : parts)
                if (read(part, slots) || (&part != &parts.back() && settles(node, part, slots))) break;
        }
        return found_.has_value();
    }

    /// Whether the parts after `part` need not be read.
    bool settles(const Node& whole, const Node& part, Slots& slots) {
        return whole.op != Op::effects && evaluator_.holds(part, slots.data()) == (whole.op == Op::disjunction);
    }

    /// Each derived fact is read once, which ends a recursion.
    void queue_definition(const Node& fact, const Slots& slots) {
        Tuple tuple;
        tuple_of(rules_, fact, slots.data(), tuple);
        const Relation& relation = rules_.relations[fact.value];
        const Address address = rules_.address(relation, tuple.data() + 1);
        if (address >= 0 && derived_.emplace(fact.value, address).second)
            pending_.push_back({relation.body, slots_with({tuple.begin() + 1, tuple.end()})});
    }

    const World& world_;
    const Comparing& comparing_;
    Account& account_;
    World::Evaluator evaluator_;
    const Rules& rules_ = evaluator_.rules;
    MeteredSet<std::pair<int, Address>> derived_;
    Metered<World::Part> pending_;
    std::optional<World::Part> found_;
};

}  // namespace

std::optional<World::Part> undecided_part(const World& world, const Comparing& comparing, int node,
                                          const std::vector<Value>& arguments, Account& account) {
    return Reader(world, comparing, account).find({node, slots_with(arguments)});
}

}  // namespace precept::detail::planning
