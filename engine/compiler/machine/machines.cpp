#include <precept/engine/compiler/machine/machines.hpp>

#include <precept/engine/support/scramble.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept::detail {

void name_moves(const Rules& rules, const Word* position, Table<Successor>& moves) {
    for (Successor& move : moves) {
        move.name = plain::name_of(rules, position, move.binding);
        move.weight = plain::weight_of(rules, position, move.binding);
    }
    plain::sort_and_merge(rules, moves);
}

void add_numbered(const Rules& rules, const MoveNumbers& numbers, std::uint32_t parent, std::span<const Value> binding,
                  MoveList& into) {
    into.add(parent, {});
    for (std::size_t at = 0; at < binding.size(); at += 1 + rules.actions[binding[at]].parameters.count)
        into.extend(numbers.of(binding[at], binding.data() + at + 1));
}

Binding binding_of(const Rules& rules, const MoveNumbers& numbers, std::span<const MoveNumber> move) {
    Binding binding;
    for (const MoveNumber number : move) {
        plain::Frame arguments;
        const int action = numbers.decode(number, arguments);
        binding.push(action);
        binding.append(arguments, rules.actions[action].parameters.count);
    }
    return binding;
}

void set_kinds(const Rules& rules, const MoveNumbers& numbers, std::span<const Word> positions, TreeNodes& into) {
    into.kinds.assign(into.outcomes.size(), NodeKind::decision);
    into.payoffs.assign(into.outcomes.size() * rules.players, 0);
    for (std::size_t index = 0; index < into.outcomes.size(); ++index) {
        if (!into.outcomes[index].finished()) continue;
        into.kinds[index] = NodeKind::end;
        plain::find_payoffs(rules, &positions[index * rules.position_words], into.outcomes[index],
                            &into.payoffs[index * rules.players]);
    }
    for (std::size_t move = 0; rules.has_chance && move < into.moves.size(); ++move)
        if (rules.actions[numbers.action_of(into.moves[move][0])].is_chance)
            into.kinds[into.moves.parent(move)] = NodeKind::chance;
}

const Successor& draw_outcome(const Table<Successor>& outcomes, Word random) {
    Word ticket = random_below(random, total_weight(outcomes));
    const Successor* drawn = outcomes.begin();
    for (; ticket >= drawn->weight; ++drawn) ticket -= drawn->weight;
    return *drawn;
}

std::uint64_t perft_by_children(Machine& machine, int words, std::span<const Word> positions, int depth, Budget& budget,
                                std::size_t at_once) {
    if (depth == 0) return positions.size() / words;
    std::uint64_t leaves = 0;
    Expansion expansion;
    while (!positions.empty() && !budget.spent()) {
        const std::size_t taken = std::min(positions.size(), at_once * words);
        machine.expand(positions.first(taken), expansion);
        positions = positions.subspan(taken);
        leaves += machine.perft(expansion.children, depth - 1, budget);
    }
    return leaves;
}

bool leaves_hold_plainly(const Rules& rules, int action, const Word* child) {
    const plain::Line line = {Table<Word>(child, rules.position_words), static_cast<Value>(child[0])};
    plain::Evaluator evaluator(rules, child, line.turn);
    return plain::leaves_what_it_must(evaluator, rules.actions[action], line);
}

}  // namespace precept::detail
