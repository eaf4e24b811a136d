#pragma once

#include <precept/rules/masks/listing.hpp>

#include <cstdint>

// Jobs that work back from the ends of a complete Listing, a slice at a time as it does.
namespace precept::detail::masks {

/// The positions whose value is settled, in the order in which that happened.
struct Settled {
    int size = 0;
    int passed_on = 0;  // so many have been told to the positions before them
    int order[Listing::most_positions] = {};
    int moves_heard[Listing::most_positions] = {};  // for each position, how many of its moves have been passed on

    constexpr bool is_done() const { return passed_on == size; }

    /// Calls `hear(from, to)` for the moves into settled positions, and settles `from` if it returns true.
    template <class Hear>
    constexpr void pass_on(const Listing& listing, Hear hear) {
        constexpr int cost_of_a_move = 20;
        for (int cost = 0; cost < cost_of_a_slice && passed_on < size; cost += cost_of_a_move) {
            const int to = order[passed_on++];
            for (int link = listing.last_move_in[to]; link > 0; link = listing.earlier_move_in[link - 1]) {
                const int from = listing.source[link - 1];
                ++moves_heard[from];
                if (hear(from, to)) order[size++] = from;
                cost += cost_of_a_move;
            }
        }
    }
};

/// Counts the games from each position. One that leads to a cycle is never settled.
struct GameCount : Settled {
    std::uint64_t games[Listing::most_positions] = {};
    bool overflows = false;

    constexpr explicit GameCount(const Listing& listing) {
        for (int position = 0; position < listing.size; ++position) {
            games[position] = listing.moves_out[position] <= 0 ? 1 : 0;
            if (listing.moves_out[position] <= 0) order[size++] = position;
        }
    }

    constexpr void advance(const Listing& listing) {
        pass_on(listing, [&](int from, int to) {
            games[from] += games[to];
            overflows = overflows || games[from] < games[to];
            return moves_heard[from] == listing.moves_out[from];
        });
    }
};

/// Finds who wins each position of a game for one or two. The winner hurries and the loser holds out, because
/// positions are settled in the order of their distance from the end.
struct Retrograde : Settled {
    int winner[Listing::most_positions] = {};  // one more than the player, or 0 for a draw
    int plies[Listing::most_positions] = {};

    constexpr explicit Retrograde(const Listing& listing) {
        for (int position = 0; position < listing.size; ++position) {
            winner[position] = listing.moves_out[position] < 0 ? -listing.moves_out[position] : 0;
            if (listing.moves_out[position] < 0) order[size++] = position;
        }
    }

    constexpr void advance(const Listing& listing) {
        pass_on(listing, [&](int from, int to) {
            if (winner[from] > 0) return false;
            const bool is_chosen = winner[to] == 1 + plain::turn_of(listing.position(from));
            if (!is_chosen && moves_heard[from] < listing.moves_out[from]) return false;
            winner[from] = winner[to];
            plies[from] = plies[to] + 1;
            return true;
        });
    }
};

}  // namespace precept::detail::masks
