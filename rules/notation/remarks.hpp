#pragma once

#include <precept/rules/notation/tokens.hpp>

#include <string_view>

namespace precept::detail::plain {

/// What a remark is made of, which tells prose from moves that have strayed into it.
struct Contents {
    Token first = {};
    int moves = 0;
    int others = 0;  // words that are not moves
    bool opens_with_move = false;
    bool ends_with_move = false;

    constexpr Contents(const Notation& notation, std::string_view record, Range part)
        : first(Tokeniser(notation, record, part).next()) {
        count(notation, record, part);
    }

    constexpr bool is_mostly_moves() const { return opens_with_move && moves > others; }
    constexpr bool is_half_moves() const { return moves > 0 && moves >= others; }

private:
    constexpr void count(const Notation& notation, std::string_view record, Range part) {
        Tokeniser tokens(notation, record, part);
        for (Token token = tokens.next(); token.kind != Token::Kind::end; token = tokens.next()) {
            if (token.kind == Token::Kind::quotation) count(notation, record, token.inner);
            if (token.kind == Token::Kind::number && notation.has_numbers)
                token.text = token.inner;
            else if (token.kind != Token::Kind::word)
                continue;
            ends_with_move = notation.resembles_move(record.substr(token.text.first, token.text.count));
            if (moves + others == 0) opens_with_move = ends_with_move;
            ++(ends_with_move ? moves : others);
        }
    }
};

/// Whether a `;` may be there to separate moves, as in `a1; b2; c3`, and not to begin a comment. That takes less to
/// believe of one that touches the move before it, and more of one that has a line to itself.
constexpr bool may_separate_moves(const Notation& notation, std::string_view record, const Token& comment) {
    const std::size_t previous = record.substr(0, comment.text.first).find_last_not_of(" \t");
    const bool opens_line = previous == record.npos || record[previous] == '\n' || record[previous] == '\r';
    const std::string_view line = record.substr(0, comment.text.first + comment.text.count);
    if (opens_line && line.find(';', comment.inner.first) == line.npos) return false;
    for (std::size_t at = comment.inner.first, end = 0; at < line.size(); at = end + 1) {
        end = line.find(';', at);
        if (end == line.npos) end = line.size();
        const Range part = {static_cast<int>(at), static_cast<int>(end - at)};
        const Contents contents(notation, record, part);
        const bool touches = at > 1 && !is_blank(line[at - 2]) && line[at - 2] != ';';
        if (touches ? contents.is_half_moves() : contents.is_mostly_moves()) return true;
    }
    return false;
}

/// Whether a comment may have lost its `}`, and run on over moves to the end of the next one.
constexpr bool may_have_run_on(const Notation& notation, std::string_view record, const Token& comment) {
    const std::string_view inner = record.substr(comment.inner.first, comment.inner.count);
    const std::size_t next = inner.find('{');
    if (next == inner.npos) return false;
    // The prose may hold any bracket or quotation mark, so only the last words are read.
    const std::size_t last = inner.substr(0, next).find_last_not_of(" \t\r\n!?");
    if (last == inner.npos) return inner.find("[Event \"") != inner.npos;
    std::size_t first = inner.find_last_of(notation.is_free(' ') ? " \t\r\n" : ",.\r\n", last) + 1;
    if (inner[first] == '$' && first > 1) first = inner.find_last_of(" \t\r\n", first - 2) + 1;
    const Range words = {comment.inner.first + static_cast<int>(first), static_cast<int>(next - first)};
    return Contents(notation, record, words).ends_with_move || inner.find("[Event \"") != inner.npos;
}

}  // namespace precept::detail::plain
