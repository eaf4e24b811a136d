#pragma once

#include <precept/rules/plain/evaluator.hpp>

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace precept::detail::planning {

/// Stands for a fact that some action can change.
using Address = std::int64_t;
using Addresses = std::vector<Address>;

/// A value for each variable in scope.
using Slots = std::array<Value, max_variables>;

Slots slots_with(const std::vector<Value>& arguments);

/// The fact as PDDL writes it.
std::string fact_text(const Rules& rules, Address fact);

/// The facts that hold at one point of a plan. The plain evaluator reads them as if they were laid out in full, but
/// only the words that have ever held a fact are kept.
class World {
public:
    struct Memory {
        const std::unordered_map<std::int64_t, Word>* words;

        Word operator[](std::int64_t index) const {
            const auto found = words->find(index);
            return found == words->end() ? 0 : found->second;
        }
    };
    using Evaluator = plain::BasicEvaluator<Memory>;

    /// A part of a condition, with the values of its variables.
    struct Part {
        int node = 0;
        Slots slots = {};
    };

    /// As at the start of the task.
    explicit World(const Rules& rules);

    /// It is good until the world changes.
    Evaluator evaluator() const { return {rules_, Memory{&changing_}, Memory{&timeless_}, 0}; }

    bool holds(Address fact) const { return (Memory{&changing_}[fact / 64] >> fact % 64 & 1) != 0; }

    /// One part that is enough to make a condition fail; none if it holds. `arguments` fill its first slots.
    std::optional<Part> failing_part(int condition, const std::vector<Value>& arguments = {}) const;

    /// All such parts, as PDDL writes them.
    std::vector<std::string> unmet(int condition, const std::vector<Value>& arguments = {}) const;

    /// Returns what `undo` needs.
    Addresses apply(int effect, const std::vector<Value>& arguments = {});
    void undo(const Addresses& flipped);

private:
    const Rules& rules_;
    std::unordered_map<std::int64_t, Word> changing_;
    std::unordered_map<std::int64_t, Word> timeless_;
};

}  // namespace precept::detail::planning
