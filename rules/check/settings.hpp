#pragma once

#include <precept/rules/check/objects.hpp>

namespace precept::detail::checking {

constexpr Text in_lower_case(std::string_view name) {
    Text text;
    for (const char letter : name) text.push(lower(letter));
    return text;
}

/// `(NAME DEFAULT (range LOW HIGH))`. The numbers may use earlier settings.
constexpr void declare_setting(Context& c, int form, const Table<Choice>& choices) {
    if (c.length(c.first(form)) != 3 || !is_range(c, c.next(c.second(form)))) {
        c.fail(form, {"expected (NAME DEFAULT (range LOW HIGH))"});
        return;
    }
    if (!is_new_term(c, c.first(form), "the name of a setting")) return;
    const int mistakes = c.mistakes;
    Symbol& word = c.head(form);
    const Value standard = fixed_number(c, c.second(form));
    const Type allowed = range(c, c.next(c.second(form)));
    Setting setting = {c.name_of(word), standard, standard, allowed.low, allowed.high};
    int source = c.second(form);
    for (const Choice& choice : choices) {
        if (view(in_lower_case(choice.name)) != word.text()) continue;
        setting.value = choice.value;
        source = -1;
    }
    if (setting.value < allowed.low || setting.value > allowed.high) {
        if (c.mistakes == mistakes)
            c.fail(source, {"the setting '", word.text(), "' must be from ", allowed.low, " to ", allowed.high,
                            ", not ", setting.value});
        setting.value = allowed.low;
    }
    word.setting = c.rules.settings.push(setting);
}

constexpr void refuse_unknown_choice(Context& c, const Choice& choice) {
    Suggestion suggestion = {choice.name};
    Text names;
    for (const Setting& setting : c.rules.settings) {
        if (c.rules.text(setting.name) == view(in_lower_case(choice.name))) return;
        suggestion.consider(c.rules.text(setting.name));
        names << (names.empty() ? "" : ", ") << c.rules.text(setting.name);
    }
    if (!suggestion.best.empty())
        c.fail(-1, {"unknown setting '", choice.name, "'; did you mean '", suggestion.best, "'?"});
    else
        c.fail(-1, {"unknown setting '", choice.name, "': ", c.rules.text(c.rules.name), " has ",
                    names.empty() ? "none" : view(names)});
}

constexpr void declare_settings(Context& c, const Table<int>& sections, const Table<Choice>& choices) {
    for (const int section : sections)
        for (int item = c.second(section); item >= 0; item = c.next(item)) declare_setting(c, item, choices);
    if (c.failed()) return;  // the setting may be among what is wrong
    for (const Choice& choice : choices) refuse_unknown_choice(c, choice);
}

}  // namespace precept::detail::checking
