#include <precept/engine/planner/search/symmetry.hpp>

#include <map>
#include <numeric>

namespace precept::detail::planning {
namespace {

/// All that a task says about particular objects, as tuples of a tag and objects.
class Statements {
public:
    Statements(const Rules& rules, Account& account)
        : pinned(rules.objects.size),
          rules_(rules),
          account_(account),
          tags_(account.budget()),
          tuples_(account.budget()),
          about_(rules.objects.size, Metered<int>(account.budget()), account.budget()),
          is_stated_(rules.nodes.size) {
        for (const Node& entry : children(rules, rules.nodes[rules.init])) state(entry, 0);
        state_goal(rules.nodes[rules.clauses[0].condition], true);
        for (int type = 0; type < rules.types.size; ++type)
            if (rules.types[type].sort == Sort::object)
                for (int n = 0; n < rules.types[type].size; ++n) add({tag({type}), rules.member(type, n)});
        for (int index = 0; index < rules.nodes.size; ++index) {
            const Node& node = rules.nodes[index];
            if (node.op == Op::constant && rules.types[node.type].sort == Sort::object && !is_stated_[index])
                pinned[node.value] = true;
        }
    }

    /// Objects that an action, a derived predicate or a complicated goal names.
    std::vector<bool> pinned;

    /// The same for any two objects that can be swapped.
    std::uint64_t signature(Value object) const {
        std::uint64_t sum = 0;
        for (const int tuple : about_[object]) sum += mix(1, tuples_[tuple][0]);
        return sum;
    }

    bool can_swap(Value one, Value other) {
        for (const Value object : {one, other}) {
            for (const int tuple : about_[object]) {
                account_.work(8);
                swapped_.assign(tuples_[tuple].begin(), tuples_[tuple].end());
                for (Value& value : std::span(swapped_).subspan(1))
                    if (value == one || value == other) value = one + other - value;
                if (tuples_.find(swapped_) < 0) return false;
            }
        }
        return true;
    }

private:
    int tag(const std::vector<int>& parts) { return tags_.insert(parts).first; }

    void add(const Tuple& tuple) {
        account_.work(8);
        if (const auto [number, fresh] = tuples_.insert(tuple); fresh)
            for (const Value object : std::span(tuple).subspan(1)) about_[object].push_back(number);
    }

    void state(const Node& node, int role) {
        Tuple tuple;
        tuple_of(rules_, node, nullptr, tuple);
        const Node number = node.op == Op::assign ? children(rules_, node).back() : Node();
        tuple[0] = tag({node.value, role, number.value, number.name.first, number.name.count});
        add(tuple);
        std::fill_n(is_stated_.begin() + node.first, node.count, true);
    }

    void state_goal(const Node& node, bool truth) {
        if (node.op == Op::fact || node.op == Op::derived) state(node, truth ? 1 : 2);
        if (node.op == Op::negation) state_goal(rules_.nodes[node.first], !truth);
        if (node.op == Op::conjunction && truth)
            for (const Node& part : children(rules_, node)) state_goal(part, true);
    }

