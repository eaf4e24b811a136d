#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace precept {

/// The ways in which a condition holds in a position.
struct Evaluation {
    /// Its free variables, each with its `?`, in the order first written.
    std::vector<std::string> variables;

    /// A value for each variable, in each way that it holds. With no variables, that is one empty list or none.
    std::vector<std::vector<std::string>> bindings;

    /// The cells that the bindings name, in drawing order.
    std::vector<std::string> cells;

    bool holds() const { return !bindings.empty(); }
};

/// Asks a condition, written as in a rules file, of a position. A free variable takes its type from its use, as in
/// `(mark x ?c)`. Throws InputError if the condition is wrong, or its bindings have more than a million values in all.
Evaluation evaluate(const Position& position, std::string_view condition);

}  // namespace precept
