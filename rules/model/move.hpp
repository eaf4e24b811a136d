#pragma once

#include <precept/rules/model/rules.hpp>

namespace precept::detail {

/// An action's index followed by all its arguments, then the same for each step that it led to.
using Binding = Table<Value>;

/// A move and where it leads.
struct Successor {
    Binding binding;
    Text name;
    Table<Word> position;
    std::uint64_t weight = 0;  // of a chance outcome, where a whole list of them has been made
};

constexpr std::uint64_t total_weight(const Table<Successor>& moves) {
    std::uint64_t total = 0;
    for (const Successor& move : moves) total += move.weight;
    return total;
}

}  // namespace precept::detail
