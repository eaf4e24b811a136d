#pragma once

#include <precept/rules/typed/questions.hpp>

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace precept::detail::typed {

/// A row's words if there is one for each cell, so that numbers can have several digits, or else its characters.
constexpr Table<std::string_view> glyphs_of(std::string_view row, int cells) {
    Table<std::string_view> words = runs_of(row, " \t");
    if (words.size == cells) return words;
    Table<std::string_view> glyphs;
    for (std::string_view word : words)
        for (; !word.empty(); word.remove_prefix(glyphs.back().size()))
            glyphs.push(word.substr(0, plain::character_size(word)));
    return glyphs;
}

/// Puts a board literal's glyphs on an empty position. Returns what is wrong, if anything.
constexpr Text put_board(const Rules& rules, Word* position, std::string_view board) {
    const Table<std::string_view> rows = runs_of(board, plain::glyph_named(rules, "/") < 0 ? "/\n" : "\n");
    Text mistake;
    int used = 0;
    for (int row = 0; row < rules.board.height; ++row) {
        Table<Value> cells;
        for (int column = 0; column < rules.board.width; ++column)
            if (const Value cell = plain::cell_drawn_at(rules, row, column); cell != no_value) cells.push(cell);
        if (cells.empty() || ++used > rows.size) continue;
        const Table<std::string_view> glyphs = glyphs_of(rows[used - 1], cells.size);
        if (glyphs.size != cells.size)
            return mistake << "row " << used << " should have " << cells.size << " cells, not " << glyphs.size;
        for (int i = 0; i < cells.size; ++i)
            if (!plain::put_glyph(rules, position, cells[i], glyphs[i]))
                return mistake << glyphs[i] << " on " << view(plain::cell_name(rules, cells[i]))
                               << " is not in the legend";
    }
    if (rows.size != used) mistake << "the board should have " << used << " rows, not " << rows.size;
    return mistake;
}

/// Takes one of from_board's further arguments: the player to move, or a fact that the board does not show.
constexpr Text put_extra(const Rules& rules, Word* position, Value& turn, std::string_view extra) {
    const Ground fact = ground_fact(rules, lower_spelled(extra), 1);
    const Value player = plain::member_named(rules, Rules::player_type, extra);
    Text mistake;
    if (player != no_value) {
        turn = player;
    } else if (fact.relation < 0 || rules.relations[fact.relation].kind != Relation::Kind::predicate ||
               rules.relations[fact.relation].timeless) {
        mistake << extra << " is neither a player nor a fact that a position holds";
    } else {
        const std::int64_t address = rules.address(rules.relations[fact.relation], fact.arguments.data);
        position[address / 64] |= Word{1} << address % 64;
    }
    return mistake;
}

template <int words>
struct Arrangement {
    Facts<words> facts = {};
    Message mistake = {};

    /// An empty extra is a setting, which the rules have taken already.
    constexpr Arrangement(const Rules& rules, std::string_view board, std::initializer_list<std::string_view> extras) {
        Text wrong = put_board(rules, facts.words, board);
        Value turn = no_value;
        for (const std::string_view extra : extras)
            if (wrong.empty() && !extra.empty()) wrong = put_extra(rules, facts.words, turn, extra);
        mistake = Message(wrong);
        for (Value player = 0; player < rules.players && turn == no_value && wrong.empty(); ++player) {
            facts.words[0] = static_cast<Word>(player);
            if (plain::broken_validity(rules, facts.words) < 0) turn = player;
        }
        facts.words[0] = turn == no_value ? 0 : static_cast<Word>(turn);
    }
};

template <class Extra>
constexpr std::string_view text_of(const Extra& extra) {
    if constexpr (requires { Extra::choice; })
        return {};
    else
        return extra.text();
}

/// The Setup of a game with those of `Extras` that are settings.
template <class Setup, class... Extras>
struct SetupWith {
    using type = Setup;
};

template <const Declaration& game, class... Chosen, class Extra, class... Rest>
struct SetupWith<Setup<game, Chosen...>, Extra, Rest...> : SetupWith<Setup<game, Chosen...>, Rest...> {};

template <const Declaration& game, class... Chosen, Literal name, int value, class... Rest>
struct SetupWith<Setup<game, Chosen...>, With<name, value>, Rest...>
    : SetupWith<Setup<game, Chosen..., With<name, value>>, Rest...> {};

template <class Setup, Literal board, auto... extras>
struct Arranging {
    static constexpr Arrangement<Setup::rules.position_words> made{Setup::rules, board.text(), {text_of(extras)...}};
    static constexpr FactsOf<Setup> facts = made.facts;
    static constexpr Message mistake = made.mistake;
};

template <class Setup, class Arranging>
constexpr auto* arranged() {
    if constexpr (Setup::mistake.size > 0)
        return static_cast<typename Start<Setup>::type*>(nullptr);
    else if constexpr (Arranging::mistake.size > 0)
        return static_cast<typename Saying<As<BadPosition>, Arranging::mistake>::type*>(nullptr);
    else
        return static_cast<Position<Setup, Arranging::facts>*>(nullptr);
}

template <const Declaration& game, Literal board, auto... extras>
struct FromBoard {
    using Chosen = typename SetupWith<Setup<game>, std::remove_const_t<decltype(extras)>...>::type;
    using type = std::remove_pointer_t<decltype(arranged<Chosen, Arranging<Chosen, board, extras...>>())>;
};

}  // namespace precept::detail::typed

namespace precept {

/// The position that a board shows, top row first: `from_board<tictactoe::game, "X.O/.X./..O">`.
///
/// After the board may come settings, facts that it does not show, and the player to move, who is otherwise the first
/// for whom the position is valid. It need not be valid: ask `Valid`.
template <const Declaration& game, Literal board, auto... extras>
inline constexpr auto from_board = typename detail::typed::FromBoard<game, board, extras...>::type{};

}  // namespace precept
