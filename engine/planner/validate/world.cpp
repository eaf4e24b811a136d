#include <precept/engine/planner/ground/query.hpp>
#include <precept/engine/planner/validate/world.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <fmt/core.h>

#include <array>

namespace precept::detail::planning {
namespace {

struct SparseMemory {
    const World::Words* words;

    Word operator[](std::int64_t index) const {
        const auto found = words->find(index);
        return found == words->end() ? 0 : found->second;
    }
};

using SparseEvaluator = plain::BasicEvaluator<SparseMemory>;
using Slots = std::array<Value, max_variables>;

Slots slots_with(const std::vector<Value>& arguments) {
    Slots slots{};
    std::copy(arguments.begin(), arguments.end(), slots.begin());
    return slots;
}

/// Lists what keeps a condition from having the truth value that it should: the smallest parts that must each change.
void list_unmet(SparseEvaluator& evaluator, int index, bool truth, Value* frame, std::vector<std::string>& into) {
    constexpr std::size_t most_listed = 1000;
    const Node& node = evaluator.rules.nodes[index];
    const bool is_list = node.op == Op::conjunction || node.op == Op::disjunction || node.op == Op::implication;
    if (into.size() >= most_listed) return;
    if (node.op == Op::negation) {
        list_unmet(evaluator, node.first, !truth, frame, into);
    } else if (is_list && needs_all(node.op, truth)) {
        for (int i = 0; i < node.count; ++i)
            list_unmet(evaluator, node.first + i, truth_of_part(node.op, truth, i), frame, into);
    } else if (plain::is_quantifier(node.op) && needs_all(node.op, truth)) {
        const int body = node.first + node.value;
        evaluator.search({node.first, node.value}, evaluator.nodes + body, !truth, frame, [&] {
            list_unmet(evaluator, body, truth, frame, into);
            return into.size() >= most_listed;
        });
    } else if (evaluator.holds(index, frame) == truth) {
        return;
    } else if (node.op == Op::implication) {
        list_unmet(evaluator, node.first + 1, truth, frame, into);
    } else {
        const Text text = plain::describe(evaluator, index, frame);
        std::string part = truth ? std::string(view(text)) : fmt::format("(not {})", view(text));
        if (std::find(into.begin(), into.end(), part) == into.end()) into.push_back(std::move(part));
    }
}

}  // namespace

World::World(const Rules& rules) : rules_(rules) {
    for (const Relation& relation : rules.relations)
        if (relation.bits < 0)
            throw InputError(
                fmt::format("{} has too many arguments for so many objects: a plan can be checked only while "
                            "a task has fewer than 2^62 conceivable facts",
                            rules.text(relation.name)));
    apply(rules.init);
}

std::vector<std::string> World::unmet(int condition, const std::vector<Value>& arguments) const {
    SparseEvaluator evaluator(rules_, {&changing_}, SparseMemory{&timeless_}, 0);
    std::vector<std::string> parts;
    list_unmet(evaluator, condition, true, slots_with(arguments).data(), parts);
    return parts;
}

void World::apply(int effect, const std::vector<Value>& arguments) {
    SparseEvaluator evaluator(rules_, {&changing_}, SparseMemory{&timeless_}, 0);
    const plain::Changes changes = plain::changes_of(evaluator, effect, slots_with(arguments).data());
    // Numbers are left out: in a classical task they are only costs, and no condition reads them.
    for (const Op op : {Op::delete_fact, Op::add_fact}) {
        for (const plain::Change& change : changes.list) {
            if (change.op != op) continue;
            Word& word = (rules_.relations[change.relation].timeless ? timeless_ : changing_)[change.address / 64];
            const Word bit = Word{1} << change.address % 64;
            word = op == Op::add_fact ? word | bit : word & ~bit;
        }
    }
}

}  // namespace precept::detail::planning
