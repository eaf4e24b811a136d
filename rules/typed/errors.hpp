#pragma once

#include <precept/rules/typed/literal.hpp>

#include <type_traits>
#include <utility>

// Where something is wrong the compile-time layer uses one of these templates in a way that cannot compile, and the
// compiler's one complaint prints its arguments. A failed constraint would print hundreds of lines and no reason.
namespace precept {

/// A move that cannot be played: its number, from 1 at the start of the game, the move, and why. The build stops for
/// want of a member, which compilers say in fewer lines than the want of a definition.
template <int number, Literal move, Literal... reason>
struct IllegalMove {};

/// A move in which the rules go wrong, as when an effect takes a number out of its range.
template <int number, Literal move, Literal... reason>
struct BrokenRule {};

/// A declaration, or settings for it, that the checker refuses.
template <Literal... reason>
struct BadRules;

/// A board literal that does not fit its game.
template <Literal... reason>
struct BadPosition;

/// A condition or a player that is not of the game that it is asked of.
template <Literal... reason>
struct BadQuestion;

/// A plan was asked for and there is none.
template <Literal... reason>
struct NoPlan;

/// A tree or a proof has more positions than the compiler will list.
template <Literal... reason>
struct TooLarge;

/// Why a proof fails: the shortest moves that refute it, or that there are none to bear it out.
template <Literal... reason>
struct Counterexample {};

/// A move that a Typestate may not make.
template <Literal move, Literal... reason>
struct IllegalCall;

/// A Typestate was given where one in another position is wanted.
template <Literal... reason>
struct DifferentState;

/// A Typestate's object has no `on` for this move with these arguments.
template <class Played, class... Arguments>
struct NoHandler;

/// A function was called that another header defines.
template <Literal header>
struct NeedsHeader;

}  // namespace precept

namespace precept::detail::typed {

/// A message, cut into pieces that the compiler prints whole.
struct Message : Buffer<1024> {
#ifdef __clang__
    static constexpr int longest = 36;
#else
    static constexpr int longest = 1024;
#endif

    Range pieces[96] = {};
    int count = 0;

    constexpr Message() = default;
    constexpr explicit Message(const Text& text) : Buffer(text) {
        for (int first = 0; first < size && count < 96; ++count) {
            const int end = size - first <= longest ? size : piece_end(first);
            pieces[count] = {first, end - first};
            first = end + (end < size && letters[end] == ' ');
        }
    }

private:
    /// The last blank within reach, outside brackets if possible, so that a fact stays in one piece.
    constexpr int piece_end(int first) const {
        int outside = 0;
        int anywhere = 0;
        for (int at = first, depth = 0; at <= first + longest; ++at) {
            depth += letters[at] == '(' ? 1 : letters[at] == ')' ? -1 : 0;
            if (letters[at] == ' ' && at > first) (depth > 0 ? anywhere : outside) = at;
        }
        return outside > 0 ? outside : anywhere > 0 ? anywhere : first + longest;
    }
};

template <const Message& message, int n>
inline constexpr Literal<message.pieces[n].count + 1> piece(message.letters + message.pieces[n].first,
                                                            message.pieces[n].count);

/// `Error::With` given the pieces of a message.
template <class Error, const Message& message, class = std::make_integer_sequence<int, message.count>>
struct Saying;

template <class Error, const Message& message, int... n>
struct Saying<Error, message, std::integer_sequence<int, n...>> {
    using type = typename Error::template With<piece<message, n>...>::type;
};

template <template <Literal...> class Error>
struct As {
    template <Literal... reason>
    struct With {
        using type = Error<reason...>;
    };
};

struct Fine {};

/// A class to derive from, which stops the build with `Error` if there is a mistake.
template <class Error, const Message& mistake>
using Unless = typename std::conditional_t<mistake.size == 0, std::type_identity<Fine>, Saying<Error, mistake>>::type;

template <template <int, Literal, Literal...> class Error, int number, Literal move>
struct AsMove {
    template <Literal... reason>
    struct With {
        using type = Error<number, move, reason...>;
    };
};

}  // namespace precept::detail::typed
