#pragma once

#include <precept/rules/model/declaration.hpp>
#include <precept/rules/spelling/clauses.hpp>
#include <precept/rules/spelling/moves.hpp>
#include <precept/rules/spelling/quantifiers.hpp>
#include <precept/rules/spelling/vocabulary.hpp>

#include <string_view>
#include <type_traits>
#include <utility>

namespace precept::detail::spell {

template <class T>
concept GamePart = requires(const T& part) { part.section().form; };

template <class T>
using SectionOf = std::remove_cvref_t<decltype(std::declval<const T&>().section())>;

/// Whether the arguments fit the first of the parameters.
template <class Parameters, class Arguments>
inline constexpr bool begins = std::is_same_v<Arguments, mistake::Given<>>;

template <class Parameter, class... Parameters, class Argument, class... Arguments>
inline constexpr bool begins<mistake::Expected<Parameter, Parameters...>, mistake::Given<Argument, Arguments...>> =
    fits<Argument, Parameter> && begins<mistake::Expected<Parameters...>, mistake::Given<Arguments...>>;

template <class Declared, class Called>
inline constexpr bool answers = false;

template <Name name, class... Parameters, Name called, class... Arguments>
inline constexpr bool answers<Signature<name, Parameters...>, Call<called, Arguments...>> =
    name.text() == called.text() && begins<mistake::Expected<Parameters...>, mistake::Given<Arguments...>>;

template <class Declared, class Need>
inline constexpr bool meets = has<Declared, Need>;

template <class... Declared, Name name, class... Arguments>
inline constexpr bool meets<Set<Declared...>, Call<name, Arguments...>> =
    (answers<Declared, Call<name, Arguments...>> || ...);

/// The set of a section's mistakes: one for each of its needs that the game does not meet.
template <class Declared, class Place, class Needs>
struct MistakesOf {
    using type = Set<>;
};

template <class Declared, class Place, class... Needs>
    requires(!(meets<Declared, Needs> && ...))
struct MistakesOf<Declared, Place, Set<Needs...>> {
    template <class Need>
    using Mistake =
        std::conditional_t<is_variable<Need>, mistake::UnboundVariable<Need, Place>, mistake::Undeclared<Need, Place>>;

    using type = Union<std::conditional_t<meets<Declared, Needs>, Set<>, Set<Mistake<Needs>>>...>;
};

template <class Mistakes>
struct FirstOf {};

template <class First, class... Rest>
struct FirstOf<Set<First, Rest...>> : std::type_identity<First> {};

template <class... Sections>
struct Review {
    using Declared = Union<typename Sections::Declares...>;
    using Mistakes = Union<typename MistakesOf<Declared, typename Sections::Place, typename Sections::Needs>::type...>;
};

template <class... Parts>
using MistakesIn = typename Review<SectionOf<Parts>...>::Mistakes;

template <Name name, class... Parts>
constexpr auto definition(const Parts&... parts) {
    return list<Fragment, Set<>>("define", list("game", plain_word<name>), list(":format 1"), parts.section().form...);
}

/// A whole game's text. A Declaration refers to it, so a temporary cannot become one.
template <int capacity, class D>
struct GameText {
    using Declares = D;  // for a game that extends this one

    std::string_view name;
    Phrase<Fragment, Set<>, capacity> form;

    constexpr operator Declaration() const& { return {name, form.text()}; }
    operator Declaration() const&& = delete;  // give what `declare` returns a name of its own first
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// Gathers a game from its sections, derived facts and moves, in any order. Checks that it declares all that it
/// mentions and binds every variable; the rest is checked where the game is first used, as a rules file is.
template <detail::spell::Name name, detail::spell::GamePart... Parts>
    requires std::is_same_v<detail::spell::MistakesIn<Parts...>, detail::spell::Set<>>
constexpr auto declare(const Parts&... parts) {
    namespace spell = detail::spell;
    const auto form = spell::definition<name>(parts...);
    using Declared = typename spell::Review<spell::SectionOf<Parts>...>::Declared;
    return spell::GameText<decltype(form)::capacity, Declared>{name.text(), form};
}

template <detail::spell::Name name, detail::spell::GamePart... Parts,
          class Mistake = typename detail::spell::FirstOf<detail::spell::MistakesIn<Parts...>>::type>
Mistake declare(const Parts&...);

}  // namespace precept::spelling
