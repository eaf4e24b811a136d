#pragma once

#include <precept/engine/mirror/values/view.hpp>
#include <precept/rules/model/rules.hpp>

#include <algorithm>
#include <optional>
#include <span>

namespace precept::detail {

/// One thing known of a position: a fact's truth, a function's value, whose turn it is, or that the game goes on.
struct Belief {
    static constexpr int turn = -1;
    static constexpr int in_play = -2;
    static constexpr int max_arguments = 8;

    int relation = 0;  // or one of the two above
    Value arguments[max_arguments] = {};
    Value value = 0;

    constexpr bool has_subject_of(const Belief& other) const {
        return relation == other.relation && std::equal(arguments, arguments + max_arguments, other.arguments);
    }

    constexpr auto operator<=>(const Belief&) const = default;
};

/// Why `position` is not a position of `game` that bears out all of `beliefs`, if it is not.
std::optional<Refusal> test_beliefs(const Game& game, const Position& position, std::span<const Belief> beliefs);

/// Why `position` is not the position of `game` that has these words, if it is not.
std::optional<Refusal> test_state(const Game& game, const Position& position, std::span<const Word> wanted);

/// Whether a view's player now sees the stored fact or the value that a belief is about.
bool is_seen(const View& view, const Belief& belief);

/// Whether a belief is true, given that the view's player sees what it is about.
bool bears_out(const View& view, const Belief& belief);

/// The atom that text such as `(has-frog white a2)` spells. Throws InputError if it is anything more.
Atom atom_in(std::string_view text);

/// Applies an action, given as its index and its arguments, that starts no step and is known to be legal.
Position apply_settled(const Position& position, std::span<const Value> binding);

}  // namespace precept::detail
