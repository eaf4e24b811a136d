#pragma once

#include <precept/rules/check/effects.hpp>
#include <precept/rules/check/secrets.hpp>

namespace precept::detail::checking {

/// What follows each keyword of an action, or -1.
struct ActionFields {
    int parameters = -1;
    int precondition = -1;
    int effect = -1;
    int notation = -1;
    int writes = -1;
    int prompt = -1;
    int leaves = -1;
    int routes = -1;
    int weight = -1;
    int seen_as = -1;
    int seen_by = -1;
    Table<int> reads = {};
    Table<int> after = {};
    int next = -1;  // the step that its first `:after` was made into
};

/// A keyword of an action, and the field for its value: `single` if it may be given once, and otherwise `list`.
struct ActionKeyword {
    std::string_view word;
    int ActionFields::* single = nullptr;
    Table<int> ActionFields::* list = nullptr;
};

/// Standard PDDL has only the first few.
inline constexpr int standard_action_keywords = 3;
inline constexpr ActionKeyword action_keywords[] = {
    {":parameters", &ActionFields::parameters}, {":precondition", &ActionFields::precondition},
    {":effect", &ActionFields::effect},         {":after", nullptr, &ActionFields::after},
    {":leaves", &ActionFields::leaves},         {":routes", &ActionFields::routes},
    {":notation", &ActionFields::notation},     {":reads", nullptr, &ActionFields::reads},
    {":writes", &ActionFields::writes},         {":prompt", &ActionFields::prompt},
    {":weight", &ActionFields::weight},         {":seen-as", &ActionFields::seen_as},
    {":seen-by", &ActionFields::seen_by},
};

constexpr ActionFields action_fields(Context& c, int key) {
    const ActionKeyword* const end =
        c.dialect.has_game_words ? std::end(action_keywords) : action_keywords + standard_action_keywords;
    ActionFields fields;
    for (; key >= 0; key = c.next(c.next(key))) {
        const std::string_view word = c.symbol(key).text();
        const ActionKeyword* keyword = action_keywords;
        while (keyword != end && keyword->word != word) ++keyword;
        if (keyword == end) {
            Table<std::string_view> known;
            for (keyword = action_keywords; keyword != end; ++keyword) known.push(keyword->word);
            if (c.is_list(key) && c.head(key).kind == Symbol::Kind::name &&
                (fields.precondition >= 0 || fields.effect >= 0))
                c.fail(
                    key,
                    {"expected a keyword such as ':effect' here; join several conditions or effects with (and ...)"});
            else
                c.not_among(key, "keyword", known);
            if (c.symbol(key).kind != Symbol::Kind::keyword || c.next(key) < 0) break;
        } else if (c.next(key) < 0 || c.symbol(c.next(key)).kind == Symbol::Kind::keyword) {
            c.fail(key, {"expected a list after '", word, "'"});
            break;
        } else if (keyword->list != nullptr) {
            (fields.*keyword->list).push(c.next(key));
        } else if (fields.*keyword->single >= 0) {
            c.fail(key, {"this action already has '", word, "'"});
        } else {
            fields.*keyword->single = c.next(key);
        }
    }
    return fields;
}

/// Whether a symbol stands anywhere in a form.
constexpr bool mentions(Context& c, int form, int symbol) {
    for (int item = c.first(form); item >= 0; item = c.next(item))
        if (mentions(c, item, symbol)) return true;
    return c.symbol_of.data[form] == symbol;
}

/// Makes each `:after` of the last action into a step that prints nothing and leaves no choice. Such a step is given
/// only the parameters that it or a later one needs, so that bindings which differ in the others stay one move.
constexpr void declare_afters(Context& c, Table<ActionFields>& pending) {
    const int index = c.rules.actions.size - 1;
    const Action action = c.rules.actions.data[index];
    const Table<int> effects = pending.back().after;
    for (int n = 0; n < effects.size; ++n) {
        Action step = {.name = action.name, .is_step = true, .follows = index, .form = action.form};
        step.parameters.first = c.rules.nodes.size;
        for (int i = 0; i < action.parameters.count; ++i) {
            Node parameter = c.rules.nodes.data[action.parameters.first + i];
            bool is_needed = false;
            for (int later = n; later < effects.size && parameter.op == Op::variable; ++later)
                is_needed = is_needed || mentions(c, effects.data[later], c.symbol_of.data[parameter.form]);
            if (!is_needed) continue;
            parameter.value = step.parameters.count++;
            c.rules.nodes.push(parameter);
        }
        pending.back().next = c.rules.actions.push(step);
        pending.push({.effect = effects.data[n]});
    }
}

/// An action's effect, which also starts the step made of its `:after`, if it has one.
constexpr Node whole_effect(Context& c, const Action& action, const ActionFields& fields) {
    const int first = c.rules.nodes.size;
    const Node own = fields.effect < 0 ? c.open(Op::effects, action.form, 0) : effect(c, fields.effect);
    const bool is_by_chance = (action.follows < 0 ? action : c.rules.actions.data[action.follows]).is_chance;
    if (fields.next < 0 && !is_by_chance) return own;
    for (int i = first; i <= c.rules.nodes.size; ++i)
        if (const Node& node = i < c.rules.nodes.size ? c.rules.nodes.data[i] : own; node.op == Op::then)
            return c.fail(node.form, {is_by_chance ? "chance cannot start a step, since a step is a player's choice"
                                                   : "a step can be started only by the last ':after'"});
    if (fields.next < 0) return own;
    const Range parameters = c.rules.actions.data[fields.next].parameters;
    const Node then = c.open(Op::then, action.form, parameters.count, fields.next);
    for (int i = 0; i < then.count; ++i)
        c.set(then.first + i, variable(c, c.rules.nodes.data[parameters.first + i].form, -1));
    return Builder{c, action.form}.make(Op::effects, {own, then});
}

/// Adds an action with its name and parameters, so that others can call it, and its fields to `pending`.
constexpr void declare_action(Context& c, int section, Table<ActionFields>& pending) {
    const int name = c.second(section);
    if (name < 0) c.fail(section, {"expected a name after '", c.head(section).text(), "'"});
    if (name < 0 || !c.is_name(name, "the name of an action")) return;
    Symbol& word = c.symbol(name);
    // Some published domains use a name twice, and nothing in a domain refers to an action.
    if (word.action >= 0) c.slip(name, {"the action '", word.text(), "' is already declared"});
    Action action = {.name = c.name_of(word),
                     .is_step = c.is_word(c.first(section), ":step"),
                     .is_chance = c.is_word(c.first(section), ":chance"),
                     .form = section};
    c.rules.has_chance = c.rules.has_chance || action.is_chance;
    const int listed = pending[pending.push(action_fields(c, c.next(name)))].parameters;
    c.begin_frame(Place::play);
    if (listed >= 0) {
        const Node parameters = push_variables(c, Op::parts, listed, listed, 0);
        action.parameters = {parameters.first, parameters.count};
    }
    word.action = c.rules.actions.push(action);
    declare_afters(c, pending);
}

/// An action's precondition. That of a chance action with a weight also says that the weight is positive.
constexpr Node whole_precondition(Context& c, const Action& action, const ActionFields& fields) {
    const Node own =
        fields.precondition < 0 ? c.open(Op::conjunction, action.form, 0) : condition(c, fields.precondition);
    if (fields.weight < 0 || !action.is_chance) return own;
    const Builder build = {c, fields.weight};
    const Node weight = c.rules.nodes.data[action.weight];
    return build.make(Op::conjunction, {own, build.make(Op::less, {build.number(0), weight})});
}

/// Either keyword makes an action secret. Unless the rules say more, the others see a question mark for an action, and
/// nothing of a step.
constexpr void define_secrecy(Context& c, Action& action, const ActionFields& fields) {
    if (fields.seen_as < 0 && fields.seen_by < 0) return;
    c.rules.has_secrets = true;
    if (fields.seen_by >= 0) action.seen_by = viewers(c, fields.seen_by);
    action.seen_as = c.root([&] {
        if (fields.seen_as >= 0) return notation(c, fields.seen_as);
        return Builder{c, action.form}.make(Op::parts, {text_part(c, action.form, action.is_step ? "" : "?")});
    });
}

constexpr void define_action(Context& c, Action& action, const ActionFields& fields) {
    c.begin_frame(Place::play);
    for (int i = 0; i < action.parameters.count; ++i) {
        const Node parameter = c.rules.nodes.data[action.parameters.first + i];
        if (parameter.op == Op::variable) c.scope[c.depth++] = {c.symbol_of.data[parameter.form], parameter.type};
    }
    c.slots = c.depth;
    if (action.is_chance)
        action.weight = c.root([&] {
            return fields.weight < 0 ? Builder{c, action.form}.number(1) : term(c, fields.weight, Rules::number_type);
        });
    else if (fields.weight >= 0)
        c.fail(fields.weight, {"only a :chance has a weight"});
    action.precondition = c.root([&] { return whole_precondition(c, action, fields); });
    action.effect = c.root([&] { return whole_effect(c, action, fields); });
    action.notation = c.root([&] {
        if (action.follows >= 0) return c.open(Op::parts, action.form, 0);
        return fields.notation < 0 ? default_notation(c, action) : notation(c, fields.notation);
    });
    const Node reads = c.open(Op::parts, action.form, fields.reads.size + (fields.writes >= 0 ? 1 : 0));
    for (int i = 0; i < reads.count; ++i)
        c.set(reads.first + i, notation(c, i < fields.reads.size ? fields.reads.data[i] : fields.writes));
    action.reads = {reads.first, reads.count};
    if (fields.writes >= 0) action.writes = reads.first + fields.reads.size;
    if (fields.prompt >= 0 && !(action.is_step && c.is_list(fields.prompt)))
        c.fail(fields.prompt,
               {"expected a list of parts in a :step, such as :prompt (\"shoot an arrow from \" ?from)"});
    else if (fields.prompt >= 0)
        action.prompt = sentence(c, fields.prompt, c.first(fields.prompt));
    define_secrecy(c, action, fields);
    action.slots = c.slots;

    for (const int field : {fields.leaves, fields.routes})
        if (field >= 0 && action.is_step)
            c.fail(field, {"this is about whole moves, so it belongs in an :action, not a :step"});
        else if (field >= 0 && action.is_chance)
            c.fail(field, {"this is about a player's moves, so it belongs in an :action, not a :chance"});
    if (fields.routes >= 0) action.merges_routes = is_second_option(c, fields.routes, "distinct", "merged");
    if (fields.leaves < 0) return;
    c.begin_frame(Place::end);
    action.leaves = c.root([&] { return condition(c, fields.leaves); });
}

}  // namespace precept::detail::checking