    const Rules& rules_;
    Account& account_;
    ListSet tags_;
    ListSet tuples_;
    Metered<Metered<int>> about_;  // by object
    std::vector<bool> is_stated_;  // by node
    Tuple swapped_;
};

}  // namespace

ObjectClasses interchangeable_objects(const Rules& rules, Account& account) {
    constexpr std::size_t most_classes_tried = 64;  // for one object: the cells of a grid all look alike, and are not
    Statements statements(rules, account);
    std::map<std::uint64_t, std::vector<int>> classes_by_signature;
    ObjectClasses classes;
    for (Value object = 0; object < rules.objects.size; ++object) {
        if (statements.pinned[object]) continue;
        std::vector<int>& alike = classes_by_signature[statements.signature(object)];
        const auto found = std::find_if(alike.begin(), alike.end(),
                                        [&](int other) { return statements.can_swap(classes[other][0], object); });
        if (found != alike.end()) {
            classes[*found].push_back(object);
        } else if (alike.size() < most_classes_tried) {
            alike.push_back(count_of(classes));
            classes.push_back({object});
        }
    }
    std::erase_if(classes, [](const std::vector<Value>& objects) { return objects.size() < 2; });
    return classes;
}

Canonicaliser::Canonicaliser(ObjectClasses classes, const Atoms& atoms, const StateSpace& space, Account& account)
    : packing_(space.packing()),
      classes_(std::move(classes)),
      tuples_(account.budget()),
      tuples_of_(space.task().facts.size(), -1) {
    std::set<Value> counted;
    for (const Quantity& quantity : space.task().quantities)
        if (quantity.atom >= 0) counted.insert(atoms[quantity.atom].begin() + 1, atoms[quantity.atom].end());
    std::erase_if(classes_, [&](const std::vector<Value>& objects) {
        return std::ranges::any_of(objects, [&](Value object) { return counted.contains(object); });
    });
    if (classes_.empty()) return;

    Value last_object = 0;
    for (int atom = 0; atom < atoms.size(); ++atom)
        for (const Value object : atoms[atom].subspan(1)) last_object = std::max(last_object, object);
    for (const std::vector<Value>& objects : classes_) last_object = std::max(last_object, objects.back());
    leaders_.resize(last_object + 1, -1);
    signatures_.resize(leaders_.size());
    renamed_.resize(leaders_.size());
    std::iota(renamed_.begin(), renamed_.end(), 0);
    for (const std::vector<Value>& objects : classes_)
        for (const Value object : objects) leaders_[object] = objects[0];

    std::vector<bool> matters(leaders_.size());
    for (Fact fact = 0; fact < count_of(tuples_of_); ++fact) {
        if (space.task().facts[fact].derived) continue;
        const std::span<const int> tuple = atoms[space.task().facts[fact].atom];
        std::uint64_t shape = mix(1, tuple[0]);
        bool renamable = false;
        for (const Value object : tuple.subspan(1)) {
            shape = mix(shape, leaders_[object] < 0 ? object : leaders_[object]);
            if (leaders_[object] >= 0) matters[leaders_[object]] = renamable = true;
        }
        if (!renamable) continue;
        tuples_of_[fact] = tuples_.insert(tuple).first;
        facts_of_.push_back(fact);
        shapes_.push_back(shape);
    }
    std::erase_if(classes_, [&](const std::vector<Value>& objects) { return !matters[objects[0]]; });
}

void Canonicaliser::sign_objects() {
    for (const std::vector<Value>& objects : classes_)
        for (const Value object : objects) signatures_[object] = 0;
    for (const Fact fact : facts_) {
        const std::span<const int> tuple = tuples_[tuples_of_[fact]];
        for (int place = 1; place < count_of(tuple); ++place)
            signatures_[tuple[place]] += mix(shapes_[tuples_of_[fact]], place);
    }
}

// Returns whether any object changes its name.
bool Canonicaliser::sort_classes() {
    bool changed = false;
    for (const std::vector<Value>& objects : classes_) {
        order_ = objects;
        std::sort(order_.begin(), order_.end(),
                  [&](Value a, Value b) { return std::pair(signatures_[a], a) < std::pair(signatures_[b], b); });
        for (std::size_t i = 0; i < objects.size(); ++i) renamed_[order_[i]] = objects[i];
        changed = changed || order_ != objects;
    }
    return changed;
}

const Word* Canonicaliser::canonical(const Word* stored) {
    if (!has_symmetry()) return stored;
    packing_.list(stored, facts_);
    std::erase_if(facts_, [&](Fact fact) { return tuples_of_[fact] < 0; });
    sign_objects();
    if (!sort_classes()) return stored;

    result_.assign(stored, stored + packing_.stored_words());
    for (const Fact fact : facts_) packing_.remove(result_.data(), fact);
    for (const Fact fact : facts_) {
        tuple_.assign(tuples_[tuples_of_[fact]].begin(), tuples_[tuples_of_[fact]].end());
        for (Value& object : std::span(tuple_).subspan(1)) object = renamed_[object];
        // The ranges of numbers depend on the order of operators, so pruning may have dropped the renamed fact.
        const int renamed = tuples_.find(tuple_);
        if (renamed < 0) return stored;
        packing_.add(result_.data(), facts_of_[renamed]);
    }
    return result_.data();
}

}  // namespace precept::detail::planning
