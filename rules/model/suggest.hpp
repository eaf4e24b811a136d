#pragma once

#include <precept/rules/model/table.hpp>

#include <string_view>

namespace precept::detail {

/// How many insertions, deletions, changes and swaps of neighbours turn one name into another, case aside.
constexpr int edit_distance(std::string_view from, std::string_view to) {
    const int columns = static_cast<int>(to.size()) + 1;
    const int rows = static_cast<int>(from.size()) + 1;
    Table<int> cost(rows * columns);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            int& least = cost.data[row * columns + column];
            least = row + column;
            if (row == 0 || column == 0) continue;
            const auto offer = [&](int up, int left, int price) {
                const int total = cost.data[(row - up) * columns + column - left] + price;
                if (total < least) least = total;
            };
            const auto same = [&](int up, int left) { return lower(from[row - up]) == lower(to[column - left]); };
            offer(1, 0, 1);
            offer(0, 1, 1);
            offer(1, 1, same(1, 1) ? 0 : 1);
            if (row > 1 && column > 1 && same(1, 2) && same(2, 1)) offer(2, 2, 1);
        }
    }
    return cost.back();
}

/// Finds the name that a misspelt one was probably meant to be.
struct Suggestion {
    static constexpr int longest_name = 64;

    std::string_view misspelt;
    std::string_view best = {};  // empty until something close has been considered
    int distance = misspelt.size() < 2 ? 1 : misspelt.size() < 6 ? 2 : 3;  // to beat
    int effort = 5'000'000;                                                // left, in steps of edit_distance

    constexpr void consider(std::string_view name) {
        const int longer = static_cast<int>(name.size()) - static_cast<int>(misspelt.size());
        if (longer >= distance || -longer >= distance || name.size() > longest_name) return;
        if (effort < 0) return;
        effort -= static_cast<int>(name.size() * misspelt.size());
        const int found = edit_distance(misspelt, name);
        if (found >= distance) return;
        best = name;
        distance = found;
    }
};

}  // namespace precept::detail
