#pragma once

#include <precept/engine/planner/store/lists.hpp>
#include <precept/engine/planner/store/rational.hpp>
#include <precept/rules/model/hash_index.hpp>
#include <precept/rules/model/rules.hpp>

#include <cstdint>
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

using MeteredIndex = HashIndex<Metered<HashSlot>>;

/// Distinct lists of integers, numbered in the order they came.
class ListSet {
public:
    explicit ListSet(Budget& budget) : lists_(budget), index_(Metered<HashSlot>(budget)) {}

    int size() const { return lists_.size(); }
    const Lists<int>& lists() const { return lists_; }

    /// Valid until the next insertion.
    std::span<const int> operator[](int number) const { return lists_[number]; }

    /// The list's number, or -1.
    int find(std::span<const int> list) const {
        return index_.find(hash_of(list), [&](int number) { return is(number, list); });
    }

    /// The list's number, and whether it is new.
    std::pair<int, bool> insert(std::span<const int> list) {
        const int unused = size();
        const int found = index_.find_or_add(
            hash_of(list), [&](int number) { return is(number, list); }, [&] { return lists_.add(list); });
        return {found, found == unused};
    }

private:
    bool is(int number, std::span<const int> list) const {
        return std::equal(list.begin(), list.end(), lists_[number].begin(), lists_[number].end());
    }

    Lists<int> lists_;
    MeteredIndex index_;
};

/// Gives each distinct number a code of 32 bits. A small whole number is its own, doubled; the others are odd.
class NumberCodes {
public:
    explicit NumberCodes(Budget& budget) : others_(budget), index_(Metered<HashSlot>(budget)) {}

    int code_of(const Rational& number) {
        constexpr std::int64_t small = 1 << 30;
        if (const auto whole = number.whole(); whole && *whole > -small && *whole < small)
            return static_cast<int>(2 * *whole);
        const auto same = [&](int other) { return others_[other] == number; };
        const auto add = [&] {
            others_.push_back(number);
            return count_of(others_) - 1;
        };
        return 2 * index_.find_or_add(static_cast<std::uint32_t>(number.hash()), same, add) + 1;
    }

    Rational operator[](int code) const { return (code & 1) == 0 ? code / 2 : others_[code / 2]; }

private:
    Metered<Rational> others_;
    MeteredIndex index_;
};

/// Distinct states of one width, numbered in the order they came.
class StateSet {
public:
    StateSet(Budget& budget, int words) : rows_(budget, words), index_(Metered<HashSlot>(budget)), words_(words) {}

    int size() const { return rows_.size(); }
    const Word* operator[](int number) const { return rows_[number]; }

    /// The state's number, or -1.
    int find(const Word* state) const {
        return index_.find(hash_of(std::span(state, words_)), [&](int number) { return is(number, state); });
    }

    /// The state's number, and whether it is new.
    std::pair<int, bool> insert(const Word* state) {
        const int unused = size();
        const int found = index_.find_or_add(
            hash_of(std::span(state, words_)), [&](int number) { return is(number, state); },
            [&] { return rows_.add(state); });
        return {found, found == unused};
    }

private:
    bool is(int number, const Word* state) const { return std::equal(state, state + words_, rows_[number]); }

    Rows<Word> rows_;
    MeteredIndex index_;
    std::size_t words_;
};

}  // namespace precept::detail::planning
