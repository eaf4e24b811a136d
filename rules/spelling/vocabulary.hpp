#pragma once

#include <precept/rules/spelling/conditions.hpp>
#include <precept/rules/spelling/section.hpp>

#include <cstddef>
#include <string_view>

// The sections that declare a game's own words: its settings, players, types, constants, facts and functions.
namespace precept::detail::spell {

/// A declaration in a file names each argument. Here the name is the type's initial, numbered if two share one.
template <class... Types>
constexpr auto invented_parameters() {
    constexpr int count = sizeof...(Types);
    Typed items[] = {{{}, Types::spelled.text()}..., {}};
    const char initials[] = {(fits<Types, spelling::Number> ? 'n' : Types::spelled.letters[0])..., 0};
    Text names[count + 1];
    for (int i = 0; i < count; ++i) {
        const bool is_letter = initials[i] >= 'a' && initials[i] <= 'z';
        names[i] << '?' << (is_letter ? initials[i] : 'x');
        int sharers = 0;
        for (const char initial : initials) sharers += initial == initials[i] ? 1 : 0;
        if (sharers > 1 || !is_letter) names[i] << i + 1;
        items[i].name = view(names[i]);
    }
    TypedList<6 * count, Types...> phrase;
    write_typed(phrase, items, count);
    return phrase;
}

template <Name name, class... Types>
constexpr auto entry(const spelling::Fact<name, Types...>&) {
    return list(name.letters, invented_parameters<Types...>());
}

template <Name name, class Value, class... Types>
constexpr auto entry(const spelling::Function<name, Value(Types...)>&) {
    return words("", list(name.letters, invented_parameters<Types...>()), words("-", Value::spelled));
}

template <Name name, int standard, class Allowed>
constexpr auto entry(const spelling::Setting<name, standard, Allowed>&) {
    return list(name.letters, standard, Allowed::spelled);
}

template <class... Types>
constexpr auto type_entries() {
    TypedList<(0 + ... + Types::spelled.capacity), typename Types::Parent...> phrase;
    const Typed items[] = {{Types::spelled.text(), Types::Parent::spelled.text()}..., {}};
    write_typed(phrase, items, sizeof...(Types));
    return phrase;
}

/// A derived fact with its definition. It is called as a fact is, and listed in `declare`.
template <class Fact, class Lowered>
struct Definition : Fact {
    Lowered lowered;

    constexpr const Lowered& section() const { return lowered; }
};

template <Name name, class Value, class... Types>
struct DerivedFunction : Callable<name, Value(Types...), Set<DerivedFunction<name, Value, Types...>>> {};

template <class Value>
constexpr auto value_type() {
    if constexpr (Finite<Value>) {
        return words("-", Value::spelled);
    } else {
        return words("- number");
    }
}

template <Name name, class... Variables>
struct DefinitionHead {
    /// The fact holds exactly when all of these do.
    template <Condition... Conditions>
    constexpr auto means(const Conditions&... conditions) const {
        using Fact = spelling::Derived<name, SortOf<Variables>...>;
        constexpr auto head = list(name.letters, typed_list<Variables...>);
        using Needs = Union<typename decltype(head)::Needs, Without<NeedsOf<Conditions...>, Variables...>>;
        const auto form = list<Fragment, Needs>(":derived", head, conjunction<Fragment>(conditions...));
        return Definition<Fact, decltype(section<name, Fact>(form))>{{}, {form}};
    }

    template <class... Items>
    Slip<sorts::Condition, Items...> means(const Items&...) const;

    /// Makes it a derived function, whose value is this term.
    template <Term Body>
    constexpr auto equals(const Body& body) const {
        using Value = std::conditional_t<Numeric<Body>, spelling::Number, TypeOf<Body>>;
        using Function = DerivedFunction<name, Value, SortOf<Variables>...>;
        constexpr auto head = list(name.letters, typed_list<Variables...>);
        using Needs = Union<NeedsOf<std::remove_const_t<decltype(head)>, decltype(value_type<Value>())>,
                            Without<NeedsOf<Body>, Variables...>>;
        const auto form = list<Fragment, Needs>(":derived", head, value_type<Value>(), body);
        return Definition<Function, decltype(section<name, Function>(form))>{{}, {form}};
    }
};

}  // namespace precept::detail::spell

namespace precept::spelling {

/// The section that lists each Setting of the game.
template <detail::spell::Name... names, int... standards, class... Allowed>
constexpr auto settings(const Setting<names, standards, Allowed>&... each) {
    return detail::spell::section<"settings", Setting<names, standards, Allowed>...>(
        detail::spell::list(":settings", detail::spell::entry(each)...));
}

/// In the order of their turns. Without this section the game is a task, for one unnamed player.
template <detail::spell::Name... names>
constexpr auto players(const Constant<names, Player>&...) {
    return detail::spell::section<"players", Constant<names, Player>...>(
        detail::spell::list(":players", detail::spell::plain_word<names>...));
}

/// Only the first `count` of them play, which may depend on a setting.
template <detail::spell::Numeric Count, detail::spell::Name... names>
constexpr auto players(const Count& count, const Constant<names, Player>&...) {
    namespace spell = detail::spell;
    return spell::section<"players", Constant<names, Player>...>(
        spell::list(":players", spell::plain_word<names>..., spell::words(":count", count)));
}

/// `types<Kind, Offset>`: every Type that the game uses.
template <class... Types>
inline constexpr auto types =
    detail::spell::section<"types", Types...>(detail::spell::list(":types", detail::spell::type_entries<Types...>()));

/// The section that lists each Constant of the game's own types.
template <detail::spell::Name... names, class... Types>
constexpr auto constants(const Constant<names, Types>&...) {
    return detail::spell::section<"constants", Constant<names, Types>...>(
        detail::spell::list(":constants", detail::spell::typed_list<Constant<names, Types>...>));
}

/// The section that lists the facts that a position stores.
template <class... Facts>
    requires(std::is_same_v<typename Facts::Gives, sorts::Fact> && ...)
constexpr auto facts(const Facts&... each) {
    return detail::spell::section<"facts", Facts...>(detail::spell::list(":predicates", detail::spell::entry(each)...));
}

/// The section that lists each Function of the game.
template <detail::spell::Name... names, class... Signatures>
constexpr auto functions(const Function<names, Signatures>&... each) {
    return detail::spell::section<"functions", Function<names, Signatures>...>(
        detail::spell::list(":functions", detail::spell::entry(each)...));
}

/// Starts the definition of a derived fact: `derived<"full">(c).means(disc(red, c) || disc(yellow, c))`.
template <detail::spell::Name name, detail::spell::Variable... Parameters>
constexpr detail::spell::DefinitionHead<name, Parameters...> derived(const Parameters&...) {
    return {};
}

}  // namespace precept::spelling
