// Which rule each gate of a program comes from, so that `lint` can say where the time goes.
#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

#include <cstdint>
#include <vector>

namespace precept::detail::bitboard {

struct Program;

/// A part of the rules. The index is of an action, a relation or a clause.
struct Author {
    enum class Kind : std::uint8_t { precondition, effect, names, derived, clause };

    /// A slow way in which it had to be translated.
    enum class Detour : std::uint8_t { none, cell_by_cell, every_offset, many_fixed_points };

    Kind kind = Kind::precondition;
    int index = 0;
    Detour detour = Detour::none;

    auto operator<=>(const Author&) const = default;
};

/// While this lives, new gates of a circuit are credited to an author, or to a detour of the present one.
class Credit {
public:
    Credit(Circuit& circuit, Author author);
    Credit(Circuit& circuit, Author::Detour detour);
    Credit(const Credit&) = delete;
    ~Credit() { circuit_.credit(earlier_); }

    /// Counts the author's own gates since this began as a detour after all.
    void turned_out(Author::Detour detour);

private:
    Circuit& circuit_;
    Wire first_ = circuit_.size();
    int earlier_;
};

struct Cost {
    Author author;
    double instructions = 0;  // an estimate, in which a loop runs a few times
};

/// What each author adds to the stages, effects and invariants of all players together. A gate that several need counts
/// for the first.
std::vector<Cost> costs_of(const Program& program);

}  // namespace precept::detail::bitboard
