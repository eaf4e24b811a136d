#pragma once

#include <precept/rules/model/rules.hpp>

#include <bit>
#include <span>

namespace precept::detail::planning {

constexpr int words_for(int bits) { return (bits + 63) / 64; }
constexpr bool has_bit(const Word* set, int bit) { return (set[bit >> 6] >> (bit & 63) & 1) != 0; }
constexpr void add_bit(Word* set, int bit) { set[bit >> 6] |= Word{1} << (bit & 63); }
constexpr void remove_bit(Word* set, int bit) { set[bit >> 6] &= ~(Word{1} << (bit & 63)); }

/// Visits the members of a set that lie in `bits`, its word at `index`.
constexpr void for_each_bit(Word bits, int index, auto visit) {
    for (; bits != 0; bits &= bits - 1) visit(64 * index + std::countr_zero(bits));
}

}  // namespace precept::detail::planning
