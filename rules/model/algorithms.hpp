// The few algorithms that the rules need. Every file that includes a game compiles the code in `rules`, and
// these are much quicker to instantiate than the standard library's versions.
#pragma once

#include <precept/rules/model/table.hpp>

namespace precept::detail {

/// How many items two arrays have in common before they differ, up to `count`.
template <class T>
constexpr int shared_prefix(const T* one, const T* other, int count) {
    int at = 0;
    while (at < count && one[at] == other[at]) ++at;
    return at;
}

template <class T>
constexpr bool same_items(const T* one, const T* other, int count) {
    return shared_prefix(one, other, count) == count;
}

/// Whether one table would come before another in a dictionary.
template <class T>
constexpr bool precedes(const Table<T>& one, const Table<T>& other) {
    const int at = shared_prefix(one.data, other.data, one.size < other.size ? one.size : other.size);
    return at < other.size && (at == one.size || one.data[at] < other.data[at]);
}

template <class T>
constexpr int occurrences(const Table<T>& table, const T& item) {
    int count = 0;
    for (int i = 0; i < table.size; ++i) count += table.data[i] == item ? 1 : 0;
    return count;
}

/// Sorts the items from `first` up to `end`, by merging. `spare` has room for half of them.
template <class T, class Less>
constexpr void merge_sort(T* first, T* end, T* spare, Less& less) {
    if (end - first < 2) return;
    T* const middle = first + (end - first) / 2;
    merge_sort(first, middle, spare, less);
    merge_sort(middle, end, spare, less);
    if (!less(*middle, middle[-1])) return;
    T* spare_end = spare;
    for (T* item = first; item != middle; ++item) *spare_end++ = static_cast<T&&>(*item);
    for (T *left = spare, *right = middle; left != spare_end; ++first)
        *first = static_cast<T&&>(right != end && less(*right, *left) ? *right++ : *left++);
}

/// Equal items keep their order.
template <class T, class Less>
constexpr void sort_table(Table<T>& table, Less less) {
    Table<T> spare(table.size / 2);
    merge_sort(table.data, table.data + table.size, spare.data, less);
}

}  // namespace precept::detail
