#pragma once

#include <precept/rules/check/limits.hpp>
#include <precept/rules/model/hash_index.hpp>
#include <precept/rules/model/node.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail::checking {

/// A distinct word, and what it names in each name space; -1 for nothing.
struct Symbol {
    enum class Kind : std::uint8_t { none, name, variable, keyword, dash, number, fraction, huge };

    const char* letters = "";
    int size = 0;
    Kind kind = Kind::none;  // `none` stands for any list or string
    Value number = 0;
    Range name = {};                     // its copy in Rules::letters, once something has needed one
    const Operation* builtin = nullptr;  // what it means at the head of a list, unless the rules say otherwise
    int type = -1;
    int object = -1;
    int setting = -1;
    int predicate = -1;  // derived ones too
    int function = -1;
    int action = -1;
    int clause = -1;

    constexpr std::string_view text() const { return {letters, static_cast<std::size_t>(size)}; }
    constexpr bool is_builtin(Operation::Kind of) const { return builtin != nullptr && builtin->kind == of; }
    constexpr bool is_reserved() const { return builtin != nullptr && builtin->is(Operation::reserved); }
};

/// Sets the kind of a word that is written as a number. `5.0` is whole.
constexpr void read_number(Symbol& symbol) {
    const bool negative = symbol.letters[0] == '-';
    std::int64_t value = 0;
    int digits = 0;
    bool pointed = false;
    bool whole = true;
    for (int i = negative ? 1 : 0; i < symbol.size; ++i) {
        const char letter = symbol.letters[i];
        if (letter == '.' && !pointed) {
            pointed = true;
            continue;
        }
        if (letter < '0' || letter > '9') return;
        ++digits;
        if (pointed) whole = whole && letter == '0';
        if (!pointed && value <= max_number) value = value * 10 + (letter - '0');
    }
    if (digits == 0) return;
    symbol.kind = !whole ? Symbol::Kind::fraction : value > max_number ? Symbol::Kind::huge : Symbol::Kind::number;
    if (symbol.kind == Symbol::Kind::number) symbol.number = static_cast<Value>(negative ? -value : value);
}

/// The words of some rules, hashed. Their letters must outlive this.
class Symbols {
public:
    Table<Symbol> all;

    constexpr Symbols() {
        all.reserve(expected_words);
        all.push({});
    }

    constexpr int intern(std::string_view word) { return intern(word.data(), static_cast<int>(word.size())); }

    /// The index of a word's symbol, which is added if it is new.
    constexpr int intern(const char* letters, int size) {
        if (size == 0) return 0;
        std::uint32_t hash = 2166136261U;
        for (int i = 0; i < size; ++i) hash = (hash ^ static_cast<unsigned char>(letters[i])) * 16777619U;
        const auto is_the_word = [&](int symbol) {
            const Symbol& known = all.data[symbol];
            if (known.size != size) return false;
            int same = 0;
            while (same < size && known.letters[same] == letters[same]) ++same;
            return same == size;
        };
        return index_.find_or_add(hash, is_the_word, [&] { return add(letters, size); });
    }

private:
    static constexpr int expected_words = 128;

    /// A symbol is large, so it is filled in where it lies. The spare places of a table are new, and so blank.
    constexpr int add(const char* letters, int size) {
        if (all.size == all.capacity) all.reserve(all.size + 1);
        Symbol& symbol = all.data[all.size];
        symbol.letters = letters;
        symbol.size = size;
        const char first = letters[0];
        symbol.kind = first == '?'                ? Symbol::Kind::variable
                      : first == ':'              ? Symbol::Kind::keyword
                      : first == '-' && size == 1 ? Symbol::Kind::dash
                                                  : Symbol::Kind::name;
        if (first >= '-' && first <= '9') read_number(symbol);
        return all.size++;
    }

    HashIndex<> index_{2 * expected_words};  // of `all`
};

}  // namespace precept::detail::checking
