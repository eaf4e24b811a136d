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

/// Shell's sort, with gaps that bound its work by the size to the power 1.5. Equal items may change places.
template <class T, class Less>
constexpr void sort_table(Table<T>& table, Less less) {
    int gap = 1;
    while (gap < table.size / 9) gap = 3 * gap + 1;
    for (; gap > 0; gap /= 3) {
        for (int next = gap; next < table.size; ++next) {
            if (!less(table.data[next], table.data[next - gap])) continue;
            T item = static_cast<T&&>(table.data[next]);
            int at = next;
            do {
                table.data[at] = static_cast<T&&>(table.data[at - gap]);
                at -= gap;
            } while (at >= gap && less(item, table.data[at - gap]));
            table.data[at] = static_cast<T&&>(item);
        }
    }
}

}  // namespace precept::detail
