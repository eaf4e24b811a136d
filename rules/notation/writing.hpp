// Moves as players write them, which may be shorter than their names and depend on the other legal moves.
#pragma once

#include <precept/rules/notation/reading.hpp>

#include <bit>

namespace precept::detail::plain {

/// One spelling of a move. Bit `n` of `kept` says whether its `n`th `maybe` is written.
struct Spelling {
    /// Each of these doubles the spellings to try, so any more are always written.
    static constexpr int most_choices = 8;

    unsigned kept = 0;
    int choices = 0;  // those met so far
    Text text = {};

    constexpr void write(Evaluator& evaluator, const Node& part, Value* frame) {
        const Node* children = evaluator.nodes + part.first;
        if (part.op == Op::parts) {
            for (int i = 0; i < part.count; ++i) write(evaluator, children[i], frame);
        } else if (part.op == Op::conditional) {
            if (evaluator.holds(*children, frame)) write(evaluator, children[1], frame);
        } else if (part.op == Op::maybe && choices < most_choices) {
            if ((kept >> choices & 1) != 0) write_part(text, evaluator, part, frame);
            ++choices;
        } else {
            write_part(text, evaluator, part, frame);
        }
    }
};

constexpr Spelling spelling_of(const Rules& rules, const Word* position, const Binding& binding, unsigned kept) {
    Spelling spelling = {kept};
    replay(rules, position, binding, [&](Evaluator& evaluator, const Action& action, Value* frame) {
        if (action.writes >= 0)
            spelling.write(evaluator, evaluator.nodes[action.writes], frame);
        else
            write_part(spelling.text, evaluator, evaluator.nodes[action.notation], frame);
    });
    return spelling;
}

/// The spelling with the fewest `maybe`s, and among those the earliest, that reads as this move alone. If none does,
/// the move's name.
constexpr Text shortest_spelling(const Rules& rules, const Word* position, const Binding& binding) {
    Text name = name_of(rules, position, binding);
    const int choices = spelling_of(rules, position, binding, 0).choices;
    for (int count = 0; count <= choices; ++count) {
        for (unsigned kept = 0; kept < 1U << choices; ++kept) {
            if (std::popcount(kept) != count) continue;
            Text text = spelling_of(rules, position, binding, kept).text;
            if (text == name) return text;
            const Meaning read = find_move(rules, position, view(text));
            if (!read.position.empty() && name_of(rules, position, read.binding) == name) return text;
        }
    }
    return name;
}

/// A legal move as its players write it, with the first sign that holds in the position `after` it.
constexpr Text written_move(const Rules& rules, const Word* position, const Binding& binding, const Word* after) {
    Text text = shortest_spelling(rules, position, binding);
    Evaluator evaluator(rules, after, turn_of(after));
    Frame frame;
    if (const int sign = first_clause(evaluator, Clause::Kind::sign, true); sign >= 0)
        write_part(text, evaluator, evaluator.nodes[rules.clauses[sign].result], frame);
    return text;
}

}  // namespace precept::detail::plain
