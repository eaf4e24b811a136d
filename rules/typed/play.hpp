#pragma once

#include <precept/rules/typed/script.hpp>
#include <precept/rules/typed/trial.hpp>

#include <string_view>
#include <type_traits>

namespace precept::detail::typed {

/// A programmer is told both the sentence that a player would be, and the condition.
constexpr Text sentence_and_condition(const plain::Refusal& refusal) {
    Text text;
    return text << view(refusal.sentence) << (refusal.sentence.empty() ? "" : "; ") << view(refusal.message);
}

/// Stands for the rest of a game after an illegal move. Only an error needs the reason, so `Legal` never pays for it.
template <class Before, Literal move>
struct Refused {
    static constexpr bool is_over = outcome_of<typename Before::Setup, Before::facts>().finished();
    static constexpr Message reason{
        sentence_and_condition(refusal_of(Before::rules, Before::facts.words, move.text(), is_over))};
    using Error = AsMove<IllegalMove, Before::plies + 1, move>;
};

/// The same after a move in which the rules go wrong.
template <class Before, Literal move>
struct Faulty {
    static constexpr Message reason = [] {
        Text fault;
        meaning_of(Before::rules, Before::facts.words, move.text(), &fault);
        return Message(fault);
    }();
    using Error = AsMove<BrokenRule, Before::plies + 1, move>;
};

/// The position after one move, or else a Refused or a Faulty.
template <class Before, Literal move, bool = trial<typename Before::Setup, Before::facts, move>.legal>
struct AfterMove {
    using type = std::conditional_t<trial<typename Before::Setup, Before::facts, move>.is_faulty, Faulty<Before, move>,
                                    Refused<Before, move>>;
};

template <class Setup, auto facts, int ply, class Past, Literal move>
struct AfterMove<Position<Setup, facts, ply, Past>, move, true> {
    using type = Position<Setup, trial<Setup, facts, move>.facts, ply + 1,
                          typename Past::template After<trial<Setup, facts, move>.progress, Setup::counts_quiet_plies,
                                                        Setup::counts_repeats, facts.hash()>>;
};

/// Plays `count` moves of a script. It halves them, so templates nest only as deep as the logarithm of the game.
template <class Before, class Script, int first, int count, bool = is_position<Before>>
struct Replay {
    using Middle = typename Replay<Before, Script, first, count / 2>::type;
    using type = typename Replay<Middle, Script, first + count / 2, count - count / 2>::type;
};

template <class Before, class Script, int first>
struct Replay<Before, Script, first, 1, true> {
    static constexpr Range range = Script::moves.items[first];
    static constexpr Literal<range.count + 1> move{Script::letters + range.first, range.count};
    using type = typename AfterMove<Before, move>::type;
};

template <class Stopped, class Script, int first, int count>
struct Replay<Stopped, Script, first, count, false> {
    using type = Stopped;
};

/// The position after a record, or else a Refused, a Faulty or a Misread.
template <class Before, Literal text, bool = plain::is_one_word(text.text())>
struct After {
    using Moves = Script<typename Before::Setup, text>;
    using Start = std::conditional_t<static_cast<bool>(flaw_in<Before, Moves>), Misread<Before, Moves>, Before>;
    using type = typename Replay<Start, Moves, 0, Moves::moves.size>::type;
};

template <class Before, Literal move>
struct After<Before, move, true> : AfterMove<Before, move> {};

/// The IllegalMove of a record that has one.
template <class Before, Literal record, class Stopped = typename After<Before, record>::type>
inline constexpr auto illegal = typename Saying<typename Stopped::Error, Stopped::reason>::type{};

/// Whether a record was played to its end. Rules that go wrong make no move illegal, so they stop the build.
template <class Played>
inline constexpr bool is_played = is_position<Played>;

template <class Before, Literal move>
inline constexpr bool is_played<Faulty<Before, move>> =
    typename Saying<typename Faulty<Before, move>::Error, Faulty<Before, move>::reason>::type{}.can_be_played;

/// What the compiler goes on with once it has reported an illegal move. It passes for a position and takes any move,
/// so that one mistake gives one error.
template <class Before>
struct Spoilt : Before {};

template <class Before>
inline constexpr bool is_position<Spoilt<Before>> = true;

/// The type of `precept::play`.
template <Literal record>
struct ToPlay {
    static constexpr std::string_view text = record.text();
};

template <TypedPosition Before, Literal record, class Played = typename After<Before, record>::type>
    requires is_position<Played>
constexpr Played operator|(Before, ToPlay<record>) {
    return {};
}

/// An illegal move stops the build. The compiler must read this body to learn the result's type, even under `decltype`
/// or `requires`. The error is in an alias because compilers then carry on from it without further complaint.
template <TypedPosition Before, Literal record>
    requires(!is_position<typename After<Before, record>::type>)
constexpr auto operator|(Before, ToPlay<record>) {
    using Mistake [[maybe_unused]] = decltype(illegal<Before, record>.can_be_played);
    return Spoilt<Before>{};
}

template <class Before, Literal record>
constexpr Spoilt<Before> operator|(Spoilt<Before>, ToPlay<record>) {
    return {};
}

}  // namespace precept::detail::typed

namespace precept {

/// One move, or a whole game as people paste it: `start<chess::game> | play<"1. e4 e5"> | play<"Nf3">`. A declared
/// move is given with its arguments, or as many of them as tell it from the others: `play<frog::hop, a1, a2>`.
template <Literal record, auto... arguments>
inline constexpr detail::typed::ToPlay<detail::typed::record_of<record, arguments...>> play = {};

/// The move, or each move of the record in turn, is legal.
template <class P, Literal record, auto... arguments>
concept Legal =
    TypedPosition<P> &&
    detail::typed::is_played<
        typename detail::typed::After<std::remove_cvref_t<P>, detail::typed::record_of<record, arguments...>>::type>;

}  // namespace precept
