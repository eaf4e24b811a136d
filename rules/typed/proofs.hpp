#pragma once

#include <precept/rules/typed/exploring.hpp>

#include <type_traits>

namespace precept::detail::typed {

/// What a proof that holds gives. One that fails gives a Counterexample, for which the compiler says that it lacks
/// this.
struct Proved {
    static constexpr bool holds = true;
};

constexpr Text refutation(const Rules& rules, const masks::Listing& listing, masks::Sought sought,
                          std::string_view condition) {
    Text text;
    if (sought == masks::Sought::query_true)
        return text << condition << " holds in none of the " << listing.size << " positions";
    text << view(place_of_last(rules, listing)) << ", ";
    return sought == masks::Sought::dead_end ? text << "no move is possible" : text << condition << " does not hold";
}

/// The search for a position in which a condition comes out as sought, or for a dead end if the condition is empty.
template <class Setup, auto facts, masks::Sought sought, Literal condition,
          class Asked = typename Setup::template Asked<condition>, bool = Asked::mistake.size == 0>
struct Seeking : Answering<Explored<Asked, facts, sought>>, Explored<Asked, facts, sought> {
    using Search = Explored<Asked, facts, sought>;

    static constexpr bool holds = Search::is_found == (sought == masks::Sought::query_true) || Search::trouble.size > 0;
    static constexpr Message reason{refutation(Setup::rules, Search::listing, sought, condition.text())};
};

template <class Setup, auto facts, masks::Sought sought, Literal condition, class Asked>
struct Seeking<Setup, facts, sought, condition, Asked, false> : Unless<As<BadQuestion>, Asked::mistake> {
    // So that one mistake gives one error.
    static constexpr bool holds = true;
};

template <class Search, bool = Search::holds>
struct Concluded : std::type_identity<Proved> {};

template <class Search>
struct Concluded<Search, false> : Saying<As<Counterexample>, Search::reason> {};

/// A variable, because g++ prints the type of one plainly, and that of an alias only after all its arguments.
template <class P, masks::Sought sought, Literal condition, class Bare = std::remove_cvref_t<P>>
inline constexpr typename Concluded<Seeking<typename Bare::Setup, Bare::facts, sought, condition>>::type proof = {};

}  // namespace precept::detail::typed

// Each of these may be false, as any concept may. Where that stops the build, the compiler prints the Counterexample.
namespace precept {

/// The condition holds in the position and wherever play can go from it.
template <class P, auto condition>
concept Always =
    TypedPosition<P> &&
    detail::typed::proof<P, detail::masks::Sought::query_false, detail::typed::literal_of<condition>>.holds;

/// The condition holds in the position or somewhere that play can go from it.
template <class P, auto condition>
concept Reachable =
    TypedPosition<P> &&
    detail::typed::proof<P, detail::masks::Sought::query_true, detail::typed::literal_of<condition>>.holds;

/// Play never ends for want of a move: wherever there is none, the goal or an end rule holds that does not need
/// `stuck`.
template <class P>
concept NeverStuck = TypedPosition<P> && detail::typed::proof<P, detail::masks::Sought::dead_end, "">.holds;

}  // namespace precept
