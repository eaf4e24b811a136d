#pragma once

#include <precept/rules/spelling/words.hpp>

#include <cstddef>

// Boards that are not plain squares, and what is drawn on them besides the glyphs.
namespace precept::detail::spell {

template <Name name, class... Variables>
struct Drawing {
    template <Condition C, Is<sorts::Mark> Mark>
    constexpr auto operator()(const C& condition, const Mark& mark) const {
        constexpr auto variables = list("", typed_list<Variables...>);
        using Needs = Union<typename decltype(variables)::Needs, Without<NeedsOf<C, Mark>, Variables...>>;
        return section<name>(list<Fragment, Needs>(":draw", plain_word<name>, variables, condition, mark));
    }
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// For `board`: the cells are hexagons, with six neighbours and six directions.
inline constexpr auto hexagonal_cells = detail::spell::words<sorts::BoardOption>(":cells hexagons");

/// For `board`: a character for each file, in place of `a`, `b`...
template <std::size_t length>
constexpr auto file_labels(const char (&labels)[length]) {
    return detail::spell::words<sorts::BoardOption>(":files", labels);
}

/// For `board`: a character for each rank, in place of its number.
template <std::size_t length>
constexpr auto rank_labels(const char (&labels)[length]) {
    return detail::spell::words<sorts::BoardOption>(":ranks", labels);
}

/// For `graph_lines`: cells of which each is joined to the next.
template <detail::spell::Is<Cell>... Cells>
constexpr auto line_through(const Cells&... cells) {
    return detail::spell::list<sorts::Line>("", cells...);
}

/// For `board`: it has only the cells on these lines, and `beside` holds only along them.
template <detail::spell::Is<sorts::Line>... Lines>
constexpr auto graph_lines(const Lines&... lines) {
    return detail::spell::words<sorts::BoardOption>(":lines", detail::spell::list("", lines...));
}

/// A legend whose glyphs are about one `level` of a cell's stack.
template <detail::spell::Variable Level, detail::spell::Is<sorts::Glyph>... Glyphs>
constexpr auto stack_legend(const Level&, const Glyphs&... glyphs) {
    namespace spell = detail::spell;
    constexpr auto stack = spell::list(":stack", spell::typed_list<Level>);
    using Needs = spell::Union<typename decltype(stack)::Needs,
                               spell::WithoutCell<spell::Without<spell::NeedsOf<Glyphs...>, Level>>>;
    return spell::section<"legend">(spell::list<spell::Fragment, Needs>(":legend", stack, glyphs...));
}

/// `shows_marks<"walls">(variables...)(condition, mark)` draws the mark for each binding that meets the condition.
template <detail::spell::Name name, detail::spell::Variable... Variables>
constexpr detail::spell::Drawing<name, Variables...> shows_marks(const Variables&...) {
    return {};
}

}  // namespace precept::spelling

/// What `shows_marks` can draw. A player gives a line or a side their colour.
namespace precept::spelling::marking {

/// A line between two cells.
template <detail::spell::Is<Cell> From, detail::spell::Is<Cell> To, detail::spell::Is<Player>... Owner>
    requires(sizeof...(Owner) <= 1)
constexpr auto line(const From& from, const To& to, const Owner&... owner) {
    return detail::spell::list<sorts::Mark>("line", from, to, owner...);
}

/// That side of a cell, or that corner of a square.
template <detail::spell::Is<Cell> Of, detail::spell::Is<Direction> Way, detail::spell::Is<Player>... Owner>
    requires(sizeof...(Owner) <= 1)
constexpr auto side(const Of& cell, const Way& way, const Owner&... owner) {
    return detail::spell::list<sorts::Mark>("side", cell, way, owner...);
}

/// A frame around a cell.
inline constexpr detail::spell::Callable<"store", sorts::Mark(Cell, Player)> store;

/// That a player holds so many of what the parts spell, unless it is none.
template <detail::spell::Is<Player> Owner, detail::spell::Numeric Count, detail::spell::Part... Parts>
constexpr auto hand(const Owner& owner, const Count& count, const Parts&... parts) {
    return detail::spell::list<sorts::Mark>("hand", owner, count, parts...);
}

/// So many of a player's pieces in place of a cell's glyph, if it is one or more.
inline constexpr detail::spell::Callable<"pile", sorts::Mark(Cell, Number, Player)> pile;

/// A small text in a cell's corner.
template <detail::spell::Is<Cell> On, detail::spell::Part... Parts>
constexpr auto note(const On& cell, const Parts&... parts) {
    return detail::spell::list<sorts::Mark>("note", cell, parts...);
}

/// A card beside the board, which is face down if its face is empty or hidden.
template <detail::spell::Part Face, detail::spell::Is<Player>... Owner>
    requires(sizeof...(Owner) <= 1)
constexpr auto card(const Face& face, const Owner&... owner) {
    return detail::spell::list<sorts::Mark>("card", face, owner...);
}

/// A die beside the board, with a question mark if its number is 0 or hidden.
template <detail::spell::Numeric Face, detail::spell::Is<Player>... Owner>
    requires(sizeof...(Owner) <= 1)
constexpr auto die(const Face& face, const Owner&... owner) {
    return detail::spell::list<sorts::Mark>("die", face, owner...);
}

/// Keeps a fact that is only bookkeeping out of the picture.
inline constexpr auto nothing = detail::spell::list<sorts::Mark>("nothing");

}  // namespace precept::spelling::marking
