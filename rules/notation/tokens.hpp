#pragma once

#include <precept/rules/notation/notation.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail::plain {

/// A piece of a record. The kinds are those of the PGN standard's import format, and a few that people add.
struct Token {
    enum class Kind : std::uint8_t {
        end,
        word,          // anything else, and so a move or a mistake
        number,        // `12.`, `12...`, `12)`, and `12` unless moves can look like that
        result,        // `1-0`, `*`
        tag,           // `[Name "value"]`
        comment,       // `{...}`
        line_comment,  // from `;` to the end of the line
        variation,     // `(...)`
        brackets,      // `[...]` that is not a tag
        quotation,     // `"..."`, `'...'`
        unmatched,     // a bracket with no partner. Nothing is read after it
    };

    Kind kind = Kind::end;
    Range text = {};
    Range inner = {};  // what is enclosed; a number's digits; a tag's value
    Range name = {};   // a tag's
};

/// Whether a tag of this name gives the starting position. Shogi's one-line form is called SFEN.
constexpr bool is_position_tag(std::string_view name) {
    return same_text(name, "fen", false) || same_text(name, "sfen", false);
}

/// Cuts a record into tokens. It drops only what cannot hold a move: blanks, commas, full stops, `$1`, `!?`, `+-` and
/// the standard's private `%` lines. A sign that the game's notation uses is part of a word.
///
/// A compiler runs this over a whole game in one evaluation, so letters and digits take the shortest way through.
class Tokeniser {
public:
    constexpr Tokeniser(const Notation& notation, std::string_view text, Range part)
        : notation_(notation), text_(text.data()), at_(part.first), end_(part.first + part.count) {}

    constexpr Token next() {
        while (at_ < end_) {
            if (text_[at_] == ' ') {
                ++at_;
                continue;
            }
            const Token token = text_[at_] >= '0' && text_[at_] <= '9'   ? from_digit()
                                : text_[at_] >= 'a' && text_[at_] <= 'z' ? word()
                                                                         : from_sign();
            at_ += token.text.count;
            if (token.kind == Kind::unmatched) at_ = end_;
            if (token.kind != Kind::end) return token;
        }
        return {Kind::end, {end_, 0}};
    }

private:
    using Kind = Token::Kind;

    /// The text from here to `end`. As Kind::end, it is dropped.
    constexpr Token up_to(int end, Kind kind = Kind::end) const { return {kind, {at_, end - at_}}; }

    constexpr std::string_view between(int first, int end) const {
        return {text_ + first, static_cast<std::size_t>(end - first)};
    }

    constexpr Sign sign_at(int at) const {
        if (at >= end_) return {};
        if ((text_[at] & 0x80) == 0) return {text_[at]};
        Sign sign = first_sign(between(at, end_));
        if (sign.plain != 0 && is_in_notation(notation_.rules, between(at, at + sign.bytes))) sign.plain = 0;
        return sign;
    }

    /// Whether a sign has the meaning that records give it. `±` has, even where `!` has not.
    constexpr bool is_free(Sign sign) const {
        return notation_.is_free(sign.plain) || (sign.plain == '!' && sign.bytes > 1);
    }

    constexpr int past_blanks(int at) const {
        for (Sign sign = sign_at(at); is_blank(sign.plain); sign = sign_at(at)) at += sign.bytes;
        return at;
    }

    constexpr int past_digits(int at) const {
        while (at < end_ && text_[at] >= '0' && text_[at] <= '9') ++at;
        return at;
    }

    /// Where a sign next stands, or the end of the text. A carriage return ends a line as a line feed does.
    constexpr int find(char wanted, int at) const {
        for (; at < end_ && text_[at] != wanted; ++at) {
            if (text_[at] == '\r' && wanted == '\n') break;
            if ((text_[at] & 0x80) != 0 && sign_at(at).plain == wanted) break;
        }
        return at;
    }

    constexpr bool starts_line(int at) const {
        std::string_view before = between(0, at);
        if (before.ends_with("\ufeff")) before.remove_suffix(3);
        return before.empty() || before.back() == '\n' || before.back() == '\r';
    }

