#pragma once

#include <precept/rules/check/effects.hpp>
#include <precept/rules/check/notation.hpp>

namespace precept::detail::checking {

/// What follows each keyword of an action, or -1.
struct ActionFields {
    int parameters = -1;
    int precondition = -1;
    int effect = -1;
    int notation = -1;
    Table<int> reads;
};

constexpr ActionFields action_fields(Context& c, int key) {
    ActionFields fields;
    for (; key >= 0; key = c.next(c.next(key))) {
        const std::string_view word = c.symbol(key).text();
        int* const field = word == ":parameters"            ? &fields.parameters
                           : word == ":precondition"        ? &fields.precondition
                           : word == ":effect"              ? &fields.effect
                           : word == ":notation" && !c.task ? &fields.notation
                                                            : nullptr;
        const bool reads = field == nullptr && word == ":reads" && !c.task;
        if (field == nullptr && !reads) {
            if (c.is_list(key) && c.head(key).kind == Symbol::Kind::name &&
                (fields.precondition >= 0 || fields.effect >= 0))
                c.fail(
                    key,
                    {"expected a keyword such as ':effect' here; join several conditions or effects with (and ...)"});
            else if (c.task)
                c.not_among(key, "keyword", {":parameters", ":precondition", ":effect"});
            else
                c.not_among(key, "keyword", {":parameters", ":precondition", ":effect", ":notation", ":reads"});
            if (c.symbol(key).kind != Symbol::Kind::keyword || c.next(key) < 0) break;
        } else if (c.next(key) < 0 || c.symbol(c.next(key)).kind == Symbol::Kind::keyword) {
            c.fail(key, {"expected a list after '", word, "'"});
            break;
        } else if (reads) {
            fields.reads.push(c.next(key));
        } else if (*field >= 0) {
            c.fail(key, {"this action already has '", word, "'"});
        } else {
            *field = c.next(key);
        }
    }
    return fields;
}

/// Adds an action with its name and parameters, so that others can call it, and its fields to `pending`.
constexpr void declare_action(Context& c, int section, Table<ActionFields>& pending) {
    const int name = c.second(section);
    if (name < 0) c.fail(section, {"expected a name after '", c.head(section).text(), "'"});
    if (name < 0 || !c.is_name(name, "the name of an action")) return;
    Symbol& word = c.symbol(name);
    // Some published domains use a name twice, and nothing in a domain refers to an action.
    if (word.action >= 0 && !c.task) c.fail(name, {"the action '", word.text(), "' is already declared"});
    Action action = {.name = c.name_of(word), .is_step = c.is_word(c.first(section), ":step"), .form = section};
    const int listed = pending[pending.push(action_fields(c, c.next(name)))].parameters;
    c.begin_frame(Place::play);
    if (listed >= 0) {
        const Node parameters = push_variables(c, Op::parts, listed, listed, 0);
        action.parameters = {parameters.first, parameters.count};
    }
    word.action = c.rules.actions.push(action);
}

constexpr void define_action(Context& c, Action& action, const ActionFields& fields) {
    c.begin_frame(Place::play);
    for (int i = 0; i < action.parameters.count; ++i) {
        const Node parameter = c.rules.nodes.data[action.parameters.first + i];
        if (parameter.op == Op::variable) c.scope[c.depth++] = {c.symbol_of.data[parameter.form], parameter.type};
    }
    c.slots = c.depth;
    action.precondition = c.root([&] {
        return fields.precondition < 0 ? c.open(Op::conjunction, action.form, 0) : condition(c, fields.precondition);
    });
    action.effect =
        c.root([&] { return fields.effect < 0 ? c.open(Op::effects, action.form, 0) : effect(c, fields.effect); });
    action.notation =
        c.root([&] { return fields.notation < 0 ? default_notation(c, action) : notation(c, fields.notation); });
    const Node reads = c.open(Op::parts, action.form, fields.reads.size);
    for (int i = 0; i < reads.count; ++i) c.set(reads.first + i, notation(c, fields.reads.data[i]));
    action.reads = {reads.first, reads.count};
    action.slots = c.slots;
}

}  // namespace precept::detail::checking
