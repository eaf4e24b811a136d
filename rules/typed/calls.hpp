#pragma once

#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/notation/reading.hpp>
#include <precept/rules/typed/literal.hpp>

#include <concepts>
#include <string_view>

// A move given by its declaration and its first arguments. It travels as a text, such as `(hop a1 a2)`, so that all
// that takes a record takes one too.
namespace precept::detail::typed {

template <class Argument>
constexpr void write_argument(Text& text, const Argument& argument) {
    if constexpr (std::integral<Argument>)
        text << ' ' << static_cast<int>(argument);
    else
        text << ' ' << argument.text();
}

template <Literal move, auto... arguments>
inline constexpr Buffer<1024> call_text{[] {
    const std::string_view name = move.text();
    Text text;
    text << '(' << (name.starts_with('(') ? name.substr(1, name.size() - 2) : name);
    (write_argument(text, arguments), ...);
    return text << ')';
}()};

/// A record as it is, or a declared move with its arguments.
template <Literal record, auto... arguments>
inline constexpr auto record_of = trimmed<call_text<record, arguments...>>;

template <Literal record>
inline constexpr Literal<sizeof record.letters> record_of<record> = record;

/// A text that names an action and its first arguments.
struct Call {
    Binding binding = {};  // empty if the text is anything else
    Text mistake = {};     // what is wrong with the arguments

    constexpr Call(const Rules& rules, std::string_view text) {
        if (text.size() < 3 || text.front() != '(' || text.find(')') + 1 != text.size()) return;
        const Table<std::string_view> words = runs_of(text.substr(1, text.size() - 2), " ");
        for (int index = 0; index < rules.actions.size && words.size > 0 && binding.empty(); ++index)
            if (!rules.actions[index].is_step && rules.text(rules.actions[index].name) == words[0]) binding.push(index);
        if (binding.empty()) return;
        const Range parameters = rules.actions[binding[0]].parameters;
        if (words.size - 1 > parameters.count)
            mistake << words[0] << " has " << parameters.count
                    << (parameters.count == 1 ? " parameter" : " parameters");
        for (int i = 1; i < words.size && mistake.empty(); ++i) {
            const Node& parameter = rules.nodes[parameters.first + i - 1];
            binding.push(plain::member_named(rules, parameter.type, words[i]));
            if (rules.place(parameter.type, binding.back()) < 0)
                mistake << words[i] << " is no value for " << rules.text(parameter.name);
        }
    }
};

/// The legal moves that start with a call.
constexpr Table<Successor> moves_called(const Rules& rules, const Word* position, const Call& call, Text* fault) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position));
    evaluator.fault = fault;
    if (!call.mistake.empty() || !evaluator.may_start(rules.actions[call.binding[0]])) return {};
    const Table<Value> best = plain::best_merits(evaluator);
    Table<plain::Meaning> found;
    const auto keep = [&](const Binding& binding, const plain::Line& line) {
        if (best.empty() || plain::merits_of(evaluator, line) == best) found.push({binding, line.position});
        return false;
    };
    plain::Frame frame;
    plain::each_call(evaluator, call.binding, frame,
                     [&] { return plain::each_candidate_from(evaluator, call.binding[0], frame, keep); });
    evaluator.has_move = found.size > 0;
    if (found.empty() || plain::first_clause(evaluator, Clause::Kind::end, true) >= 0) return {};
    return plain::distinct(rules, position, " ", found, fault);
}

/// The legal move that a call or any other text means, if any.
constexpr plain::Meaning meaning_of(const Rules& rules, const Word* position, std::string_view text,
                                    Text* fault = nullptr) {
    const Call call(rules, text);
    if (call.binding.empty()) return plain::find_move(rules, position, text, fault);
    const Table<Successor> moves = moves_called(rules, position, call, fault);
    if (moves.size != 1) return {};
    const Successor move = plain::listed_route(rules, position, moves[0]);
    return {move.binding, move.position, plain::makes_progress(rules, position, move.binding)};
}

/// Why it means none.
constexpr plain::Refusal refusal_of(const Rules& rules, const Word* position, std::string_view text, bool is_over) {
    Call call(rules, text);
    if (call.binding.empty() || is_over) return plain::explain_move(rules, position, text, is_over);
    if (!call.mistake.empty()) return {.message = call.mistake};
    if (const Table<Successor> moves = moves_called(rules, position, call, nullptr); moves.size > 1)
        return plain::ambiguous_between(moves);
    while (call.binding.size <= rules.actions[call.binding[0]].parameters.count) call.binding.push(no_value);
    return plain::explain_attempt(rules, position, call.binding);
}

}  // namespace precept::detail::typed
