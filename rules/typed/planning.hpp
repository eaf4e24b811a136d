#pragma once

#include <precept/rules/typed/play.hpp>
#include <precept/rules/typed/proofs.hpp>

#include <type_traits>

namespace precept::detail::typed {

/// A plan is sought for as long as there is room for positions.
template <class Setup, auto facts,
          class Search = Explored<typename Setup::template Asked<"">, facts, masks::Sought::win, 800>>
struct SeekingGoal : Answering<Search>, Search {};

template <class Setup, class Search>
struct Plan {
    static constexpr int longest = 8192;
    static constexpr Buffer<longest + 1> text{record_to_last(Setup::rules, Search::listing)};
    static_assert(text.size <= longest, "the plan is too long to write down");
};

/// The plan for a position that is at its goal already. Unlike an empty record, it can be played.
struct NoMoves : ToPlay<""> {};

template <TypedPosition Before>
constexpr Before operator|(Before, NoMoves) {
    return {};
}

template <class Setup, class Search, Literal failure, bool = Search::is_found>
struct Planned {
    static constexpr auto record = trimmed<Plan<Setup, Search>::text>;
    using type = std::conditional_t<record.text().empty(), NoMoves, ToPlay<record>>;
};

template <class Setup, class Search, Literal failure>
struct Planned<Setup, Search, failure, false> {
    using type = NoPlan<failure>;
};

template <class P>
concept OnePlayer = TypedPosition<P> && std::remove_cvref_t<P>::rules.players == 1 &&
                    !std::remove_cvref_t<P>::rules.has_chance && !std::remove_cvref_t<P>::rules.has_secrets;

}  // namespace precept::detail::typed

namespace precept {

/// The game has one player, who can still reach its goal.
template <class P>
concept Solvable =
    detail::typed::OnePlayer<P> &&
    detail::typed::SeekingGoal<typename std::remove_cvref_t<P>::Setup, std::remove_cvref_t<P>::facts>::is_found;

/// A shortest way to the goal, found by the compiler. Its `text` lists the moves, and `position | plan` plays them.
template <detail::typed::OnePlayer P>
constexpr auto shortest_plan(P) {
    // The result's type is deduced, so that a NoPlan stops the build under `decltype` too.
    using Search = detail::typed::SeekingGoal<typename P::Setup, P::facts>;
    return typename detail::typed::Planned<typename P::Setup, Search, "no moves lead to the goal">::type{};
}

/// The same for a position in which a condition holds, in any game: the moves are everyone's, and chance's too.
template <auto condition, TypedPosition P>
constexpr auto shortest_plan(P) {
    using namespace detail;
    using Search = typed::Seeking<typename P::Setup, P::facts, masks::Sought::query_true, typed::literal_of<condition>>;
    return typename typed::Planned<typename P::Setup, Search, "no moves make the condition hold">::type{};
}

}  // namespace precept
