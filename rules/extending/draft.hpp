#pragma once

#include <precept/rules/check/checked.hpp>
#include <precept/rules/extending/shapes.hpp>
#include <precept/rules/model/suggest.hpp>

#include <initializer_list>
#include <string_view>

namespace precept::detail::extending {

/// A section of the game that is being put together.
struct Section {
    int form = -1;            // -1 once it is removed
    int layer = 0;            // which definition it came from, bases first
    bool is_offered = false;  // it came from a library
};

/// The sections gathered so far, and the mistakes met in gathering them.
struct Draft : Forms {
    Table<Section> sections = {};
    Table<int> removals = {};  // the `:remove` sections of earlier bases, which a later base may repeat
    Table<Diagnostic> diagnostics = {};

    constexpr std::string_view keyword(const Section& section) const { return usual_spelling(head(section.form)); }

    /// The indices of the sections that start with `wanted`.
    constexpr Table<int> find(std::string_view wanted) const {
        Table<int> found;
        for (int i = 0; i < sections.size; ++i)
            if (sections.data[i].form >= 0 && keyword(sections.data[i]) == wanted) found.push(i);
        return found;
    }

    /// Whether `key` is the name of `part`, or the part written out.
    constexpr bool names(int key, int part) const { return same(key, part) || same(key, name(part)); }

    /// Whether there are as many mistakes as are ever reported.
    constexpr bool has_given_up() const { return diagnostics.size >= checking::max_diagnostics; }

    constexpr void fail(int form, std::initializer_list<std::string_view> pieces) {
        if (has_given_up()) return;
        Text message;
        for (const std::string_view piece : pieces) message << piece;
        diagnostics.push({form, static_cast<Text&&>(message)});
    }

    /// Reports that `key` is none of `present`, which are the `what` that `verb` could have been applied to.
    constexpr void fail_to_find(int key, std::string_view what, std::string_view verb, const Table<int>& present) {
        if (has_given_up()) return;
        constexpr int longest_list = 200;
        const Text wanted = shown(key);
        Suggestion suggestion = {view(wanted)};
        Table<Text> seen;
        Text listed;
        for (const int form : present) {
            const Text other = shown(is(key, Form::Kind::list) || is_ending(what) ? form : name(form));
            bool is_new = true;
            for (int i = 0; i < seen.size && listed.size <= longest_list; ++i) is_new &= !(seen.data[i] == other);
            if (!is_new) continue;
            suggestion.consider(view(seen[seen.push(other)]));
            if (listed.size > longest_list) continue;
            listed << (listed.empty() ? "" : ", ") << view(other);
            if (listed.size > longest_list) listed << ", ...";
        }
        Text advice;
        if (!suggestion.best.empty())
            advice << "; did you mean '" << suggestion.best << "'?";
        else if (!listed.empty())
            advice << "; expected one of " << view(listed);
        fail(key, {"there is no ", what, " '", view(wanted), "' to ", verb.substr(1), view(advice)});
    }

private:
    constexpr Text shown(int form) const {
        constexpr int longest = 100;
        Text text;
        write(text, form, '"');
        if (text.size <= longest) return text;
        for (text.size = longest; text.size > 0 && text.back() != ' ';) --text.size;
        return text << "...";
    }
};

}  // namespace precept::detail::extending
