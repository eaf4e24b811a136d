#include <precept/engine/planner/ground/ground_task.hpp>

#include <precept/rules/model/components.hpp>

namespace precept::detail::planning {

void merge_increases(std::vector<Update>& updates) {
    std::ranges::stable_sort(updates, {},
                             [](const Update& update) { return std::pair(update.quantity, update.assigns); });
    for (std::size_t i = 1; i < updates.size(); ++i)
        if (updates[i].quantity == updates[i - 1].quantity && !updates[i].assigns)
            updates[i].amount.add(std::exchange(updates[i - 1].amount, {}));
    std::erase_if(updates, [](const Update& update) { return !update.assigns && update.amount == Linear(); });
}

Rational computed(const Quantity& quantity, const std::vector<Rational>& values) {
    const Rational left = quantity.left.value(values);
    const Rational right = quantity.right.value(values);
    return quantity.kind == Quantity::Kind::product ? left * right : left / right;
}

std::vector<Rational> initial_values(const GroundTask& task) {
    std::vector<Rational> values;
    for (const Quantity& quantity : task.quantities) {
        if (quantity.kind == Quantity::Kind::indicator)
            values.emplace_back(task.facts[quantity.fact].initial ? 1 : 0);
        else
            values.push_back(quantity.kind == Quantity::Kind::stored ? quantity.initial : computed(quantity, values));
    }
    return values;
}

InequalityIndex::InequalityIndex(const GroundTask& task, Budget& budget) : codes_(budget), keys_(budget) {
    for (const Inequality& inequality : task.inequalities)
        if (keys_.insert(key_of(inequality)).second) facts_.push_back(inequality.fact);
}

std::span<const int> InequalityIndex::key_of(const Inequality& inequality) {
    key_ = {inequality.strict ? 1 : 0, codes_.code_of(inequality.margin.constant)};
    for (const auto& [quantity, factor] : inequality.margin.summands)
        key_.insert(key_.end(), {quantity, codes_.code_of(factor)});
    return key_;
}

Fact InequalityIndex::find(const Inequality& inequality) {
    const int key = keys_.find(key_of(inequality));
    return key < 0 ? -1 : facts_[key];
}

Fact InequalityIndex::insert(Inequality inequality, GroundTask& task) {
    const auto [key, fresh] = keys_.insert(key_of(inequality));
    if (fresh) {
        facts_.push_back(inequality.fact = count_of(task.facts));
        task.facts.push_back({.derived = true, .inequality = count_of(task.inequalities)});
        task.inequalities.push_back(std::move(inequality));
    }
    return facts_[key];
}

std::vector<int> dependency_ranks(const GroundTask& task) {
    std::vector<Facts> reads(task.facts.size());
    for (const Axiom& axiom : task.axioms)
        for (const GroundLiteral literal : axiom.body) reads[axiom.head].push_back(fact_of(literal));
    const auto successor = [&](Fact fact, int n) { return n < count_of(reads[fact]) ? reads[fact].rbegin()[n] : -1; };

    std::vector<int> ranks(task.facts.size());
    int rank = 0;
    each_strong_component(count_of(task.facts), successor, [&](const Table<Fact>& members) {
        for (const Fact fact : members) ranks[fact] = rank;
        ++rank;
    });
    return ranks;
}

}  // namespace precept::detail::planning
