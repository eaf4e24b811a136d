#include <precept/engine/planner/ground/atoms.hpp>
#include <precept/engine/planner/ground/metric.hpp>
#include <precept/engine/planner/validate/world.hpp>
#include <precept/rules/explain/unmet.hpp>

#include <fmt/format.h>

namespace precept::detail::planning {

Slots slots_with(const std::vector<Value>& arguments) {
    Slots slots{};
    std::copy(arguments.begin(), arguments.end(), slots.begin());
    return slots;
}

std::string fact_text(const Rules& rules, Address fact) {
    const Relation* relation = std::find_if(rules.relations.begin(), rules.relations.end(), [&](const Relation& each) {
        return each.kind != Relation::Kind::derived && !each.timeless && fact >= each.address &&
               fact < each.address + each.bits;
    });
    Tuple tuple = {static_cast<int>(relation - rules.relations.begin())};
    for (int i = 0; i < relation->arguments.count; ++i) {
        const Argument& argument = rules.arguments[relation->arguments.first + i];
        const Address place = (fact - relation->address) / argument.stride % rules.types[argument.type].size;
        tuple.push_back(rules.member(argument.type, static_cast<int>(place)));
    }
    return tuple_text(rules, tuple);
}

World::World(const Rules& rules) : rules_(rules), is_tally_(tallies(rules)), is_negated_(rules.nodes.size) {
    for (const Relation& relation : rules.relations)
        if (relation.bits < 0)
            throw InputError(
                fmt::format("{} has too many arguments for so many objects: a plan can be checked only while "
                            "a task has fewer than 2^62 conceivable facts",
                            rules.text(relation.name)));
    for (const Action& action : rules.actions)
        for (const int root : {action.precondition, action.effect}) note_negations(rules.nodes[root], false);
    for (const Relation& relation : rules.relations)
        if (relation.body >= 0) note_negations(rules.nodes[relation.body], false);
    note_negations(rules.nodes[rules.clauses[0].condition], false);

    apply(rules.init);
    is_starting_ = false;
    if (rules.metric >= 0 && !number(rules.nodes[rules.metric]).has_value()) {
        // What a tally holds will count all at once, when the metric gets a value.
        numbers_.merge(tallies_);
        is_tally_.assign(is_tally_.size(), false);
    }
}

void World::note_negations(const Node& node, bool is_negated) {
    is_negated_[&node - rules_.nodes.data] = is_negated;
    for (const Node& part : children(rules_, node)) note_negations(part, is_negated != (node.op == Op::negation));
}

World::Numbers World::* World::store_of(int function) const {
    if (rules_.relations[function].timeless) return &World::timeless_numbers_;
    return is_tally_[function] ? &World::tallies_ : &World::numbers_;
}

Rational World::stored(int function, Address address) const {
    const Numbers& numbers = this->*store_of(function);
    const auto found = numbers.find(address);
    return found == numbers.end() ? Rational::none() : found->second;
}

void World::store(int function, Address address, const Rational& value) {
    Numbers& numbers = this->*store_of(function);
    if (value.has_value())
        numbers[address] = value;
    else
        numbers.erase(address);
}

Rational World::number(const Node& term, const Value* frame) const {
    if (term.op == Op::constant) return number_in(rules_, term);
    if (term.op == Op::function) {
        Tuple tuple;
        tuple_of(rules_, term, frame, tuple);
        return stored(term.value, rules_.address(rules_.relations[term.value], tuple.data() + 1));
    }
    const std::span<const Node> operands = children(rules_, term);
    Rational result = number(operands[0], frame);
    for (const Node& operand : operands.subspan(1)) {
        const Rational other = number(operand, frame);
        result = term.op == Op::add        ? result + other
                 : term.op == Op::subtract ? result - other
                 : term.op == Op::multiply ? result * other
                                           : result / other;
    }
    return result;
}

Rational World::difference(const Node& comparison, const Value* frame) const {
    const std::span<const Node> sides = children(rules_, comparison);
    return number(sides[0], frame) - number(sides[1], frame);
}

// A comparison with no value is neither true nor false. So it comes out in whichever way does not help its condition.
bool World::compares(const Node& comparison, const Value* frame) const {
    const Rational gap = difference(comparison, frame);
    return gap.has_value() ? plain::compare(comparison.op, gap.sign(), 0)
                           : is_negated_[&comparison - rules_.nodes.data];
}

std::string World::text(Part part) const {
    Evaluator reader = evaluator();
    return std::string(view(plain::describe(reader, part.node, part.slots.data())));
}

std::vector<std::string> World::readings(const Part& part) const {
    std::vector<std::string> readings;
    const std::function<void(const Node&)> read = [&](const Node& node) {
        if (node.op != Op::function) {
            if (!binds(node.op)) std::ranges::for_each(children(rules_, node), read);
            return;
        }
        const Rational value = number(node, part.slots.data());
        Tuple tuple;
        tuple_of(rules_, node, part.slots.data(), tuple);
        const std::string reading =
            tuple_text(rules_, tuple) + (value.has_value() ? " is " + value.text() : " has no value");
        if (std::ranges::count(readings, reading) == 0) readings.push_back(reading);
    };
    read(rules_.nodes[part.node]);
    return readings;
}

std::optional<World::Part> World::failing_part(int condition, const std::vector<Value>& arguments) const {
    Evaluator reader = evaluator();
    Slots slots = slots_with(arguments);
    std::optional<Part> part;
    plain::each_unmet(reader, {reader.nodes, reader.nodes[condition]}, slots.data(), [&](Goal goal) {
        part = {static_cast<int>(goal.node - reader.nodes), slots};
        return true;
    });
    return part;
}

std::vector<std::string> World::unmet(int condition, const std::vector<Value>& arguments) const {
    constexpr std::size_t most_listed = 1000;
    Evaluator reader = evaluator();
    Slots slots = slots_with(arguments);
    std::vector<std::string> parts;
    const std::function<bool(Goal)> list = [&](Goal goal) {
        if (const Goal then = plain::conclusion_of(rules_, goal); then.node != nullptr)
            return plain::each_unmet(reader, then, slots.data(), list);
        std::string part(view(plain::describe(reader, goal, slots.data())));
        if (std::find(parts.begin(), parts.end(), part) == parts.end()) parts.push_back(std::move(part));
        return parts.size() >= most_listed;
    };
    plain::each_unmet(reader, {reader.nodes, reader.nodes[condition]}, slots.data(), list);
    return parts;
}

// The changes' values are indices into `amounts`.
void World::change_numbers(const plain::Changes& changes, const std::vector<Amount>& amounts, Deed& deed) {
    std::unordered_map<Address, Op> changed;
    for (const plain::Change& change : changes.list) {
        if (change.op != Op::assign && change.op != Op::increase) continue;
        const Rational old = stored(change.relation, change.address);
        const Amount& amount = amounts[change.value];
        const Rational value = amount.value + (change.op == Op::increase ? old : 0);
        if (!is_starting_) {
            const auto [earlier, is_first] = changed.try_emplace(change.address, change.op);
            const auto name = [&] { return fact_text(rules_, change.address); };
            if (!is_first && (change.op == Op::assign || earlier->second == Op::assign))
                deed.fault = "assigns " + name() + " and also changes it in another way";
            else if (!amount.value.has_value())
                deed.fault = fmt::format("changes {} {} {}, which has no value", name(),
                                         change.op == Op::assign ? "to" : "by", amount.term);
            else if (!value.has_value())
                deed.fault = "changes " + name() + ", which has no value";
            else if (value.is_too_long())
                throw InputError(
                    fmt::format("{} grows past {} digits, which is the limit", name(), Rational::most_digits));
            if (!deed.fault.empty()) return;
            deed.replaced.emplace_back(change.relation, change.address, old);
        }
        store(change.relation, change.address, value);
    }
}

World::Deed World::apply(int effect, const std::vector<Value>& arguments) {
    /// The plain evaluator's values are whole, so this gives it an index for each fraction.
    struct Reader : Evaluator {
        using Evaluator::value;
        std::vector<Amount> amounts = {};

        Value value(int term, Value* frame) {
            Amount& amount = amounts.emplace_back(Amount{position.world->number(nodes[term], frame)});
            if (!amount.value.has_value()) amount.term = view(plain::describe<Evaluator>(*this, term, frame));
            return count_of(amounts) - 1;
        }
    } reader = {{rules_, Memory{&changing_, this}, Memory{&timeless_, this}, 0}};

    Slots slots = slots_with(arguments);
    const plain::Changes changes = plain::changes_of(reader, effect, slots.data());
    Deed deed;
    change_numbers(changes, reader.amounts, deed);
    if (!deed.fault.empty()) {
        undo(deed);
        return {.fault = deed.fault};
    }
    for (const Op op : {Op::delete_fact, Op::add_fact}) {
        for (const plain::Change& change : changes.list) {
            if (change.op != op) continue;
            Word& word = (rules_.relations[change.relation].timeless ? timeless_ : changing_)[change.address / 64];
            const Word bit = Word{1} << change.address % 64;
            if (((word & bit) != 0) == (op == Op::add_fact)) continue;
            word ^= bit;
            deed.flipped.push_back(change.address);
        }
    }
    return deed;
}

void World::undo(const Deed& deed) {
    for (const Address fact : deed.flipped) changing_[fact / 64] ^= Word{1} << fact % 64;
    for (std::size_t left = deed.replaced.size(); left > 0; --left) {
        const auto& [function, address, value] = deed.replaced[left - 1];
        store(function, address, value);
    }
}

}  // namespace precept::detail::planning
