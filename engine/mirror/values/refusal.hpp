#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace precept {

/// Why a move may not be played, or why a position is not as claimed.
struct Refusal {
    enum class Kind {
        not_a_move,    ///< the game's notation does not read it
        off_board,     ///< it names a cell that the board lacks
        game_over,     ///< the game has ended
        ambiguous,     ///< it could be any of `candidates`
        unfinished,    ///< it is only the beginning of each of `candidates`
        precondition,  ///< `condition` does not hold
        invariant,     ///< the invariant that `condition` names would not hold after it
        claim,         ///< no move is at fault: `condition` was claimed of the position, and does not hold
    };

    Kind kind = Kind::not_a_move;
    std::string move = {};                     ///< as it was written
    std::string reason = {};                   ///< in a player's words, such as `b2 is taken by x`
    std::string condition = {};                ///< in the rules' words, such as `(not (mark x b2))`
    std::vector<std::string> candidates = {};  ///< sorted
    int number = 0;                            ///< its place in a list of moves, from 1; 0 if it came alone

    /// All of the above, on one line.
    std::string message() const;
};

namespace detail {
/// The name of the enumerator, which is what JSON and Python call the kind.
std::string_view refusal_kind_name(Refusal::Kind kind);
}  // namespace detail

/// Thrown on asking for a value that was refused.
class Refused : public std::runtime_error {
public:
    explicit Refused(Refusal refusal) : std::runtime_error(refusal.message()), refusal_(std::move(refusal)) {}

    const Refusal& refusal() const { return refusal_; }

private:
    Refusal refusal_;
};

/// Either a value or the reason why there is none.
template <class T>
class [[nodiscard]] Decision {
public:
    Decision(T value) : result_(std::move(value)) {}
    Decision(Refusal refusal) : result_(std::move(refusal)) {}

    explicit operator bool() const { return result_.index() == 0; }

    /// The value. Throws Refused if there is none.
    const T& operator*() const& {
        if (!*this) throw Refused(refusal());
        return std::get<T>(result_);
    }
    T operator*() && {
        if (!*this) throw Refused(refusal());
        return std::get<T>(std::move(result_));
    }
    const T* operator->() const { return &**this; }

    /// The reason. Throws std::bad_variant_access if there is a value.
    const Refusal& refusal() const& { return std::get<Refusal>(result_); }
    Refusal refusal() && { return std::get<Refusal>(std::move(result_)); }

private:
    std::variant<T, Refusal> result_;
};

}  // namespace precept
