#pragma once

#include <precept/rules/model/algorithms.hpp>
#include <precept/rules/model/table.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace precept::detail::typed {

template <class T, class>
struct Deferring {
    using type = T;
};

/// `T`, named through a template's parameter. A compiler instantiates a type as soon as it sees it in a template, and
/// this makes it wait until the template is used.
template <class T, class Parameter>
using Deferred = typename Deferring<T, Parameter>::type;

/// What `move<"hop">(from, to)` starts.
template <class T>
concept DeclaredMove = requires(const T& move) {
    T::name.size();
    move.preconditions;
};

}  // namespace precept::detail::typed

namespace precept {

/// A string as a template argument. It is sized exactly and ends in a NUL, so that compilers print it as a string.
template <std::size_t length>
struct Literal {
    char letters[length] = {};

    constexpr Literal(const char (&literal)[length]) : Literal(literal, length - 1) {}
    constexpr Literal(const char* first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) letters[i] = first[i];
        letters[count] = 0;  // Clang prints numbers unless this is written
    }

    /// A declared move stands for its name in brackets.
    template <detail::typed::DeclaredMove Move>
    constexpr Literal(const Move&) {
        letters[0] = '(';
        for (std::size_t i = 0; i < Move::name.size(); ++i) letters[i + 1] = Move::name[i];
        letters[length - 2] = ')';
        letters[length - 1] = 0;
    }

    constexpr std::string_view text() const { return {letters, length - 1}; }
};

// The length comes from the name alone, since Clang prints this expression in errors, with its types in full.
template <template <auto, auto, class...> class Move, auto name, auto kind, class... Parts>
    requires detail::typed::DeclaredMove<Move<name, kind, Parts...>>
Literal(const Move<name, kind, Parts...>&) -> Literal<name.text().size() + 3>;

}  // namespace precept

namespace precept::detail::typed {

/// Text of a length not known beforehand, which a constexpr variable can hold. What does not fit is cut off.
template <int capacity>
struct Buffer {
    char letters[capacity] = {};
    int size = 0;

    constexpr Buffer() = default;
    constexpr explicit Buffer(const Text& text) : size(text.size < capacity ? text.size : capacity) {
        for (int i = 0; i < size; ++i) letters[i] = text.data[i];
    }
};

/// A buffer's text in no more room than it needs.
template <const auto& buffer>
inline constexpr Literal<buffer.size + 1> trimmed(buffer.letters, buffer.size);

/// The lines of a buffer, in an array.
template <const auto& buffer>
inline constexpr auto lines_of = [] {
    constexpr std::string_view text = trimmed<buffer>.text();
    std::array<std::string_view, occurrences(Text::borrow(buffer.letters, buffer.size), '\n')> lines = {};
    std::size_t first = 0;
    for (std::string_view& line : lines) {
        line = text.substr(first, text.find('\n', first) - first);
        first += line.size() + 1;
    }
    return lines;
}();

/// A phrase as a rules file has it, or the name of a fact or function that was given no arguments.
template <class Phrase>
constexpr std::string_view spelling_of(const Phrase& phrase) {
    if constexpr (requires { phrase.text(); })
        return phrase.text();
    else
        return phrase.word();
}

template <auto phrase>
inline constexpr Literal<spelling_of(phrase).size() + 1> literal_of(spelling_of(phrase).data(),
                                                                    spelling_of(phrase).size());

/// The runs of a text that none of `separators` interrupts.
constexpr Table<std::string_view> runs_of(std::string_view text, std::string_view separators) {
    Table<std::string_view> runs;
    while (!text.empty()) {
        const std::string_view run = text.substr(0, text.find_first_of(separators));
        if (run.find_first_not_of(" \t") != std::string_view::npos) runs.push(run);
        text.remove_prefix(run.empty() ? 1 : run.size());
    }
    return runs;
}

}  // namespace precept::detail::typed
