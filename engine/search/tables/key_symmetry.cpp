#include <precept/engine/search/tables/key_symmetry.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace precept::detail {

KeySymmetry::KeySymmetry(const Rules& rules, const KeyPacking& packing, std::span<const BoardMap> maps)
    : words_(packing.words()), maps_(maps.begin(), maps.end()), places_(maps.size(), std::vector<int>(packing.bits())) {
    if (maps.empty()) return;
    for (std::vector<int>& places : places_) std::iota(places.begin(), places.end(), 0);
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>& arguments, std::int64_t address) {
        const int bits = bits_needed(rules, relation);
        const int from = packing.place(address);
        if (from < 0 || bits == 0) return;
        for (std::size_t map = 0; map < maps.size(); ++map)
            std::iota(places_[map].begin() + from, places_[map].begin() + from + bits,
                      packing.place(maps[map].address(relation, arguments)));
        if (relation.kind == Relation::Kind::function && is_spatial(rules.types[relation.value_type].sort))
            fields_.push_back({from, bits, rules.types[relation.value_type]});
    });
    if (words_ == 1 && fields_.empty()) tabulate(packing.bits());
}

void KeySymmetry::tabulate(int bits) {
    for (const std::vector<int>& places : places_) {
        std::vector<ByteImages>& tables = by_byte_.emplace_back((bits + 7) / 8);
        for (int bit = 0; bit < bits; ++bit)
            for (unsigned byte = 0; byte < 256; ++byte)
                tables[bit / 8][byte] |= Word{byte >> bit % 8 & 1} << places[bit];
    }
}

void KeySymmetry::normalise(std::span<Word> keys) const {
    if (maps_.empty()) return;
    if (!by_byte_.empty()) return normalise_words(keys);
    std::vector<Word> original(words_);
    std::vector<Word> image(words_);
    for (Word* key = keys.data(); key != keys.data() + keys.size(); key += words_) {
        std::copy_n(key, words_, original.begin());
        for (std::size_t map = 0; map < maps_.size(); ++map) {
            map_key(map, original.data(), image.data());
            if (std::lexicographical_compare(image.begin(), image.end(), key, key + words_))
                std::copy(image.begin(), image.end(), key);
        }
    }
}

void KeySymmetry::count_images(std::span<const Word> keys, std::vector<std::uint8_t>& into) const {
    into.assign(keys.size() / words_, 1);  // at first, how many maps leave each key as it is
    std::vector<Word> image(words_);
    for (std::size_t map = 0; map < maps_.size(); ++map) {
        for (std::size_t n = 0; n < into.size(); ++n) {
            if (by_byte_.empty()) {
                map_key(map, &keys[n * words_], image.data());
                into[n] += std::equal(image.begin(), image.end(), &keys[n * words_]) ? 1 : 0;
                continue;
            }
            Word mapped = 0;
            for (Word rest = keys[n]; const ByteImages& images : by_byte_[map])
                mapped |= images[std::exchange(rest, rest >> 8) & 0xff];
            into[n] += mapped == keys[n] ? 1 : 0;
        }
    }
    const auto group = static_cast<std::uint8_t>(maps_.size() + 1);
    for (std::uint8_t& count : into) count = count == 1 ? group : group / count;
}

void KeySymmetry::normalise_words(std::span<Word> keys) const {
    // A run of keys goes through one map and one byte at a time, so that the table in use stays in the nearest cache.
    constexpr std::size_t run = 256;
    for (; !keys.empty(); keys = keys.subspan(std::min(run, keys.size()))) {
        const std::size_t count = std::min(run, keys.size());
        Word originals[run];
        Word images[run];
        std::copy_n(keys.begin(), count, originals);
        for (const std::vector<ByteImages>& tables : by_byte_) {
            std::fill_n(images, count, 0);
            for (std::size_t byte = 0; byte < tables.size(); ++byte)
                for (std::size_t n = 0; n < count; ++n) images[n] |= tables[byte][originals[n] >> 8 * byte & 0xff];
            for (std::size_t n = 0; n < count; ++n) keys[n] = std::min(keys[n], images[n]);
        }
    }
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
