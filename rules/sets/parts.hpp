#pragma once

#include <precept/rules/model/declaration.hpp>

#include <string_view>

// The parts of a declaration, each as the text that a rules file would have for it.
namespace precept::detail::sets {

/// Some texts, each once, and each followed by a line break.
struct Lines {
    Text text;

    constexpr void add(const Text& line) {
        for (std::string_view rest = view(text); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1))
            if (rest.substr(0, rest.find('\n')) == view(line)) return;
        text << view(line) << '\n';
    }
};

/// The word that a list starts with, or nothing.
constexpr std::string_view head_of(const Syntax& syntax, int form) {
    return syntax.forms[form].first < 0 ? "" : syntax.text(syntax.forms[form].first);
}

constexpr int second_of(const Syntax& syntax, int list) { return syntax.forms[syntax.forms[list].first].next; }

/// An action's form, with some of its parameters replaced by arguments.
class ActionReader {
    /// Goes through the parts of a conjunction, without the sentences that they were given. It comes first
    /// because Clang cannot evaluate a template that is defined after its caller.
    template <class Visit>
    constexpr void each_part(int form, const Visit& visit) const {
        if (form < 0) return;
        if (head_of(syntax_, form) == "says") return each_part(second_of(syntax_, form), visit);
        if (head_of(syntax_, form) != "and") return visit(form);
        for (int item = second_of(syntax_, form); item >= 0; item = next(item)) each_part(item, visit);
    }

public:
    /// `call` is a list of the action's name and its first arguments. Both texts must outlive this.
    constexpr ActionReader(std::string_view action, std::string_view call)
        : syntax_(lower_spelled(action)), call_(lower_spelled(call)) {
        const int parameters = value_of(":parameters");
        int argument = second_of(call_, 1);
        for (int item = parameters < 0 ? -1 : first(parameters); item >= 0 && argument >= 0; item = next(item)) {
            if (!syntax_.text(item).starts_with('?')) continue;
            given_.push({syntax_.text(item), call_.text(argument)});
            argument = call_.forms[argument].next;
        }
    }

    constexpr Text preconditions() const {
        Lines lines;
        each_part(value_of(":precondition"), [&](int part) { lines.add(written(part)); });
        return lines.text;
    }

    /// The facts that the effect adds, or else deletes, whatever the position is.
    constexpr Text facts(bool added) const {
        Lines lines;
        each_part(value_of(":effect"), [&](int part) {
            if (added && is_fact(part)) lines.add(written(part));
            if (!added && head_of(syntax_, part) == "not") lines.add(written(second_of(syntax_, part)));
        });
        return lines.text;
    }

    /// The names of the facts and functions that any of its effects may change.
    constexpr Text changes() const {
        Lines lines;
        for (int item = first(1); item >= 0; item = next(item))
            if (is_keyword(item, ":effect") || is_keyword(item, ":after")) add_changes(next(item), lines);
        return lines.text;
    }

private:
    struct Argument {
        std::string_view parameter;
        std::string_view value;
    };

    constexpr int first(int form) const { return syntax_.forms[form].first; }
    constexpr int next(int form) const { return syntax_.forms[form].next; }

    constexpr bool is_keyword(int form, std::string_view keyword) const {
        return syntax_.forms[form].kind == Form::Kind::word && syntax_.text(form) == keyword;
    }

    constexpr int value_of(std::string_view keyword) const {
        for (int item = first(1); item >= 0; item = next(item))
            if (is_keyword(item, keyword)) return next(item);
        return -1;
    }

    constexpr bool changes_a_number(int effect) const {
        const std::string_view head = head_of(syntax_, effect);
        return head == "assign" || head == "increase" || head == "decrease" || head == "scale-up" ||
               head == "scale-down";
    }

    constexpr bool is_fact(int effect) const {
        for (const std::string_view word : {"not", "when", "forall", "let", "turn", "then", "progress"})
            if (head_of(syntax_, effect) == word) return false;
        return !changes_a_number(effect);
    }

    constexpr void add_changes(int effect, Lines& lines) const {
        each_part(effect, [&](int part) {
            const std::string_view head = head_of(syntax_, part);
            Text name;
            if (head == "when" || head == "forall" || head == "let")
                add_changes(next(second_of(syntax_, part)), lines);
            else if (head == "not" || changes_a_number(part))
                lines.add(name << head_of(syntax_, second_of(syntax_, part)));
            else if (is_fact(part))
                lines.add(name << head);
        });
    }

    constexpr Text written(int form) const {
        Text text;
        if (syntax_.forms[form].kind == Form::Kind::string)
            return text << string_mark << syntax_.text(form) << string_mark;
        if (syntax_.forms[form].kind == Form::Kind::word) {
            for (const Argument& argument : given_)
                if (argument.parameter == syntax_.text(form)) return text << argument.value;
            return text << syntax_.text(form);
        }
        text << '(';
        for (int item = first(form); item >= 0; item = next(item))
            text << (item == first(form) ? "" : " ") << view(written(item));
        return text << ')';
    }

    Syntax syntax_;
    Syntax call_;
    Table<Argument> given_;
};

/// The whole text of a list in what `lower_spelled` read. It must start with a word.
constexpr std::string_view text_of_list(const Syntax& syntax, int list) {
    const int start = syntax.forms[syntax.forms[list].first].text.first - 1;
    int end = start + 1;
    for (int depth = 1, strings = 0; depth > 0; ++end) {
        const char letter = syntax.letters.data[end];
        strings += letter == string_mark ? 1 : 0;
        if (strings % 2 == 0) depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
    }
    return {syntax.letters.data + start, static_cast<std::size_t>(end - start)};
}

/// The forms of a game's actions, steps and chance outcomes.
constexpr Text actions_of(const Declaration& game) {
    const Syntax syntax = game.syntax();
    Text text;
    for (int section = syntax.forms[1].first; section >= 0; section = syntax.forms[section].next) {
        const std::string_view head = head_of(syntax, section);
        if (head == ":action" || head == ":step" || head == ":chance") text << text_of_list(syntax, section) << '\n';
    }
    return text;
}

/// The names of a game's facts and functions.
constexpr Text facts_of(const Declaration& game) {
    const Syntax syntax = game.syntax();
    Text text;
    for (int section = syntax.forms[1].first; section >= 0; section = syntax.forms[section].next) {
        if (head_of(syntax, section) != ":predicates" && head_of(syntax, section) != ":functions") continue;
        bool is_type = false;
        for (int item = second_of(syntax, section); item >= 0; item = syntax.forms[item].next) {
            if (!is_type && syntax.forms[item].first >= 0) text << head_of(syntax, item) << '\n';
            is_type = syntax.text(item) == "-";
        }
    }
    return text;
}

}  // namespace precept::detail::sets
