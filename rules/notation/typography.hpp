#pragma once

#include <precept/rules/plain/names.hpp>

#include <string_view>

/// The characters that web pages, books and word processors put where a keyboard has plainer ones.
namespace precept::detail::plain {

/// One character, and the ASCII that it stands for.
struct Sign {
    char plain = 0;  // 0 for none. Any sign of praise or blame, such as `±`, is `!`
    int bytes = 1;
    char32_t code = 0;
};

constexpr bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
constexpr bool is_letter(char letter) { return lower(letter) >= 'a' && lower(letter) <= 'z'; }

constexpr char ascii_for(char32_t code) {
    constexpr char32_t first_full_width = U'！';
    constexpr char32_t last_full_width = U'～';
    if (code < 0x80) return static_cast<char>(code);
    if (code >= first_full_width && code <= last_full_width) return static_cast<char>(code - first_full_width + '!');
    // Spaces of every width, and marks of direction.
    if ((code >= 0x2000 && code <= 0x200f) || (code >= 0x202a && code <= 0x202f) || (code >= 0x205f && code <= 0x2069))
        return ' ';
    constexpr struct {
        char plain;
        const char32_t* forms;
    } families[] = {{' ', U"\u00a0\u3000\ufeff"},
                    {'\n', U"\u0085\u2028\u2029"},
                    {'-', U"\u2010\u2011\u2012\u2013\u2014\u2015\u2212"},
                    {'.', U"…。"},
                    {',', U"、"},
                    {'"', U"“”„‟«»″"},
                    {'\'', U"‘’‚‛′"},
                    {'x', U"×✕"},
                    {'+', U"†"},
                    {'#', U"‡"},
                    {'!', U"‼⁇⁈⁉±∓⩲⩱∞⯹□⨀⊙○⟳↑→⇆⇄∆Δ⌓⨁⊕"}};
    for (const auto& family : families)
        for (const char32_t* form = family.forms; *form != 0; ++form)
            if (*form == code) return family.plain;
    return 0;
}

/// The character that some UTF-8 begins with. A byte that begins none stands for nothing.
constexpr Sign first_sign(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return {text[0], 1, lead};
    const int bytes = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || static_cast<std::size_t>(bytes) > text.size()) return {};
    char32_t code = lead & (0x7fU >> bytes);
    for (int i = 1; i < bytes; ++i) {
        if ((text[i] & 0xc0) != 0x80) return {};
        code = code << 6 | (text[i] & 0x3fU);
    }
    return {code < 0x80 ? '\0' : ascii_for(code), bytes, code};
}

/// Calls `visit(text)` for the fixed texts and the objects' names that a part of a notation can have.
template <class Visit>
constexpr void each_spelling(const Rules& rules, const Node& part, Visit& visit) {
    if (part.op == Op::text) {
        visit(rules.text(part.name));
    } else if (!is_term(part.op)) {
        const int conditions = part.op == Op::conditional ? 1 : 0;
        for (int i = conditions; i < part.count; ++i) each_spelling(rules, rules.nodes.data[part.first + i], visit);
    } else if (rules.types.data[part.type].sort == Sort::object) {
        for (int n = 0; n < rules.types.data[part.type].size; ++n)
            visit(rules.text(rules.objects.data[rules.member(part.type, n)]));
    }
}

/// The same for all the ways in which a game's moves are written.
template <class Visit>
constexpr void each_spelling(const Rules& rules, Visit visit) {
    for (const Action& action : rules.actions) {
        each_spelling(rules, rules.nodes.data[action.notation], visit);
        for (int i = 0; i < action.reads.count; ++i)
            each_spelling(rules, rules.nodes.data[action.reads.first + i], visit);
    }
}

constexpr bool is_in_notation(const Rules& rules, std::string_view character) {
    bool found = false;
    each_spelling(rules, [&](std::string_view text) { found = found || text.find(character) != text.npos; });
    return found;
}

