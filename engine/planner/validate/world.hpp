#pragma once

#include <precept/engine/planner/store/rational.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace precept::detail::planning {

/// Stands for a fact or a number that some action can change.
using Address = std::int64_t;
using Addresses = std::vector<Address>;

/// A value for each variable in scope.
using Slots = std::array<Value, max_variables>;

Slots slots_with(const std::vector<Value>& arguments);

/// The fact or number as PDDL writes it.
std::string fact_text(const Rules& rules, Address fact);

/// The facts and numbers at one point of a plan. The plain evaluator reads the facts as if they were laid out in full,
/// but only the words that have ever held one are kept.
class World {
public:
    struct Memory {
        const std::unordered_map<std::int64_t, Word>* words;
        const World* world;

        bool compares(const Node& comparison, const Value* frame) const { return world->compares(comparison, frame); }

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

    /// What an effect did, or why it cannot take place. Then it has changed nothing.
    struct Deed {
        Addresses flipped = {};
        std::vector<std::tuple<int, Address, Rational>> replaced = {};  // functions, with the values that they had
        std::string fault = {};                                         // goes on from the name of a step
    };

    /// Those that have values.
    using Numbers = std::map<Address, Rational>;

    /// As at the start of the task.
    explicit World(const Rules& rules);
    World(const World&) = delete;

    /// It is good until the world changes.
    Evaluator evaluator() const { return {rules_, Memory{&changing_, this}, Memory{&timeless_, this}, 0}; }

    bool holds(Address fact) const { return (Memory{&changing_, this}[fact / 64] >> fact % 64 & 1) != 0; }

    Rational number(const Node& term, const Value* frame = nullptr) const;

    /// A comparison's left side less its right.
    Rational difference(const Node& comparison, const Value* frame) const;

    /// The numbers that can make a difference to the rest of a plan.
    const Numbers& numbers() const { return numbers_; }

    /// One part that is enough to make a condition fail; none if it holds. `arguments` fill its first slots.
    std::optional<Part> failing_part(int condition, const std::vector<Value>& arguments = {}) const;

    /// All such parts, as PDDL writes them.
    std::vector<std::string> unmet(int condition, const std::vector<Value>& arguments = {}) const;

    /// A part as PDDL writes it.
    std::string text(Part part) const;

    /// The numbers that a part reads outside any quantifier, as in `(fuel van) is 3`.
    std::vector<std::string> readings(const Part& part) const;

    /// Throws InputError if a number grows too long.
    Deed apply(int effect, const std::vector<Value>& arguments = {});
    void undo(const Deed& deed);

private:
    /// What an effect adds to a number, or assigns it.
    struct Amount {
        Rational value;
        std::string term = {};  // as it is written, if it has no value
    };

    void note_negations(const Node& node, bool is_negated);
    bool compares(const Node& comparison, const Value* frame) const;
    void change_numbers(const plain::Changes& changes, const std::vector<Amount>& amounts, Deed& deed);
    Numbers World::* store_of(int function) const;
    Rational stored(int function, Address address) const;
    void store(int function, Address address, const Rational& value);

    const Rules& rules_;
    std::unordered_map<std::int64_t, Word> changing_;
    std::unordered_map<std::int64_t, Word> timeless_;
    Numbers numbers_;
    Numbers tallies_;
    Numbers timeless_numbers_;
    std::vector<bool> is_tally_;    // by relation
    std::vector<bool> is_negated_;  // by node
    bool is_starting_ = true;       // `:init` may give one value twice
};

}  // namespace precept::detail::planning
