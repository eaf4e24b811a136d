#pragma once

#include <cstdint>

namespace precept::detail {

/// A bijection whose every output bit depends on every input bit: the finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/// SplitMix64.
constexpr std::uint64_t next_random(std::uint64_t& state) {
    state += 0x9e3779b97f4a7c15;
    return scramble(state);
}

/// A number below `count`, from a random word.
constexpr std::uint64_t random_below(std::uint64_t random, std::uint64_t count) {
    return static_cast<std::uint64_t>(__extension__ static_cast<unsigned __int128>(random) * count >> 64);
}

}  // namespace precept::detail
