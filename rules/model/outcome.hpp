#pragma once

#include <cstdint>

namespace precept {

enum class Status : std::uint8_t { playing, drawn, won, lost };

/// How a position stands. Between two players a loss is the other's win, so `lost` arises only with one, or three
/// and more.
struct Outcome {
    Status status = Status::playing;
    std::uint8_t player = 0;  // who won or lost, in the order of the game's players; otherwise 0

    constexpr bool finished() const { return status != Status::playing; }
    constexpr bool operator==(const Outcome&) const = default;
};

}  // namespace precept
