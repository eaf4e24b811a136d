#pragma once

#include <precept/rules/model/syntax.hpp>

#include <string_view>

namespace precept::detail::extending {

/// Reads and builds the forms of a Syntax. A form that is built keeps the place of the one that it was made from, so
/// that later messages point at what somebody wrote. Whatever reads a form also takes -1, the end of a list.
struct Forms {
    Syntax& syntax;

    constexpr int first(int list) const { return list < 0 ? -1 : syntax.forms.data[list].first; }
    constexpr int next(int form) const { return form < 0 ? -1 : syntax.forms.data[form].next; }
    constexpr int second(int list) const { return next(first(list)); }
    constexpr bool is(int form, Form::Kind kind) const { return form >= 0 && syntax.forms.data[form].kind == kind; }

    /// Empty for anything but a word.
    constexpr std::string_view word(int form) const { return is(form, Form::Kind::word) ? syntax.text(form) : ""; }
    constexpr std::string_view head(int list) const { return word(first(list)); }
    constexpr bool is_keyword(int form) const { return word(form).starts_with(':'); }

    /// What a declaration or a call is known by: the start of a list, and otherwise the form itself.
    constexpr int name(int form) const { return first(form) < 0 ? form : first(form); }

    /// `form` and all that follow it in its list.
    constexpr Table<int> from(int form) const {
        Table<int> items;
        for (; form >= 0; form = syntax.forms.data[form].next) items.push(form);
        return items;
    }

    /// Whether two forms are written alike.
    constexpr bool same(int one, int other) const {
        if (one < 0 || other < 0) return one == other;
        if (!is(other, syntax.forms.data[one].kind)) return false;
        if (!is(one, Form::Kind::list)) return syntax.text(one) == syntax.text(other);
        for (one = first(one), other = first(other); one >= 0 && same(one, other); other = next(other)) one = next(one);
        return one < 0 && other < 0;
    }

    /// A new list of `items`, in the place of `model`. The items stay in their old lists too.
    constexpr int list(int model, const Table<int>& items) const {
        const int made = syntax.forms.push(syntax.forms.data[model]);
        Form& whole = syntax.forms.data[made];
        whole.kind = Form::Kind::list;
        whole.text = {};
        whole.first = items.empty() ? -1 : made + 1;
        whole.next = -1;
        for (int i = 0; i < items.size; ++i) {
            const int item = syntax.forms.push(syntax.forms.data[items.data[i]]);
            syntax.forms.data[item].next = i + 1 < items.size ? item + 1 : -1;
        }
        return made;
    }

    /// Appends a form on one line, with `quote` around each string.
    constexpr void write(Text& text, int form, char quote) const {
        const Form& written = syntax.forms.data[form];
        if (written.kind == Form::Kind::list) {
            text.push('(');
            for (int item = written.first; item >= 0; item = syntax.forms.data[item].next) {
                if (item != written.first) text.push(' ');
                write(text, item, quote);
            }
            text.push(')');
            return;
        }
        if (written.kind == Form::Kind::string) text.push(quote);
        text.append(syntax.letters.data + written.text.first, written.text.count);
        if (written.kind == Form::Kind::string) text.push(quote);
    }
};

}  // namespace precept::detail::extending
