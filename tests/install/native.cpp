// Uses the code that precept_native generates in an outside project.
#include <array>
#include <iostream>

#include "domineering.hpp"
#include "small_board.hpp"

namespace {

using Move = SmallBoard::Move;

int nodes_under(const SmallBoard& position) {
    int nodes = 1;
    position.for_each_child([&](const SmallBoard& child) { nodes += nodes_under(child); });
    return nodes;
}

int games_under(const SmallBoard& position) {
    int games = position.outcome().finished();
    for (const Move move : position.moves()) games += games_under(position.apply(move));
    return games;
}

/// Whether the moves from one cell come first if they are asked for, and whether the first does what it says.
bool has_sound_moves() {
    using domineering::a, domineering::covers, domineering::upright;
    static_assert(SmallBoard::width == 3 && SmallBoard::height == 3);
    constexpr int b2 = SmallBoard::cell(2, 2);
    static_assert(b2 == SmallBoard::named<"b2">);

    const SmallBoard start;
    const std::array<SmallBoard::Plane, 1> order = {SmallBoard::Plane(1) << b2};
    const Move move = *start.moves<a>(order).begin();
    const SmallBoard next = start.apply(move);
    return start.action(move) == "place" && start.argument<a>(move) == b2 && move.index() < Move::indices &&
           start.legal_move(move).name() == "b2b3" && start.allows(move) && !next.allows(move) &&
           next.holds<covers>(upright, b2) && (next.plane<covers>(upright) & order[0]) != 0;
}

}  // namespace

int main() {
    std::cout << nodes_under(SmallBoard()) << " nodes, " << games_under(SmallBoard()) << " games\n";
    return has_sound_moves() ? 0 : 1;
}
