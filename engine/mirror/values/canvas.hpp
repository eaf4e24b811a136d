#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace precept::detail {

/// One piece of a board's picture in text.
struct Ink {
    enum class Role : std::uint8_t { label, cell, marking };

    std::string text;
    Role role = Role::marking;
    int index = -1;  // a cell's place in the layout, or a marking's owner
};

/// What a picture of a board in text is made from.
struct Sketch {
    Layout layout;
    std::vector<std::string> players;
    std::vector<std::string> glyphs;  // one for each cell
    std::vector<Marking> markings;
    bool is_roomy = false;  // leave room between the cells even if no marking needs it yet
};

/// The lines of the picture, with the rows' labels at the left and the columns' below, and no blanks at their ends.
/// `paint` gives what to print for each ink, which must show as wide as its text.
std::vector<std::string> draw_sketch(const Sketch& sketch, const std::function<std::string(const Ink&)>& paint);

}  // namespace precept::detail
