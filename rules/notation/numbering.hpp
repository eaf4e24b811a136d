#pragma once

#include <precept/rules/notation/tokens.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail::plain {

/// A number in a record: a move number, unless it turns out to be a move.
struct MoveNumber {
    int value = 0;
    bool is_bare = false;     // `12`
    bool is_late = false;     // `12...`, so the round has begun
    bool is_typical = false;  // `12. `, and not `12.4` or `12 .`

    constexpr MoveNumber(std::string_view record, const Token& token) {
        constexpr int too_large = 1'000'000;
        const char* const digits = record.data() + token.text.first;
        for (int i = 0; i < token.inner.count && value < too_large; ++i) value = 10 * value + (digits[i] - '0');
        const int last = token.text.count - 1;
        const std::size_t end = token.text.first + token.text.count;
        is_bare = token.inner.count > last;
        is_late = !is_bare && (digits[last] == '.' ? digits[last - 1] == '.' : digits[last] == "…"[2]);
        is_typical = !is_bare && digits[token.inner.count] != ' ' && (end == record.size() || !is_digit(record[end]));
    }
};

/// Follows the move numbers of one game. They tell a number from a move that looks like one, show that a remark hid
/// no move, and show where another game begins.
class Numbering {
public:
    /// What comes after a number, remarks aside.
    enum class Next : std::uint8_t { move, digits, number, result, end };
    enum class Verdict : std::uint8_t { number, move, unclear };

    constexpr explicit Numbering(const Notation& notation)
        : players_(notation.rules.players), has_numbers_(notation.has_numbers) {}

    constexpr void count_move(bool is_digits) {
        ++since_;
        follows_digits_ = is_digits;
    }

    constexpr void count_number(const MoveNumber& number) {
        last_ = number.value;
        played_before_ = number.is_late ? players_ - 1 : 0;
        since_ = 0;
    }

    constexpr bool is_numbered() const { return last_ >= 0; }
    constexpr bool is_fresh() const { return last_ < 0 && since_ == 0; }

    /// Whether this is just the number that the moves so far lead to.
    constexpr bool expects(const MoveNumber& number) const {
        const int plies = played_before_ + since_;
        return number.value == (last_ < 0 ? 1 : last_) + plies / players_ && number.is_late == (plies % players_ != 0);
    }

    /// Whether this number goes back to a move that has been played, as a variation's does.
    constexpr bool goes_back(const MoveNumber& number) const { return number.value <= last_ && !expects(number); }

    /// Some people put `1.` before each move of a round, or of a list, so it takes a whole round to start again.
    constexpr bool starts_again(const MoveNumber& number) const {
        const bool has_gone_on = last_ > 1 || (last_ == 1 && since_ >= players_ && since_ > 1);
        return number.value == 1 && !number.is_late && has_gone_on;
    }

    constexpr Verdict judge(const MoveNumber& number, Next next) const {
        if (number.is_bare) return fits_bare(number, next) ? Verdict::number : Verdict::move;
        if (!has_numbers_) return Verdict::number;
        if (next == Next::result || next == Next::end) return judge_last(number);
        bool fits = since_ > 0 && (starts_again(number) || (number.value >= last_ && number.value <= last_ + since_));
        if (last_ < 0)
            fits = since_ == 0 ? number.value == 1 || next != Next::number : next == Next::move && expects(number);
        return fits ? Verdict::number : Verdict::unclear;
    }

private:
    /// Only a right count sets a number with no full stop apart from a mistyped move.
    constexpr bool fits_bare(const MoveNumber& number, Next next) const {
        if (next != Next::move && next != Next::result) return false;
        if (is_fresh() || starts_again(number)) return next == Next::move;
        if (last_ < 0) return number.value == 1 + since_ / players_;
        return number.value >= last_ + since_ / players_ && number.value <= last_ + (since_ + players_ - 1) / players_;
    }

    /// A last full stop may end a sentence, as in `4, 4, 5, 3.`
    constexpr Verdict judge_last(const MoveNumber& number) const {
        if (since_ == 0) return last_ < 0 && number.value == 1 ? Verdict::unclear : Verdict::move;
        if (last_ >= 0 && expects(number)) return Verdict::number;
        return follows_digits_ && (last_ < 0 || number.value != last_ + 1) ? Verdict::move : Verdict::unclear;
    }

    int players_;
    bool has_numbers_;
    int last_ = -1;          // the latest move number, if any
    int played_before_ = 0;  // in its round
    int since_ = 0;          // moves since it, or since the game began
    bool follows_digits_ = false;
};

}  // namespace precept::detail::plain
