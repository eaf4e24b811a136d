#pragma once

#include <precept/rules/spelling/conditions.hpp>

#include <cstddef>

namespace precept::detail::spell {

/// A string, a term, or one of the parts below.
template <class T>
concept Part = Is<T, sorts::Notation>;

}  // namespace precept::detail::spell

namespace precept::spelling {

/// A number as a letter: 1 is `a`.
inline constexpr detail::spell::Callable<"letter", sorts::Notation(Number)> letter;

/// A term's name in capitals.
inline constexpr detail::spell::Callable<"upper", sorts::Notation(sorts::Term)> upper;

/// The parts, only if the condition holds.
template <detail::spell::Condition C, detail::spell::Part First, detail::spell::Part... Rest>
constexpr auto when(const C& condition, const First& first, const Rest&... rest) {
    return detail::spell::list<sorts::Notation>("when", condition, first, rest...);
}

/// Prints the first alternative, and reads any one or none.
template <detail::spell::Part... Alternatives>
constexpr auto maybe(const Alternatives&... alternatives) {
    return detail::spell::list<sorts::Notation>("maybe", alternatives...);
}

}  // namespace precept::spelling

/// The fields of a one-line position, for `fen`.
namespace precept::spelling::field {

/// The rows' glyphs, with `/` between rows and a number for a run of empty cells.
inline constexpr auto board = detail::spell::list<sorts::Field>("board");

/// The plies since the last `progress`.
inline constexpr auto quiet_plies = detail::spell::list<sorts::Field>("quiet-plies");

/// The move counter, as in chess.
inline constexpr auto move_number = detail::spell::list<sorts::Field>("move-number");

/// A move counter that goes up with every ply, as in shogi.
inline constexpr auto move_number_in_plies = detail::spell::list<sorts::Field>("move-number :plies");

/// The player to move, with a text for each player.
template <detail::spell::Is<sorts::String>... Texts>
constexpr auto turn(const Texts&... texts) {
    return detail::spell::list<sorts::Field>("turn", texts...);
}

/// A text that stands for a fact, for `flags`.
template <std::size_t length, detail::spell::Is<sorts::Fact> F>
constexpr auto flag(const char (&text)[length], const F& fact) {
    return detail::spell::list<sorts::Flag>("", text, fact);
}

/// The flags whose facts hold, or `-`.
template <detail::spell::Is<sorts::Flag>... Flags>
constexpr auto flags(const Flags&... each) {
    return detail::spell::list<sorts::Field>("flags", each...);
}

/// A text that stands for one of the things that a function counts, for `hand` and `pocket`.
template <std::size_t length, detail::spell::Numeric Count>
constexpr auto held(const char (&text)[length], const Count& count) {
    return detail::spell::list<sorts::Held>("", text, count);
}

/// What is held, as in `R2Pb`, or `-`.
template <detail::spell::Is<sorts::Held>... Each>
constexpr auto hand(const Each&... each) {
    return detail::spell::list<sorts::Field>("hand", each...);
}

/// What is held, joined to the board before it, as in `[RPPb]`.
template <detail::spell::Is<sorts::Held>... Each>
constexpr auto pocket(const Each&... each) {
    return detail::spell::list<sorts::Field>("pocket", each...);
}

/// A player's letter, and the glyphs of their men and kings, for `pdn`.
template <detail::spell::Is<sorts::String> Letter, detail::spell::Is<sorts::String> Man,
          detail::spell::Is<sorts::String> King>
constexpr auto side(const Letter& letter, const Man& man, const King& king) {
    return detail::spell::list<sorts::Side>("", letter, man, king);
}

/// A whole position as draughts players write it, as in `W:W31,K32:B1,2`.
template <detail::spell::Is<sorts::Side>... Sides>
constexpr auto pdn(const Sides&... sides) {
    return detail::spell::list<sorts::Field>("pdn", sides...);
}

/// The one cell of which the fact holds, or `-`. Loading keeps the fact only if the conditions hold too.
template <detail::spell::Is<sorts::Fact> F, detail::spell::Condition... Conditions>
constexpr auto cell(const F& fact, const Conditions&... kept_if) {
    namespace spell = detail::spell;
    using Needs = spell::WithoutCell<spell::NeedsOf<F, Conditions...>>;
    if constexpr (sizeof...(Conditions) == 0) {
        return spell::list<sorts::Field, Needs>("cell", fact);
    } else {
        return spell::list<sorts::Field, Needs>("cell", fact,
                                                spell::words(":if", spell::conjunction<sorts::Condition>(kept_if...)));
    }
}

/// All the cells of which the fact holds, run together, or `-`.
template <detail::spell::Is<sorts::Fact> F>
constexpr auto cells(const F& fact) {
    return detail::spell::list<sorts::Field, detail::spell::WithoutCell<detail::spell::NeedsOf<F>>>("cells", fact);
}

/// A function's value.
template <detail::spell::Numeric Count>
constexpr auto number(const Count& count) {
    return detail::spell::list<sorts::Field>("number", count);
}

}  // namespace precept::spelling::field
