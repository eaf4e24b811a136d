#pragma once

#include <precept/engine/search/symmetry/symmetry.hpp>
#include <precept/engine/support/budget.hpp>
#include <precept/rules/model/rules.hpp>

#include <array>
#include <optional>

namespace precept::detail {

inline constexpr int symmetry_count = static_cast<int>(Symmetry::mirror_shallow) + 1;

/// What a rotation or reflection does to cells and directions, and so to facts and positions.
class BoardMap {
public:
    /// None unless it maps the board, holes and all, onto itself.
    static std::optional<BoardMap> of(const Rules& rules, Symmetry symmetry);

    Symmetry symmetry() const { return symmetry_; }

    /// Numbers, objects and no_value stay as they are.
    Value operator()(Sort sort, Value value) const;

    /// The address of the image of the fact or number that has these arguments.
    std::int64_t address(const Relation& relation, std::vector<Value> arguments) const;

    std::vector<Word> position(std::span<const Word> words) const;

private:
    BoardMap(const Rules& rules, Symmetry symmetry) : rules_(&rules), symmetry_(symmetry) {}

    const Rules* rules_;
    Symmetry symmetry_;
    std::vector<Value> cells_;
    std::array<Value, direction_count> directions_ = {};
};

/// Several seconds' worth. A proof is bounded by a count and not by a time, so that what is found never varies.
inline constexpr std::uint64_t most_proof_steps = 300'000'000;

/// The maps that provably preserve the rules. With the identity they form a group. No list if the rules are too large
/// to tell in so many steps. Throws Halted.
std::optional<std::vector<BoardMap>> prove_symmetries(const Rules& rules, Budget& budget,
                                                      std::uint64_t steps = most_proof_steps);

/// Whether a rotation or reflection can change a value of this sort.
constexpr bool is_spatial(Sort sort) { return sort == Sort::cell || sort == Sort::direction; }

}  // namespace precept::detail
