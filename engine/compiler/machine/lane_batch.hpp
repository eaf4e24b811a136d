#pragma once

#include <precept/engine/compiler/circuit/routine.hpp>

#include <algorithm>
#include <memory>
#include <new>

namespace precept::detail {

/// Columns of lanes, as routines read and write them.
class LaneBatch {
public:
    LaneBatch(std::size_t columns, int stride)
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

}  // namespace precept::detail
