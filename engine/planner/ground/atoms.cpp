#include <precept/engine/planner/ground/atoms.hpp>

#include <array>

namespace precept::detail::planning {

void tuple_of(const Rules& rules, const Node& node, const Value* frame, Tuple& into) {
    into.assign(1, node.value);
    for (int i = 0; i < rules.relations[node.value].arguments.count; ++i) {
        const Node& term = rules.nodes[node.first + i];
        into.push_back(term.op == Op::variable ? frame[term.value] : term.value);
    }
}

std::string tuple_text(const Rules& rules, std::span<const int> tuple) {
    const int action = tuple[0] - rules.relations.size;
    std::string text = "(";
    text += rules.text(action < 0 ? rules.relations[tuple[0]].name : rules.actions[action].name);
    for (const Value object : tuple.subspan(1)) (text += ' ') += rules.text(rules.objects[object]);
    return text += ')';
}

Atoms::Atoms(const Rules& rules, Account& account)
    : tuples_(account.budget()),
      by_relation_(rules.relations.size + rules.actions.size, Metered<int>(account.budget()), account.budget()),
      columns_(account.budget()),
      by_column_(account.budget()) {}

void Atoms::publish(bool listed) {
    const int atom = published_++;
    if (!listed) return;
    const std::span<const int> tuple = tuples_[atom];
    by_relation_[tuple[0]].push_back(atom);
    for (int place = 0; place + 1 < count_of(tuple); ++place) {
        const auto [column, fresh] = columns_.insert(std::array{tuple[0], place, tuple[place + 1]});
        if (fresh) by_column_.emplace_back(by_column_.get_allocator());
        by_column_[column].push_back(atom);
    }
}

std::span<const int> Atoms::with(int relation, int place, Value object) const {
    const int column = columns_.find(std::array{relation, place, object});
    return column < 0 ? std::span<const int>() : by_column_[column];
}

}  // namespace precept::detail::planning
