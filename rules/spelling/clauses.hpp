#pragma once

#include <precept/rules/spelling/boards.hpp>
#include <precept/rules/spelling/effects.hpp>
#include <precept/rules/spelling/words.hpp>

#include <cstddef>

// The sections that set a game up, and those that say what is allowed and how it ends.
namespace precept::detail::spell {

template <class T>
concept Setup = Effect<T> || Is<T, sorts::Equation>;

template <class T>
concept CellContent = Is<T, sorts::Fact> || Is<T, sorts::Equation>;

template <class T>
concept FieldOrText = Is<T, sorts::Field> || Is<T, sorts::String>;

}  // namespace precept::detail::spell

namespace precept::spelling {

/// For `board`: draws rank 1 at the top.
inline constexpr auto origin_top = detail::spell::words<sorts::BoardOption>(":origin top");

/// For `board`: draws the cells as hexagons, and changes nothing else.
inline constexpr auto hexagons = detail::spell::words<sorts::BoardOption>(":draw hexagons");

/// For `board`: keeps only the cells that meet the conditions, which speak of one Cell variable.
template <detail::spell::Condition... Conditions>
constexpr auto where(const Conditions&... conditions) {
    return detail::spell::words<sorts::BoardOption>(":where",
                                                    detail::spell::conjunction<sorts::Condition>(conditions...));
}

/// The game's board: a grid of so many files and ranks.
template <detail::spell::Numeric Width, detail::spell::Numeric Height, detail::spell::Is<sorts::BoardOption>... Options>
constexpr auto board(const Width& width, const Height& height, const Options&... options) {
    namespace spell = detail::spell;
    using Needs = spell::Union<spell::NeedsOf<Width, Height>, spell::WithoutCell<spell::NeedsOf<Options...>>>;
    return spell::section<"board">(spell::list<spell::Fragment, Needs>(":board", width, height, options...));
}

/// For `legend`: how a cell with these contents is drawn. With none, a cell that no other glyph describes.
template <std::size_t length, detail::spell::CellContent... Contents>
constexpr auto glyph(const char (&text)[length], const Contents&... contents) {
    return detail::spell::list<sorts::Glyph>("", text, contents...);
}

/// For `glyph`: what a browser draws in place of the glyph's text, in its owner's colour.
template <std::size_t length>
constexpr auto picture(const char (&text)[length]) {
    return detail::spell::words<sorts::Picture>(":picture", text);
}

template <std::size_t length, detail::spell::Is<sorts::Picture> Picture, detail::spell::CellContent... Contents>
constexpr auto glyph(const char (&text)[length], const Picture& drawn, const Contents&... contents) {
    return detail::spell::list<sorts::Glyph>("", text, drawn, contents...);
}

/// For `legend`: a cell that no other glyph describes is drawn as this function's value.
template <detail::spell::Assignable F>
constexpr auto glyph(const F& function) {
    return detail::spell::list<sorts::Glyph>("", function);
}

/// How boards are drawn and read. The glyphs speak of one Cell variable.
template <detail::spell::Is<sorts::Glyph>... Glyphs>
constexpr auto legend(const Glyphs&... glyphs) {
    namespace spell = detail::spell;
    using Needs = spell::WithoutCell<spell::NeedsOf<Glyphs...>>;
    return spell::section<"legend">(spell::list<spell::Fragment, Needs>(":legend", glyphs...));
}

/// The effects that make the first position out of an empty one.
template <detail::spell::Setup... Effects>
constexpr auto init(const Effects&... effects) {
    return detail::spell::section<"init">(detail::spell::list(":init", effects...));
}

/// Facts and values that belong to the rules: never saved, loaded or changed.
template <detail::spell::Setup... Effects>
constexpr auto timeless(const Effects&... effects) {
    return detail::spell::section<"timeless">(detail::spell::list(":timeless", effects...));
}

/// The fields of a one-line position, from the namespace `field`, and any texts that stand between them.
template <detail::spell::FieldOrText... Fields>
constexpr auto fen(const Fields&... fields) {
    return detail::spell::section<"fen">(detail::spell::list(":fen", fields...));
}

/// A move is possible only if these hold after it.
template <detail::spell::Name name, detail::spell::Condition... Conditions>
constexpr auto invariant(const Conditions&... conditions) {
    namespace spell = detail::spell;
    return spell::section<name>(
        spell::list(":invariant", spell::plain_word<name>, spell::conjunction<sorts::Condition>(conditions...)));
}

template <detail::spell::Name, class... Items>
detail::spell::Slip<sorts::Condition, Items...> invariant(const Items&...);

/// Only the moves after which this number is highest are legal. The parts say so to a player.
template <detail::spell::Name name, detail::spell::Numeric Merit, detail::spell::Part... Parts>
constexpr auto only_best(const Merit& merit, const Parts&... parts) {
    namespace spell = detail::spell;
    return spell::section<name>(spell::list(":best", spell::plain_word<name>, merit, parts...));
}

/// A position is loaded only if these hold in it.
template <detail::spell::Name name, detail::spell::Condition... Conditions>
constexpr auto valid(const Conditions&... conditions) {
    namespace spell = detail::spell;
    return spell::section<name>(
        spell::list(":valid", spell::plain_word<name>, spell::conjunction<sorts::Condition>(conditions...)));
}

template <detail::spell::Name, class... Items>
detail::spell::Slip<sorts::Condition, Items...> valid(const Items&...);

/// For `ends`: that player has won.
inline constexpr detail::spell::Callable<"wins", sorts::Result(Player)> wins;

/// For `ends`: that player has lost.
inline constexpr detail::spell::Callable<"loses", sorts::Result(Player)> loses;

/// For `ends`: the game is drawn.
inline constexpr auto draw = detail::spell::list<sorts::Result>("draw");

/// The first end rule whose condition holds finishes the game.
template <detail::spell::Condition C, detail::spell::Is<sorts::Result> R>
constexpr auto ends(const C& condition, const R& result) {
    return detail::spell::section<"ends">(detail::spell::list(":end", condition, result));
}

/// An end rule for played games only, which may use their history. Counts and solving ignore it.
template <detail::spell::Condition C, detail::spell::Is<sorts::Result> R>
constexpr auto match_ends(const C& condition, const R& result) {
    return detail::spell::section<"match_ends">(detail::spell::list(":match", condition, result));
}

/// A task is done when these hold.
template <detail::spell::Condition... Conditions>
constexpr auto goal(const Conditions&... conditions) {
    return detail::spell::section<"goal">(
        detail::spell::list(":goal", detail::spell::conjunction<sorts::Condition>(conditions...)));
}

}  // namespace precept::spelling
