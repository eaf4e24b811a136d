#include <precept/engine/planner/ground/query.hpp>

#include <numeric>

namespace precept::detail::planning {
namespace {

constexpr std::size_t most_alternatives = 16;

}  // namespace

void Requirements::add(const Requirements& more) {
    present.insert(present.end(), more.present.begin(), more.present.end());
    absent.insert(absent.end(), more.absent.begin(), more.absent.end());
    comparisons.insert(comparisons.end(), more.comparisons.begin(), more.comparisons.end());
}

QueryBuilder::QueryBuilder(const Rules& rules, int slots)
    : rules_(rules), variables_(max_variables), types_(slots, Rules::object_type) {
    std::iota(variables_.begin(), variables_.end(), 0);
}

void QueryBuilder::declare(const Node& variable) {
    variables_[variable.value] = count_of(types_);
    types_.push_back(variable.type);
}

Pattern QueryBuilder::pattern(const Node& fact) const {
    Pattern result{fact.value, {}};
    for (const Node& argument : children(rules_, fact)) result.terms.push_back(term(argument));
    return result;
}

void QueryBuilder::require(Goal goal, Requirements& into) const {
    const Node& condition = *goal.node;
    const std::span<const Node> parts = children(rules_, condition);
    if (condition.op == Op::fact || condition.op == Op::derived) {
        if (goal.wanted)
            into.present.push_back(pattern(condition));
        else if (condition.op == Op::fact && rules_.relations[condition.value].timeless)
            into.absent.push_back(pattern(condition));
    } else if (condition.op == Op::equal && parts[0].type != Rules::number_type) {
        into.comparisons.push_back({term(parts[0]), term(parts[1]), goal.wanted});
    } else if (goal.needs_all()) {
        for (int i = 0; i < condition.count; ++i) require(goal.part(rules_.nodes.data, i), into);
    }
}

std::vector<Requirements> QueryBuilder::alternatives(Goal goal) {
    const Node* const nodes = rules_.nodes.data;
    if (goal.needs_witness()) {
        for (const Node& variable : children(rules_, *goal.node).first(goal.node->value)) declare(variable);
        return alternatives(goal.body(nodes));
    }
    std::vector<Requirements> result(1);
    if (!goal.is_list()) {
        require(goal, result[0]);
    } else if (goal.needs_all()) {
        for (int i = 0; i < goal.node->count; ++i) combine(result, alternatives(goal.part(nodes, i)));
    } else {
        result.clear();
        for (int i = 0; i < goal.node->count; ++i) {
            for (Requirements& one : alternatives(goal.part(nodes, i))) {
                if (one.present.empty() && one.absent.empty() && one.comparisons.empty()) return {Requirements()};
                result.push_back(std::move(one));
            }
        }
    }
    return result;
}

void QueryBuilder::combine(std::vector<Requirements>& into, const std::vector<Requirements>& with) {
    if (with.size() == 1) {
        for (Requirements& one : into) one.add(with[0]);
    } else if (into.size() * with.size() <= most_alternatives) {
        std::vector<Requirements> product;
        for (const Requirements& one : into)
            for (const Requirements& other : with) product.emplace_back(one).add(other);
        into = std::move(product);
    }
}

void Join::run(const JoinQuery& query, Value* values, const std::function<bool()>& visit, int seed, int atom) {
    query_ = &query;
    values_ = values;
    visit_ = &visit;
    stopped_ = false;
    if (seed < 0 || match(query.requirements.present[seed], atom)) {
        order_.clear();
        for (const Pattern& pattern : query.requirements.present) order_.push_back(&pattern);
        if (seed >= 0) std::swap(order_[0], order_[seed]);
        extend(seed < 0 ? 0 : 1);
    }
    undo(0);
}

bool Join::fill(const Pattern& pattern, Tuple& into) const {
    into.assign(1, pattern.relation);
    for (const Term term : pattern.terms) {
        if (value(term) == unbound) return false;
        into.push_back(value(term));
    }
    return true;
}

// Returns whether it found a binding. Each level binds a variable, so the depth is small.
bool Join::extend(int matched) {
    account_.work(8 * (1 + order_.size() - matched));
    if (!passes_tests()) return false;
    for (int i = matched; i < count_of(order_); ++i) {
        if (!fill(*order_[i], tuple_)) continue;
        if (const int atom = atoms_.find(tuple_); atom < 0 || atom >= atoms_.published()) return false;
        std::swap(order_[i], order_[matched++]);
    }
    if (matched == count_of(order_)) return extend_by_type(matched);

    std::span<const int> fewest = candidates(*order_[matched]);
    for (int i = matched + 1; i < count_of(order_) && fewest.size() > 1; ++i) {
        if (const std::span<const int> other = candidates(*order_[i]); other.size() < fewest.size()) {
            fewest = other;
            std::swap(order_[i], order_[matched]);
        }
    }
    const bool one_is_enough = outputs_bound();
    const std::size_t mark = trail_.size();
    bool found = false;
    account_.work(fewest.size());
    for (const int atom : fewest) {
        if (match(*order_[matched], atom) && extend(matched + 1)) found = true;
        undo(mark);
        if (stopped_ || (found && one_is_enough)) break;
    }
    return found;
}

bool Join::extend_by_type(int matched) {
    for (const int variable : query_->outputs) {
        if (values_[variable] != unbound) continue;
        const int type = query_->types[variable];
        bool found = false;
        for (int n = 0; n < rules_.types[type].size && !stopped_; ++n) {
            values_[variable] = rules_.member(type, n);
            if (extend(matched)) found = true;
        }
        values_[variable] = unbound;
        return found;
    }
    stopped_ = !(*visit_)();
    return true;
}

bool Join::match(const Pattern& pattern, int atom) {
    const int* object = atoms_[atom].data();
    for (const Term term : pattern.terms) {
        ++object;
        if (value(term) == *object) continue;
        if (value(term) != unbound || rules_.place(query_->types[~term], *object) < 0) return false;
        values_[~term] = *object;
        trail_.push_back(~term);
    }
    return true;
}

void Join::undo(std::size_t mark) {
    for (; trail_.size() > mark; trail_.pop_back()) values_[trail_.back()] = unbound;
}

bool Join::passes_tests() {
    for (const auto& [left, right, equal] : query_->requirements.comparisons)
        if (value(left) != unbound && value(right) != unbound && (value(left) == value(right)) != equal) return false;
    for (const Pattern& pattern : query_->requirements.absent)
        if (fill(pattern, tuple_) && atoms_.find(tuple_) >= 0) return false;
    return true;
}

bool Join::outputs_bound() const {
    return std::all_of(query_->outputs.begin(), query_->outputs.end(),
                       [&](int variable) { return values_[variable] != unbound; });
}

std::span<const int> Join::candidates(const Pattern& pattern) const {
    std::span<const int> fewest = atoms_.of(pattern.relation);
    for (int place = 0; place < count_of(pattern.terms); ++place) {
        const Value object = value(pattern.terms[place]);
        if (object == unbound) continue;
        if (const auto some = atoms_.with(pattern.relation, place, object); some.size() < fewest.size()) fewest = some;
    }
    return fewest;
}

}  // namespace precept::detail::planning
