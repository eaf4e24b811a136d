#pragma once

#include <string_view>
#include <utility>

namespace precept::detail {

/// A growable array for code that also runs in constant evaluation.
///
/// Unlike std::vector it can borrow a static array, so a constexpr variable may hold one, and its members are public
/// because a compiler's evaluator pays for every call: hot code reads `data[i]`.
template <class T>
struct Table {
    T* data = nullptr;
    int size = 0;
    int capacity = 0;  // 0 while the elements are borrowed

    constexpr Table() = default;
    constexpr explicit Table(int count) { resize(count); }
    constexpr Table(const T* first, int count) { append(first, count); }
    constexpr Table(const Table& other) { append(other.data, other.size); }
    constexpr Table(Table&& other) noexcept : data(other.data), size(other.size), capacity(other.capacity) {
        other.data = nullptr;
        other.size = other.capacity = 0;
    }
    constexpr Table& operator=(Table other) noexcept {
        if (capacity > 0) delete[] data;
        data = other.data;
        size = other.size;
        capacity = other.capacity;
        other.capacity = 0;
        return *this;
    }
    constexpr ~Table() {
        if (capacity > 0) delete[] data;
    }

    /// A read-only view of elements that outlive it.
    static constexpr Table borrow(const T* first, int count) {
        Table table;
        table.data = const_cast<T*>(first);
        table.size = count;
        return table;
    }

    constexpr T& operator[](int index) { return data[index]; }
    constexpr const T& operator[](int index) const { return data[index]; }
    constexpr T* begin() { return data; }
    constexpr T* end() { return data + size; }
    constexpr const T* begin() const { return data; }
    constexpr const T* end() const { return data + size; }
    constexpr T& back() { return data[size - 1]; }
    constexpr bool empty() const { return size == 0; }

    /// Appends `item` and returns its index.
    constexpr int push(T item) {
        if (size >= capacity) reserve(size + 1);
        data[size] = static_cast<T&&>(item);
        return size++;
    }

    /// `first` must not point into this table.
    constexpr void append(const T* first, int count) {
        reserve(size + count);
        T* const end = data + size;
        for (int i = 0; i < count; ++i) end[i] = first[i];
        size += count;
    }

    constexpr void resize(int count) {
        if (data == nullptr && count > 0) {
            data = new T[count]();
            size = capacity = count;
        }
        reserve(count);
        while (size < count) data[size++] = T{};
        size = count;
    }

    constexpr void reserve(int wanted) {
        if (wanted <= capacity || wanted == 0) return;
        const int doubled = size < 2 ? 4 : 2 * size;
        const int larger = wanted > doubled ? wanted : doubled;
        if (size > larger) __builtin_unreachable();  // g++ 12 cannot see it, and warns of an overflow
        T* moved = new T[larger];
        for (int i = 0; i < size; ++i) moved[i] = static_cast<T&&>(data[i]);
        if (capacity > 0) delete[] data;
        data = moved;
        capacity = larger;
    }

    constexpr bool operator==(const Table& other) const {
        if (size != other.size) return false;
        for (int i = 0; i < size; ++i)
            if (!(data[i] == other.data[i])) return false;
        return true;
    }
};

/// A run of consecutive elements in some table.
struct Range {
    int first = 0;
    int count = 0;
};

/// Text under construction. libstdc++ 12's std::string does not work in Clang's constant evaluation.
using Text = Table<char>;

constexpr std::string_view view(const Text& text) { return {text.data, static_cast<std::size_t>(text.size)}; }

constexpr Text& operator<<(Text& text, std::string_view more) {
    text.append(more.data(), static_cast<int>(more.size()));
    return text;
}

constexpr Text& operator<<(Text& text, char letter) {
    text.push(letter);
    return text;
}

constexpr Text& operator<<(Text& text, int number) {
    if (number < 0) text.push('-');
    const long long magnitude = number < 0 ? -static_cast<long long>(number) : number;
    if (magnitude >= 10) text << static_cast<int>(magnitude / 10);
    return text << static_cast<char>('0' + magnitude % 10);
}

constexpr char lower(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }
constexpr char upper(char letter) { return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 32) : letter; }

}  // namespace precept::detail
