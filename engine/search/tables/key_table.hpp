#pragma once

#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/symmetry/stored.hpp>
#include <precept/engine/support/scramble.hpp>

#include <bit>
#include <cstring>

namespace precept::detail {

static_assert(std::endian::native == std::endian::little, "a slot keeps the first bytes of a key");

/// How a table stores its keys.
struct KeyShape {
    int bits = 1;
    std::size_t payload_bytes = 0;  // the caller's, beside each key; they start as zeros
    Word salt = 0;                  // a table filled in the order of another needs a hash of its own

    std::size_t words() const { return (bits + 63) / 64; }

    Word hash(const Word* key) const {
        Word mixed = scramble(key[0] ^ salt);
        for (std::size_t word = 1; word < words(); ++word) mixed = scramble(mixed ^ key[word]);
        return mixed;
    }
};

/// A set of keys, each stored whole and in as few bytes as hold it. Open addressing with linear probing, between 53%
/// and 80% full. A slot's number lasts until the table grows.
///
/// It is not a HashIndex because its size decides which games fit in memory. An index would add over ten bytes to each
/// key, and a second cache miss to each key that is found.
class KeyTable {
public:
    static constexpr std::size_t absent = ~std::size_t{0};

    /// The table starts empty, and its sizes are `first_capacity` times the powers of 1.5.
    KeyTable(KeyShape shape, Budget& budget, std::size_t first_capacity = 64);

    const KeyShape& shape() const { return shape_; }
    std::size_t size() const { return size_; }
    std::size_t capacity() const { return capacity_; }

    /// Must come before any insert that it allows for. Throws Halted.
    void make_room(std::size_t more) {
        if ((size_ + more) * 5 > capacity_ * 4) grow(size_ + more);
    }

    /// Empties the table, and leaves it room for about `expected` keys.
    void clear(std::size_t expected);

    /// The high bits of a hash choose the slot, so a table is copied to a larger one in order.
    std::size_t home(Word hash) const { return random_below(hash, capacity_); }

    /// A probe often runs on into the next line of cache. Unless inlined first, g++ drops this as having no effect.
    [[gnu::always_inline]] void prefetch(Word hash) const {
        if (capacity_ == 0) return;
        __builtin_prefetch(at(home(hash)));
        __builtin_prefetch(at(home(hash)) + std::min(3 * slot_bytes_, cache_line));
    }

    std::size_t find(const Word* key, Word hash) const {
        if (size_ == 0) return absent;
        const std::size_t slot = probe(key, hash);
        return occupied(slot) ? slot : absent;
    }

    /// The key's slot, and whether it is new.
    std::pair<std::size_t, bool> insert(const Word* key, Word hash) {
        const std::size_t slot = probe(key, hash);
        if (occupied(slot)) return {slot, false};
        unsigned char* bytes = at(slot);
        for (std::size_t word = 0; word < last_word_; ++word, bytes += 8) std::memcpy(bytes, key + word, 8);
        const Word last = load(bytes) | key[last_word_];  // the rest of the word belongs to whatever follows
        std::memcpy(bytes, &last, 8);
        ++size_;
        return {slot, true};
    }

    bool occupied(std::size_t slot) const { return *at(slot) != 0; }

    void read_key(std::size_t slot, Word* key) const {
        for (std::size_t word = 0; word <= last_word_; ++word) key[word] = load(at(slot) + 8 * word);
        key[last_word_] &= last_mask_;
    }

    /// Not aligned.
    unsigned char* payload(std::size_t slot) { return at(slot) + key_bytes_; }
    const unsigned char* payload(std::size_t slot) const { return at(slot) + key_bytes_; }

    template <class Payload>
    Payload payload_as(std::size_t slot) const {
        Payload value = {};
        std::memcpy(&value, payload(slot), sizeof value);
        return value;
    }

    template <class Payload>
    void set_payload(std::size_t slot, Payload value) {
        std::memcpy(payload(slot), &value, sizeof value);
    }

private:
    static constexpr std::size_t cache_line = 64;

    static Word load(const unsigned char* bytes) {
        Word word = 0;
        std::memcpy(&word, bytes, 8);
        return word;
    }

    unsigned char* at(std::size_t slot) { return slots_.data() + slot * slot_bytes_; }
    const unsigned char* at(std::size_t slot) const { return slots_.data() + slot * slot_bytes_; }

    /// The slot that holds the key, or the empty one where it belongs.
    std::size_t probe(const Word* key, Word hash) const {
        for (std::size_t slot = home(hash);; slot = slot + 1 == capacity_ ? 0 : slot + 1) {
            const unsigned char* bytes = at(slot);
            if (*bytes == 0) return slot;
            std::size_t word = 0;
            while (word < last_word_ && load(bytes + 8 * word) == key[word]) ++word;
            if (word == last_word_ && (load(bytes + 8 * word) & last_mask_) == key[word]) return slot;
        }
    }

    void grow(std::size_t wanted);

    KeyShape shape_;
    std::size_t key_bytes_;
    std::size_t slot_bytes_;
    std::size_t last_word_;
    Word last_mask_;
    std::size_t first_capacity_;
    std::size_t capacity_ = 0;
    std::size_t size_ = 0;
    Metered<unsigned char> slots_;  // with a line to spare at the end, since they are read by words and lines
};

}  // namespace precept::detail