/// The letters that a figurine stands for: those of the glyph that it pictures, or else the PGN standard's.
/// Figurines come outlined and filled, and print uses either for both sides. Empty for any other character.
constexpr std::string_view figurine_letters(const Rules& rules, char32_t code) {
    constexpr std::string_view standard = "KQRBNP";
    const auto outlined = [](char32_t sign) { return sign >= U'♚' && sign <= U'♟' ? sign - (U'♚' - U'♔') : sign; };
    for (const Glyph& glyph : rules.legend)
        if (glyph.picture.count > 0 && glyph.text.count > 0 && is_letter(rules.text(glyph.text)[0]) &&
            outlined(first_sign(rules.text(glyph.picture)).code) == outlined(code))
            return rules.text(glyph.text);
    return code >= U'♔' && code <= U'♟' ? standard.substr(outlined(code) - U'♔', 1) : "";
}

/// A text with JSON's `\/` and `\u00d7` written out, as a list of moves from another program may need.
constexpr Text unescaped(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    Text plain;
    while (!text.empty()) {
        std::size_t code = 0;
        std::size_t length = 2;
        for (; text.starts_with("\\u") && length < 6 && length < text.size(); ++length) {
            const std::size_t digit = digits.find(lower(text[length]));
            if (digit == digits.npos) break;
            code = 16 * code + digit;
        }
        if (length < 6) {
            length = text.starts_with("\\/") ? 2 : 1;
            plain.push(text[length - 1]);
        } else {
            const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : 2;
            plain.push(static_cast<char>((more == 0 ? 0 : more == 1 ? 0xc0 : 0xe0) | code >> 6 * more));
            for (int i = more - 1; i >= 0; --i) plain.push(static_cast<char>(0x80 | (code >> 6 * i & 0x3f)));
        }
        text.remove_prefix(length);
    }
    return plain;
}

/// A move as a keyboard would have it, with single spaces. Characters that the notation uses stay as they are.
constexpr Text retyped(const Rules& rules, std::string_view move) {
    constexpr char32_t text_style = 0xfe0e;
    constexpr char32_t emoji_style = 0xfe0f;
    const Text whole = unescaped(move);
    Text typed;
    for (int at = 0; at < whole.size;) {
        const Sign sign = first_sign(view(whole).substr(at));
        const std::string_view character = view(whole).substr(at, sign.bytes);
        at += sign.bytes;
        const bool is_foreign = sign.bytes > 1 && !is_in_notation(rules, character);
        const std::string_view letters = is_foreign ? figurine_letters(rules, sign.code) : "";
        if (is_blank(sign.plain)) {
            if (!typed.empty() && typed.back() != ' ') typed.push(' ');
        } else if (!letters.empty()) {
            for (const char letter : letters) typed.push(upper(letter));
        } else if (is_foreign && sign.plain != 0) {
            typed.push(sign.plain);
        } else if (!is_foreign || (sign.code != text_style && sign.code != emoji_style)) {
            typed << character;
        }
    }
    return typed;
}

/// What annotators write after a move, besides `!` and `?`. Each comes before any that is its ending.
inline constexpr std::string_view annotations[] = {"e.p.", "e.p", "+/-", "-/+", "+/=", "=/+", "=/",
                                                   "+--",  "--+", "+-",  "-+",  "+=",  "=+",  "="};

/// A move without the blanks and the `signs` at its end.
constexpr std::string_view without_last(std::string_view move, std::string_view signs) {
    while (!move.empty() && (move.back() == ' ' || signs.find(move.back()) != signs.npos)) move.remove_suffix(1);
    return move;
}

/// A retyped move without the annotations and the `signs` at its end.
constexpr std::string_view unannotated(std::string_view move, std::string_view signs = "!?") {
    for (std::size_t before = 0; !move.empty() && before != move.size();) {
        before = move.size();
        for (const std::string_view annotation : annotations)
            if (move.size() == before && move.ends_with(annotation)) move.remove_suffix(annotation.size());
        move = without_last(move, signs);
    }
    return move;
}

/// A move with all that people add to it removed, `+` and `#` too, and with O's for the zeros of `0-0`.
constexpr Text undecorated(const Rules& rules, std::string_view move) {
    const Text typed = retyped(rules, move);
    const bool has_zeros = view(typed).starts_with("0-0");
    Text bare;
    for (const char letter : unannotated(view(typed), "+#!?")) bare.push(has_zeros && letter == '0' ? 'O' : letter);
    return bare;
}

}  // namespace precept::detail::plain
