#pragma once

#include <precept/rules/check/sections.hpp>
#include <precept/rules/extending/forms.hpp>

#include <cstdint>
#include <string_view>

// All that extending knows of particular sections. A new section needs nothing here if its first item names it, or if
// the checker allows only one of it.
namespace precept::detail::extending {

enum class Shape : std::uint8_t {
    named,         // one part, known by its first item: `(:action NAME ...)`, `(:end CONDITION ...)`
    declarations,  // a list of parts with names: `(:predicates (NAME ...)...)`
    unnamed,       // a list whose items are no use apart, so that it is replaced whole: `(:init EFFECT...)`
};

/// Whether a game has at most one such section.
constexpr bool is_single(std::string_view keyword) {
    for (const checking::SectionKind& kind : checking::section_kinds)
        if (kind.once && kind.keyword == keyword) return true;
    return false;
}

constexpr bool is_ending(std::string_view keyword) {
    return keyword == ":end" || keyword == ":match" || keyword == ":goal";
}

constexpr std::string_view usual_spelling(std::string_view keyword) {
    return keyword == ":objects" ? ":constants" : keyword;
}

constexpr Shape shape_of(std::string_view keyword) {
    for (const std::string_view listing : {":settings", ":types", ":constants", ":predicates", ":functions", ":legend"})
        if (keyword == listing) return Shape::declarations;
    return keyword == ":init" || keyword == ":timeless" || is_single(keyword) ? Shape::unnamed : Shape::named;
}

/// An item of a list such as `a b - type c`, with the dash before its type, or -1.
struct Entry {
    int item = -1;
    int dash = -1;
};

constexpr Table<Entry> entries_from(const Forms& forms, int form) {
    Table<Entry> entries;
    for (int untyped = 0; form >= 0; form = forms.next(form)) {
        if (forms.word(form) != "-" || forms.next(form) < 0) {
            entries.push({form, -1});
            continue;
        }
        while (untyped < entries.size) entries.data[untyped++].dash = form;
        form = forms.next(form);
    }
    return entries;
}

/// `section` with `entries` in place of its own.
constexpr int with_entries(const Forms& forms, int section, const Table<Entry>& entries) {
    Table<int> items;
    items.push(forms.first(section));
    for (int i = 0; i < entries.size; ++i) {
        const Entry entry = entries.data[i];
        items.push(entry.item);
        if (entry.dash < 0 || (i + 1 < entries.size && entries.data[i + 1].dash == entry.dash)) continue;
        items.push(entry.dash);
        items.push(forms.next(entry.dash));
    }
    return forms.list(section, items);
}

/// The items of a section after its own keyword: some that lead, and then keywords, each with a value or -1.
struct Items {
    Table<int> leading;
    Table<int> keywords;
};

/// `has_values` is false where keywords are only listed.
constexpr Items items_from(const Forms& forms, int form, bool has_values = true) {
    Items items;
    for (; form >= 0 && !forms.is_keyword(form); form = forms.next(form)) items.leading.push(form);
    for (; form >= 0; form = forms.next(has_values ? forms.next(form) : form)) items.keywords.push(form);
    return items;
}

}  // namespace precept::detail::extending
