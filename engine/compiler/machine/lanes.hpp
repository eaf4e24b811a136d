// Loops over the lanes of a column, vectorised. Each may read and write spare_lanes past `count`.
#pragma once

#include <precept/engine/compiler/circuit/routine.hpp>

namespace precept::detail {

/// A list of some lanes, and a word for each.
struct Lanes {
    Word* indices;
    Word* words;
};

bool any_nonzero(const Word* column, int count);
Word sum_of(const Word* column, int count);

void fill(Word* column, int count, Word word);

/// How many of some columns, `stride` apart, come before the first that has a lane which is not 0.
int leading_empty(const Word* first, int columns, int stride, int count);

/// Lists the lanes that are not 0, and says how many there are.
int find_nonzero(const Word* column, int count, Lanes found);

/// Copies the lanes whose keys equal `wanted`, and says how many there are.
int copy_equal(const Word* keys, Word wanted, int count, const Word* from, Word* to);

/// Clears the lowest bit of each listed word, and lists its index plus `base` in `taken`. Drops the words that are
/// left empty, and says how many remain.
int take_lowest_bits(Lanes list, int count, Word base, Lanes taken);

/// The first word that is not all ones; all ones if there is none.
Word first_kept(const Word* column, int count);

/// Lists the lanes that equal `wanted`, sets them to all ones, and says how many there were.
int take_equal(Word* column, int count, Word wanted, Word* indices);

/// Scalar, since gather instructions are no faster on most processors.
inline void gather(const Word* from, const Word* indices, int count, Word* to) {
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) to[i] = from[indices[i]];
}

}  // namespace precept::detail
