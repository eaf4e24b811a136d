#pragma once

#include <precept/engine/support/metered.hpp>
#include <precept/rules/model/rules.hpp>

#include <optional>
#include <unordered_map>

namespace precept::detail {

/// Thrown when rules are too large to write out in full.
struct TooLargeToGround {};

/// Terms, conditions and effects with no variables, each stored once and in a normal form, so that two which differ
/// only in the order of their parts are the same number.
class Formulas {
public:
    using Id = int;

    enum class Kind : std::uint8_t {
        constant,  // `tag` is its Sort and `value` its Value
        all,       // a set, of conditions that all hold
        any,       // a set, of conditions of which one holds
        bag,       // parts whose order means nothing, but whose number may; `tag` is an Op
        tuple,     // parts in order; `tag` is an Op and `value` what a Node with that Op has
        rigid,     // a tuple whose meaning changes if the board is turned under it
    };

    struct Formula {
        Kind kind = Kind::tuple;
        int tag = 0;
        Value value = 0;
        std::vector<Id> parts = {};

        bool is(Op op) const { return kind == Kind::tuple && tag == static_cast<int>(op); }
        bool operator==(const Formula&) const = default;
    };

    static constexpr Id yes = 0;
    static constexpr Id no = 1;

    Formulas(Budget& budget, std::uint64_t most_steps);
    Formulas(const Formulas&) = delete;
    Formulas& operator=(const Formulas&) = delete;
    ~Formulas() { budget_.release(charged_); }

    /// The reference stays good.
    const Formula& operator[](Id id) const { return *by_id_[id]; }

    /// Puts a formula in normal form, and finds or adds it.
    Id make(Formula formula);

    Id constant(Sort sort, Value value) { return make({Kind::constant, static_cast<int>(sort), value}); }
    Id all(std::vector<Id> parts) { return make({Kind::all, 0, 0, std::move(parts)}); }
    Id any(std::vector<Id> parts) { return make({Kind::any, 0, 0, std::move(parts)}); }
    Id bag(Op op, std::vector<Id> parts) { return make({Kind::bag, static_cast<int>(op), 0, std::move(parts)}); }
    Id tuple(Op op, Value value, std::vector<Id> parts) {
        return make({Kind::tuple, static_cast<int>(op), value, std::move(parts)});
    }
    Id negation(Id condition);

    std::optional<Value> value_of(Id id) const;

    /// Whether a derived fact is among its parts, or theirs.
    bool mentions_derived(Id id) const { return mentions_derived_[id]; }

    /// Ids count from 0, and a formula's parts come before it.
    Id size() const { return static_cast<Id>(by_id_.size()); }

    /// Counts a step of work. Throws TooLargeToGround past the most allowed, and Halted once the budget is spent.
    void step();

private:
    struct Hash {
        std::size_t operator()(const Formula& formula) const;
    };

    Id intern(Formula formula);
    void hold(std::size_t bytes);

    Budget& budget_;
    std::unordered_map<Formula, Id, Hash> ids_;
    std::vector<const Formula*> by_id_;
    std::vector<bool> mentions_derived_;
    std::uint64_t most_steps_;
    std::uint64_t steps_ = 0;
    std::size_t charged_ = 0;
};

}  // namespace precept::detail
