#pragma once

#include <precept/engine/mirror/known/inference.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/typed/typed.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <type_traits>

// The crossing between the compile-time layer and the runtime mirror, in both directions.
namespace precept {

/// Never defined, so that the compiler prints why what is known of a position does not settle a move.
template <Literal... reason>
struct UnsettledMove;

template <class Setup, auto beliefs>
class Known;

namespace detail::crossing {

struct InPlay {
    static constexpr std::string_view text() { return ":in-play"; }
};

/// One Game for each Setup, so that its rules are checked and compiled once.
template <class Setup>
const Game& game_of() {
    static const Game game = [] {
        Game::Settings settings;
        for (const Choice& choice : Setup::settings) settings[std::string(choice.name)] = choice.value;
        return Game(Setup::declaration, settings);
    }();
    return game;
}

template <std::size_t count>
constexpr Beliefs as_table(const std::array<Belief, count>& beliefs) {
    return {beliefs.data(), static_cast<int>(count)};
}

/// Keeps what `Question::infer()` gives past the end of its constant evaluation.
template <class Question>
struct Inferred {
    static constexpr typename typed::Message mistake{Question::infer().mistake};
    static constexpr auto in_order_given = [] {
        std::array<Belief, Question::infer().beliefs.size> kept = {};
        const Inference inference = Question::infer();
        std::copy(inference.beliefs.begin(), inference.beliefs.end(), kept.begin());
        return kept;
    }();

    /// Sorted, so that the same knowledge is the same type however it was come by.
    static constexpr auto beliefs = [] {
        auto sorted = in_order_given;
        std::sort(sorted.begin(), sorted.end());
        return sorted;
    }();
};

template <class Setup, auto beliefs, auto... claims>
struct Claiming {
    static constexpr Inference infer() {
        return with_claims(Setup::rules, as_table(beliefs), {typed::text_of(claims)...});
    }
};

/// The same, but a claim that makes no sense stops the build.
template <class Question, bool = Inferred<Question>::mistake.size == 0>
struct Claimed : Inferred<Question> {};

template <class Question>
struct Claimed<Question, false> : typed::Saying<typed::As<BadQuestion>, Inferred<Question>::mistake>::type,
                                  Inferred<Question> {};

inline constexpr std::array<Belief, 0> no_beliefs = {};

template <class Argument>
constexpr Value argument_value(const Rules& rules, int type, const Argument& argument) {
    if constexpr (std::integral<Argument>)
        return rules.types[type].sort == Sort::number && rules.place(type, argument) >= 0 ? argument : no_value;
    else
        return plain::member_named(rules, type, argument.text());
}

template <class Setup, auto beliefs, const auto& rule, auto... arguments>
struct Moving {
    /// With no_value for whatever the game lacks.
    static constexpr auto binding = [] {
        const Rules& rules = Setup::rules;
        std::array<Value, 1 + sizeof...(arguments)> values = {no_value};
        for (int index = 0; index < rules.actions.size; ++index) {
            const Action& action = rules.actions[index];
            if (action.is_step || rules.text(action.name) != rule.name) continue;
            if (action.parameters.count != sizeof...(arguments)) continue;
            [[maybe_unused]] const Node* parameter = rules.nodes.data + action.parameters.first;
            values = {index, argument_value(rules, parameter++->type, arguments)...};
        }
        return values;
    }();

    static constexpr Inference infer() { return after_move(Setup::rules, as_table(beliefs), binding); }
};

/// The name of a record's one move, which may have been given by its declaration.
template <class P, Literal record>
inline constexpr typed::Buffer<4096> name_of_move{[] {
    const Range range = typed::Script<typename P::Setup, record>::moves.items[0];
    const std::string_view move = record.text().substr(range.first, range.count);
    return plain::name_of(P::rules, P::facts.words, typed::meaning_of(P::rules, P::facts.words, move).binding);
}()};

template <class K, auto... claims>
inline constexpr bool knows = false;

template <class Setup, auto beliefs, auto... claims>
inline constexpr bool knows<Known<Setup, beliefs>, claims...> =
    entails(Setup::rules, as_table(beliefs), as_table(Claimed<Claiming<Setup, no_beliefs, claims...>>::beliefs));

/// The one maker of a Known from a bare position, and it checks.
template <class Setup, auto beliefs, auto... claims>
struct Decider {
    using Result = Known<Setup, Claimed<Claiming<Setup, beliefs, claims...>>::beliefs>;