    constexpr Token from_sign() {
        if (is_letter(text_[at_])) return word();
        const Sign sign = sign_at(at_);
        const int after = at_ + sign.bytes;
        if (is_blank(sign.plain)) return up_to(after);
        if (sign.plain == '[') return bracketed(after);
        const bool parts_strings = sign.plain == ',' && at_ > 0 && text_[at_ - 1] == '"' && notation_.is_free('"');
        if (!is_free(sign) && !parts_strings) return word();
        switch (sign.plain) {
            case ',':
            case '.':
            case '!':
            case '?':
                return up_to(after);
            case '$':
                return past_digits(after) > after ? up_to(past_digits(after)) : word();
            case '%':
                return starts_line(at_) ? up_to(find('\n', after)) : word();
            case '*':
                return up_to(after, Kind::result);
            case ';': {
                const int end = find('\n', after);
                return {Kind::line_comment, {at_, end - at_}, {after, end - after}};
            }
            case '{':
                return enclosed(Kind::comment, after, find('}', after));
            case '(':
                return variation(after);
            case '`':
                if (const int end = past_fence(); end > at_) return up_to(end);
                [[fallthrough]];
            case '"':
            case '\'':
                return enclosed(Kind::quotation, after, find(sign.plain, after));
            case ')':
            case ']':
            case '}':
                return up_to(after, Kind::unmatched);
            default:
                return word();
        }
    }

    /// Just past the fence of a Markdown block, with the name of its language, if one stands here.
    constexpr int past_fence() const {
        if (!between(at_, end_).starts_with("```")) return at_;
        int end = at_ + 3;
        while (end < end_ && is_letter(text_[end])) ++end;
        const bool ends_line = end == end_ || text_[end] == '\n' || text_[end] == '\r';
        return ends_line && !notation_.resembles_move(between(at_ + 3, end)) ? end : at_;
    }

    constexpr Token enclosed(Kind kind, int first, int closer) const {
        if (closer >= end_) return up_to(first, Kind::unmatched);
        return {kind, {at_, closer + sign_at(closer).bytes - at_}, {first, closer - first}};
    }

    /// By the standard a `;` in a variation hides the rest of its line. People also write `(good; safe)`.
    constexpr Token variation(int first) {
        int closer = closing('(', ')', first);
        if (closer == end_ && variations_have_comments_) {
            variations_have_comments_ = false;
            closer = closing('(', ')', first);
        }
        return enclosed(Kind::variation, first, closer);
    }

    /// The bracket that closes one opened before `at`, or the end of the text. It is never in a later game.
    constexpr int closing(char open, char close, int at) const {
        for (int depth = 1; at < end_; ++at) {
            const char letter = (text_[at] & 0x80) == 0 ? text_[at] : sign_at(at).plain;
            if (letter == close && --depth == 0) return at;
            if (letter == open) ++depth;
            if (letter == '[' && between(at, end_).starts_with("[Event \"")) break;
            if (open == '[') {
                if (letter == '"') at = find('"', at + 1);
            } else if (letter == '{') {
                at = find('}', at);
            } else if ((letter == ';' && variations_have_comments_) || (letter == '%' && starts_line(at))) {
                if (notation_.is_free(letter)) at = find('\n', at);
            }
        }
        return end_;
    }

    /// Where moves have square brackets, only a quotation mark shows that these are a tag's or a list's.
    constexpr Token bracketed(int first) {
        if (const Token found = tag(first); found.kind == Kind::tag) return found;
        const bool opens_list = sign_at(past_blanks(first)).plain == '"' && notation_.is_free('"');
        if (!notation_.is_free('[') && !opens_list) return word();
        return enclosed(Kind::brackets, first, closing('[', ']', first));
    }

    /// The value ends at a quotation mark that `]` follows, since many programs escape neither `"` nor `\`.
    constexpr Token tag(int first) const {
        const int name = past_blanks(first);
        int at = name;
        while (at < end_ && (is_letter(text_[at]) || is_digit(text_[at]) || text_[at] == '_')) ++at;
        const Range named = {name, at - name};
        at = past_blanks(at);
        const Sign quote = sign_at(at);
        if (named.count == 0 || (quote.plain != '"' && quote.plain != '\'')) return {};
        if (!notation_.is_free('[') && !is_free(quote)) return {};

        constexpr int longest_value = 1 << 12;
        const int value = at + quote.bytes;
        Token found;  // that ends in `\"]`, which a later end overrules
        bool is_escaped = false;
        bool has_quote = false;
        for (at = value; at < end_ && at - value < longest_value && text_[at] != '\n' && text_[at] != '\r'; ++at) {
            if (text_[at] == '[' && has_quote) break;
            if (const Sign sign = sign_at(at); sign.plain == quote.plain) {
                const int closer = past_blanks(at + sign.bytes);
                const bool closes = closer < end_ && text_[closer] == ']';
                if (!closes && !is_escaped && found.kind == Kind::tag) break;
                if (closes) found = {Kind::tag, {at_, closer + 1 - at_}, {value, at - value}, named};
                if (closes && !is_escaped) break;
                has_quote = has_quote || !is_escaped;
            }
            is_escaped = text_[at] == '\\' && !is_escaped;
        }
        return found;
    }

