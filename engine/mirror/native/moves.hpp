// The legal moves of a native position, as small handles.
#pragma once

#include <precept/engine/mirror/native/walking.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace precept {

/// One of a position's legal moves, in eight bytes. The same move of the same player is equal in other positions.
template <class Code>
class NativeMove {
public:
    /// Each index is below this.
    static constexpr std::size_t indices = 64 * Code::most_columns + 1;

    /// For a table by move. Moves in steps that begin alike share one.
    constexpr std::size_t index() const { return index_; }

    constexpr bool operator==(const NativeMove&) const = default;

private:
    template <class>
    friend class NativePosition;
    template <class, const auto&>
    friend class NativeMoves;

    /// The index of a move that the generated code could not list.
    static constexpr std::uint32_t in_mirror = indices - 1;

    constexpr NativeMove(std::uint32_t index, std::uint32_t branch) : index_(index), branch_(branch) {}

    std::uint32_t index_;   // of its first part: 64 for each earlier column of the listing, plus the bit
    std::uint32_t branch_;  // its place among the moves that begin so, or else among the mirror's
};

namespace detail {

/// Cell number `n` is bit `n % 64` of word `n / 64`. A small board's plane is just one word.
template <class Code>
using NativePlane = std::conditional_t<Code::plane_words <= 1, Word, std::array<Word, Code::plane_words>>;

/// The 64 cells of a plane from `first` on, which may be off the board.
template <class Plane>
[[gnu::always_inline]] constexpr Word cells_from(const Plane& plane, int first) {
    const auto word = [&](int index) -> Word {
        if constexpr (std::is_same_v<Plane, Word>)
            return index == 0 ? plane : 0;
        else
            return index >= 0 && index < std::ssize(plane) ? plane[index] : 0;
    };
    const int shift = first & 63;
    return word(first >> 6) >> shift | (shift == 0 ? 0 : word((first >> 6) + 1) << (64 - shift));
}

}  // namespace detail

/// A position's moves as a range, which is its own iterator. It goes through the listing once for each plane of an
/// order, and once more for the rest. `slots` says, for each action, which argument the planes are about.
template <class Code, const auto& slots>
class NativeMoves {
    using Word = detail::Word;
    using Walker = detail::NativeWalk<Code, false>;
    using Plane = detail::NativePlane<Code>;

public:
    using value_type = NativeMove<Code>;
    using difference_type = std::ptrdiff_t;

    [[gnu::always_inline]] NativeMoves begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    bool empty() const { return branches_ == 0; }

    [[gnu::always_inline]] value_type operator*() const { return {index_, branch_}; }
    [[gnu::always_inline]] bool operator==(std::default_sentinel_t) const { return branches_ == 0; }

    [[gnu::always_inline]] NativeMoves& operator++() {
        if (++branch_ >= branches_) take_next_choice();
        return *this;
    }
    void operator++(int) { ++*this; }

private:
    template <class>
    friend class NativePosition;

    static constexpr std::size_t columns = Code::most_columns;

    /// `count_in_mirror()` is called if the generated code meets trouble.
    template <class Count>
    [[gnu::always_inline]] NativeMoves(const typename Walker::Columns& position, std::span<const Plane> order,
                                       Count count_in_mirror)
        : position_(position), order_(order) {
        const bool is_listed =
            Walker::for_player(turn(), [&](auto player) __attribute__((always_inline)) { return list<player>(); });
        if (is_listed) {
            open_column();
            take_next_choice();
        } else {
            left_ = {};
            index_ = value_type::in_mirror;
            branches_ = static_cast<std::uint32_t>(count_in_mirror());
        }
    }

    int turn() const { return static_cast<int>(position_[0]); }

    /// Finds the choices that begin a legal move, and says whether that went without trouble.
    template <int player>
    [[gnu::always_inline]] bool list() {
        using Listing = typename Walker::template Listing<player>;
        using Output = typename Walker::Output;
        std::array<Word, Output::first_moves + Listing::columns.size()> out;
        Listing::list(position_.data(), out.data());
        if (out[Output::trouble] != 0) return false;
        for (std::size_t index = 0; index != Listing::columns.size(); ++index) {
            left_[index] = out[Output::first_moves + index];
            for (Word unsure = Listing::columns[index].is_sure ? 0 : left_[index]; unsure != 0; unsure &= unsure - 1) {
                const int count = count_branches(position_, Listing::columns[index], __builtin_ctzll(unsure));
                if (count < 0) return false;
                if (count == 0) left_[index] ^= unsure & -unsure;
            }
        }
        return true;
    }

    /// How many legal moves begin with a choice, or -1 for trouble.
    static int count_branches(const typename Walker::Columns& position, detail::NativeColumn column, int bit) {
        std::size_t count = 0;
        const auto take = [&](const Word*) { return ++count == 0; };
        const detail::Walk walk = Walker::from_choice(column.play, position.data(), column.code + bit, take, count, 0);
        return walk == detail::Walk::trouble ? -1 : static_cast<int>(count);
    }

    /// By player and column, the cell that the argument is for bit 0. It is far off the board where there is none.
    static constexpr auto first_cells = []<int... players>(std::integer_sequence<int, players...>) {
        const auto of = [](const auto& listed) {
            std::array<int, columns + 1> firsts = {};
            firsts.fill(1 << 20);
            for (std::size_t index = 0; index != listed.size(); ++index) {
                const detail::NativePlay& play = Code::plays[listed[index].play];
                if (const int slot = slots[play.action]; slot >= 0 && Code::fields[play.first_field + slot].is_cell)
                    firsts[index] =
                        Code::fields[play.first_field + slot].value_in(listed[index].code, play.anchor_bits);
            }
            return firsts;
        };
        return std::array{of(Walker::template Listing<players>::columns)...};
    }(std::make_integer_sequence<int, Code::players>());

    [[gnu::always_inline]] void open_column() {
        constexpr bool is_same_for_all = std::ranges::count(first_cells, first_cells[0]) == Code::players;
        const std::size_t column = columns == 1 ? 0 : column_;
        bits_ = left_[column];
        if (!order_.empty())
            bits_ &= detail::cells_from(order_.front(), first_cells[is_same_for_all ? 0 : turn()][column]);
        left_[column] ^= bits_;
    }

    [[gnu::always_inline]] void take_next_choice() {
        for (branch_ = branches_ = 0; bits_ == 0; open_column()) {
            if (columns > 1 && ++column_ < columns) continue;
            if (order_.empty()) return;
            column_ = 0;
            order_ = order_.subspan(1);
        }
        const int bit = __builtin_ctzll(bits_);
        bits_ &= bits_ - 1;
        index_ = 64 * column_ + bit;
        branches_ = 1;
        if constexpr (Code::stages > Code::players) {
            const auto column = Walker::for_player(
                turn(), [&](auto player) { return Walker::template Listing<player>::columns[column_]; });
            if (!column.is_sure) branches_ = count_branches(position_, column, bit);
        }
    }

    typename Walker::Columns position_;
    std::span<const Plane> order_;                            // from the plane of this round on
    std::array<Word, columns == 0 ? 1 : columns> left_ = {};  // the choices that no round has taken
    Word bits_ = 0;                                           // those of this round and column that are still to come
    std::uint32_t column_ = 0;
    std::uint32_t index_ = 0;
    std::uint32_t branch_ = 0;
    std::uint32_t branches_ = 0;  // 0 at the end
};

}  // namespace precept
