#pragma once

#include <precept/rules/extending/draft.hpp>

#include <string_view>

namespace precept::detail::extending {

/// `:inherited` can double a value each time, so the result needs limits as a file does.
inline constexpr int max_forms = 2'000'000;
inline constexpr int max_depth = 200;

constexpr bool is_edit(std::string_view keyword) {
    return keyword == ":remove" || keyword == ":replace" || keyword == ":change";
}

/// Carries out one `(VERB SECTION-KEYWORD ITEM...)` on the sections that were inherited.
class Edit {
public:
    constexpr Edit(Draft& draft, int form)
        : draft_(draft),
          form_(form),
          verb_(draft.head(form)),
          keyword_(usual_spelling(draft.word(draft.second(form)))),
          rest_(draft.next(draft.second(form))),
          shape_(shape_of(keyword_)),
          candidates_(draft.find(keyword_)) {}

    constexpr void apply() {
        if (!keyword_.starts_with(':')) {
            draft_.fail(draft_.second(form_) < 0 ? form_ : draft_.second(form_),
                        {"expected a section's keyword, as in (", verb_, " :action NAME ...)"});
        } else if (candidates_.empty()) {
            Table<int> present;
            for (const Section& section : draft_.sections)
                if (draft_.first(section.form) >= 0) present.push(draft_.first(section.form));
            if (!is_removed_already(-1)) draft_.fail_to_find(draft_.second(form_), "inherited section", verb_, present);
        } else if (verb_ == ":remove") {
            remove();
        } else if (verb_ == ":replace") {
            replace();
        } else {
            change();
        }
    }

private:
    constexpr int& section(int index) const { return draft_.sections.data[index].form; }

    /// Whether this is a removal that another base has made before. A `key` of -1 stands for any.
    constexpr bool is_removed_already(int key) const {
        if (verb_ != ":remove") return false;
        for (const int removal : draft_.removals) {
            if (usual_spelling(draft_.word(draft_.second(removal))) != keyword_) continue;
            const Table<int> keys = draft_.from(draft_.next(draft_.second(removal)));
            if (key < 0 || keys.empty()) return true;
            for (const int other : keys)
                if (draft_.names(other, key) || draft_.names(key, other)) return true;
        }
        return false;
    }

    /// An end rule goes by its condition, with or without the sentence around that.
    constexpr bool names_title(int key, int title) const {
        const bool has_sentence = draft_.head(title) == "says" && draft_.second(title) >= 0;
        return draft_.names(key, title) || (has_sentence && draft_.names(key, draft_.second(title)));
    }

    /// The sections that any of `keys` names, or all of this kind if there are no keys.
    constexpr Table<int> select(const Table<int>& keys) {
        if (keys.empty()) return candidates_;
        Table<int> chosen;
        Table<int> present;
        for (const int index : candidates_) {
            const int title = draft_.second(section(index));
            if (title < 0) continue;
            present.push(title);
            bool is_named = false;
            for (const int key : keys) is_named = is_named || names_title(key, title);
            if (is_named) chosen.push(index);
        }
        for (const int key : keys) {
            bool is_found = false;
            for (const int title : present) is_found = is_found || names_title(key, title);
            if (!is_found && !is_removed_already(key)) draft_.fail_to_find(key, keyword_, verb_, present);
        }
        return chosen;
    }

    /// Puts `rewrite(i, entry)` in place of each entry that `keys[i]` names. An entry with no item is dropped.
    template <class Rewrite>
    constexpr void rewrite_entries(const Table<int>& keys, Rewrite rewrite) {
        Table<int> present;
        Table<bool> is_found;
        is_found.resize(keys.size);
        for (const int index : candidates_) {
            Table<Entry> kept;
            bool is_here = false;
            for (Entry entry : entries_from(draft_, draft_.second(section(index)))) {
                for (int i = 0; i < keys.size && entry.item >= 0; ++i) {
                    if (!draft_.names(keys.data[i], entry.item)) continue;
                    is_here = is_found[i] = true;
                    entry = rewrite(i, entry);
                }
                if (entry.item < 0) continue;
                present.push(entry.item);
                kept.push(entry);
            }
            if (is_here && has_room(0)) section(index) = kept.empty() ? -1 : with_entries(draft_, section(index), kept);
        }
        for (int i = 0; i < keys.size; ++i)
            if (!is_found[i] && !is_removed_already(keys[i])) draft_.fail_to_find(keys[i], keyword_, verb_, present);
    }

    constexpr void remove() {
        const Items items = items_from(draft_, rest_, false);
        if (shape_ != Shape::named && !items.leading.empty())
            return rewrite_entries(draft_.from(rest_), [](int, Entry) { return Entry{}; });
        for (const int index : select(items.leading)) {
            const Items old = items_from(draft_, draft_.second(section(index)));
            for (const int keyword : items.keywords)
                if (find_keyword(old.keywords, keyword) < 0 && !is_removed_already(keyword))
                    draft_.fail_to_find(keyword, "keyword", verb_, old.keywords);
            if (items.keywords.empty())
                section(index) = -1;
            else if (has_room(0))
                section(index) = draft_.list(section(index), all_but(section(index), items.keywords));
        }
    }

