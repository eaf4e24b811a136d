#include <precept/engine/planner/games/fixed.hpp>
#include <precept/rules/model/children.hpp>

namespace precept::detail::planning {

FixedPart::FixedPart(const Rules& rules, const Word* position)
    : evaluator(rules, position, 0),
      rules_(rules),
      changes_(rules.relations.size),
      is_increased_(rules.relations.size),
      varies_(rules.nodes.size) {
    for (const Action& action : rules.actions) note_changes(rules.nodes[action.effect]);
    for (bool grew = true; std::exchange(grew, false);) {
        for (int index = 0; index < rules.relations.size; ++index) {
            const int body = rules.relations[index].body;
            if (body >= 0 && mark(rules.nodes[body]) && !changes_[index]) changes_[index] = grew = true;
        }
    }
    for (const Action& action : rules.actions) {
        mark(rules.nodes[action.precondition]);
        mark(rules.nodes[action.effect]);
    }
    for (const Clause& clause : rules.clauses)
        for (const int node : {clause.condition, clause.result})
            if (node >= 0) mark(rules.nodes[node]);
}

void FixedPart::note_changes(const Node& effect) {
    if (operation(effect.op).kind != Operation::Kind::effect) return;
    if (has_trait(effect.op, Operation::of_relation)) changes_[effect.value] = true;
    if (effect.op == Op::increase) is_increased_[effect.value] = true;
    for (const Node& part : children(rules_, effect)) note_changes(part);
}

// Returns whether the node varies. With one player the mover never does.
bool FixedPart::mark(const Node& node) {
    bool varies = has_trait(node.op, Operation::of_relation)
                      ? changes_[node.value]
                      : node.op != Op::mover && has_trait(node.op, Operation::of_play);
    for (const Node& part : children(rules_, node)) varies = mark(part) || varies;
    return varies_[&node - rules_.nodes.data] = varies;
}

void FixedPart::collect_fixed_parts(const Node& condition, bool wanted, std::vector<Node>& into) const {
    if (condition.op == (wanted ? Op::conjunction : Op::disjunction))
        for (const Node& part : children(rules_, condition)) collect_fixed_parts(part, wanted, into);
    else if (has(condition))
        into.push_back(condition);
}

bool FixedPart::each_binding(Range variables, std::optional<Goal> needed, Value* frame,
                             const std::function<bool()>& visit) {
    const Goal goal = needed.value_or(Goal());
    const auto [entry, fresh] = fixed_parts_.try_emplace({goal.node, goal.wanted});
    if (fresh && needed) collect_fixed_parts(*goal.node, goal.wanted, entry->second);
    const std::vector<Node>& parts = entry->second;
    const auto stops = [&] { return !visit(); };
    const int count = static_cast<int>(parts.size());
    return !plain::Search<plain::Evaluator>{evaluator, variables, frame, stops, parts.data(), count, goal.wanted}.from(
        0, plain::slots_of(rules_, variables));
}

}  // namespace precept::detail::planning
