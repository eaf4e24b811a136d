// Instructions that most x86 processors have, but that a build for all of them cannot assume.
#pragma once

#include <bit>
#include <cstdint>

namespace precept::detail {

#if defined(__x86_64__)

/// Before Zen 3, AMD's `pext` and `pdep` take longer than doing without them.
inline const bool has_quick_bit_instructions = [] {
    __builtin_cpu_init();
    return __builtin_cpu_supports("bmi2") != 0 && __builtin_cpu_is("amdfam15h") == 0 &&
           __builtin_cpu_is("amdfam17h") == 0;
}();

/// The bits of `word` under `mask`, slid together. This and the next are only for `has_quick_bit_instructions`.
inline std::uint64_t extract_bits(std::uint64_t word, std::uint64_t mask) {
    asm volatile("pext %1, %0, %0" : "+r"(word) : "r"(mask));
    return word;
}

/// The low bits of `word`, spread out to the places of `mask`.
inline std::uint64_t deposit_bits(std::uint64_t word, std::uint64_t mask) {
    asm volatile("pdep %1, %0, %0" : "+r"(word) : "r"(mask));
    return word;
}

/// std::popcount, which would otherwise call a function.
inline std::uint64_t count_bits(std::uint64_t word) {
    if (!has_quick_bit_instructions) return std::popcount(word);
    asm volatile("popcnt %0, %0" : "+r"(word) : : "cc");
    return word;
}

#else

inline constexpr bool has_quick_bit_instructions = false;
inline std::uint64_t extract_bits(std::uint64_t, std::uint64_t) { __builtin_trap(); }
inline std::uint64_t deposit_bits(std::uint64_t, std::uint64_t) { __builtin_trap(); }
inline std::uint64_t count_bits(std::uint64_t word) { return std::popcount(word); }

#endif

}  // namespace precept::detail
