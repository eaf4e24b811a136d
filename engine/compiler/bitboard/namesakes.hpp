// Two bindings with one name are one move, or else a rules error. This finds, when the rules load, every pair of a
// stage's moves that could ever have one name. It may list a pair that never does, but never leaves one out.
#pragma once

#include <precept/engine/compiler/bitboard/program.hpp>

#include <map>
#include <span>
#include <tuple>
#include <vector>

namespace precept::detail::bitboard {

class Translator;

/// A part of a name that depends on the position. Equal texts have equal values.
struct Blank {
    Wire value = Circuit::zero;
    int bits = 0;  // the lowest so many tell all its values apart

    auto operator<=>(const Blank&) const = default;
};

struct Namesakes {
    /// Sets of moves: first each family, then the parts into which a notation's `when` splits a family.
    std::vector<Cells> sets;

    /// For two sets and the distance between their anchors, the first one's anchors at which the names may be equal.
    using Pairs = std::map<std::tuple<int, int, int>, Mask>;
    Pairs pairs;

    /// Moves whose names differ only in their blanks, so that the position decides. For each choice of blanks, the
    /// anchors in each set.
    using Alike = std::map<std::vector<Blank>, std::map<int, Mask>>;
    std::vector<Alike> alike;

    /// Whether some pair is listed only because the shapes of its names can match, so that its alarms may be false.
    bool is_cautious = false;
};

/// `scopes` has, for each family, the scope in which `translator` bound its parameters.
Namesakes find_namesakes(const Stage& stage, Translator& translator, std::span<const Scope> scopes);

}  // namespace precept::detail::bitboard
