#pragma once

#include <precept/engine/circuit/routine.hpp>

#include <algorithm>
#include <memory>
#include <new>

namespace precept::detail {

/// Columns of lanes, as routines read and write them.
class Batch {
public:
    Batch(std::size_t columns, int stride)
        : stride_(stride), words_(new(alignment) Word[std::max<std::size_t>(columns * stride, 1)]()) {}

    Word* column(std::size_t index) { return words_.get() + index * stride_; }
    const Word* column(std::size_t index) const { return words_.get() + index * stride_; }

    int size = 0;  // how many lanes are in use

private:
    static constexpr std::align_val_t alignment{64};
    struct Release {
        void operator()(Word* words) const { ::operator delete[](words, alignment); }
    };

    std::size_t stride_;
    std::unique_ptr<Word[], Release> words_;
};

inline Word union_of(const Word* lanes, int count) {
    Word all = 0;
    for (int i = 0; i < count; ++i) all |= lanes[i];
    return all;
}

inline Word sum_of(const Word* lanes, int count) {
    Word sum = 0;
    for (int i = 0; i < count; ++i) sum += lanes[i];
    return sum;
}

/// Lists the lanes that are not 0 and says how many there are. Branches only to pass over a run of zeros.
inline int find_nonzero(const Word* lanes, int count, int* found) {
    constexpr int run = 8;
    int total = 0;
    for (int first = 0; first < count; first += run) {
        if (union_of(lanes + first, run) == 0) continue;
        for (int lane = first; lane < first + run; ++lane) {
            found[total] = lane;
            total += static_cast<int>(lanes[lane] != 0);
        }
    }
    while (total > 0 && found[total - 1] >= count) --total;
    return total;
}

inline void gather(const Word* from, const int* lanes, int count, Word* to) {
#pragma GCC unroll 4
    for (int i = 0; i < count; ++i) to[i] = from[lanes[i]];
}

}  // namespace precept::detail
