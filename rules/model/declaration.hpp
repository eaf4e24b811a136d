#pragma once

#include <precept/rules/model/syntax.hpp>

#include <string_view>

namespace precept {
struct Declaration;
}  // namespace precept

namespace precept::detail {

constexpr int length_of_text(const Declaration& game);

/// Encloses a string in spelled text. No string may hold it, so nothing needs an escape.
inline constexpr char string_mark = '\x1f';

/// The forms of S-expressions that the C++ spelling wrote: balanced, in lower case, with single spaces. The result
/// borrows `text`.
constexpr Syntax lower_spelled(std::string_view text) {
    const char* letters = text.data();
    const int size = static_cast<int>(text.size());
    Syntax syntax;
    syntax.letters = Text::borrow(letters, size);
    syntax.forms.reserve(size / 4);  // rules have about one form for every five letters
    syntax.forms.push({});

    Table<int> enclosing;
    int list = 0;
    int previous = -1;
    for (int at = 0; at < size;) {
        char letter = letters[at++];
        if (letter == ' ') continue;
        if (letter == ')') {
            previous = list;
            list = enclosing.data[--enclosing.size];
            continue;
        }
        (previous < 0 ? syntax.forms.data[list].first : syntax.forms.data[previous].next) = syntax.forms.size;
        const int first = at;
        if (letter == '(') {
            enclosing.push(list);
            list = syntax.forms.push({});
            previous = -1;
        } else if (letter == string_mark) {
            while (letters[at] != string_mark) ++at;
            previous = syntax.forms.push({Form::Kind::string, {first, at++ - first}});
        } else {
            while (at < size && (letter = letters[at]) != ' ' && letter != ')') ++at;
            previous = syntax.forms.push({Form::Kind::word, {first - 1, at - first + 1}});
        }
    }
    return syntax;
}

}  // namespace precept::detail

namespace precept {

/// A game or a task declared in C++. It refers to what `declare` returned, which therefore needs a name:
///
///     inline constexpr auto rules = declare<"frog">(...);
///     inline constexpr Declaration game = rules;
///
/// It is no template, so that a compiler's messages name a game without printing it.
struct Declaration {
    /// `text` is the whole `(define ...)` form. Both views outlive the declaration.
    constexpr Declaration(std::string_view name, std::string_view text) : name_(name), text_(text) {}

    constexpr std::string_view name() const { return name_; }

    /// The rules as written, with their settings still symbolic.
    constexpr detail::Syntax syntax() const { return detail::lower_spelled(text_); }

private:
    friend constexpr int detail::length_of_text(const Declaration&);

    std::string_view name_;
    std::string_view text_;
};

}  // namespace precept

namespace precept::detail {

constexpr int length_of_text(const Declaration& game) { return static_cast<int>(game.text_.size()); }

}  // namespace precept::detail
