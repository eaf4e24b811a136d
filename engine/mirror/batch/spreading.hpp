#pragma once

#include <precept/rules/model/rules.hpp>

#include <cstdint>
#include <span>

namespace precept::detail {

/// `spread_planes` may write so many bytes past its last.
inline constexpr std::size_t spreading_overrun = 64;

/// Writes observations whose features are all planes of bits. Each has a byte for each cell of each plane, and then a
/// plane of the mover's number. `planes` has the first word of each plane, `planes_each` of them for each mover.
void spread_planes(std::span<const Word> positions, std::size_t words, std::span<const std::size_t> planes,
                   std::size_t planes_each, std::size_t cells, std::uint8_t* into);

}  // namespace precept::detail
