#pragma once

#include <precept/rules/masks/expander.hpp>

#include <cstdint>

// A compiler limits the work of one constant evaluation. So a long job is a value that holds no pointers, and each
// evaluation makes the next such value from the last, with one slice of work.
namespace precept::detail::masks {

// In the units of Expander::cost. Clang allows a million, and the rest is for what the estimate misses.
inline constexpr int cost_of_a_slice = 300'000;  // after which no position is begun
inline constexpr int most_cost_of_a_slice = 700'000;

/// What a listing stops at.
enum class Sought : std::uint8_t {
    nothing,      // it lists every position, and keeps the moves between them
    query_true,   // a position in which the further condition holds
    query_false,  // one in which it does not
    dead_end,     // one in which play ends only for want of a move
    win,
};

/// The distinct positions that follow a start, breadth first. The start is number 0.
///
/// The arrays have a fixed size, and compilers store only the part of them that has been written.
struct Listing {
    static constexpr int most_positions = 20'000;
    static constexpr int most_moves = 100'000;
    static constexpr int most_words = 400'000;
    static constexpr int bucket_bits = 12;

    enum class State : std::uint8_t {
        working,
        complete,
        found,  // what it sought, at `last`
        fault,  // a rules error, in a move from `last`
        too_many_positions,
        too_many_moves,
        too_costly,  // one position, at `last`, is more than a slice
    };

    State state = State::working;
    int words = 0;  // in one position
    int size = 0;
    int examined = 0;  // for the further condition
    int expanded = 0;
    int last = 0;
    int moves = 0;
    int finished = 0;

    // By position. A link is one more than the number that it leads to, or 0 for none.
    Word positions[most_words] = {};
    int parent[most_positions] = {};
    int next_in_bucket[most_positions] = {};  // a link to a position
    int buckets[1 << bucket_bits] = {};       // likewise

    // The graph, backwards. It is kept only if nothing is sought.
    int moves_out[most_positions] = {};  // or, where the game has been won, -1 - the winner
    int last_move_in[most_positions] = {};
    int source[most_moves] = {};
    int earlier_move_in[most_moves] = {};  // a link to another move to the same position

    constexpr Listing(const Rules& rules, const Word* start) : words(rules.position_words) { number_of(start); }

    constexpr bool is_done() const { return state != State::working; }
    constexpr const Word* position(int number) const { return positions + static_cast<std::ptrdiff_t>(number) * words; }

    constexpr void advance(const GroundRules& game, Sought sought) {
        const bool has_query = sought == Sought::query_true || sought == Sought::query_false;
        Expander expander(game, sought == Sought::nothing);
        expander.most_cost = most_cost_of_a_slice;
        while (state == State::working && expander.cost < cost_of_a_slice) {
            if (has_query && examined < size) {
                last = examined++;
                if (expander.query_holds(position(last)) == (sought == Sought::query_true)) state = State::found;
            } else if (expanded < size) {
                const bool opens_slice = expander.cost == 0;
                last = expanded;
                expander.expand(position(last));
                if (expander.cost <= expander.most_cost)
                    take(expander, sought);
                else if (opens_slice)
                    state = State::too_costly;
            } else {
                state = State::complete;
            }
        }
    }

private:
    constexpr void take(Expander& expander, Sought sought) {
        ++expanded;
        if (expander.fault.size > 0) state = State::fault;
        if (expander.children.size == 0 && state == State::working) {
            const bool is_won = expander.outcome.status == Status::won;
            ++finished;
            if (sought == Sought::nothing) moves_out[last] = is_won ? -1 - expander.outcome.player : 0;
            if (sought == Sought::win && is_won) state = State::found;
            if (sought == Sought::dead_end && expander.is_dead_end(position(last))) state = State::found;
            return;
        }
        const int count = expander.children.size / words;
        expander.cost += static_cast<long long>(count) * (30 + 8 * words);
        if (sought == Sought::nothing) moves_out[last] = count;
        if (sought == Sought::nothing && moves + count > most_moves) state = State::too_many_moves;
        const Word* child = expander.children.data;
        for (int i = 0; i < count && state == State::working; ++i, child += words) {
            const int target = number_of(child);
            if (sought != Sought::nothing || target < 0) continue;
            source[moves] = last;
            earlier_move_in[moves] = last_move_in[target];
            last_move_in[target] = ++moves;
        }
    }

    /// Adds the position if it is new. Returns -1 if there is no room for it.
    constexpr int number_of(const Word* sought) {
        Word hash = 0;
        for (int word = 0; word < words; ++word) hash = (hash + (hash >> 32) + sought[word]) * 0x9e3779b97f4a7c15;
        const auto bucket = static_cast<int>(hash >> (64 - bucket_bits));
        for (int link = buckets[bucket]; link > 0; link = next_in_bucket[link - 1]) {
            const int first = (link - 1) * words;
            int word = words - 1;
            while (word >= 0 && positions[first + word] == sought[word]) --word;
            if (word < 0) return link - 1;
        }
        if (size == most_positions || (size + 1) * words > most_words) {
            state = State::too_many_positions;
            return -1;
        }
        for (int word = 0; word < words; ++word) positions[size * words + word] = sought[word];
        parent[size] = last;
        next_in_bucket[size] = buckets[bucket];
        buckets[bucket] = ++size;
        return size - 1;
    }
};

/// A shortest record that leads from a listing's start to one of its positions, with `separator` between its moves.
constexpr Text record_to(const Rules& rules, const Listing& listing, int number, char separator) {
    Table<int> path;
    for (; number > 0; number = listing.parent[number]) path.push(number);
    Text record;
    while (path.size > 0) {
        const int next = path[--path.size];
        const Word* const from = listing.position(listing.parent[next]);
        plain::each_legal_move(rules, from, [&](const Binding& binding, const plain::Line& line) {
            if (!same_items(line.position.data, listing.position(next), listing.words)) return false;
            record << view(plain::name_of(rules, from, binding));
            return true;
        });
        if (path.size > 0) record << separator;
    }
    return record;
}

}  // namespace precept::detail::masks
