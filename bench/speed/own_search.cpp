// A user's own search, one position at a time: perft of Connect Four through NativePosition.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "connect_four.hpp"

namespace {

std::uint64_t perft(const ConnectFour& position, int depth) {
    if (depth == 1) return position.move_count();
    std::uint64_t leaves = 0;
    if (depth == 2)
        position.for_each_child([&](const ConnectFour& child) { leaves += child.move_count(); });
    else
        position.for_each_child([&](const ConnectFour& child) { leaves += perft(child, depth - 1); });
    return leaves;
}

}  // namespace

int main(int count, char** arguments) {
    const int depth = count == 2 ? static_cast<int>(std::strtol(arguments[1], nullptr, 10)) : 0;
    if (depth < 1) {
        std::fputs("usage: own_search DEPTH\n", stderr);
        return 2;
    }
    std::printf("{\"leaves\": %ju}\n", static_cast<std::uintmax_t>(perft(ConnectFour(), depth)));
}
