#pragma once

#include <precept/rules/masks/backwards.hpp>
#include <precept/rules/typed/exploring.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

namespace precept::detail::typed {

/// The job of working back through a listing, with a GameCount or a Retrograde.
template <class Method, class Listed>
struct WorkingBack {
    using State = Method;

    static constexpr State first() { return State(Listed::listing); }
    static constexpr void advance(State& state) { state.advance(Listed::listing); }
};

constexpr Text why_unsolvable(const Rules& rules) {
    Text text;
    if (rules.players <= 2 && !rules.has_chance && !rules.has_secrets) return text;
    text << rules.text(rules.name) << " has no winner under perfect play, since it has ";
    return text << (rules.has_chance ? "chance" : rules.has_secrets ? "secrets" : "more than two players");
}

template <class Setup>
inline constexpr Message unsolvable{why_unsolvable(Setup::rules)};

template <class Setup, class Listed>
struct Solved : Unless<As<BadQuestion>, unsolvable<Setup>> {
    static constexpr const masks::Retrograde& values = Run<WorkingBack<masks::Retrograde, Listed>>::state;
};

/// The type of `precept::whole_tree`. Each constant is worked out when it is first asked for.
template <class Setup, auto facts,
          class Listed = Explored<typename Setup::template Asked<"">, facts, masks::Sought::nothing>>
class WholeTree : Answering<Listed> {
    using Counted = Run<WorkingBack<masks::GameCount, Listed>>;

    template <class T>
    using Optional = Deferred<std::optional<T>, Setup>;

public:
    /// The distinct positions, those of them in which the game is over, and the legal moves in all of them.
    static constexpr int positions = Listed::listing.size;
    static constexpr int finished = Listed::listing.finished;
    static constexpr int moves = Listed::listing.moves;

    /// Whether play can come back to a position, and so go on for ever.
    static constexpr bool has_cycles = Counted::state.size < positions;

    /// How many sequences of moves lead to an end. None if there are cycles, or if it does not fit.
    static constexpr Optional<std::uint64_t> games =
        has_cycles || Counted::state.overflows ? std::nullopt : std::optional(Counted::state.games[0]);

    /// Who wins under perfect play, and in how many plies. None for a draw, which endless play is too.
    static constexpr Optional<std::string_view> winner =
        Solved<Setup, Listed>::values.winner[0] == 0
            ? std::nullopt
            : std::optional(Setup::rules.text(Setup::rules.objects[Solved<Setup, Listed>::values.winner[0] - 1]));
    static constexpr Optional<int> plies =
        winner ? std::optional(Solved<Setup, Listed>::values.plies[0]) : std::nullopt;
};

}  // namespace precept::detail::typed

namespace precept {

/// All that can follow a position, listed by the compiler: `whole_tree<Start>.positions`. Match rules are ignored.
template <TypedPosition P>
inline constexpr detail::typed::WholeTree<typename std::remove_cvref_t<P>::Setup, std::remove_cvref_t<P>::facts>
    whole_tree = {};

}  // namespace precept
