#pragma once

#include <precept/rules/model/table.hpp>

#include <cstdint>
#include <new>
#include <utility>

namespace precept::detail {

/// One place in a HashIndex. It keeps the hash, so that growing never looks at an item and a search seldom does.
struct HashSlot {
    std::uint32_t hash = 0;
    int number = -1;  // -1 while the slot is free
};

/// Finds the number of an item that is stored elsewhere, from its hash and an exact comparison. It uses open addressing
/// with linear probing, is at most three quarters full, and allocates nothing until it has an item.
///
/// The low bits of a hash choose the slot. `Slots` is the array of them: a Table, or a std::vector with any allocator.
template <class Slots = Table<HashSlot>>
class HashIndex {
public:
    constexpr HashIndex() = default;

    /// `first_capacity` must be a power of two, and at least 4.
    constexpr explicit HashIndex(std::uint32_t first_capacity) : mask_(first_capacity - 1) {}

    /// The index will allocate as `empty` does.
    constexpr explicit HashIndex(Slots empty) : slots_(std::move(empty)) {}

    /// The number of the item with this hash for which `same(number)` holds, or -1.
    template <class Same>
    constexpr int find(std::uint32_t hash, Same same) const {
        return slots_.empty() ? -1 : locate(&slots_[0], hash, same).number;
    }

    /// The same, but if there is no such item, `add()` stores it and returns its number. `add` must not use this index.
    template <class Same, class Add>
    constexpr int find_or_add(std::uint32_t hash, Same same, Add add) {
        if (room_ == 0) grow();
        HashSlot& slot = locate(&slots_[0], hash, same);
        if (slot.number < 0) {
            slot.number = add();
            slot.hash = hash;
            --room_;
        }
        return slot.number;
    }

private:
    /// The slot that has the item, or else the free one where it belongs.
    template <class Slot, class Same>
    constexpr Slot& locate(Slot* slots, std::uint32_t hash, Same same) const {
        for (std::uint32_t at = hash;; ++at) {
            Slot& slot = slots[at & mask_];
            if (slot.number < 0 || (slot.hash == hash && same(slot.number))) return slot;
        }
    }

    /// Makes the first slots, or twice as many as there are. If that fails, the index can only be destroyed.
    constexpr void grow() {
        const Slots old = std::move(slots_);
        if (!old.empty()) mask_ = 2 * mask_ + 1;
        if (mask_ >> 31 != 0) throw std::bad_alloc();  // numbers would no longer fit an int
        slots_.resize(mask_ + 1);  // NOLINT(bugprone-use-after-move): it is empty, and has kept its allocator
        room_ = (mask_ + 1) / 4 * 3;
        for (const HashSlot& slot : old) {
            if (slot.number < 0) continue;
            locate(&slots_[0], slot.hash, [](int) { return false; }) = slot;
            --room_;
        }
    }

    Slots slots_;
    std::uint32_t mask_ = 63;  // one less than the number of slots
    std::uint32_t room_ = 0;   // how many more items fit before it must grow
};

}  // namespace precept::detail
