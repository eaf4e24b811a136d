#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/rules.hpp>

#include <optional>
#include <span>
#include <vector>

namespace precept::detail {

/// Thrown by a listing that trusted a grade, on meeting a position that does not have the grade of its ply.
struct GradeBroken {};

/// A count of facts that every move changes by the same amount, as a move of Connect Four adds one disc. It tells a
/// position's ply, so no position is in two plies.
class Grade {
public:
    /// One that holds in a few random games from the start, if there is any. It is a guess, so check each position.
    static std::optional<Grade> guess(const Position& start);

    /// Whether all of some positions have the count of this ply.
    bool holds(std::span<const Word> positions, std::size_t ply) const;

private:
    Grade(std::vector<Word> mask, const Position& start, const Position& next);

    std::int64_t count(const Word* position) const;

    std::vector<Word> mask_;
    std::int64_t first_;
    std::int64_t step_;
};

}  // namespace precept::detail
