#include <precept/engine/compiler/bitboard/questions.hpp>

#include <precept/engine/compiler/bitboard/scope.hpp>
#include <precept/rules/model/addresses.hpp>

#include <algorithm>
#include <map>

namespace precept::detail::bitboard {
namespace {

constexpr int max_answer_words = 4096;

void find_cans(const Rules& rules, int index, std::vector<int>& found) {
    if (index < 0) return;
    const Node& node = rules.nodes[index];
    if (node.op == Op::can) found.push_back(index);
    for (int i = 0; i < node.count; ++i) find_cans(rules, node.first + i, found);
}

/// The `can` nodes that a program reads, if they need a search. It never reads some, such as those of a `:valid`
/// condition.
std::vector<int> cans_to_search(const Rules& rules) {
    std::vector<int> found;
    if (!rules.has(Clause::Kind::invariant)) return found;
    for (const Action& action : rules.actions)
        for (const int part : {action.precondition, action.effect, action.notation, action.leaves, action.weight})
            find_cans(rules, part, found);
    for (const Clause& clause : rules.clauses)
        if (clause.kind == Clause::Kind::end || clause.kind == Clause::Kind::best)
            for (const int part : {clause.condition, clause.result}) find_cans(rules, part, found);
    return found;
}

/// All steps share the carried columns, so there are as many as the call with the most words of arguments needs.
int carried_words(const Rules& rules, const Grid& grid) {
    std::vector<int> calls = cans_to_search(rules);
    for (int index = 0; index < rules.nodes.size; ++index)
        if (rules.nodes[index].op == Op::then) calls.push_back(index);
    int most = 0;
    for (const int index : calls) {
        const Node& call = rules.nodes[index];
        int words = 0;
        for (const Node& variable : parameters(rules, rules.actions[call.value]).first(call.count))
            words += is_cell(rules, variable) ? grid.words() : 1;
        most = std::max(most, words);
    }
    return most;
}

}  // namespace

Questions::Questions(const Rules& source, const Grid& grid)
    : source_(source), layout_(source.position_words, carried_words(source, grid), 0, source.has_chance) {
    std::map<std::pair<int, int>, int> relations;  // by action and number of arguments
    for (const int index : cans_to_search(source)) {
        const Node& can = source.nodes[index];
        if (!rewritten_) rewritten_ = source;
        const auto [known, is_new] = relations.try_emplace({can.value, can.count});
        if (is_new) known->second = questions_.emplace_back(add_question(can)).relation;
        rewritten_->nodes[index].op = Op::fact;
        rewritten_->nodes[index].value = known->second;
    }
}

// The step keeps a `can` as its precondition, which the translator takes to mean only that the action's precondition
// can be met. So the action is sure to be taken, and the move never ends before it.
Question Questions::add_question(const Node& can) {
    Rules& rules = *rewritten_;
    const Action asked = rules.actions[can.value];
    Relation fact = {.name = asked.name, .arguments = {rules.arguments.size, can.count}, .form = asked.form};
    for (const Node& variable : parameters(rules, asked).first(can.count)) rules.arguments.push({variable.type});
    measure(rules, fact);
    if (fact.bits < 0 || fact.bits > std::int64_t{64} * (max_answer_words + layout_.answers - layout_.width))
        throw Unsupported("a `can` has too many choices of arguments to try against the invariants");
    fact.address = std::int64_t{64} * layout_.width;
    const Question question = {rules.relations.push(fact), rules.actions.size, layout_.width,
                               static_cast<int>((fact.bits + 63) / 64)};
    layout_ = {rules.position_words, layout_.answers - layout_.carried,
               layout_.width - layout_.answers + question.columns, rules.has_chance};

    const auto with_arguments = [&](Op op) {
        const Slots all = can.count == 0 ? 0 : ~Slots{0} >> (max_variables - can.count);
        return rules.nodes.push(
            {.op = op, .value = can.value, .first = asked.parameters.first, .count = can.count, .free = all});
    };
    rules.actions.push({.name = asked.name,
                        .is_step = true,
                        .parameters = {asked.parameters.first, can.count},
                        .slots = can.count,
                        .precondition = with_arguments(Op::can),
                        .effect = with_arguments(Op::then),
                        .notation = rules.nodes.push({.op = Op::parts}),
                        .form = asked.form});
    return question;
}

}  // namespace precept::detail::bitboard
