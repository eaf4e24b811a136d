#pragma once

#include <precept/rules/plain/patterns.hpp>

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace precept::detail::plain {

/// Cuts a game's record into its moves. What people add to a record is passed over: move numbers, `{comments}`,
/// `; comments`, `[tags]`, `(variations)`, `$1` and `+-` marks and a closing result. A sign that the game's own
/// notation uses keeps that meaning instead.
class Record {
public:
    constexpr Record(const Rules& rules, std::string_view text)
        : rules_(rules), text_(text.data()), size_(static_cast<int>(text.size())) {
        for (const Action& action : rules.actions) {
            note_signs(rules.nodes[action.notation]);
            for (int i = 0; i < action.reads.count; ++i) note_signs(rules.nodes[action.reads.first + i]);
        }
    }

    constexpr Table<Range> moves() const {
        Table<Range> moves;
        for (int at = skip_extras(0); at < size_; at = skip_extras(at)) {
            const int end = move_end(at);
            Range word = {at, end - at};
            while (text_[at + word.count - 1] == ' ') --word.count;
            const bool starts_like_remark =
                text_[at] < '0' || text_[at] == '=' || (word.count == 4 && text_[at + 1] == '.');
            if (!starts_like_remark || !is_remark(word, {"e.p.", "=", "+-", "-+", "+=", "=+", "+/-", "-/+"}))
                moves.push(word);
            at = end;
        }
        if (!moves.empty() &&
            is_remark(moves.back(), {"1-0", "0-1", "1/2-1/2", "\xc2\xbd-\xc2\xbd", "2-0", "0-2", "*"}))
            --moves.size;
        return moves;
    }

    /// What to write between two moves.
    constexpr char separator() const { return is_free(' ') ? ' ' : '\n'; }

private:
    constexpr void note_signs(const Node& part) {
        if (part.op == Op::text)
            for (const char letter : rules_.text(part.name)) signs_ |= sign(letter);
        if (part.op == Op::parts || part.op == Op::maybe || part.op == Op::when || part.op == Op::upper)
            for (int i = 0; i < part.count; ++i) note_signs(rules_.nodes[part.first + i]);
    }

    /// A bit for each character that has a meaning in records.
    static constexpr Word sign(char letter) {
        if (letter == '[' || letter == '{') return letter == '[' ? 2 : 4;
        return letter >= ' ' && letter <= '?' ? Word{1} << letter : 0;
    }

    constexpr bool is_free(char letter) const { return (signs_ & sign(letter)) == 0; }
    static constexpr bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

    /// Just past the bracket that closes the one at `at`, or `at` if there is none. Only round ones nest, but
    /// a variation may hold a remark, and a tag a quoted string.
    constexpr int past_bracket(int at) const {
        const char open = text_[at];
        const char close = open == '(' ? ')' : open == '[' ? ']' : '}';
        for (int end = at + 1, depth = 1; end < size_; ++end) {
            if ((open == '(' && text_[end] == '{') || (open == '[' && text_[end] == '"')) {
                int inner = end + 1;
                while (inner < size_ && text_[inner] != (open == '(' ? '}' : '"')) ++inner;
                if (inner == size_) return at;
                end = inner;
            }
            depth += text_[end] == close ? -1 : text_[end] == '(' && open == '(';
            if (depth == 0) return end + 1;
        }
        return at;
    }

    /// Just past whatever starts at `at` and is not a move, or `at`.
    constexpr int past_extra(int at) const {
        const char letter = text_[at];
        if (letter >= 'A' && letter != '[' && letter != '{') return at;
        if (is_blank(letter)) return at + 1;
        if (!is_digit(letter) && !is_free(letter)) return at;
        if (letter == '(' || letter == '[' || letter == '{') return past_bracket(at);
        if (letter == ',' || letter == '.' || letter == '!' || letter == '?') return at + 1;
        int end = at + 1;
        while (letter == ';' && end < size_ && text_[end] != '\n') ++end;
        if (letter == ';') return end;
        while (end < size_ && is_digit(text_[end])) ++end;
        if (letter == '$' && end > at + 1) return end;
        if (!is_digit(letter) || end == size_ || text_[end] != '.') return at;
        while (end < size_ && text_[end] == '.') ++end;
        return is_free('.') || end == size_ || is_blank(text_[end]) ? end : at;
    }

    constexpr int skip_extras(int at) const {
        for (int next = at; at < size_ && (next = past_extra(at)) != at;) at = next;
        return at;
    }

    /// Where notation has spaces in it, only a comma or the end of a line ends a move.
    constexpr int move_end(int at) const {
        const char first = text_[at];
        if (first == '(' || first == '[' || first == '{') {
            const int end = past_bracket(at);
            if (end == at) return size_;
            if (!is_free(' ')) return end;
        }
        for (++at; at < size_; ++at) {
            const char letter = text_[at];
            if (letter > ';' ? letter != '{' : is_digit(letter)) continue;
            const bool separates = letter == ' ' || letter == ',' || letter == ';' || letter == '{' || letter == '(';
            if (separates ? is_free(letter) : is_blank(letter)) break;
        }
        return at;
    }

    /// Whether a word is one of these remarks, and cannot be read as a move.
    constexpr bool is_remark(Range word, std::initializer_list<std::string_view> remarks) const {
        const std::string_view text(text_ + word.first, static_cast<std::size_t>(word.count));
        if (std::find(remarks.begin(), remarks.end(), text) == remarks.end()) return false;
        Evaluator evaluator(rules_, nullptr, 0);
        const MoveText source = {text_ + word.first, word.count};
        Frame frame;
        Clues clues = {frame};
        bool is_move = false;
        for (const Action& action : rules_.actions)
            each_match(evaluator, action, source, 0, clues, [&](int end) { is_move = is_move || end == word.count; });
        return !is_move;
    }

    const Rules& rules_;
    const char* text_;
    int size_;
    Word signs_ = 0;
};

/// The moves of a game's record, as ranges of `text`.
constexpr Table<Range> split_moves(const Rules& rules, std::string_view text) {
    const char* letters = text.data();
    const int size = static_cast<int>(text.size());
    int plain = 0;  // one plain word needs no look at the notation, which matters to a compiler
    while (plain < size && (is_digit(letters[plain]) || (letters[plain] >= 'a' && letters[plain] <= 'z') ||
                            (letters[plain] >= 'A' && letters[plain] <= 'Z')))
        ++plain;
    if (plain < size || size == 0) return Record(rules, text).moves();
    const Range whole = {0, size};
    return {&whole, 1};
}

}  // namespace precept::detail::plain
