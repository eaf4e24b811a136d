#include <precept/engine/mirror/values/blindfold.hpp>

#include <precept/rules/model/children.hpp>

#include <algorithm>
#include <utility>

namespace precept::detail {

Blindfold::Blindfold(const Rules& rules, std::span<const Word> seen)
    : rules_(rules), seen_(seen), is_partly_hidden_(rules.relations.size) {
    for (int index = 0; index < rules.relations.size; ++index) {
        const Relation& relation = rules.relations[index];
        for (std::int64_t bit = 0; relation.seen_by >= 0 && bit < relation.bits; ++bit)
            if (!is_seen(relation.address + bit)) is_partly_hidden_[index] = hides_anything_ = true;
    }
    for (bool has_grown = hides_anything_; std::exchange(has_grown, false);) {
        for (int index = 0; index < rules.relations.size; ++index) {
            const int body = rules.relations[index].body;
            if (body >= 0 && !is_partly_hidden_[index] && hides(rules.nodes[body]))
                is_partly_hidden_[index] = has_grown = true;
        }
    }
}

bool Blindfold::hides(const Node& node) const {
    if (node.op == Op::can || node.op == Op::stuck) return hides_anything_;
    if (has_trait(node.op, Operation::of_relation) && is_partly_hidden_[node.value]) return true;
    if (node.sentence >= 0 && hides(rules_.nodes[node.sentence])) return true;
    return std::ranges::any_of(children(rules_, node), [&](const Node& child) { return hides(child); });
}

bool Blindfold::hides(const Node& node, plain::Evaluator& evaluator, Value* frame) const {
    if (!hides(node)) return false;
    if (binds(node.op) || node.op == Op::derived || node.op == Op::can || node.op == Op::stuck) return true;
    for (const Node& child : children(rules_, node))
        if (hides(child, evaluator, frame)) return true;
    if (!has_trait(node.op, Operation::of_relation) || !is_partly_hidden_[node.value]) return false;
    const std::int64_t address = evaluator.address_of(node, frame);
    return address >= 0 && !is_seen(address);
}

}  // namespace precept::detail
