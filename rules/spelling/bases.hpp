#pragma once

#include <precept/rules/extending/flatten.hpp>
#include <precept/rules/spelling/edits.hpp>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace precept::mistake {

/// Not constexpr, so reaching it stops the build, and the compiler prints its name with the part that was meant.
template <class Part>
void the_bases_have_no_such_part() {}

}  // namespace precept::mistake

namespace precept::detail::spell {

/// Definitions as they were written, each once and after its bases. They declare the members of `D`.
template <int room, int most, class D>
struct Lineage {
    using Declares = D;
    static constexpr int capacity = room;
    static constexpr int max_definitions = most;

    Phrase<Fragment, Set<>, room> form = {};
    Range definitions[most] = {};
    int count = 0;

    constexpr std::string_view definition(int index) const {
        return form.text().substr(definitions[index].first, definitions[index].count);
    }

    /// A definition that is here already is not added again.
    constexpr void add(std::string_view text) {
        for (int i = 0; i < count; ++i)
            if (definition(i) == text) return;
        definitions[count++] = {static_cast<int>(form.size), static_cast<int>(text.size())};
        form.join(text);
    }

    template <class Other>
    constexpr void add_all(const Other& other) {
        for (int i = 0; i < other.count; ++i) add(other.definition(i));
    }
};

/// A game that extends others: its whole text, and what that was made from, for games that extend it in turn.
template <int capacity, class Line>
struct ExtendedGameText : GameText<capacity, typename Line::Declares> {
    Line lineage = {};
};

template <int room, int most, class D>
constexpr const auto& lineage_of(const Lineage<room, most, D>& lineage) {
    return lineage;
}

template <int capacity, class Line>
constexpr const Line& lineage_of(const ExtendedGameText<capacity, Line>& game) {
    return game.lineage;
}

template <int capacity, class D>
constexpr auto lineage_of(const GameText<capacity, D>& game) {
    Lineage<capacity, 1, D> lineage;
    lineage.add(game.form.text());
    return lineage;
}

/// `bases` together, with room for one more definition of `room` letters.
template <int room, class D, class... Bases>
constexpr auto joined_lineages(const Bases&... bases) {
    Lineage<(room + ... + Bases::capacity), (1 + ... + Bases::max_definitions), D> lineage;
    (lineage.add_all(bases), ...);
    return lineage;
}

template <class... Members>
constexpr Union<Set<Members>...> set_of(const Members&...) {
    return {};
}

/// What the header of a library defines.
template <std::size_t length, class Declared, class... Bases>
constexpr auto library_of(const char (&text)[length], Declared, const Bases&... bases) {
    auto lineage = joined_lineages<length, Union<Declared, typename Bases::Declares...>>(bases...);
    lineage.add({text, length - 1});
    return lineage;
}

template <class Section>
constexpr bool takes_away(Identity old) {
    if constexpr (requires { typename Section::Gone; }) {
        return Section::Gone::covers(old);
    } else {
        return old.section == "players" && Replaced<typename Section::Declares>::covers(old);
    }
}

/// Stands for the bases among a game's sections, and declares what the others leave of them.
template <class Inherited, class... Sections>
struct Inheritance {
    template <class Declared>
    using Stays = std::bool_constant<!(takes_away<Sections>(identity<Declared>) || ...)>;

    using Place = mistake::In<"extends">;
    using Declares = Filter<Inherited, Stays>;
    using Needs = Set<>;
};

template <class Inherited, class... Parts>
using ReviewWithBases = Review<Inheritance<Inherited, SectionOf<Parts>...>, SectionOf<Parts>...>;

inline constexpr int no_mistake = -2;

/// Writes the game that a lineage comes to. Returns the index, among the last definition's sections, of the first that
/// does not apply; -1 if that is a base's; and `no_mistake` if they all do.
template <int room>
constexpr int write_whole(std::string_view lineage, Letters<room>& writer) {
    Syntax syntax = lower_spelled(lineage);
    const extending::Forms forms = {syntax};
    const Table<int> definitions = forms.from(forms.first(0));
    const Table<Diagnostic> mistakes = flatten(syntax, definitions);
    Text text;
    text.reserve(static_cast<int>(lineage.size()));
    forms.write(text, forms.first(0), string_mark);
    writer.join(view(text));
    if (mistakes.empty()) return no_mistake;
    int index = -1;
    for (const int section : forms.from(extending::first_section(forms, definitions[definitions.size - 1])))
        if (section <= mistakes[0].form) ++index;
    return index;
}

}  // namespace precept::detail::spell

namespace precept::spelling {

/// The first argument of `declare`, for a game that builds on others. Each base is what another `declare` returned, or
/// a library: `extends(games::chess::rules, library::lines)`.
template <class... Bases>
constexpr auto extends(const Bases&... bases) {
    namespace spell = detail::spell;
    return spell::joined_lineages<0, spell::Union<typename Bases::Declares...>>(spell::lineage_of(bases)...);
}

template <detail::spell::Name name, int room, int most, class Inherited, detail::spell::GamePart... Parts>
    requires std::is_same_v<typename detail::spell::ReviewWithBases<Inherited, Parts...>::Mistakes,
                            detail::spell::Set<>>
constexpr auto declare(const detail::spell::Lineage<room, most, Inherited>& bases, const Parts&... parts) {
    namespace spell = detail::spell;
    const auto own = spell::definition<name>(parts...);
    using Declared = typename spell::ReviewWithBases<Inherited, Parts...>::Declared;
    auto lineage = spell::joined_lineages<decltype(own)::capacity, Declared>(bases);
    lineage.add(own.text());

    // There is room to spare because `inherited` can repeat what a base says once.
    spell::ExtendedGameText<2 * decltype(lineage)::capacity, decltype(lineage)> game = {{name.text(), {}}, lineage};
    const int mistaken = spell::write_whole(lineage.form.text(), game.form);
    [[maybe_unused]] int index = 0;  // the format comes first
    ((++index == mistaken ? mistake::the_bases_have_no_such_part<typename spell::SectionOf<Parts>::Place>() : void()),
     ...);
    if (mistaken != spell::no_mistake) mistake::the_bases_have_no_such_part<mistake::In<"extends">>();
    return game;
}

template <detail::spell::Name name, int room, int most, class Inherited, detail::spell::GamePart... Parts,
          class Mistake = typename detail::spell::FirstOf<
              typename detail::spell::ReviewWithBases<Inherited, Parts...>::Mistakes>::type>
Mistake declare(const detail::spell::Lineage<room, most, Inherited>&, const Parts&...);

}  // namespace precept::spelling
