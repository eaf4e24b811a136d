#include <precept/engine/planner/ground/costs.hpp>

namespace precept::detail::planning {

Costs::Costs(const Rules& rules, Budget& budget) : rules_(rules), defined_(budget) {
    for (const Node& entry : children(rules, rules.nodes[rules.init])) {
        if (entry.op != Op::assign) continue;
        tuple_of(rules, entry, nullptr, tuple_);
        if (defined_.insert(tuple_).second) values_.push_back(children(rules, entry).back().value);
    }
    for (const Action& action : rules.actions) collect_increases(rules.nodes[action.effect], terms_.emplace_back());
}

void Costs::collect_increases(const Node& effect, std::vector<const Node*>& into) const {
    if (effect.op == Op::increase && effect.value == rules_.metric) into.push_back(&children(rules_, effect).back());
    if (effect.op == Op::effects)
        for (const Node& part : children(rules_, effect)) collect_increases(part, into);
}

Cost Costs::initial() const {
    const int entry = defined_.find(Tuple{rules_.metric});
    return entry < 0 ? 0 : values_[entry];
}

std::optional<Cost> Costs::of(int action, const Value* arguments) {
    if (rules_.metric < 0) return 1;
    Cost sum = 0;
    for (const Node* term : terms_[action]) {
        if (term->op == Op::constant) {
            sum += term->value;
            continue;
        }
        tuple_of(rules_, *term, arguments, tuple_);
        const int entry = defined_.find(tuple_);
        if (entry < 0) return std::nullopt;
        sum += values_[entry];
    }
    return sum;
}

}  // namespace precept::detail::planning
