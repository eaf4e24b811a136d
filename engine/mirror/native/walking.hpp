// Goes through the moves of a position by a game's generated code.
#pragma once

#include <precept/engine/compiler/bitboard/protocol.hpp>
#include <precept/engine/compiler/circuit/gate.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace precept::detail {

/// One word of a listing: a move for each bit, whose code is `code` plus the bit's index.
struct NativeColumn {
    Word code;
    int play;
    bool is_sure;  // each is a whole legal move, whose effect cannot fail
};

/// An action's play, as far as it says what a code means.
struct NativePlay {
    int action;
    int first_field;  // in Code::fields, one for each parameter
    int anchor_bits;
};

/// Longer chains of steps are left to the mirror, which can tell an endless one.
inline constexpr int max_native_steps = 200;

enum class Walk { done, stopped, trouble };

/// `take(child)` hears the words of each child, and returns true to stop the walk. With `counting`, moves that need not
/// be made are added to `count` instead.
template <class Code, bool counting>
struct NativeWalk {
    using Output = bitboard::ListingOutput;
    static constexpr bitboard::Columns layout{Code::start.size(), Code::carried_words, 0};
    using Columns = std::array<Word, layout.count>;

    template <int stage>
    using Listing = typename Code::template Listing<stage, counting>;

    /// Calls `use` with the player as a constant.
    template <int player = 0, class Use>
    [[gnu::always_inline]] static auto for_player(int wanted, const Use& use) {
        if constexpr (player + 1 < Code::players)
            if (wanted != player) return for_player<player + 1>(wanted, use);
        return use(std::integral_constant<int, player>());
    }

    template <int stage, class Take>
    [[gnu::always_inline]] static Walk from_stage(const Word* in, const Take& take, std::size_t& count, int steps) {
        std::array<Word, Output::first_moves + Listing<stage>::columns.size()> out;
        Listing<stage>::list(in, out.data());
        if (out[Output::trouble] != 0) return Walk::trouble;
        count += out[Output::counted];
#pragma GCC unroll 4
        for (std::size_t index = 0; index != Listing<stage>::columns.size(); ++index) {
            const NativeColumn column = Listing<stage>::columns[index];
            for (Word moves = out[Output::first_moves + index]; moves != 0; moves &= moves - 1) {
                const Word code = column.code + static_cast<Word>(__builtin_ctzll(moves));
                if (const Walk walked = from_choice(column.play, in, code, take, count, steps); walked != Walk::done)
                    return walked;
            }
        }
        if constexpr (stage >= Code::players) return arrive(out[Output::destination], in, take, count, steps);
        return Walk::done;
    }

    template <class Take>
    [[gnu::always_inline]] static Walk from_choice(int play, const Word* in, Word code, const Take& take,
                                                   std::size_t& count, int steps) {
        Columns child;
        Code::play(play, in, code, child.data());
        if (child[layout.trouble] != 0) return Walk::trouble;
        return arrive(child[layout.destination], child.data(), take, count, steps);
    }

private:
    template <int stage = Code::players, class Take>
    static Walk from_step(Word wanted, const Word* in, const Take& take, std::size_t& count, int steps) {
        if constexpr (stage + 1 < Code::stages)
            if (wanted != stage) return from_step<stage + 1>(wanted, in, take, count, steps);
        return steps == max_native_steps ? Walk::trouble : from_stage<stage>(in, take, count, steps);
    }

    template <class Take>
    [[gnu::always_inline]] static Walk arrive(Word destination, const Word* child, const Take& take, std::size_t& count,
                                              int steps) {
        if (destination == bitboard::Destinations::discarded) return Walk::done;
        if constexpr (Code::stages > Code::players)
            if (destination >= Code::players) return from_step(destination, child, take, count, steps + 1);
        return take(child) ? Walk::stopped : Walk::done;
    }
};

}  // namespace precept::detail
