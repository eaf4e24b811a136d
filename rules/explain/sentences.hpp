// What the rules themselves have to say to a player.
#pragma once

#include <precept/rules/model/goal.hpp>
#include <precept/rules/plain/moves.hpp>

namespace precept::detail::plain {

/// A sentence with its terms filled in. Empty if there is none, or if it names a variable of the slots `open`.
constexpr Text spoken(Evaluator& evaluator, int sentence, Value* frame, Slots open = 0) {
    Text text;
    if (sentence >= 0 && (evaluator.nodes[sentence].free & open) == 0)
        write_part(text, evaluator, evaluator.nodes[sentence], frame);
    return text;
}

/// What a `says` around a goal's condition has to say, if that wants it to come out as the goal does.
constexpr Text sentence_of(Evaluator& evaluator, Goal goal, Value* frame, Slots open = 0) {
    return spoken(evaluator, goal.wanted == goal.node->sentence_wanted ? goal.node->sentence : -1, frame, open);
}

/// What a `says` around a clause's whole condition has to say.
constexpr Text sentence_of(Evaluator& evaluator, const Clause& clause) {
    Frame frame;
    return sentence_of(evaluator, {evaluator.nodes, evaluator.nodes[clause.condition]}, frame);
}

}  // namespace precept::detail::plain
