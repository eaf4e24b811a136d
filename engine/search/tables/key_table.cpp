#include <precept/engine/search/tables/key_table.hpp>

namespace precept::detail {

KeyTable::KeyTable(KeyShape shape, Budget& budget, std::size_t first_capacity)
    : shape_(shape),
      key_bytes_((shape.bits + 7) / 8),
      slot_bytes_(key_bytes_ + shape.payload_bytes),
      last_word_(shape.words() - 1),
      last_mask_(low_bits(static_cast<int>(8 * key_bytes_ - 64 * last_word_))),
      first_capacity_(first_capacity),
      slots_(budget) {}

void KeyTable::clear(std::size_t expected) {
    *this = KeyTable(shape_, *slots_.get_allocator().budget, std::max<std::size_t>(expected * 10 / 7, 32));
}

void KeyTable::grow(std::size_t wanted) {
    KeyTable larger(shape_, *slots_.get_allocator().budget, first_capacity_);
    larger.capacity_ = std::max(capacity_, first_capacity_);
    while (wanted * 5 > larger.capacity_ * 4) larger.capacity_ += larger.capacity_ / 2;
    larger.slots_.resize(larger.capacity_ * slot_bytes_ + cache_line);

    std::vector<Word> key(shape_.words());
    for (std::size_t slot = 0; slot < capacity_; ++slot) {
        if (!occupied(slot)) continue;
        read_key(slot, key.data());
        const std::size_t moved = larger.insert(key.data(), shape_.hash(key.data())).first;
        if (shape_.payload_bytes > 0) std::memcpy(larger.payload(moved), payload(slot), shape_.payload_bytes);
    }
    *this = std::move(larger);
}

}  // namespace precept::detail
