#pragma once

#include <precept/rules/extending/edit.hpp>
#include <precept/rules/extending/offers.hpp>

#include <string_view>

/// Turns rules that build on other rules into one whole, which is all that the checker ever sees.
namespace precept::detail::extending {

/// The first section of a `(define (KIND NAME) SECTION...)`.
constexpr int first_section(const Forms& forms, int define) { return forms.next(forms.second(define)); }

/// Whether a definition says anything that only `flatten` understands.
constexpr bool builds_on_others(const Forms& forms, int define) {
    for (int form = first_section(forms, define); form >= 0; form = forms.next(form))
        if (forms.head(form) == ":extends" || is_edit(forms.head(form))) return true;
    return false;
}

/// A section goes beside the others of its kind. An end rule goes before those that were inherited, because a base
/// tends to finish with one that catches everything.
constexpr void add_section(Draft& draft, const Section& added) {
    const std::string_view keyword = draft.keyword(added);
    const bool ends = is_ending(keyword);
    const bool is_only_one = is_single(keyword);
    int place = draft.sections.size;
    for (int i = 0; i < draft.sections.size; ++i) {
        Section& other = draft.sections.data[i];
        const bool is_inherited = other.layer < added.layer;
        if (ends) {
            if (is_inherited && i < place && is_ending(draft.keyword(other))) place = i;
        } else if (other.form >= 0 && draft.keyword(other) == keyword) {
            place = i + 1;
            // A base in another format stays, for the checker to refuse.
            if (is_inherited && is_only_one && (keyword != ":format" || draft.same(other.form, added.form)))
                other.form = -1;
        }
    }
    for (int i = draft.sections.push({}); i > place; --i) draft.sections.data[i] = draft.sections.data[i - 1];
    draft.sections.data[place] = added;
}

/// Edits come before additions, wherever they are written, so that they touch only what was inherited.
constexpr void add_layer(Draft& draft, int define, int layer) {
    const Table<int> forms = draft.from(first_section(draft, define));
    for (const int form : forms)
        if (is_edit(draft.head(form)) && !draft.has_given_up()) Edit(draft, form).apply();
    const bool is_library = draft.head(draft.second(define)) == "library";
    for (const int form : forms) {
        if (draft.head(form) == ":remove") draft.removals.push(form);
        if (is_edit(draft.head(form)) || draft.head(form) == ":extends") continue;
        if (layer == 0)
            draft.sections.push({form, layer, is_library});
        else
            add_section(draft, {form, layer, is_library});
    }
}

}  // namespace precept::detail::extending

namespace precept::detail {

/// Makes `syntax` hold one game: the last of `definitions`, with all that it inherits. The others are its bases, each
/// once and after its own bases; finding them is the caller's job. Returns the mistakes in the edits.
constexpr Table<Diagnostic> flatten(Syntax& syntax, const Table<int>& definitions) {
    extending::Draft draft = {{syntax}};
    const int bases = definitions.size - 1;
    const int game = definitions[bases];
    for (int layer = 0; layer < bases; ++layer) extending::add_layer(draft, definitions[layer], layer);
    draft.removals = {};  // a base cannot know what the other bases remove, but the game can
    extending::add_layer(draft, game, bases);
    extending::Offers(draft).settle();

    Table<int> items;
    items.push(draft.first(game));
    items.push(draft.second(game));
    for (const extending::Section& section : draft.sections)
        if (section.form >= 0) items.push(section.form);
    const int whole = draft.list(game, items);
    syntax.forms[0].first = whole;
    return static_cast<Table<Diagnostic>&&>(draft.diagnostics);
}

}  // namespace precept::detail
