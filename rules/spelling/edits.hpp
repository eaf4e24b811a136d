#pragma once

#include <precept/rules/spelling/game.hpp>

#include <string_view>
#include <type_traits>

// The sections that remove, replace and change what a game inherits.
namespace precept::detail::spell {

/// The section that declares something, and the name that it has there.
struct Identity {
    std::string_view section;
    std::string_view name;
};

template <Name name, class... Types>
constexpr Identity identify(const Signature<name, Types...>*) {
    return {"action", name.text()};
}
template <Name name, class... Types>
constexpr Identity identify(const spelling::Derived<name, Types...>*) {
    return {"derived", name.text()};
}
template <Name name, class Value, class... Types>
constexpr Identity identify(const DerivedFunction<name, Value, Types...>*) {
    return {"derived", name.text()};
}
template <Name name, class... Types>
constexpr Identity identify(const spelling::Fact<name, Types...>*) {
    return {"predicates", name.text()};
}
template <Name name, class Value>
constexpr Identity identify(const spelling::Function<name, Value>*) {
    return {"functions", name.text()};
}
template <Name name, int standard, class Allowed>
constexpr Identity identify(const spelling::Setting<name, standard, Allowed>*) {
    return {"settings", name.text()};
}
template <Name name, class Parent>
constexpr Identity identify(const spelling::Type<name, Parent>*) {
    return {"types", name.text()};
}
template <Name name, class Type>
constexpr Identity identify(const spelling::Constant<name, Type>*) {
    return {std::is_same_v<Type, spelling::Player> ? "players" : "constants", name.text()};
}
constexpr Identity identify(const void*) { return {}; }

template <class Declared>
inline constexpr Identity identity = identify(static_cast<const Declared*>(nullptr));

/// Says which inherited declarations `(:remove SECTION NAME...)` takes away.
template <Name section, Name... names>
struct Removed {
    static constexpr bool covers(Identity old) {
        if (section.text() == "action" || section.text() == "step") {
            // A move's signature does not say whether it is a step, so only a name can single it out.
            return old.section == "action" && ((old.name == names.text()) || ...);
        }
        return old.section == section.text() && (sizeof...(names) == 0 || ((old.name == names.text()) || ...));
    }
};

/// The same for a section that takes the place of another. A setting stays usable under its old type, which differs
/// only in its numbers.
template <class Declares>
struct Replaced;

template <class... New>
struct Replaced<Set<New...>> {
    static constexpr bool covers([[maybe_unused]] Identity old) {
        return ((old.section == identity<New>.section && old.section != "settings" &&
                 (old.name == identity<New>.name || old.section == "players")) ||
                ...);
    }
};

/// A section that edits what is inherited. `Gone::covers` says which declarations do not outlive it.
template <class P, class D, class G, class Form>
struct Editing {
    using Place = P;
    using Declares = D;
    using Gone = G;
    using Needs = typename Form::Needs;

    Form form;

    constexpr const Editing& section() const { return *this; }
};

/// A section's form with `verb` put in front of its keyword.
template <class Needs, std::size_t length, class Form>
constexpr auto prefixed(const char (&verb)[length], const Form& form) {
    Phrase<Fragment, Needs, length + Form::capacity> phrase;
    phrase.open(verb);
    phrase.word(form.text().substr(1));
    return phrase;
}

template <Name name>
inline constexpr auto keyword_word = word_needing<Set<>>(name.letters, ":");

}  // namespace precept::detail::spell

namespace precept::spelling {

/// For `changes`: the precondition or the effect that the move had.
inline constexpr auto inherited = detail::spell::words<sorts::Fact>(":inherited");

/// For `removes`: one keyword of the parts named, in place of the parts themselves.
template <detail::spell::Name name>
inline constexpr auto keyword = detail::spell::keyword_word<name>;

/// Takes inherited parts away. The section is named as in a file, less its colon, and so are the parts:
/// `removes<"action", "castling">()`. Those with no name are written out: `removes<"end">(stuck)`.
template <detail::spell::Name section, detail::spell::Name... names, class... Written>
constexpr auto removes(const Written&... written) {
    namespace spell = detail::spell;
    const auto form = spell::list<spell::Fragment, spell::Set<>>(":remove", spell::keyword_word<section>,
                                                                 spell::plain_word<names>..., written...);
    using Removed = spell::Removed<section, names...>;
    using Gone = std::conditional_t<sizeof...(Written) == 0, Removed, spell::Replaced<spell::Set<>>>;
    return spell::Editing<Removed, spell::Set<>, Gone, decltype(form)>{form};
}

/// Puts a section, a derived fact or a move in the place of the inherited one with its name.
template <detail::spell::GamePart Part>
constexpr auto replaces(const Part& part) {
    namespace spell = detail::spell;
    using Section = spell::SectionOf<Part>;
    using Declares = typename Section::Declares;
    const auto form = spell::prefixed<typename Section::Needs>(":replace", part.section().form);
    return spell::Editing<typename Section::Place, Declares, spell::Replaced<Declares>, decltype(form)>{form};
}

/// Gives an inherited move the clauses that `part` has, and leaves its others. The parameters must be the same.
template <detail::spell::GamePart Part>
constexpr auto changes(const Part& part) {
    namespace spell = detail::spell;
    using Section = spell::SectionOf<Part>;
    using Needs = spell::Union<typename Section::Needs, typename Section::Declares>;
    const auto form = spell::prefixed<Needs>(":change", part.section().form);
    return spell::Editing<typename Section::Place, spell::Set<>, spell::Replaced<spell::Set<>>, decltype(form)>{form};
}

/// Gives an inherited setting another default.
template <detail::spell::Name name, int standard, class Allowed, detail::spell::Numeric Default>
constexpr auto changes(const Setting<name, standard, Allowed>& setting, const Default& value) {
    return detail::spell::section<name>(
        detail::spell::list(":change :settings", detail::spell::list("", setting, value)));
}

}  // namespace precept::spelling
