#pragma once

#include <precept/engine/planner/store/lists.hpp>
#include <precept/rules/model/rules.hpp>

#include <cstdint>
#include <new>
#include <utility>

namespace precept::detail::planning {

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t item) {
    hash = (hash ^ item) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 32);
}

template <class T>
constexpr std::uint32_t hash_of(std::span<const T> items) {
    std::uint64_t hash = items.size();
    for (const T item : items) hash = mix(hash, static_cast<std::uint64_t>(item));
    return static_cast<std::uint32_t>(mix(hash, 0));
}

/// Finds the number of something that is stored elsewhere, from its hash and an exact comparison.
class Numbering {
public:
    explicit Numbering(Budget& budget) : slots_(64, budget) {}

    /// The number for which `same` holds, or -1.
    int find(std::uint32_t hash, auto same) const { return slots_[locate(hash, same)].number; }

    /// The number for which `same` holds, or else the next unused one; and whether it is new.
    std::pair<int, bool> insert(std::uint32_t hash, auto same) {
        if (static_cast<std::size_t>(size_) >= slots_.size() / 4 * 3) grow();
        Slot& slot = slots_[locate(hash, same)];
        if (slot.number >= 0) return {slot.number, false};
        slot = {hash, size_++};
        return {slot.number, true};
    }

private:
    struct Slot {
        std::uint32_t hash = 0;
        int number = -1;
    };

    std::size_t locate(std::uint32_t hash, auto same) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = hash & mask;
        while (slots_[at].number >= 0 && !(slots_[at].hash == hash && same(slots_[at].number))) at = (at + 1) & mask;
        return at;
    }

    void grow() {
        if (slots_.size() >> 31 != 0) throw std::bad_alloc();  // numbers would no longer fit an int
        Metered<Slot> old(2 * slots_.size(), slots_.get_allocator());
        old.swap(slots_);
        for (const Slot& slot : old)
            if (slot.number >= 0) slots_[locate(slot.hash, [](int) { return false; })] = slot;
    }

    Metered<Slot> slots_;
    int size_ = 0;
};

/// Distinct lists of integers, numbered in the order they came.
class ListSet {
public:
    explicit ListSet(Budget& budget) : lists_(budget), numbering_(budget) {}

    int size() const { return lists_.size(); }
    const Lists<int>& lists() const { return lists_; }

    /// Valid until the next insertion.
    std::span<const int> operator[](int number) const { return lists_[number]; }

    /// The list's number, or -1.
    int find(std::span<const int> list) const {
        return numbering_.find(hash_of(list), [&](int number) { return is(number, list); });
    }

    /// The list's number, and whether it is new.
    std::pair<int, bool> insert(std::span<const int> list) {
        const auto found = numbering_.insert(hash_of(list), [&](int number) { return is(number, list); });
        if (found.second) lists_.add(list);
        return found;
    }

private:
    bool is(int number, std::span<const int> list) const {
        return std::equal(list.begin(), list.end(), lists_[number].begin(), lists_[number].end());
    }

    Lists<int> lists_;
    Numbering numbering_;
};

/// Distinct states of one width, numbered in the order they came.
class StateSet {
public:
    StateSet(Budget& budget, int words) : rows_(budget, words), numbering_(budget), words_(words) {}

    int size() const { return rows_.size(); }
    const Word* operator[](int number) const { return rows_[number]; }

    /// The state's number, and whether it is new.
    std::pair<int, bool> insert(const Word* state) {
        const auto found = numbering_.insert(hash_of(std::span(state, words_)), [&](int number) {
            return std::equal(state, state + words_, rows_[number]);
        });
        if (found.second) rows_.add(state);
        return found;
    }

private:
    Rows<Word> rows_;
    Numbering numbering_;
    std::size_t words_;
};

}  // namespace precept::detail::planning
