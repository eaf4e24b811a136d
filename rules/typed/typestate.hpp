#pragma once

#include <precept/rules/explain/difference.hpp>
#include <precept/rules/typed/play.hpp>

#include <type_traits>
#include <utility>

namespace precept {

/// Tells a Typestate's object which move is made: the name of its action, and of each argument.
template <Literal action, Literal... arguments>
struct Played {};

template <class Object, TypedPosition State>
class Typestate;

}  // namespace precept

namespace precept::detail::typed {

/// A position without its past, so that all ways to it give one type.
template <class P>
using StateOf = Position<typename std::remove_cvref_t<P>::Setup, std::remove_cvref_t<P>::facts>;

/// The action and arguments of a legal move, each followed by a line break.
constexpr Text call_lines(const Rules& rules, const Word* position, std::string_view move) {
    const Binding binding = meaning_of(rules, position, move).binding;
    const Action& action = rules.actions[binding[0]];
    Text text;
    text << rules.text(action.name) << '\n';
    for (int i = 0; i < action.parameters.count; ++i)
        text << view(plain::value_name(rules, rules.nodes[action.parameters.first + i].type, binding[i + 1])) << '\n';
    return text;
}

template <class State, Literal move>
inline constexpr Buffer<1024> call_of{call_lines(State::rules, State::facts.words, move.text())};

template <const auto& lines, class = std::make_index_sequence<lines.size()>>
struct Announced;

template <const auto& lines, std::size_t... n>
struct Announced<lines, std::index_sequence<n...>> {
    using type = Played<Literal<lines[n].size() + 1>(lines[n].data(), lines[n].size())...>;
};

template <Literal move>
struct AsIllegalCall {
    template <Literal... reason>
    struct With {
        using type = IllegalCall<move, reason...>;
    };
};

/// A Typestate's move. `Error` is void if it can be made, and otherwise says why not.
template <class Object, class State, Literal move, class Next, class... Extra>
struct Transition {
    using Error = typename Saying<AsIllegalCall<move>, Next::reason>::type;
};

template <class Object, class State, Literal move, TypedPosition Next, class... Extra>
struct Transition<Object, State, move, Next, Extra...> {
    using Event = typename Announced<lines_of<call_of<State, move>>>::type;
    using Result = Typestate<Object, StateOf<Next>>;

    static constexpr bool is_handled =
        requires(std::unwrap_reference_t<Object>& object) { object.on(Event{}, std::declval<Extra>()...); };
    using Error = std::conditional_t<is_handled, void, NoHandler<Event, Extra...>>;
};

template <class Object, class State, Literal move, class... Extra>
using TransitionBy = Transition<Object, State, move, typename AfterMove<State, move>::type, Extra...>;

template <class Wanted, class Given>
inline constexpr Message difference_of = [] {
    Text text;
    if constexpr (!std::is_same_v<typename Wanted::Setup, typename Given::Setup>)
        return Message(text << "it follows other rules or settings");
    else
        return Message(text << "it needs "
                            << view(plain::first_difference(Wanted::rules, Wanted::facts.words, Given::facts.words)));
}();

/// What the compiler goes on with once it has refused a Typestate's move, so that one mistake gives one error.
template <class Object>
struct SpoiltState {
    template <Literal, auto..., class... Extra>
    SpoiltState play(Extra&&...) const;

    template <class State>
    operator Typestate<Object, State>() const;

    const std::remove_reference_t<std::unwrap_reference_t<Object>>& object() const;
    Object release() const;
};

}  // namespace precept::detail::typed

namespace precept {

/// Carries an object through a declared protocol. Its type says which position the protocol is in, and a move that is
/// not legal there does not compile. It holds nothing but the object, which may be a `std::reference_wrapper`.
///
/// The object learns of each move through a member `on(Played<"name", "argument"...>, extra...)`.
template <class Object, TypedPosition P>
class [[nodiscard]] Typestate {
    template <Literal move, class... Extra>
    using By = detail::typed::TransitionBy<Object, detail::typed::StateOf<P>, move, Extra...>;

    template <class Other>
    static constexpr bool is_same_state = std::is_same_v<detail::typed::StateOf<P>, detail::typed::StateOf<Other>>;

    template <class Other>
    using Difference = typename detail::typed::Saying<
        detail::typed::As<DifferentState>,
        detail::typed::difference_of<std::remove_cvref_t<P>, std::remove_cvref_t<Other>>>::type;

public:
    /// The position, for concepts such as `Holds`.
    using State = detail::typed::StateOf<P>;

    /// The caller vouches that the object is in this position.
    constexpr Typestate(P, Object object) : object_(std::move(object)) {}

    Typestate(Typestate&&) noexcept(std::is_nothrow_move_constructible_v<Object>) = default;
    Typestate& operator=(Typestate&&) noexcept(std::is_nothrow_move_assignable_v<Object>) = default;
    ~Typestate() = default;

    /// Positions with the same facts and turn are one state, however many plies led to each.
    template <class Other>
        requires is_same_state<Other>
    constexpr Typestate(Typestate<Object, Other>&& other) : object_(std::move(other).release()) {}

    // Deleted, since Clang does not print the template arguments of a constructor that is unavailable.
    template <class Other, class Why = std::enable_if_t<!is_same_state<Other>, Difference<Other>>>
    Typestate(Typestate<Object, Other>&&) = delete;

    /// Makes one move, which is written as for `precept::play`, and passes `extra` on to the object. If that throws,
    /// this Typestate keeps the object.
    template <Literal move, auto... arguments, class... Extra,
              class Move = By<detail::typed::record_of<move, arguments...>, Extra...>>
    constexpr typename Move::Result play(Extra&&... extra) &&
        requires std::is_void_v<typename Move::Error>
    {
        static_cast<std::unwrap_reference_t<Object>&>(object_).on(typename Move::Event{},
                                                                  std::forward<Extra>(extra)...);
        return {{}, std::move(object_)};
    }

    // A function that is unavailable is refused on the caller's own line, with its template arguments. A deleted one
    // would be too, but Clang would then list every overload, and stumble over the calls that follow.
    template <Literal move, auto... arguments, class... Extra,
              class Why = typename By<detail::typed::record_of<move, arguments...>, Extra...>::Error>
        __attribute__((unavailable("the protocol does not allow this call"))) detail::typed::SpoiltState<Object> play(
            Extra&&...) &&
        requires(!std::is_void_v<Why>);

    template <Literal, auto..., class... Extra>
    __attribute__((
        unavailable("a move uses a Typestate up, so call it on std::move(...)"))) detail::typed::SpoiltState<Object>
    play(Extra&&...) const&;

    /// The object can be read at any time, but only moves change it.
    constexpr const std::remove_reference_t<std::unwrap_reference_t<Object>>& object() const { return object_; }

    /// Takes the object out of the protocol.
    constexpr Object release() && { return std::move(object_); }

private:
    Object object_;
};

template <TypedPosition P, class Object>
Typestate(P, Object) -> Typestate<Object, detail::typed::StateOf<P>>;

}  // namespace precept
