#include <precept/engine/compiler/machine/lanes.hpp>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "precept/engine/compiler/machine/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace precept::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<Word, spare_lanes> tag;
using Vector = hn::Vec<decltype(tag)>;

HWY_INLINE int width() { return static_cast<int>(hn::Lanes(tag)); }

/// The words from `at`, with 0 in the lanes from `count` on.
HWY_INLINE Vector load_upto(const Word* column, int at, int count) {
    const Vector words = hn::LoadU(tag, column + at);
    return HWY_LIKELY(at + width() <= count) ? words : hn::IfThenElseZero(hn::FirstN(tag, count - at), words);
}

#if HWY_TARGET == HWY_AVX2
// Highway 1.0's Compress builds its table on the stack at each call when g++ compiles it for AVX2.
alignas(32) constexpr auto packing_orders = [] {
    std::array<std::array<std::int32_t, 8>, 16> orders{};
    for (int kept = 0; kept < 16; ++kept)
        for (int half = 0, next = 0; half < 8; ++half)
            if ((kept >> half / 2 & 1) != 0) orders[kept][next++] = half;
    return orders;
}();

HWY_INLINE int store_kept(Vector words, hn::Mask<decltype(tag)> keep, Word* to) {
    const hn::Repartition<std::uint32_t, decltype(tag)> halves;
    std::uint8_t bits[8] = {};  // Highway may write this many, however few the lanes are
    hn::StoreMaskBits(tag, keep, bits);
    const std::uint8_t kept = bits[0];
    const auto order = hn::SetTableIndices(halves, packing_orders[kept].data());
    hn::StoreU(hn::BitCast(tag, hn::TableLookupLanes(hn::BitCast(halves, words), order)), tag, to);
    return static_cast<int>(hwy::PopCount(kept));
}
#elif HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
// Its Compress does the same here, and its CompressStore is many times slower than this on some processors.
HWY_INLINE int store_kept(Vector words, hn::Mask<decltype(tag)> keep, Word* to) {
    _mm512_storeu_si512(to, _mm512_mask_compress_epi64(words.raw, keep.raw, words.raw));
    return static_cast<int>(hn::CountTrue(tag, keep));
}
#else
HWY_INLINE int store_kept(Vector words, hn::Mask<decltype(tag)> keep, Word* to) {
    return static_cast<int>(hn::CompressStore(words, keep, tag, to));
}
#endif

bool any_nonzero_lane(const Word* column, int count) {
    Vector all = hn::Zero(tag);
    for (int at = 0; at < count; at += width()) all = hn::Or(all, load_upto(column, at, count));
    return !hn::AllTrue(tag, hn::Eq(all, hn::Zero(tag)));
}

int count_empty_columns(const Word* first, int columns, int stride, int count) {
    int column = 0;
    while (column < columns && !any_nonzero_lane(first + column * stride, count)) ++column;
    return column;
}

Word sum_of_lanes(const Word* column, int count) {
    Vector sum = hn::Zero(tag);
    for (int at = 0; at < count; at += width()) sum = hn::Add(sum, load_upto(column, at, count));
    return hn::GetLane(hn::SumOfLanes(tag, sum));
}

void fill_lanes(Word* column, int count, Word word) {
    for (int at = 0; at < count; at += width()) hn::StoreU(hn::Set(tag, word), tag, column + at);
}

int find_nonzero_lanes(const Word* column, int count, Lanes found) {
    constexpr int vectors_a_run = 4;  // runs of zeros are passed over
    const Vector zero = hn::Zero(tag);
    int total = 0;
    for (int first = 0; first < count; first += vectors_a_run * width()) {
        const int end = HWY_MIN(first + vectors_a_run * width(), count);
        if (end - first == vectors_a_run * width()) {
            Vector all = zero;
            for (int i = 0; i < vectors_a_run; ++i) all = hn::Or(all, hn::LoadU(tag, column + first + i * width()));
            if (hn::AllTrue(tag, hn::Eq(all, zero))) continue;
        }
        Vector indices = hn::Add(hn::Iota(tag, 0), hn::Set(tag, first));
        for (int at = first; at < end; at += width(), indices = hn::Add(indices, hn::Set(tag, width()))) {
            const Vector words = load_upto(column, at, count);
            const auto keep = hn::Ne(words, zero);
            store_kept(indices, keep, found.indices + total);
            total += store_kept(words, keep, found.words + total);
        }
    }
    return total;
}

