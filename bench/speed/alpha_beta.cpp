// A user's own search of Connect Four, with an evaluation function and a move order: through NativePosition, and with
// hand-written bitboards. Both visit the same nodes. The build defines EVALUATION as one of the two functions below.

#include <precept/games/connect4.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "connect_four.hpp"

namespace {

constexpr int won = 1000;
constexpr std::array<int, 7> middle_first = {3, 2, 4, 1, 5, 0, 6};
std::uint64_t nodes = 0;

/// Two evaluation functions, for a board whose cells are numbered in some way.
struct Evaluation {
    std::array<std::uint64_t, 69> lines = {};  // of four cells
    std::array<std::uint64_t, 4> worths = {};  // a cell is worth its number of lines; mask `n` has bit `n` of each

    constexpr Evaluation(int file_stride, int rank_stride) {
        auto* line = lines.begin();
        for (const auto& [right, up] : {std::pair(1, 0), {0, 1}, {1, 1}, {1, -1}})
            for (int file = 0; file + 3 * right < 7; ++file)
                for (int rank = std::max(0, -3 * up); rank < 6 && rank + 3 * up < 6; ++rank, ++line)
                    for (int n = 0; n < 4; ++n)
                        *line |= std::uint64_t{1} << ((file + n * right) * file_stride + (rank + n * up) * rank_stride);
        for (std::uint64_t carry : lines)
            for (std::uint64_t& digit : worths) carry &= std::exchange(digit, digit ^ carry);
    }

    /// The usual one: each line that only one player has discs in counts the square of their number.
    int by_lines(std::uint64_t mine, std::uint64_t theirs) const {
        std::int64_t lead = 0;
        for (const std::uint64_t line : lines) {
            const std::int64_t own = std::popcount(mine & line);
            const std::int64_t others = std::popcount(theirs & line);
            lead += (others == 0 ? own * own : 0) - (own == 0 ? others * others : 0);
        }
        return static_cast<int>(lead);
    }

    /// About the cheapest that there is, so that nearly all the time goes to the rules.
    int by_cells(std::uint64_t mine, std::uint64_t theirs) const {
        int lead = 0;
        for (int bit = 0; bit < 4; ++bit)
            lead += (std::popcount(mine & worths[bit]) - std::popcount(theirs & worths[bit])) * (1 << bit);
        return lead;
    }

    int operator()(std::uint64_t mine, std::uint64_t theirs) const { return EVALUATION(mine, theirs); }
};

namespace declared {

using precept::games::connect4::c;
using precept::games::connect4::disc;
using precept::games::connect4::red;
using precept::games::connect4::yellow;

constexpr Evaluation lead_of(1, ConnectFour::width);
constexpr auto files_in_order = [] {
    std::array<ConnectFour::Plane, 7> files = {};
    for (std::size_t n = 0; n < files.size(); ++n)
        for (int rank = 1; rank <= ConnectFour::height; ++rank)
            files[n] |= std::uint64_t{1} << ConnectFour::cell(middle_first[n] + 1, rank);
    return files;
}();

int evaluate(const ConnectFour& position) {
    const int lead = lead_of(position.plane<disc>(red), position.plane<disc>(yellow));
    return position.turn() == 0 ? lead : -lead;
}

int try_moves(const ConnectFour& position, int depth, int alpha, int beta);

[[gnu::always_inline]] inline int search(const ConnectFour& position, int depth, int alpha, int beta) {
    ++nodes;
    if (const precept::Outcome outcome = position.outcome(); outcome.finished())
        return won * outcome.payoff(position.turn());
    return depth == 0 ? evaluate(position) : try_moves(position, depth, alpha, beta);
}

int try_moves(const ConnectFour& position, int depth, int alpha, int beta) {
    for (const ConnectFour::Move move : position.moves<c>(files_in_order)) {
        alpha = std::max(alpha, -search(position.apply(move), depth - 1, -beta, -alpha));
        if (alpha >= beta) break;
    }
    return alpha;
}

}  // namespace declared

/// Each column is seven bits, of which the top one stays empty.
namespace by_hand {

constexpr Evaluation lead_of(7, 1);
constexpr std::uint64_t bottom = 0x40810204081;
constexpr std::uint64_t board = bottom * 63;

bool has_four(std::uint64_t discs) {
    std::uint64_t fours = 0;
    for (const int step : {1, 6, 7, 8}) {
        const std::uint64_t pairs = discs & discs >> step;
        fours |= pairs & pairs >> 2 * step;
    }
    return fours != 0;
}

int try_moves(std::uint64_t mine, std::uint64_t theirs, int depth, int alpha, int beta);

[[gnu::always_inline]] inline int search(std::uint64_t mine, std::uint64_t theirs, int depth, int alpha, int beta) {
    ++nodes;
    if (has_four(theirs)) return -won;
    if ((mine | theirs) == board) return 0;
    return depth == 0 ? lead_of(mine, theirs) : try_moves(mine, theirs, depth, alpha, beta);
}

int try_moves(std::uint64_t mine, std::uint64_t theirs, int depth, int alpha, int beta) {
    const std::uint64_t open = ((mine | theirs) + bottom) & board;
    for (const int file : middle_first) {
        if (const std::uint64_t disc = open & std::uint64_t{63} << 7 * file; disc != 0)
            alpha = std::max(alpha, -search(theirs, mine | disc, depth - 1, -beta, -alpha));
        if (alpha >= beta) break;
    }
    return alpha;
}

}  // namespace by_hand
}  // namespace

int main(int count, char** arguments) {
    const int depth = count == 3 ? static_cast<int>(std::strtol(arguments[2], nullptr, 10)) : 0;
    if (depth < 1) {
        std::fputs("usage: alpha_beta declared|by-hand DEPTH\n", stderr);
        return 2;
    }
    const int value = std::string_view(arguments[1]) == "declared" ? declared::search({}, depth, -won, won)
                                                                   : by_hand::search(0, 0, depth, -won, won);
    std::printf("{\"nodes\": %ju, \"value\": %d}\n", static_cast<std::uintmax_t>(nodes), value);
}
