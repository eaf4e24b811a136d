#pragma once

#include <precept/engine/compiler/machine/entrance.hpp>
#include <precept/engine/compiler/machine/ply.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace precept::detail {

/// Makes the moves of positions as a Ply does, and also tells which action and steps each one was.
class Tracer {
public:
    /// Hears a move: its position's index, its Binding, and the lane of a batch that holds its child.
    using Visit = std::function<void(std::uint32_t parent, std::span<const Value> binding, const LaneBatch&, int lane)>;

    Tracer(const Executable& executable, Runner& runner, Entrance& entrance)
        : executable_(executable), runner_(runner), entrance_(entrance) {}

    /// Throws Trouble, after which it can still be used.
    void trace(std::span<const Word> positions, const Visit& visit);

    /// The same for the moves that begin with a step, whose tags this overwrites. A position's index is its lane.
    /// A binding has only that first step.
    void trace_from(int stage, LaneBatch& positions, const Visit& visit);

private:
    /// One action or step on the way to a child. Tags below `positions_` are positions' indices, and the rest count on
    /// through these.
    struct Footprint {
        Word before = 0;
        std::size_t first = 0;  // its action and then its arguments, in values_
    };

    void follow(std::size_t positions, const Visit& visit, const std::function<void()>& start);
    Word record(int stage, const LaneBatch& parents, int lane, Word code);
    void deliver(const LaneBatch& children);

    /// Appends the actions that led to a tag to binding_, and gives the position that they started from.
    std::uint32_t retrace(Word tag);

    const Executable& executable_;
    Runner& runner_;
    Entrance& entrance_;
    std::optional<Ply> ply_;
    const Visit* visit_ = nullptr;
    int only_stage_ = -1;  // whose moves are recorded; -1 for all
    std::size_t positions_ = 0;
    std::vector<Footprint> footprints_;
    std::vector<Value> values_;
    std::vector<Value> binding_;
};

}  // namespace precept::detail
