// What one player is shown of a position and of a move.
#pragma once

#include <precept/rules/plain/moves.hpp>

namespace precept::detail::plain {

/// Clears the bits of each fact or value of a secret relation that the viewer does not see. The first `bound` arguments
/// are in `frame`.
constexpr void hide_unseen(Evaluator& evaluator, const Relation& relation, Value viewer, Value* frame, int bound,
                           Word* seen) {
    const Rules& rules = evaluator.rules;
    if (bound < relation.arguments.count) {
        const int type = rules.arguments.data[relation.arguments.first + bound].type;
        for (int n = 0; n < rules.types.data[type].size; ++n) {
            frame[bound] = rules.member(type, n);
            hide_unseen(evaluator, relation, viewer, frame, bound + 1, seen);
        }
        return;
    }
    if (bound < max_variables) frame[bound] = viewer;
    if (evaluator.holds(relation.seen_by, frame)) return;
    const std::int64_t address = rules.address(relation, frame);
    seen[address / 64] &= ~(number_mask(relation) << address % 64);
}

/// Writes a mask of the bits of a position that a player sees.
constexpr void find_seen_bits(const Rules& rules, const Word* position, Value viewer, Word* seen) {
    for (int word = 0; word < rules.position_words; ++word) seen[word] = ~Word{0};
    Evaluator evaluator(rules, position, turn_of(position));
    Frame frame;
    for (const Relation& relation : rules.relations)
        if (relation.seen_by >= 0) hide_unseen(evaluator, relation, viewer, frame, 0, seen);
}

constexpr Table<Word> seen_bits(const Rules& rules, const Word* position, Value viewer) {
    Table<Word> seen(rules.position_words);
    find_seen_bits(rules, position, viewer, seen.data);
    return seen;
}

/// A move's name as a player sees it. Players see their own moves. A step that says nothing of who sees it is as secret
/// as the part before it.
constexpr Text seen_name(const Rules& rules, const Word* position, const Binding& binding, Value viewer) {
    const bool is_own = viewer == turn_of(position) && !rules.actions.data[binding.data[0]].is_chance;
    bool is_seen = true;
    Text name;
    replay(rules, position, binding, [&](Evaluator& evaluator, const Action& action, Value* frame) {
        if (action.seen_by >= 0) frame[action.parameters.count] = viewer;
        if (action.seen_as >= 0) is_seen = is_own || (action.seen_by >= 0 && evaluator.holds(action.seen_by, frame));
        if (const int shown = is_seen ? action.notation : action.seen_as; shown >= 0)
            write_part(name, evaluator, evaluator.nodes[shown], frame);
    });
    return name;
}

}  // namespace precept::detail::plain
