#pragma once

#include <precept/rules/extending/draft.hpp>

#include <string_view>

namespace precept::detail::extending {

/// Settles which of the libraries' derived definitions become part of the game: those that it uses, directly or through
/// others, and does not define for itself. The rest are dropped unchecked, so they cost nothing and need nothing.
class Offers {
public:
    constexpr explicit Offers(Draft& draft) : draft_(draft) {}

    constexpr void settle() {
        for (int i = 0; i < draft_.sections.size; ++i) {
            Section& section = draft_.sections.data[i];
            const int signature = draft_.second(section.form);
            if (!section.is_offered || draft_.head(section.form) != ":derived" || draft_.head(signature).empty())
                continue;
            offers_.push({draft_.head(signature), i, section.form});
            section.form = -1;
        }
        if (offers_.empty()) return;
        for (const Section& section : draft_.sections) {
            if (section.form < 0) continue;
            unread_.push(section.form);
            const std::string_view keyword = draft_.head(section.form);
            if (keyword == ":derived" && !section.is_offered) decline(draft_.second(section.form));
            if ((keyword == ":predicates" || keyword == ":functions") && !section.is_offered)
                for (const Entry& entry : entries_from(draft_, draft_.second(section.form))) decline(entry.item);
        }
        while (!unread_.empty()) take_calls_in(unread_.data[--unread_.size]);
    }

private:
    struct Offer {
        std::string_view name;  // empty once it is taken or declined
        int index = 0;
        int form = -1;
    };

    constexpr void decline(int signature) {
        for (Offer& offer : offers_)
            if (offer.name == draft_.head(signature)) offer.name = {};
    }

    constexpr void take_calls_in(int list) {
        const Form* const forms = draft_.syntax.forms.data;
        const std::string_view called = draft_.head(list);
        for (Offer& offer : offers_) {
            if (called.empty() || offer.name != called) continue;
            offer.name = {};
            draft_.sections.data[offer.index].form = offer.form;
            unread_.push(offer.form);
        }
        for (int item = forms[list].first; item >= 0; item = forms[item].next)
            if (forms[item].first >= 0) take_calls_in(item);
    }

    Draft& draft_;
    Table<Offer> offers_;
    Table<int> unread_;  // sections of the game whose calls have not been looked at yet
};

}  // namespace precept::detail::extending
