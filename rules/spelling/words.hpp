#pragma once

#include <precept/rules/spelling/notation.hpp>
#include <precept/rules/spelling/quantifiers.hpp>
#include <precept/rules/spelling/section.hpp>

// What a game says to its players. The names are long so that they meet none that a game has for its own facts.
namespace precept::detail::spell {

template <class... Variables>
struct Witnesses {
    template <Condition C, Part... Parts>
    constexpr auto operator()(const C& condition, const Parts&... parts) const {
        const auto test = Exists<Variables...>{}(condition);
        using Needs = Union<typename decltype(test)::Needs, Without<NeedsOf<Parts...>, Variables...>>;
        return list<sorts::Notation, Needs>("when", test, parts...);
    }
};

template <Name name, std::size_t length, class Variable, class Term>
constexpr auto number_for_each(const char (&keyword)[length], const Variable&, const Term& term) {
    return section<name>(list<Fragment, Without<NeedsOf<Term>, Variable>>(keyword, plain_word<name>,
                                                                          list("", typed_list<Variable>), term));
}

}  // namespace precept::detail::spell

namespace precept::spelling {

/// What players call the game.
template <detail::spell::Is<sorts::String> Title>
constexpr auto game_title(const Title& title) {
    return detail::spell::section<"title">(detail::spell::list(":title", title));
}

/// A few sentences on how to play.
template <detail::spell::Is<sorts::String>... Texts>
constexpr auto how_to_play(const Texts&... texts) {
    return detail::spell::section<"about">(detail::spell::list(":about", texts...));
}

/// The condition, with the sentence for a move that it refuses or a game that it ends.
template <detail::spell::Condition C, detail::spell::Part First, detail::spell::Part... Rest>
constexpr auto saying(const C& condition, const First& first, const Rest&... rest) {
    return detail::spell::list<sorts::Condition>("says", condition, first, rest...);
}

/// For a sentence: `for_some(variables...)(condition, parts...)` gives the parts for one binding that meets the
/// condition, if any does.
template <detail::spell::Variable... Variables>
constexpr detail::spell::Witnesses<Variables...> for_some(const Variables&...) {
    return {};
}

/// A sentence that is shown while the condition holds.
template <detail::spell::Name name, detail::spell::Condition C, detail::spell::Part... Parts>
constexpr auto shows_notice(const C& condition, const Parts&... parts) {
    namespace spell = detail::spell;
    return spell::section<name>(spell::list(":notice", spell::plain_word<name>, condition, parts...));
}

/// What players write after a move, if the condition holds in the position that it leads to. The first such counts.
template <detail::spell::Name name, detail::spell::Condition C, detail::spell::Part... Parts>
constexpr auto move_sign(const C& condition, const Parts&... parts) {
    namespace spell = detail::spell;
    return spell::section<name>(spell::list(":sign", spell::plain_word<name>, condition, parts...));
}

/// A number that is shown for each player.
template <detail::spell::Name name, detail::spell::Name variable, detail::spell::Numeric Score>
constexpr auto shows_score(const Var<variable, Player>& player, const Score& score) {
    return detail::spell::number_for_each<name>(":score", player, score);
}

/// How well each player stands, for the computer player. More is better.
template <detail::spell::Name name, detail::spell::Name variable, detail::spell::Numeric Worth>
constexpr auto estimates(const Var<variable, Player>& player, const Worth& worth) {
    return detail::spell::number_for_each<name>(":estimate", player, worth);
}

}  // namespace precept::spelling
