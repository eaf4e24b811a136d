#pragma once

#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/notation/record.hpp>
#include <precept/rules/typed/calls.hpp>
#include <precept/rules/typed/position.hpp>

#include <string_view>

namespace precept::detail::typed {

/// What a record says, in a form that a constant can hold.
template <int room>
struct Recorded : Shelf<Range, room> {
    bool has_fen = false;
    Range fen = {};
    plain::Flaw flaw = {};
};

/// The moves of a record. One with none stands as a single move, so that it is refused and not taken as legal.
template <class Setup, Literal text>
struct Script {
    static constexpr Recorded<sizeof text.letters / 2 + 1> moves = [] {
        plain::Record record;
        if (Call(Setup::rules, text.text()).binding.empty()) record = plain::read_record(Setup::rules, text.text());
        Recorded<sizeof text.letters / 2 + 1> shelf = {{}, record.has_fen, record.fen, record.flaw};
        for (const Range move : record.moves) shelf.items[shelf.size++] = move;
        if (shelf.size == 0) shelf.items[shelf.size++] = {0, static_cast<int>(text.text().size())};
        return shelf;
    }();
    static constexpr const char* letters = text.letters;
};

/// Whether the board field of a one-line position draws the evaluator's position.
constexpr bool draws_board(plain::Evaluator& evaluator, std::string_view field) {
    int blanks = 0;
    for (int index = 1; index <= evaluator.rules.types[Rules::cell_type].size; ++index) {
        const Text glyph = plain::glyph_of(evaluator, plain::cell_with_index(evaluator.rules, index));
        while (blanks == 0 && !field.empty() && std::string_view("/()").find(field[0]) != field.npos)
            field.remove_prefix(1);
        if (blanks == 0 && field.starts_with(view(glyph))) {
            field.remove_prefix(glyph.size);
            continue;
        }
        if (blanks == 0)
            for (; !field.empty() && plain::is_digit(field[0]); field.remove_prefix(1))
                blanks = 10 * blanks + (field[0] - '0');
        if (view(glyph) != "." || blanks-- == 0) return false;
    }
    return blanks == 0 && (field.empty() || field == ")");
}

constexpr bool holds_nothing(plain::Evaluator& evaluator, const Node& hand, std::string_view word) {
    plain::Frame frame;
    for (int count = hand.first + 1; count < hand.first + hand.count; count += 2)
        if (evaluator.value(count, frame) != 0) return false;
    return word == "-";
}

/// Whether a one-line position has the board, the turn and the flags of `position`.
constexpr bool describes(const Rules& rules, std::string_view line, const Word* position) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position));
    plain::Frame frame;
    for (int i = 0; i < rules.fen.count; ++i) {
        const Node& field = rules.nodes[rules.fen.first + i];
        while (line.starts_with(' ')) line.remove_prefix(1);
        const std::string_view word = line.substr(0, line.find(' '));
        line.remove_prefix(word.size());
        if (field.op == Op::fen_board && !draws_board(evaluator, word)) return false;
        // These fields are read only at run time, so nothing here can vouch for them.
        if (field.op == Op::fen_pocket || field.op == Op::fen_pdn || field.op == Op::fen_cells ||
            field.op == Op::fen_number || (field.op == Op::fen_hand && !holds_nothing(evaluator, field, word)))
            return false;
        if (field.op == Op::fen_turn && word != rules.text(rules.nodes[field.first + evaluator.mover].name))
            return false;
        for (int flag = field.first; field.op == Op::fen_flags && flag < field.first + field.count; flag += 2)
            if (evaluator.holds(flag + 1, frame) != (word.find(rules.text(rules.nodes[flag].name)) != word.npos))
                return false;
    }
    return rules.fen.count > 0;
}

/// What keeps a record from being played from a position, whatever its moves are.
template <class Before, class Script>
inline constexpr plain::Flaw flaw_in = [] {
    const auto& moves = Script::moves;
    if (moves.flaw || !moves.has_fen) return moves.flaw;
    const std::string_view line(Script::letters + moves.fen.first, moves.fen.count);
    if (describes(Before::rules, line, Before::facts.words)) return plain::Flaw();
    return plain::Flaw{moves.fen, "is not the position that it is played from; start with from_board"};
}();

/// Stands for the game of a record with a flaw, as Refused does for one with an illegal move.
template <class Before, class Script>
struct Misread {
    static constexpr plain::Flaw flaw = flaw_in<Before, Script>;
    static constexpr int shown = flaw.place.count < Message::longest ? flaw.place.count : Message::longest;
    static constexpr Literal<shown + 1> place{Script::letters + flaw.place.first, shown};
    static constexpr Message reason = [] {
        Text text;
        return Message(text << "it " << flaw.cause);
    }();
    using Error = AsMove<IllegalMove, Before::plies + 1, place>;
};

}  // namespace precept::detail::typed
