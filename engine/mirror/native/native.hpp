#pragma once

#include <precept/engine/compiler/bitboard/protocol.hpp>
#include <precept/engine/compiler/circuit/gate.hpp>
#include <precept/engine/mirror/values/position.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <vector>

namespace precept {

namespace detail {

/// One word of a listing: a move for each bit, whose code is `code` plus the bit's index.
struct NativeColumn {
    Word code;
    int play;
};

/// Longer chains of steps are left to the mirror, which can tell an endless one.
inline constexpr int max_native_steps = 200;

}  // namespace detail

/// A position of one game as a few plain words, for a search of your own. Its moves run as code generated for that
/// game (see precept_native in CMake), inlined into your loop, with no allocation. Like a Position it can only be a
/// start, a checked position or a child of one.
template <class Code>
class NativePosition {
public:
    /// The game that the code was generated from, with the settings that it had.
    static const Game& game() {
        static const Game parsed = Game::parse(Code::rules);
        return parsed;
    }

    /// Where play begins.
    constexpr NativePosition() = default;

    /// Throws InputError if the position is of another game, or of other settings.
    explicit NativePosition(const Position& position) {
        if (position.game() != game())
            throw InputError("this position is not of the game " + game().name() +
                             " with the settings it was built for");
        std::copy_n(detail::words_of(position).begin(), words_.size(), words_.begin());
    }

    /// The same position in the mirror, which can name its moves, draw it and save it.
    Position position() const { return detail::position_from(game(), words_); }

    constexpr int turn() const { return static_cast<int>(words_[0]); }

    /// Calls `visit(child)` for each legal move, in no particular order. If `visit` returns bool, true stops the loop.
    /// Returns whether it was stopped.
    template <class Visit>
    [[gnu::always_inline]] bool for_each_child(Visit&& visit) const {
        std::size_t unused = 0;
        const auto take = [&](const NativePosition& child)
                              __attribute__((always_inline)) { return stops(visit, child); };
        const Walk walk = from_stage<false>(turn(), columns().data(), take, unused, 0);
        return walk == Walk::trouble ? finish_in_mirror(visit) : walk == Walk::stopped;
    }

    /// How many legal moves there are. Faster than visiting them.
    [[gnu::always_inline]] std::size_t move_count() const {
        std::size_t count = 0;
        const auto take = [&](const NativePosition&) { return ++count == 0; };
        return from_stage<true>(turn(), columns().data(), take, count, 0) == Walk::done ? count
                                                                                        : count_in_mirror(detached());
    }

    /// By the end rules.
    Outcome outcome() const {
        if (move_count() > 0) return {};
        const Word word = Code::outcome(turn(), columns().data());
        return word == detail::bitboard::unsure ? position().outcome() : detail::bitboard::outcome_in(word);
    }

    /// A legal move that leads to `child`, with its name, if there is one. This goes through the mirror.
    std::optional<LegalMove> move_to(const NativePosition& child) const {
        for (LegalMove& move : position().legal_moves())
            if (NativePosition(move.apply()) == child) return std::move(move);
        return std::nullopt;
    }

    constexpr std::size_t hash() const {
        Word hash = 0;
        for (const Word word : words_) hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15;
        return hash ^ hash >> 32;
    }

    constexpr bool operator==(const NativePosition&) const = default;

private:
    using Word = detail::Word;
    static constexpr std::size_t word_count = Code::start.size();

    static constexpr detail::bitboard::Columns layout{word_count, Code::carried_words, 0};
    using Columns = std::array<Word, layout.count>;
    using Output = detail::bitboard::ListingOutput;
    enum class Walk { done, stopped, trouble };

    Columns columns() const {
        Columns all{};
        for (std::size_t i = 0; i < word_count; ++i) all[i] = words_[i];
        return all;
    }

    template <class Visit>
    [[gnu::always_inline]] static bool stops(Visit& visit, const NativePosition& child) {
        if constexpr (std::is_void_v<decltype(visit(child))>)
            return visit(child), false;
        else
            return visit(child);
    }

