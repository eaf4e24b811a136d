#pragma once

#include <precept/rules/model/move.hpp>
#include <precept/rules/plain/geometry.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail::plain {

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

constexpr bool is_all_digits(std::string_view text) {
    for (const char letter : text)
        if (!is_digit(letter)) return false;
    return true;
}

constexpr bool same_text(std::string_view a, std::string_view b, bool exact_case) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i)
        if (a[i] != b[i] && (exact_case || lower(a[i]) != lower(b[i]))) return false;
    return true;
}

/// The `number`th letter, from 1.
constexpr char nth_letter(Value number) {
    return number < 1 || number > 26 ? '?' : static_cast<char>('a' + number - 1);
}

constexpr void write_letter(Text& text, Value number) { text.push(nth_letter(number)); }

/// The label of a file, from 1.
constexpr char file_label(const Rules& rules, int file) {
    return rules.board.files.count == 0 ? nth_letter(file) : rules.letters.data[rules.board.files.first + file - 1];
}

constexpr Text& write_rank(Text& text, const Rules& rules, int rank) {
    if (rules.board.ranks.count == 0) return text << rank;
    return text << rules.letters.data[rules.board.ranks.first + rank - 1];
}

/// Which of a board's `labels` a character is, from 1, or 0.
constexpr int labelled(const Rules& rules, Range labels, char label) {
    for (int i = 0; i < labels.count; ++i)
        if (rules.letters.data[labels.first + i] == label) return i + 1;
    return 0;
}

constexpr int file_labelled(const Rules& rules, char label) {
    return rules.board.files.count == 0 ? label - 'a' + 1 : labelled(rules, rules.board.files, label);
}

/// Appends a value as its type prints it.
constexpr void write_value(Text& text, const Rules& rules, int type, Value value) {
    const Sort sort = rules.types.data[type].sort;
    if (value == no_value) {
        text.push('?');
    } else if (sort == Sort::cell) {
        write_rank(text << file_label(rules, value % rules.board.width + 1), rules, value / rules.board.width + 1);
    } else if (sort == Sort::number) {
        text << value;
    } else {
        text << (sort == Sort::direction ? rules.board.direction_name(value) : rules.text(rules.objects.data[value]));
    }
}

constexpr Text value_name(const Rules& rules, int type, Value value) {
    Text text;
    write_value(text, rules, type, value);
    return text;
}

constexpr Text cell_name(const Rules& rules, Value cell) { return value_name(rules, Rules::cell_type, cell); }

/// The cell with this name, in either case, or no_value.
constexpr Value cell_named(const Rules& rules, std::string_view name) {
    if (name.size() < 2 || name.size() > 8) return no_value;
    const int file = file_labelled(rules, lower(name[0]));
    if (rules.board.ranks.count > 0)
        return name.size() > 2 ? no_value : cell_at(rules, file, labelled(rules, rules.board.ranks, lower(name[1])));
    if (name[1] == '0') return no_value;
    long long rank = 0;
    for (const char digit : name.substr(1)) {
        if (!is_digit(digit)) return no_value;
        rank = 10 * rank + (digit - '0');
    }
    return cell_at(rules, file, rank);
}

/// A fact or number as rules write it, such as `(has-frog white a1)`.
constexpr Text fact_name(const Rules& rules, int relation, const Value* arguments) {
    const Relation& named = rules.relations[relation];
    Text text;
    text << '(' << rules.text(named.name);
    for (int i = 0; i < named.arguments.count; ++i)
        write_value(text << ' ', rules, rules.arguments[named.arguments.first + i].type, arguments[i]);
    text << ')';
    return text;
}

/// An action and its steps with their arguments, such as `(jump a3) (leg a3 b4 c5)`.
constexpr Text calls_text(const Rules& rules, const Binding& binding) {
    Text text;
    for (int at = 0; at < binding.size;) {
        const Action& action = rules.actions[binding[at++]];
        if (action.follows >= 0) {
            at += action.parameters.count;
            continue;
        }
        text << (text.empty() ? "(" : " (") << rules.text(action.name);
        for (int i = 0; i < action.parameters.count; ++i)
            write_value(text << ' ', rules, rules.nodes[action.parameters.first + i].type, binding[at++]);
        text << ')';
    }
    return text;
}

/// Such as `the action 'hop'` or `the step 'shoot'`.
constexpr Text action_title(const Rules& rules, const Action& action) {
    if (action.follows >= 0) return action_title(rules, rules.actions[action.follows]);
    Text text;
    return text << (action.is_step ? "the step '" : "the action '") << rules.text(action.name) << '\'';
}

/// What a message about a rule starts with, such as `nim.pddl:7: `. Nothing if it was declared in C++.
constexpr Text place_of(const Rules& rules, const Origin& origin) {
    Text text;
    if (origin.file.count > 0) text << rules.text(origin.file) << ':' << origin.line << ": ";
    return text;
}

/// The slots of some variable nodes, a bit each.
constexpr std::uint64_t slots_of(const Rules& rules, Range variables) {
    std::uint64_t slots = 0;
    for (int i = 0; i < variables.count; ++i) slots |= std::uint64_t{1} << rules.nodes.data[variables.first + i].value;
    return slots;
}

/// A condition or term as rules write it, with values filled in for all variables but those in the slots `open`.
/// The sides of a comparison keep their form, since `(= 3 0)` would say nothing.
template <class Evaluator>
constexpr Text describe(Evaluator& evaluator, int index, Value* frame, std::uint64_t open = 0, bool keep_form = true) {
    const Rules& rules = evaluator.rules;
    const Node& node = rules.as_written(rules.nodes[index]);
    Text text;
    if (node.op == Op::constant && node.name.count > 0) return text << rules.text(node.name);
    const bool is_atom = node.op == Op::constant || node.op == Op::variable;
    if (is_term(node.op) && (node.free & open) == 0 && (is_atom || !keep_form)) {
        const Value value = evaluator.value(index, frame);
        if (is_atom || value != no_value) return value_name(rules, node.type, value);
    }
    const Operation& row = operation(node.op);
    if (row.is(Operation::bare)) return text << (node.op == Op::variable ? rules.text(node.name) : row.word);

    const Range name = row.is(Operation::of_relation) ? rules.relations[node.value].name : node.name;
    text << '(' << (row.word.empty() ? rules.text(name) : row.word);
    if (node.op == Op::can) text << " (" << rules.text(rules.actions[node.value].name);
    const int variables = row.is(Operation::binder) ? node.value : 0;
    open |= slots_of(rules, {node.first, variables});
    const bool has_sides = row.is(Operation::comparison) ||
                           (row.is(Operation::calculated) && row.arguments[0] == 'n' && row.result == 'n');
    for (int i = 0; i < node.count; ++i) {
        text << (i == 0 && variables > 0 ? " (" : " ");
        text << view(describe(evaluator, node.first + i, frame, open, has_sides));
        if (i + 1 == variables) text << ')';
    }
    text << (node.op == Op::can ? "))" : ")");
    return text;
}

}  // namespace precept::detail::plain
