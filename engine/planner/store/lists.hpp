#pragma once

#include <precept/engine/support/metered.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <utility>
#include <vector>

namespace precept::detail::planning {

/// A container's size, as the planner numbers things.
constexpr int count_of(const auto& container) { return static_cast<int>(container.size()); }

/// Sorts `items` and drops repeats.
template <class T>
void make_set(std::vector<T>& items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

constexpr bool set_has(const auto& sorted, int item) { return std::binary_search(sorted.begin(), sorted.end(), item); }

/// Numbered lists, end to end in one array.
template <class T>
class Lists {
public:
    explicit Lists(Budget& budget) : items_(budget), starts_(1, 0, budget) {}

    int size() const { return count_of(starts_) - 1; }
    std::size_t items() const { return items_.size(); }

    std::span<const T> operator[](int list) const {
        return {items_.data() + starts_[list], items_.data() + starts_[list + 1]};
    }

    /// Returns the new list's number.
    int add(std::span<const T> list) {
        if ((items_.size() + list.size()) >> 32 != 0) throw std::bad_alloc();  // as good as out of memory
        items_.insert(items_.end(), list.begin(), list.end());
        starts_.push_back(static_cast<std::uint32_t>(items_.size()));
        return size() - 1;
    }

    /// For each item below `limit`, the numbers of the lists that hold it.
    Lists inverted(int limit) const {
        Lists result(*items_.get_allocator().budget);
        result.starts_.assign(limit + 1, 0);
        for (const T item : items_) ++result.starts_[item];
        for (int item = 0; item < limit; ++item) result.starts_[item + 1] += result.starts_[item];
        result.items_.resize(items_.size());
        for (int list = size() - 1; list >= 0; --list)
            for (const T item : (*this)[list]) result.items_[--result.starts_[item]] = list;
        return result;
    }

private:
    Metered<T> items_;
    Metered<std::uint32_t> starts_;
};

/// Numbered rows of one width. It grows a block at a time, so rows never move and memory never doubles.
template <class T>
class Rows {
public:
    Rows(Budget& budget, int width) : blocks_(budget), width_(width) {
        while (shift_ > 0 && (sizeof(T) * width << shift_) > block_bytes) --shift_;
    }

    int size() const { return size_; }
    T* operator[](int row) { return blocks_[row >> shift_].data() + offset(row); }
    const T* operator[](int row) const { return blocks_[row >> shift_].data() + offset(row); }

    /// Copies a row in and returns its number.
    int add(const T* row) {
        if (size_ >> shift_ == count_of(blocks_))
            blocks_.emplace_back(static_cast<std::size_t>(width_) << shift_, blocks_.get_allocator());
        std::copy_n(row, width_, (*this)[size_]);
        return size_++;
    }

private:
    static constexpr std::size_t block_bytes = 1 << 16;

    std::size_t offset(int row) const { return static_cast<std::size_t>(row & ((1 << shift_) - 1)) * width_; }

    Metered<Metered<T>> blocks_;
    int width_;
    int shift_ = 14;
    int size_ = 0;
};

}  // namespace precept::detail::planning
