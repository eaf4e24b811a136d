#include <precept/game.hpp>
#include <precept/search.hpp>

#include <iostream>

#include "domineering.hpp"

int main() try {
    const precept::Game game(domineering::game, {{"size", 3}});
    int nodes = 0;
    int games = 0;
    for (const precept::TreeNode& node : precept::Tree(game.start())) {
        ++nodes;
        if (node.position().outcome().finished()) ++games;
    }
    std::cout << nodes << " nodes, " << games << " games\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
