#include <precept/engine/search/tables/key_symmetry.hpp>

#include <precept/engine/search/checkpoint/contradiction.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace precept::detail {
namespace {

/// The tables for longer keys would not stay in cache.
constexpr std::size_t most_tabulated_words = 3;

/// So many words of keys go through one map at a time, so that the table in use stays in the nearest cache.
constexpr std::size_t words_in_a_run = 384;

/// Each byte of a key gives its part of the image from a table.
template <std::size_t words>
void look_up_images(std::span<const Word> tables, std::span<const Word> keys, Word* images) {
    for (std::size_t key = 0; key < keys.size(); key += words) {
        std::array<Word, words> image = {};
#pragma GCC unroll 24
        for (std::size_t byte = 0; byte < 8 * words; ++byte) {
            const Word* const part = &tables[(256 * byte + (keys[key + byte / 8] >> byte % 8 * 8 & 0xff)) * words];
            for (std::size_t word = 0; word < words; ++word) image[word] |= part[word];
        }
        std::ranges::copy(image, images + key);
    }
}

}  // namespace

KeySymmetry::KeySymmetry(const Rules& rules, const KeyPacking& packing, std::span<const BoardMap> maps)
    : words_(packing.words()), maps_(maps.begin(), maps.end()), places_(maps.size(), std::vector<int>(packing.bits())) {
    if (maps.empty()) return;
    for (std::vector<int>& places : places_) std::iota(places.begin(), places.end(), 0);
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>& arguments, std::int64_t address) {
        const int bits = bits_needed(rules, relation);
        const int from = packing.place(address);
        if (from < 0 || bits == 0) return;
        for (std::size_t map = 0; map < maps.size(); ++map) {
            const int to = packing.place(maps[map].address(relation, arguments));
            if (to < 0) throw Contradiction("the symmetries are not those of the game");
            std::iota(places_[map].begin() + from, places_[map].begin() + from + bits, to);
        }
        if (relation.kind == Relation::Kind::function && is_spatial(rules.types[relation.value_type].sort))
            fields_.push_back({from, bits, rules.types[relation.value_type]});
    });
    if (words_ <= most_tabulated_words && fields_.empty()) tabulate(packing.bits());
}

void KeySymmetry::tabulate(int bits) {
    for (const std::vector<int>& places : places_) {
        std::vector<Word>& tables = by_byte_.emplace_back(8 * words_ * 256 * words_);
        for (int bit = 0; bit < bits; ++bit)
            for (unsigned byte = 0; byte < 256; ++byte)
                tables[(bit / 8 * 256 + byte) * words_ + places[bit] / 64] |= Word{byte >> bit % 8 & 1}
                                                                              << places[bit] % 64;
    }
}

template <class Visit>
void KeySymmetry::each_run_of_images(std::span<const Word> keys, Visit visit) const {
    Word short_buffer[2 * words_in_a_run];
    std::vector<Word> long_buffer(words_ > words_in_a_run ? 2 * words_ : 0);
    const std::size_t run = words_ > words_in_a_run ? words_ : words_in_a_run / words_ * words_;
    Word* const originals = long_buffer.empty() ? short_buffer : long_buffer.data();
    Word* const images = originals + run;
    for (std::size_t first = 0; first < keys.size() && !maps_.empty(); first += run) {
        const std::size_t size = std::min(run, keys.size() - first);
        std::copy_n(&keys[first], size, originals);
        for (std::size_t map = 0; map < maps_.size(); ++map) {
            if (by_byte_.empty())
                for (std::size_t key = 0; key < size; key += words_) map_key(map, originals + key, images + key);
            else
                (words_ == 1   ? look_up_images<1>
                 : words_ == 2 ? look_up_images<2>
                               : look_up_images<3>)(by_byte_[map], {originals, size}, images);
            visit(first, std::span<const Word>(images, size));
        }
    }
}

void KeySymmetry::normalise(std::span<Word> keys) const {
    const std::size_t words = words_;
    each_run_of_images(keys, [&](std::size_t first, std::span<const Word> images) {
        Word* key = &keys[first];
        if (words == 1) {
            for (std::size_t n = 0; n < images.size(); ++n) key[n] = std::min(key[n], images[n]);
            return;
        }
        for (const Word* image = images.data(); image != images.data() + images.size(); image += words, key += words)
            if (std::lexicographical_compare(image, image + words, key, key + words))
                for (std::size_t word = 0; word < words; ++word) key[word] = image[word];
    });
}

void KeySymmetry::count_images(std::span<const Word> keys, std::vector<std::uint8_t>& into) const {
    const std::size_t words = words_;
    into.assign(keys.size() / words, 1);  // at first, how many maps leave each key as it is
    each_run_of_images(keys, [&](std::size_t first, std::span<const Word> images) {
        std::uint8_t* count = &into[first / words];
        for (std::size_t at = 0; at < images.size(); at += words, ++count)
            if (images[at] == keys[first + at] &&
                std::ranges::equal(images.subspan(at, words), keys.subspan(first + at, words)))
                ++*count;
    });
    const auto group = static_cast<std::uint8_t>(maps_.size() + 1);
    for (std::uint8_t& count : into) count = count == 1 ? group : group / count;
}

void KeySymmetry::map_key(std::size_t map, const Word* key, Word* image) const {
    std::fill_n(image, words_, 0);
    for (std::size_t word = 0; word < words_; ++word) {
        for (Word rest = key[word]; rest != 0; rest &= rest - 1) {
            const int to = places_[map][64 * word + std::countr_zero(rest)];
            image[to / 64] |= Word{1} << to % 64;
        }
    }
    for (const auto& [offset, bits, type] : fields_) {
        Value stored = 0;
        for (int bit = 0; bit < bits; ++bit)
            stored |= static_cast<Value>(image[(offset + bit) / 64] >> (offset + bit) % 64 & 1) << bit;
        const Word change = stored ^ (maps_[map](type.sort, stored + type.low) - type.low);
        for (int bit = 0; bit < bits; ++bit) image[(offset + bit) / 64] ^= (change >> bit & 1) << (offset + bit) % 64;
    }
}

}  // namespace precept::detail
