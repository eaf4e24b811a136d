// Counts Domineering's tree with the code that precept_native generates in an outside project.
#include <iostream>

#include "small_board.hpp"

namespace {

int nodes_under(const SmallBoard& position) {
    int nodes = 1;
    position.for_each_child([&](const SmallBoard& child) { nodes += nodes_under(child); });
    return nodes;
}

}  // namespace

int main() { std::cout << nodes_under(SmallBoard()) << " nodes\n"; }
