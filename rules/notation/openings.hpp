// The characters that a move can begin with, by which a text is matched against few of the actions.
#pragma once

#include <precept/rules/plain/names.hpp>

#include <cstdint>

namespace precept::detail::plain {

/// A set of characters, in which case is ignored and some share a bit.
using Characters = std::uint64_t;
inline constexpr Characters no_character = 1;  // stands for a text that is empty
inline constexpr Characters any_character = ~no_character;

constexpr Characters just(char character) { return Characters{2} << static_cast<unsigned char>(lower(character)) % 63; }

/// The first `count` letters of the alphabet, or a board's `labels` if it has some.
constexpr Characters labels_of(const Rules& rules, Range labels, int count) {
    Characters all = 0;
    for (int i = 0; i < count; ++i) all |= just(labels.count > 0 ? rules.letters[labels.first + i] : nth_letter(i + 1));
    return all;
}

/// What a part of a notation might begin with.
constexpr Characters openings_of(const Rules& rules, const Node& part) {
    if (part.op == Op::text) return part.name.count > 0 ? just(rules.letters[part.name.first]) : no_character;
    if (part.op == Op::letter)
        return labels_of(rules, {}, rules.nodes[part.first].op == Op::file ? rules.board.width : 26);
    if (part.op == Op::conditional) return no_character | openings_of(rules, rules.nodes[part.first + 1]);
    if (is_term(part.op)) {
        const Type& type = rules.types[part.type];
        if (type.sort == Sort::cell) return labels_of(rules, rules.board.files, rules.board.width);
        constexpr int most_names = 256;  // more would rule out little, and be slow to go through for each action
        if (type.sort != Sort::object || type.size > most_names) return any_character;
        Characters all = 0;
        for (int n = 0; n < type.size; ++n) all |= just(rules.letters[rules.objects[rules.member(part.type, n)].first]);
        return all;
    }
    Characters all = no_character;
    for (int i = 0; i < part.count && (all & no_character) != 0; ++i)
        all = (part.op == Op::maybe ? all : all ^ no_character) | openings_of(rules, rules.nodes[part.first + i]);
    return all;
}

/// What any of an action's notations might begin with.
constexpr Characters openings_of(const Rules& rules, const Action& action) {
    Characters all = openings_of(rules, rules.nodes[action.notation]);
    for (int i = 0; i < action.reads.count; ++i) all |= openings_of(rules, rules.nodes[action.reads.first + i]);
    return all;
}

/// The openings of the actions that a text might name. One that is written as nothing leaves the text to its steps.
constexpr Characters openings_for(const char* text, int size) { return no_character | (size > 0 ? just(*text) : 0); }

}  // namespace precept::detail::plain