    /// With `counting`, moves that need not be made are added to `count` and not given to `take`.
    template <bool counting, int stage = 0, class Take>
    [[gnu::always_inline]] static Walk from_stage(int wanted, const Word* in, const Take& take, std::size_t& count,
                                                  int steps) {
        if constexpr (stage + 1 < Code::players)
            if (wanted != stage) return from_stage<counting, stage + 1>(wanted, in, take, count, steps);
        return walk<counting, stage>(in, take, count, steps);
    }

    template <bool counting, int stage = Code::players, class Take>
    static Walk from_step(Word wanted, const Word* in, const Take& take, std::size_t& count, int steps) {
        if constexpr (stage + 1 < Code::stages)
            if (wanted != stage) return from_step<counting, stage + 1>(wanted, in, take, count, steps);
        return steps == detail::max_native_steps ? Walk::trouble : walk<counting, stage>(in, take, count, steps);
    }

    template <bool counting, int stage, class Take>
    [[gnu::always_inline]] static Walk walk(const Word* in, const Take& take, std::size_t& count, int steps) {
        using Listing = typename Code::template Listing<stage, counting>;
        std::array<Word, Output::first_moves + Listing::columns.size()> out;
        Listing::list(in, out.data());
        const Word destination = out[Output::destination];
        if (out[Output::trouble] != 0) return Walk::trouble;
        count += out[Output::counted];
#pragma GCC unroll 4
        for (std::size_t index = 0; index != Listing::columns.size(); ++index) {
            const detail::NativeColumn column = Listing::columns[index];
            for (Word moves = out[Output::first_moves + index]; moves != 0; moves &= moves - 1) {
                Columns child;
                Code::play(column.play, in, column.code + static_cast<Word>(__builtin_ctzll(moves)), child.data());
                if (child[layout.trouble] != 0) return Walk::trouble;
                const Walk walked = arrive<counting>(child[layout.destination], child.data(), take, count, steps);
                if (walked != Walk::done) return walked;
            }
        }
        if constexpr (stage >= Code::players) return arrive<counting>(destination, in, take, count, steps);
        return Walk::done;
    }

    template <bool counting, class Take>
    [[gnu::always_inline]] static Walk arrive(Word destination, const Word* child, const Take& take, std::size_t& count,
                                              int steps) {
        if (destination == detail::bitboard::Destinations::discarded) return Walk::done;
        if constexpr (Code::stages > Code::players)
            if (destination >= Code::players) return from_step<counting>(destination, child, take, count, steps + 1);
        NativePosition position;
        for (std::size_t i = 0; i < word_count; ++i) position.words_[i] = child[i];
        return take(position) ? Walk::stopped : Walk::done;
    }

    /// A copy that the compiler cannot see through. Without it, g++ writes every position to memory in the hot loop,
    /// ready for calls that almost never happen.
    [[gnu::always_inline]] NativePosition detached() const {
        NativePosition copy;
        for (std::size_t i = 0; i < word_count; ++i) {
            Word word = words_[i];
            asm volatile("" : "+r"(word));
            copy.words_[i] = word;
        }
        return copy;
    }

    // The generated code only notices a rules error, or two bindings with one name. The mirror throws the first and
    // merges the second.
    [[gnu::noinline, gnu::cold]] static std::size_t count_in_mirror(const NativePosition& parent) {
        return parent.position().legal_moves().size();
    }

    /// The children that a walk had not reached when it met trouble.
    [[gnu::noinline, gnu::cold]] static std::vector<NativePosition> children_left(const NativePosition& parent) {
        std::vector<NativePosition> left;
        for (const LegalMove& move : parent.position().legal_moves()) left.emplace_back(move.apply());
        const auto strike_out = [&](const NativePosition& child) {
            if (const auto found = std::find(left.begin(), left.end(), child); found != left.end()) left.erase(found);
            return false;
        };
        std::size_t unused = 0;
        from_stage<false>(parent.turn(), parent.columns().data(), strike_out, unused, 0);
        return left;
    }

    template <class Visit>
    [[gnu::always_inline]] bool finish_in_mirror(Visit& visit) const {
        for (const NativePosition& child : children_left(detached()))
            if (stops(visit, child)) return true;
        return false;
    }

    std::array<Word, word_count> words_ = Code::start;
};

}  // namespace precept

template <class Code>
struct std::hash<precept::NativePosition<Code>> {
    std::size_t operator()(const precept::NativePosition<Code>& position) const { return position.hash(); }
};
