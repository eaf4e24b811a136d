#pragma once

#include <precept/rules/check/abbreviations.hpp>
#include <precept/rules/plain/names.hpp>

/// Terms: what stands for an object, a number, a cell or a direction.
namespace precept::detail::checking {

constexpr Node condition(Context& c, int form);

constexpr int lettered_type(char letter) {
    return letter == 'n'   ? Rules::number_type
           : letter == 'c' ? Rules::cell_type
           : letter == 'd' ? Rules::direction_type
           : letter == 'p' ? Rules::player_type
                           : -1;
}

/// Whether the place being checked has a position, and so a mover and moves.
constexpr bool in_play(Context& c, int form, std::string_view word) {
    if (c.place >= Place::play) return true;
    if (c.place == Place::legend)
        c.fail(form, {"a legend cannot use '", word, "', which depends on whose turn it is"});
    else if (c.place == Place::derived)
        c.fail(form, {"a derived predicate cannot use '", word, "', which depends on whose turn it is",
                      word == "can" ? "" : "; give it a parameter of type player"});
    else
        c.fail(form, {"'", word, "' has no meaning before play starts"});
    return false;
}

constexpr Text signature(const Rules& rules, const Relation& relation) {
    Text text;
    text << '(' << rules.text(relation.name);
    for (int i = 0; i < relation.arguments.count; ++i)
        text << ' ' << view(type_name(rules, rules.arguments.data[relation.arguments.first + i].type));
    return text << ')';
}

/// `(RELATION ARGUMENT...)`, or a bare name if it has none, with room for `more` children.
constexpr Node application(Context& c, Op op, int form, int index, int more = 0) {
    const Relation& relation = c.rules.relations.data[index];
    int item = c.second(form);
    const int given = c.length(item);
    const int count = relation.arguments.count;
    if (given != count)
        return c.fail(form,
                      {"'", c.rules.text(relation.name), "' takes ", count, count == 1 ? " argument" : " arguments",
                       ", not ", given, ": ", view(signature(c.rules, relation))});
    const Node node = c.open(op, form, count + more, index, op == Op::function ? relation.value_type : -1);
    for (int i = 0; i < count; ++i, item = c.forms[item].next)
        c.set(node.first + i, term(c, item, c.rules.arguments.data[relation.arguments.first + i].type));
    return node;
}

/// Whether one of a node's arguments is a player whom `:count` has left out.
constexpr bool names_absent_player(const Context& c, const Node& node) {
    for (int i = 0; i < node.count && !c.absent_players.empty(); ++i)
        if (c.child(node, i).op == Op::constant && c.child(node, i).value == no_value) return true;
    return false;
}

/// The type of a term that has the value of one of its `t` arguments. They must be of one sort.
constexpr int common_type(Context& c, const Node& node, const Operation& builtin) {
    int common = -1;
    for (int i = 0; i < builtin.arity; ++i) {
        if (builtin.arguments[i] != 't') continue;
        const int type = c.child(node, i).type;
        if (type < 0) return -1;
        const Sort sort = c.rules.types.data[type].sort;
        if (common >= 0 && sort != c.rules.types.data[common].sort)
            return c
                .fail(c.child(node, i).form,
                      {"expected a term of type ", view(type_name(c.rules, common)), ", like the one before it"})
                .type;
        common = common < 0 || common == type ? type : sort == Sort::number ? Rules::number_type : Rules::object_type;
    }
    return common;
}

/// Checks a built-in by its signature. `wanted` is the type that a term should have, or -1.
constexpr Node by_signature(Context& c, int form, const Operation& builtin, int wanted = -1) {
    bool on_board = builtin.result == 'c';
    for (int i = 0; i < builtin.arity; ++i) on_board = on_board || builtin.arguments[i] == 'c';
    if (on_board && c.rules.board.width == 0)
        return c.fail(form, {"'", builtin.word, "' needs a (:board WIDTH HEIGHT)"});
    int item = c.second(form);
    const int given = c.length(item);
    if (!(builtin.takes_more && given >= builtin.arity) && !c.takes(form, builtin.arity, builtin.usage)) return {};

    const int outer = c.depth;
    const bool has_variables = builtin.arguments[0] == 'V';
    Node node = has_variables ? push_variables(c, builtin.op, form, item, given - 1) : c.open(builtin.op, form, given);
    node.type = lettered_type(builtin.result);
    for (int i = 0; i < given; ++i, item = c.forms[item].next) {
        const char letter = builtin.arguments[i < builtin.arity ? i : builtin.arity];
        const int child = node.first + node.count - given + i;
        if (letter != 'V')
            c.set(child,
                  letter == 'C' ? condition(c, item) : term(c, item, letter == 't' ? wanted : lettered_type(letter)));
    }
    if (builtin.result == 't') node.type = common_type(c, node, builtin);
    c.depth = outer;
    return builtin.is(Operation::lowered | Operation::calculated) ? lowered(c, node) : node;
}

constexpr Node unknown_function(Context& c, int form) {
    const Symbol& head = c.head(form);
    if (head.size == 0) return c.expected(form, "a term");
    if (head.predicate >= 0 || (head.builtin != nullptr && !head.is_builtin(Operation::Kind::term)))
        return c.expected(form, "a term");
    if (head.setting >= 0 || head.object >= 0 || head.kind == Symbol::Kind::variable || head.text() == "mover" ||
        head.text() == "opponent")
        return c.fail(form, {"'", head.text(), "' is not a function: write it without brackets"});
    return c.unknown(c.first(form), "function", [&](const Symbol& known) {
        const bool is_derived =
            !c.definitions.empty() && c.definition_numbers[static_cast<int>(&known - c.symbols.all.data)] > 0;
        return known.function >= 0 || is_derived || known.is_builtin(Operation::Kind::term);
    });
}

constexpr Node compound_term(Context& c, int form, int wanted) {
    const Symbol& head = c.head(form);
    if (head.function >= 0) return application(c, Op::function, form, head.function);
    if (const int definition = c.definition_of(c.first(form)); definition >= 0) return call(c, form, definition);
    if (!head.is_builtin(Operation::Kind::term)) return unknown_function(c, form);
    const Operation& builtin = *head.builtin;
    if (builtin.op == Op::let) return let(c, form, [&](int body) { return term(c, body, wanted); });
    if (builtin.is(Operation::of_history) && c.place != Place::match)
        return c.fail(form, {"'", builtin.word, "' reads the history, so only a :match rule may use it"});
    const bool negates = builtin.op == Op::subtract && c.length(c.second(form)) == 1;
    return by_signature(c, form, negates ? operation(Op::negative) : builtin, wanted);
}

constexpr Value named_direction(const Board& board, const Symbol& word) {
    if (word.size < 4) return no_value;
    for (Value direction = 0; direction < direction_count; ++direction)
        if (board.direction_name(direction) == word.text()) return direction;
    return no_value;
}

/// The rank in a word that is written like a cell, such as `c12`; otherwise 0.
constexpr int named_rank(const Symbol& word) {
    if (word.size < 2 || word.size > 4 || word.letters[0] < 'a' || word.letters[0] > 'z') return 0;
    int rank = 0;
    for (int i = 1; i < word.size; ++i) {
        if (word.letters[i] < '0' || word.letters[i] > '9') return 0;
        rank = rank * 10 + (word.letters[i] - '0');
    }
    return rank;
}

/// Whether a word is the name of a cell, or is written like one.
constexpr bool names_a_cell(const Rules& rules, const Symbol& word) {
    const bool is_labelled = rules.board.files.count + rules.board.ranks.count > 0;
    return named_rank(word) > 0 || (is_labelled && plain::cell_named(rules, word.text()) != no_value);
}

/// `what` is what the word should have been, and `others` are the built-in names that it may be meant as.
constexpr Node unknown_name(Context& c, int form, std::string_view what, const Table<std::string_view>& others = {}) {
    const Symbol& word = c.symbol(form);
    if (word.predicate >= 0 || word.builtin != nullptr)
        return c.fail(form, {"expected a term, but found '", word.text(), "', which belongs at the head of a list"});
    return c.unknown(form, what, [](const Symbol& known) { return known.object >= 0 || known.setting >= 0; }, others);
}

/// A word that the rules do not declare.
constexpr Node builtin_name(Context& c, int form) {
    if (!c.dialect.has_game_words) return unknown_name(c, form, "object");
    const Symbol& word = c.symbol(form);
    const bool mover = word.text() == "mover";
    if (mover || word.text() == "opponent") {
        if (!in_play(c, form, word.text())) return {};
        if (!mover && c.rules.players != 2)
            return c.fail(form, {"'opponent' needs exactly two players; use (next mover)"});
        return lowered(c, {.op = mover ? Op::mover : Op::opponent, .type = Rules::player_type, .form = form});
    }
    const Board& board = c.rules.board;
    if (board.width > 0 && names_a_cell(c.rules, word)) {
        const Value cell =
            board.ranks.count > 0
                ? plain::cell_named(c.rules, word.text())
                : plain::cell_at(c.rules, plain::file_labelled(c.rules, word.letters[0]), named_rank(word));
        if (cell != no_value) return constant(form, cell, Rules::cell_type);
        return c.fail(form, {"'", word.text(), "' is not a cell of this ", board.width, "x", board.height, " board"});
    }
    if (board.width > 0 && named_direction(board, word) != no_value)
        return constant(form, named_direction(board, word), Rules::direction_type);
    if (board.hexagonal && named_direction({}, word) != no_value)
        return c.fail(form,
                      {"hexagons have no '", word.text(), "': their directions are east, west and the four between"});
    if (word.text() == "solver" && c.rules.objects.size > 0 && c.rules.text(c.rules.objects.data[0]) == "solver")
        return constant(form, 0, Rules::player_type);
    Table<std::string_view> others;
    others.push("mover");
    others.push("opponent");
    for (Value direction = 0; direction < direction_count && board.width > 0; ++direction)
        if (board.has_direction(direction)) others.push(board.direction_name(direction));
    return unknown_name(c, form, "name", others);
}

constexpr Node number(Context& c, int form) {
    const Symbol& word = c.symbol(form);
    if (word.kind == Symbol::Kind::number) return constant(form, word.number, Rules::number_type);
    if (c.dialect.has_fractions)
        return {.op = Op::constant, .type = Rules::number_type, .name = c.name_of(c.symbol(form)), .form = form};
    if (word.kind == Symbol::Kind::huge) return c.fail(form, {"this number is too large: the limit is ", max_number});
    return c.expected(form, "a whole number");
}

/// Whether a word is an object that is named like a number or a function. Where it stands says which is meant.
constexpr bool is_object_or_number(const Symbol& word) {
    return word.object >= 0 && (word.kind >= Symbol::Kind::number || word.function >= 0);
}

constexpr Node word_term(Context& c, int form, int wanted) {
    const Symbol& word = c.symbol(form);
    if (word.kind == Symbol::Kind::variable) return variable(c, form, wanted);
    // A player may be called `north`, and the direction keeps its name where only a direction will do.
    if (wanted == Rules::direction_type && named_direction({}, word) != no_value) return builtin_name(c, form);
    if (wanted == Rules::cell_type && names_a_cell(c.rules, word) && word.function < 0) return builtin_name(c, form);
    if (word.object >= 0 && !(wanted == Rules::number_type && is_object_or_number(word)))
        return constant(form, word.object, c.object_types.data[word.object]);
    if (word.setting >= 0) return constant(form, c.rules.settings.data[word.setting].value, Rules::number_type);
    if (word.kind >= Symbol::Kind::number) {
        const bool is_meant_as_object = c.dialect.is_lenient && wanted > Rules::number_type;
        return is_meant_as_object ? unknown_name(c, form, "object") : number(c, form);
    }
    if (word.function >= 0) return application(c, Op::function, form, word.function);
    if (const int definition = c.definition_of(form); definition >= 0) return call(c, form, definition);
    if (c.is_absent_player(form)) return constant(form, no_value, Rules::player_type);
    return builtin_name(c, form);
}

/// A term that can be of type `wanted`, or of any type if that is -1.
constexpr Node term(Context& c, int form, int wanted) {
    const Form::Kind kind = c.forms[form].kind;
    if (kind == Form::Kind::string) return c.expected(form, "a term");
    const Node node = kind == Form::Kind::list ? compound_term(c, form, wanted) : word_term(c, form, wanted);
    // A derived function's body was checked where it was defined. Here its arguments may be of narrower types.
    if (c.open_calls > 0 || wanted < 0 || node.type < 0 || node.type == wanted) return node;
    if (can_be(c, node, wanted)) return node;
    const bool listed = kind == Form::Kind::list;
    return c.fail(form, {"expected a term of type ", view(type_name(c.rules, wanted)), ", but ", listed ? "(" : "'",
                         listed ? c.head(form).text() : c.text(form), listed ? " ...)" : "'", " has type ",
                         view(type_name(c.rules, node.type))});
}

}  // namespace precept::detail::checking
