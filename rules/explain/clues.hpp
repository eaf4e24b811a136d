#pragma once

#include <precept/rules/plain/evaluator.hpp>

namespace precept::detail::plain {

/// What a move's text says besides the values of parameters: that a term has a value, or a condition a truth.
struct Claim {
    const Node* node = nullptr;
    Value value = 0;

    constexpr bool operator==(const Claim&) const = default;
};

/// The parameters that a text gives, and what it says about the others.
struct Clues {
    Value* frame = nullptr;
    Slots bound = 0;
    Table<Claim> claims = {};
    Range stray = {};                  // where the text names a value that does not exist
    const Node* stray_term = nullptr;  // and for which term
};

constexpr bool claim_holds(Evaluator& evaluator, const Claim& claim, Value* frame) {
    const Node& node = *claim.node;
    return claim.value == (is_term(node.op) ? evaluator.value(node, frame) : evaluator.holds(node, frame));
}

constexpr bool claims_hold(Evaluator& evaluator, const Clues& clues) {
    for (int i = 0; i < clues.claims.size; ++i)
        if (!claim_holds(evaluator, clues.claims.data[i], clues.frame)) return false;
    return true;
}

}  // namespace precept::detail::plain