    constexpr void replace() {
        if (shape_ == Shape::declarations) return replace_declarations();
        Table<int> keys;
        if (shape_ == Shape::named && keyword_ != ":goal" && !draft_.is(rest_, Form::Kind::string) && rest_ >= 0)
            keys.push(is_ending(keyword_) ? rest_ : draft_.name(rest_));
        const Table<int> chosen = select(keys);
        for (const int index : chosen) section(index) = -1;
        if (!chosen.empty()) section(chosen[0]) = draft_.list(form_, draft_.from(draft_.second(form_)));
    }

    constexpr void replace_declarations() {
        if (rest_ < 0) draft_.fail(form_, {"expected the new declarations after '", keyword_, "'"});
        const Table<Entry> entries = entries_from(draft_, rest_);
        Table<int> keys;
        for (const Entry& entry : entries) keys.push(draft_.name(entry.item));
        rewrite_entries(keys, [&](int i, Entry old) {
            return Entry{entries[i].item, entries[i].dash < 0 ? old.dash : entries[i].dash};
        });
    }

    constexpr void change() {
        if (keyword_ == ":settings") return change_defaults();
        const Items items = items_from(draft_, rest_);
        if (items.keywords.empty() || shape_ == Shape::declarations) {
            draft_.fail(form_, {"':change' gives keywords new values, as in (:change :action NAME :effect EFFECT); "
                                "for anything else, write ':replace'"});
            return;
        }
        for (const int keyword : items.keywords) {
            if (draft_.is_keyword(keyword) && draft_.next(keyword) >= 0) continue;
            draft_.fail(keyword, {"expected a keyword such as ':effect', and then its value"});
            return;
        }
        for (const int index : select(items.leading)) section(index) = changed(section(index), items.keywords);
    }

    constexpr void change_defaults() {
        Table<int> keys;
        for (const int setting : draft_.from(rest_)) {
            if (draft_.from(draft_.first(setting)).size == 2)
                keys.push(draft_.first(setting));
            else
                draft_.fail(setting, {"expected (NAME DEFAULT); to change the range too, write ':replace'"});
        }
        rewrite_entries(keys, [&](int i, Entry old) {
            Table<int> items = draft_.from(draft_.first(old.item));
            if (items.size > 1) items[1] = draft_.next(keys[i]);
            return has_room(0) ? Entry{draft_.list(old.item, items), old.dash} : old;
        });
    }

    constexpr int find_keyword(const Table<int>& keywords, int wanted) const {
        for (const int keyword : keywords)
            if (draft_.same(keyword, wanted)) return keyword;
        return -1;
    }

    constexpr void push_pair(Table<int>& items, int keyword) const {
        items.push(keyword);
        if (draft_.next(keyword) >= 0) items.push(draft_.next(keyword));
    }

    /// The items of a section, less `keywords` and their values.
    constexpr Table<int> all_but(int form, const Table<int>& keywords) const {
        const Items old = items_from(draft_, draft_.second(form));
        Table<int> items;
        items.push(draft_.first(form));
        items.append(old.leading.data, old.leading.size);
        for (const int keyword : old.keywords)
            if (find_keyword(keywords, keyword) < 0) push_pair(items, keyword);
        return items;
    }

    /// A section with the values that follow `keywords` in place of its own. It takes the place of this edit, which is
    /// likelier than the base to be the cause of a rules error.
    constexpr int changed(int form, const Table<int>& keywords) {
        const Items old = items_from(draft_, draft_.second(form));
        Table<int> items = all_but(form, keywords);
        for (const int keyword : keywords) {
            if (draft_.word(draft_.next(keyword)) == ":inherited") {
                for (const int kept : old.keywords)
                    if (draft_.same(kept, keyword)) push_pair(items, kept);
                continue;
            }
            items.push(keyword);
            items.push(filled(draft_.next(keyword), draft_.next(find_keyword(old.keywords, keyword)), 3));
        }
        return has_room(0) ? draft_.list(form_, items) : form;
    }

    /// A copy of `form` with `inherited` for each `:inherited`. One `and` inside another is run into it, so that a
    /// refusal still names the single condition that fails.
    constexpr int filled(int form, int inherited, int depth) {
        if (!draft_.is(form, Form::Kind::list) || !has_room(depth)) return form;
        Table<int> items;
        for (const int item : draft_.from(draft_.first(form))) {
            const bool is_joining = draft_.head(form) == "and";
            if (draft_.word(item) != ":inherited") {
                items.push(filled(item, inherited, depth + 1));
            } else if (is_joining && (inherited < 0 || draft_.head(inherited) == "and")) {
                for (const int part : draft_.from(draft_.second(inherited))) items.push(filled(part, -1, depth + 1));
            } else if (inherited >= 0) {
                items.push(filled(inherited, -1, depth + 1));
            } else {
                draft_.fail(item, {"there is no inherited value for ':inherited' to stand for"});
            }
            if (!has_room(depth, items.size)) return form;
        }
        return draft_.list(form, items);
    }

    constexpr bool has_room(int depth, int more = 0) {
        if (!is_full_ && (depth > max_depth || draft_.syntax.forms.size + more > max_forms)) {
            is_full_ = true;
            draft_.fail(form_, {"this makes the rules too large, or nests their brackets too deeply"});
        }
        return !is_full_;
    }

    Draft& draft_;
    int form_;
    std::string_view verb_;
    std::string_view keyword_;
    int rest_;  // the first item after the two keywords
    Shape shape_;
    Table<int> candidates_;  // the sections with that keyword
    bool is_full_ = false;
};

}  // namespace precept::detail::extending