int take_lowest_lane_bits(Lanes list, int count, Word base, Lanes taken) {
    int kept = 0;
    for (int at = 0; at < count; at += width()) {
        const Vector words = load_upto(list.words, at, count);
        const Vector indices = hn::LoadU(tag, list.indices + at);
        const Vector less = hn::Sub(words, hn::Set(tag, 1));
        hn::StoreU(indices, tag, taken.indices + at);
        hn::StoreU(hn::Add(hn::PopulationCount(hn::AndNot(words, less)), hn::Set(tag, base)), tag, taken.words + at);
        const Vector rest = hn::And(words, less);
        const auto keep = hn::Ne(rest, hn::Zero(tag));
        store_kept(indices, keep, list.indices + kept);
        kept += store_kept(rest, keep, list.words + kept);
    }
    return kept;
}

Word first_kept_lane(const Word* column, int count) {
    for (int at = 0; at < count; at += width()) {
        const auto found = hn::FindFirstTrue(tag, hn::Ne(hn::LoadU(tag, column + at), hn::Set(tag, all_bits)));
        if (found >= 0) return at + found < count ? column[at + found] : all_bits;
    }
    return all_bits;
}

int take_equal_lanes(Word* column, int count, Word wanted, Word* indices) {
    int total = 0;
    Vector lanes = hn::Iota(tag, 0);
    for (int at = 0; at < count; at += width(), lanes = hn::Add(lanes, hn::Set(tag, width()))) {
        const Vector words = hn::LoadU(tag, column + at);
        auto equal = hn::Eq(words, hn::Set(tag, wanted));
        if (HWY_UNLIKELY(at + width() > count)) equal = hn::And(equal, hn::FirstN(tag, count - at));
        hn::StoreU(hn::Or(words, hn::VecFromMask(tag, equal)), tag, column + at);
        total += store_kept(lanes, equal, indices + total);
    }
    return total;
}

}  // namespace precept::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace precept::detail {

HWY_EXPORT(any_nonzero_lane);
HWY_EXPORT(count_empty_columns);
HWY_EXPORT(sum_of_lanes);
HWY_EXPORT(fill_lanes);
HWY_EXPORT(find_nonzero_lanes);
HWY_EXPORT(take_lowest_lane_bits);
HWY_EXPORT(first_kept_lane);
HWY_EXPORT(take_equal_lanes);

bool any_nonzero(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(any_nonzero_lane)(column, count); }
Word sum_of(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(sum_of_lanes)(column, count); }
void fill(Word* column, int count, Word word) { HWY_DYNAMIC_DISPATCH(fill_lanes)(column, count, word); }
Word first_kept(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(first_kept_lane)(column, count); }

int find_nonzero(const Word* column, int count, Lanes found) {
    return HWY_DYNAMIC_DISPATCH(find_nonzero_lanes)(column, count, found);
}

int leading_empty(const Word* first, int columns, int stride, int count) {
    return HWY_DYNAMIC_DISPATCH(count_empty_columns)(first, columns, stride, count);
}

int take_lowest_bits(Lanes list, int count, Word base, Lanes taken) {
    return HWY_DYNAMIC_DISPATCH(take_lowest_lane_bits)(list, count, base, taken);
}

int take_equal(Word* column, int count, Word wanted, Word* indices) {
    return HWY_DYNAMIC_DISPATCH(take_equal_lanes)(column, count, wanted, indices);
}

}  // namespace precept::detail
#endif
