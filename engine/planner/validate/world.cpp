#include <precept/engine/planner/ground/query.hpp>
#include <precept/engine/planner/validate/world.hpp>
#include <precept/rules/explain/unmet.hpp>

#include <fmt/core.h>

namespace precept::detail::planning {

Slots slots_with(const std::vector<Value>& arguments) {
    Slots slots{};
    std::copy(arguments.begin(), arguments.end(), slots.begin());
    return slots;
}

std::string fact_text(const Rules& rules, Address fact) {
    const Relation* relation = std::find_if(rules.relations.begin(), rules.relations.end(), [&](const Relation& each) {
        return each.kind == Relation::Kind::predicate && !each.timeless && fact >= each.address &&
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

World::World(const Rules& rules) : rules_(rules) {
    for (const Relation& relation : rules.relations)
        if (relation.bits < 0)
            throw InputError(
                fmt::format("{} has too many arguments for so many objects: a plan can be checked only while "
                            "a task has fewer than 2^62 conceivable facts",
                            rules.text(relation.name)));
    apply(rules.init);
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

Addresses World::apply(int effect, const std::vector<Value>& arguments) {
    Evaluator reader = evaluator();
    const plain::Changes changes = plain::changes_of(reader, effect, slots_with(arguments).data());
    Addresses flipped;
    // Numbers are left out: in a classical task they are only costs, and no condition reads them.
    for (const Op op : {Op::delete_fact, Op::add_fact}) {
        for (const plain::Change& change : changes.list) {
            if (change.op != op) continue;
            Word& word = (rules_.relations[change.relation].timeless ? timeless_ : changing_)[change.address / 64];
            const Word bit = Word{1} << change.address % 64;
            if (((word & bit) != 0) == (op == Op::add_fact)) continue;
            word ^= bit;
            flipped.push_back(change.address);
        }
    }
    return flipped;
}

void World::undo(const Addresses& flipped) {
    for (const Address fact : flipped) changing_[fact / 64] ^= Word{1} << fact % 64;
}

}  // namespace precept::detail::planning
