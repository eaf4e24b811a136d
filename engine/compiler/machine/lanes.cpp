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

HWY_INLINE Word bits_of(hn::Mask<decltype(tag)> mask) {
    std::uint8_t bits[8] = {};  // Highway may write this many, however few the lanes are
    hn::StoreMaskBits(tag, mask, bits);
    return bits[0];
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
    const Word kept = bits_of(keep);
    const auto order = hn::SetTableIndices(halves, packing_orders[kept].data());
    hn::StoreU(hn::BitCast(tag, hn::TableLookupLanes(hn::BitCast(halves, words), order)), tag, to);
    return static_cast<int>(hwy::PopCount(kept));
}
#elif HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
// Highway's Compress has the same fault here, and its CompressStore is many times slower than this on some processors.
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
    const auto load = [&](int at) HWY_ATTR { return hn::LoadU(tag, column + at); };
    Vector all = hn::Zero(tag);
    int at = 0;
    for (const int run = 4 * width(); at + run <= count; at += run)
        all = hn::Or(
            all, hn::Or(hn::Or(load(at), load(at + width())), hn::Or(load(at + 2 * width()), load(at + 3 * width()))));
    for (; at < count; at += width()) all = hn::Or(all, load_upto(column, at, count));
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

/// A bit for each lane that is not 0, among the first `count`, which is at most 64.
HWY_INLINE Word nonzero_bits(const Word* column, int count) {
    Word zeros = 0;
    HWY_UNROLL(16)
    for (int at = 0; at < count; at += width())
        zeros |= bits_of(hn::Eq(hn::LoadU(tag, column + at), hn::Zero(tag))) << at;
    return ~zeros & all_bits >> (64 - count);
}

int find_nonzero_lanes(const Word* column, int count, Lanes found) {
    int total = 0;
    for (int first = 0; first < count; first += 64) {
        const int end = HWY_MIN(first + 64, count);
        Word bits = end == first + 64 ? nonzero_bits(column + first, 64) : nonzero_bits(column + first, end - first);
        // Few lanes are listed one by one, in rounds of a fixed length so that there are few branches to guess. What a
        // round lists past the last one is not counted.
        if (const auto listed = static_cast<int>(hwy::PopCount(bits)); listed * width() <= 64) {
            constexpr int round = 4;
            for (int next = total; bits != 0; next += round) {
                HWY_UNROLL(4)
                for (int i = next; i < next + round; ++i, bits &= bits - 1) {
                    const int lane = first + std::countr_zero(bits) % 64;
                    found.indices[i] = lane;
                    found.words[i] = column[lane];
                }
            }
            total += listed;
            continue;
        }
        Vector indices = hn::Add(hn::Iota(tag, 0), hn::Set(tag, first));
        for (int at = first; at < end; at += width(), indices = hn::Add(indices, hn::Set(tag, width()))) {
            const Vector words = load_upto(column, at, count);
            const auto keep = hn::Ne(words, hn::Zero(tag));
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

int copy_equal_lanes(const Word* keys, Word wanted, int count, const Word* from, Word* to) {
    const Vector key = hn::Set(tag, wanted);
    int total = 0;
    int at = 0;
    for (; at + width() <= count; at += width())
        total += store_kept(hn::LoadU(tag, from + at), hn::Eq(hn::LoadU(tag, keys + at), key), to + total);
    const auto last = hn::And(hn::Eq(hn::LoadU(tag, keys + at), key), hn::FirstN(tag, count - at));
    return total + store_kept(hn::LoadU(tag, from + at), last, to + total);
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
HWY_EXPORT(copy_equal_lanes);

bool any_nonzero(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(any_nonzero_lane)(column, count); }
Word sum_of(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(sum_of_lanes)(column, count); }
void fill(Word* column, int count, Word word) { HWY_DYNAMIC_DISPATCH(fill_lanes)(column, count, word); }
Word first_kept(const Word* column, int count) { return HWY_DYNAMIC_DISPATCH(first_kept_lane)(column, count); }

int find_nonzero(const Word* column, int count, Lanes found) {
    return HWY_DYNAMIC_DISPATCH(find_nonzero_lanes)(column, count, found);
}

int copy_equal(const Word* keys, Word wanted, int count, const Word* from, Word* to) {
    return HWY_DYNAMIC_DISPATCH(copy_equal_lanes)(keys, wanted, count, from, to);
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