    static Decision<Result> decide(const Position& position) {
        constexpr const auto& wanted = Inferred<Claiming<Setup, beliefs, claims...>>::in_order_given;
        if (auto refusal = test_beliefs(game_of<Setup>(), position, wanted)) return std::move(*refusal);
        return Result(position);
    }
};

}  // namespace detail::crossing

/// A claim for `decide`: no end rule holds, and there is a move.
inline constexpr detail::crossing::InPlay in_play = {};

/// A runtime position whose type says what is known of it. Only `decide` and `apply` make one.
template <class Setup, auto beliefs>
class Known {
    template <const auto& rule, auto... arguments>
    using Move = detail::crossing::Moving<Setup, beliefs, rule, arguments...>;

    template <const auto& rule, auto... arguments>
    using After = detail::crossing::Inferred<Move<rule, arguments...>>;

public:
    const Position& position() const { return position_; }

    /// Whether what is known makes a move legal.
    template <const auto& rule, auto... arguments>
    static constexpr bool settles = After<rule, arguments...>::mistake.size == 0;

    /// Makes a move that is settled, with no check at run time: `known.apply<frog::hop, a1, a2>()`. The result knows
    /// what the move leaves alone and what it brings about. Any other move stops the build, with the reason.
    template <const auto& rule, auto... arguments>
    auto apply() const {
        if constexpr (settles<rule, arguments...>) {
            return Known<Setup, After<rule, arguments...>::beliefs>(
                detail::apply_settled(position_, Move<rule, arguments...>::binding));
        } else {
            using namespace detail::typed;
            return typename Saying<As<UnsettledMove>, After<rule, arguments...>::mistake>::type{};
        }
    }

private:
    explicit Known(Position position) : position_(std::move(position)) {}

    template <class, auto>
    friend class Known;
    template <class, auto, auto...>
    friend struct detail::crossing::Decider;

    Position position_;
};

/// The claims follow from what a Known knows: `Knows<K, has_frog(white, a2)>`.
template <class K, auto... claims>
concept Knows = detail::crossing::knows<std::remove_cvref_t<K>, claims...>;

/// Up: the reason why a position is not of `game` with these claims true, or else the position typed as known to be.
/// A claim is a fact, a negated fact, `mover == white`, `size(2) == 3` or `in_play`. `with` chooses a setting.
template <const Declaration& game, auto... claims>
auto decide(const Position& position) {
    using namespace detail;
    using Setup = typename typed::SetupWith<typed::Setup<game>, std::remove_const_t<decltype(claims)>...>::type;
    return crossing::Decider<Setup, crossing::no_beliefs, claims...>::decide(position);
}

/// The same, adding to what is known already.
template <auto... claims, class Setup, auto beliefs>
auto decide(const Known<Setup, beliefs>& known) {
    return detail::crossing::Decider<Setup, beliefs, claims...>::decide(known.position());
}

/// Enters a protocol from run time: the object in a Typestate, if the position is `State`, or else the first fact in
/// which they differ. The object is moved from only if it is taken.
template <TypedPosition State, class Object>
    requires(!std::is_reference_v<Object>)
Decision<Typestate<Object, detail::typed::StateOf<State>>> decide(const Position& position, Object&& object) {
    using Wanted = detail::typed::StateOf<State>;
    if (auto refusal = detail::test_state(detail::crossing::game_of<typename Wanted::Setup>(), position, Wanted::words))
        return std::move(*refusal);
    return Typestate(Wanted{}, std::forward<Object>(object));
}

/// Down: the value of a compile-time position.
template <TypedPosition P>
Position value_of(P) {
    return detail::position_from(detail::crossing::game_of<typename P::Setup>(), P::words);
}

/// The witness of one move that the compiler has checked: `value_of(opening, play<"a1a2">)`.
template <TypedPosition P, Literal move>
    requires Legal<P, move> && (detail::typed::Script<typename P::Setup, move>::moves.size == 1)
LegalMove value_of(P position, detail::typed::ToPlay<move>) {
    return *value_of(position).check(detail::typed::trimmed<detail::crossing::name_of_move<P, move>>.text());
}

/// An illegal move stops the build, as it does when it is played.
template <TypedPosition P, Literal move>
    requires(!Legal<P, move>)
auto value_of(P position, detail::typed::ToPlay<move>) {
    using Mistake [[maybe_unused]] = decltype(detail::typed::illegal<P, move>.can_be_played);
    return *value_of(position).check(move.text());
}

/// The value of a fact whose arguments are names and numbers, such as `has_frog(white, a2)`.
template <class Fact>
    requires requires(const Fact& fact) { fact.text(); }
Atom value_of(const Fact& fact) {
    return detail::atom_in(fact.text());
}

}  // namespace precept
