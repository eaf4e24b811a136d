#pragma once

#include <precept/rules/model/node.hpp>

#include <string_view>

namespace precept::detail {

/// Directions in the order of their values, which go clockwise from the next rank up.
inline constexpr int direction_count = 8;
inline constexpr std::string_view direction_names[direction_count] = {"north", "northeast", "east", "southeast",
                                                                      "south", "southwest", "west", "northwest"};
inline constexpr int direction_files[direction_count] = {0, 1, 1, 1, 0, -1, -1, -1};
inline constexpr int direction_ranks[direction_count] = {1, 1, 0, -1, -1, -1, 0, 1};

/// A rectangle of files and ranks, of which the type `cell` may leave some out.
///
/// A board of hexagons is the same rectangle, slanted. That pulls the cells of one diagonal apart, so two directions
/// are lost, and those along a file take over their names.
struct Board {
    int width = 0;  // 0 when there is no board
    int height = 0;
    int words = 0;  // in a plane
    bool origin_top = false;
    bool slanted = false;    // each row is drawn half a cell to the right of the one above
    bool hexagonal = false;  // and a cell has the six neighbours that it is drawn with
    Range files = {};        // in Rules::letters, a character to label each; empty for the usual labels
    Range ranks = {};
    Range edges = {};  // a graph's: in Rules::integers, the two cells of each in turn
    int joined = -1;   // a graph's timeless predicate that stands in for `beside`

    constexpr bool has_direction(Value direction) const { return !hexagonal || direction % 4 != (origin_top ? 1 : 3); }

    /// Empty for a direction that the board does not have.
    constexpr std::string_view direction_name(Value direction) const {
        if (!has_direction(direction)) return {};
        if (!hexagonal || direction % 4 != 0) return direction_names[direction];
        return direction_names[(direction + (origin_top ? 1 : direction_count - 1)) % direction_count];
    }

    /// The direction in which a cell so many files and ranks away lies on a straight line, or no_value.
    constexpr Value direction_towards(int across, int up) const {
        if ((across == 0 && up == 0) || (across != 0 && up != 0 && across != up && across != -up)) return no_value;
        const Value rightwards = up > 0 ? 1 : up == 0 ? 2 : 3;
        const Value direction = across > 0 ? rightwards : across < 0 ? direction_count - rightwards : up > 0 ? 0 : 4;
        return has_direction(direction) ? direction : no_value;
    }

    /// Whether `beside`, or else `cornerwise`, holds of two cells that are so far apart.
    constexpr bool touch(Op how, int across, int up) const {
        const int squared = across * across + up * up;
        if (!hexagonal) return squared == (how == Op::beside ? 1 : 2);
        return how == Op::beside && squared <= 2 && direction_towards(across, up) != no_value;
    }
};

}  // namespace precept::detail
