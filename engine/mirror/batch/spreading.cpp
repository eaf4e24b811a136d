#include <precept/engine/mirror/batch/spreading.hpp>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "precept/engine/mirror/batch/spreading.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace precept::detail::HWY_NAMESPACE {

// A vector that runs past the end of one plane is written over by the next.
void spread_planes_by_vectors(const Word* position, const Word* end, std::size_t words, const std::size_t* planes,
                              std::size_t planes_each, std::size_t cells, std::uint8_t* into) {
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<std::uint8_t, spreading_overrun> bytes;
    const std::size_t width = hn::Lanes(bytes);
    for (; position != end; position += words, into += cells) {
        const std::size_t* const own = planes + position[0] * planes_each;
        for (std::size_t plane = 0; plane < planes_each; ++plane, into += cells) {
            for (std::size_t cell = 0; cell < cells; cell += width) {
                const Word rest = position[own[plane] + cell / 64] >> cell % 64;
                std::uint8_t bits[8];
                std::memcpy(bits, &rest, sizeof bits);
                hn::StoreU(hn::IfThenElseZero(hn::LoadMaskBits(bytes, bits), hn::Set(bytes, 1)), bytes, into + cell);
            }
        }
        const auto seat = hn::Set(bytes, static_cast<std::uint8_t>(position[0]));
        for (std::size_t cell = 0; cell < cells; cell += width) hn::StoreU(seat, bytes, into + cell);
    }
}

}  // namespace precept::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace precept::detail {

HWY_EXPORT(spread_planes_by_vectors);

void spread_planes(std::span<const Word> positions, std::size_t words, std::span<const std::size_t> planes,
                   std::size_t planes_each, std::size_t cells, std::uint8_t* into) {
    HWY_DYNAMIC_DISPATCH(spread_planes_by_vectors)
    (positions.data(), positions.data() + positions.size(), words, planes.data(), planes_each, cells, into);
}

}  // namespace precept::detail
#endif
