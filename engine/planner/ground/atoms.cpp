#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/rules/plain/names.hpp>

#include <array>

namespace precept::detail::planning {

void tuple_of(const Rules& rules, const Node& node, const Value* frame, Tuple& into) {
    into.assign(1, node.value);
    for (int i = 0; i < rules.relations[node.value].arguments.count; ++i) {
        const Node& term = rules.nodes[node.first + i];
        into.push_back(term.op == Op::variable ? frame[term.value] : term.value);
    }
}

Rational number_in(const Rules& rules, const Node& constant) {
    return constant.name.count > 0 ? Rational::of_decimal(rules.text(constant.name)) : constant.value;
}

std::string tuple_text(const Rules& rules, std::span<const int> tuple) {
    const std::span<const int> values = tuple.subspan(1);
    if (const int action = tuple[0] - rules.relations.size; action >= 0) {
        Binding call(&action, 1);
        call.append(values.data(), count_of(values));
        return std::string(view(plain::calls_text(rules, call)));
    }
    const Relation& relation = rules.relations[tuple[0]];
    std::string name(view(plain::fact_name(rules, tuple[0], values.data())));
    if (count_of(values) == relation.arguments.count) return name;
    return "(= " + name + " " + std::string(view(plain::value_name(rules, relation.value_type, values.back()))) + ")";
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