    constexpr Token from_digit() {
        const int digits = past_digits(at_);
        int end = past_blanks(digits);
        const int dots = end;
        for (Sign sign = sign_at(end); sign.plain == '.'; sign = sign_at(end)) end += sign.bytes;
        if (end == digits && sign_at(end).plain == ')' && notation_.is_free(')')) end += sign_at(end).bytes;
        const Token number = {Kind::number, {at_, end - at_}, {at_, digits - at_}};
        if (end > dots && notation_.is_free('.')) return number;

        const Token whole = word();
        if (end > dots) {
            const int stop = at_ + whole.text.count;
            const bool is_move = notation_.resembles_move(between(at_, stop));
            if (!is_move && (stop <= end || notation_.resembles_move(between(end, stop)))) return number;
        }
        if (whole.text.count != digits - at_ || notation_.has_numbers) return whole;
        return {Kind::number, whole.text, whole.text};
    }

    /// Where moves have spaces in them, a word runs on to a comma, a bracket or the end of its line.
    constexpr Token word() {
        int end = at_ + 1;
        if (notation_.uses[' ']) {
            const std::size_t bracket = std::string_view("([{").find(text_[at_]);
            if (bracket != std::string_view::npos && !lacks_closer_[bracket]) {
                if (const int closer = find(")]}"[bracket], end); closer < end_) return up_to(closer + 1, Kind::word);
                lacks_closer_[bracket] = true;
            }
        }
        for (; end < end_; ++end)
            if ((text_[end] < 'a' || text_[end] > 'z') && (text_[end] < '0' || text_[end] > '9') && ends_word(end))
                break;
        if (text_[at_] >= 'A' && text_[at_] <= 'z' && !notation_.uses[' '] && !notation_.uses[','] &&
            (end - at_ < 2 || text_[at_ + 1] != '.'))
            return {Kind::word, {at_, end - at_}};
        return classified(end);
    }

    constexpr bool ends_word(int at) const {
        if (text_[at] == ' ') return !notation_.uses[' '];
        const Sign sign = sign_at(at);
        if (!is_free(sign)) return false;
        if (is_blank(sign.plain) || (sign.plain == '!' && sign.bytes > 1)) return true;
        if (sign.plain == '$') return past_digits(at + 1) > at + 1;
        if (sign.plain != '.') return std::string_view(",;*()[]{}").find(sign.plain) != std::string_view::npos;
        if (between(at - 1, end_).starts_with("e.p") || between(at_, at).ends_with("e.p")) return false;
        const char next = sign_at(at + sign.bytes).plain;
        return !notation_.uses[' '] || at + sign.bytes == end_ || next == '\n' || next == '\r';
    }

    /// A word that ends at `end` may be a result or an annotation, unless the notation reads it.
    constexpr Token classified(int end) const {
        while (text_[end - 1] == ' ') --end;
        std::string_view text = between(at_, end);
        if (text.size() > 1 && text.back() == ',' && !notation_.resembles_move(text)) text.remove_suffix(1);
        const Token found = {Kind::word, {at_, static_cast<int>(text.size())}};
        constexpr std::size_t longest_sign = 12;
        if (text.size() > longest_sign || (is_digit(text[0]) && text[0] > '2')) return found;
        if (is_digit(text[0]) && (text.size() < 3 || is_digit(text[1]))) return found;

        const Text typed = retyped(notation_.rules, text);
        bool is_result = false;
        for (const std::string_view result : {"1-0", "0-1", "1/2-1/2", "½-½", "1/2", "½", "2-0", "0-2", "*"})
            is_result = is_result || view(typed) == result;
        if (!is_result && text != "," && !unannotated(view(typed)).empty()) return found;
        if (notation_.reads(text) || notation_.reads(view(typed))) return found;
        return {is_result ? Kind::result : Kind::end, found.text};
    }

    const Notation& notation_;
    const char* text_;
    int at_;
    int end_;
    bool variations_have_comments_ = true;
    bool lacks_closer_[3] = {};  // whether the rest of the text is known to have no `)`, `]` or `}`
};

}  // namespace precept::detail::plain
