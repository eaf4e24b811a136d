#include <precept/engine/mirror/formats/fen_line.hpp>

#include <precept/engine/support/text.hpp>
#include <precept/rules/notation/tokens.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// The length of the operation that `text` begins with: up to a `;` that is not in a string.
std::size_t operation_length(std::string_view text) {
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ';' && !is_quoted) return at;
        if (text[at] == '"') is_quoted = !is_quoted;
        if (text.substr(at).starts_with("\\\"") && !text.substr(at).starts_with("\\\";")) ++at;
    }
    return text.size();
}

/// An opcode may look like a move, as `c1` and `D1` do, but then a string or a count follows it.
bool is_operation(const Rules& rules, const std::vector<std::string_view>& words) {
    const std::string_view opcode = words.front();
    const auto is_in_name = [](char sign) { return plain::is_letter(sign) || plain::is_digit(sign) || sign == '_'; };
    if (!plain::is_letter(opcode.front()) || !std::all_of(opcode.begin(), opcode.end(), is_in_name)) return false;
    if (!plain::Notation(rules).resembles_move(opcode)) return true;
    return words.size() > 1 && (words[1].starts_with('"') || (words.size() == 2 && plain::is_all_digits(words[1])));
}

}  // namespace

std::optional<std::size_t> longest_prefix(std::string_view word, const std::vector<std::string>& texts) {
    std::optional<std::size_t> longest;
    for (std::size_t i = 0; i < texts.size(); ++i)
        if (word.starts_with(texts[i]) && (!longest || texts[i].size() > texts[*longest].size())) longest = i;
    return longest;
}

bool is_in_fen(const Rules& rules, std::string_view character) {
    const auto holds = [&](Range text) { return rules.text(text).find(character) != std::string_view::npos; };
    for (int i = 0; i < rules.fen.count; ++i) {
        const Node& field = rules.nodes[rules.fen.first + i];
        for (int part = field.first; part < field.first + field.count; ++part)
            if (rules.nodes[part].op == Op::text && holds(rules.nodes[part].name)) return true;
    }
    return std::any_of(rules.legend.begin(), rules.legend.end(), [&](const Glyph& glyph) { return holds(glyph.text); });
}

std::string bare_fen(const Rules& rules, std::string_view pasted) {
    std::string typed;
    for (const std::string_view character : characters(pasted)) {
        const char ascii = plain::first_sign(character).plain;
        if (character.size() > 1 && ascii != 0 && !is_in_fen(rules, character))
            typed += ascii;
        else
            typed += character;
    }
    std::string_view line = trimmed(typed);
    const Range whole = {0, static_cast<int>(line.size())};
    const plain::Notation notation(rules);
    const plain::Token token = plain::Tokeniser(notation, line, whole).next();
    const bool is_tag = token.kind == plain::Token::Kind::tag &&
                        plain::is_position_tag(line.substr(token.name.first, token.name.count));
    const bool is_quoted = token.kind == plain::Token::Kind::quotation && !is_in_fen(rules, line.substr(0, 1));
    if ((is_tag || is_quoted) && token.text.count == whole.count)
        line = trimmed(line.substr(token.inner.first, token.inner.count));
    // On a board of three or four cells, the letters of a label could be glyphs.
    const int label_letters = lowered(line.substr(0, 1)) == "s" ? 4 : 3;
    const bool may_be_board =
        rules.types[Rules::cell_type].size == label_letters && is_in_fen(rules, line.substr(0, 1));
    for (const std::string_view label : {"position fen ", "fen:", "fen ", "position sfen ", "sfen:", "sfen "})
        if (lowered(line.substr(0, label.size())) == label && !may_be_board) line.remove_prefix(label.size());
    return std::string(trimmed(line));
}

EpdCounters read_epd_operations(const Rules& rules, std::string_view text) {
    if (const std::size_t end = text.find_first_of("\r\n"); end != std::string_view::npos)
        throw InputError("unexpected " + quote(trimmed(text.substr(end))) + " on a further line; give one position");
    const bool has_semicolon = text.find(';') != std::string_view::npos;
    EpdCounters counters;
    while (!text.empty()) {
        const std::size_t length = operation_length(text);
        const std::vector<std::string_view> words = words_in(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
        if (words.empty()) continue;
        const std::string opcode = lowered(words.front());
        if (opcode == "moves")
            throw InputError("unexpected 'moves' after the position; give them apart from it, as with --moves");
        // People leave off the last `;`, but a line with none may have only the commonest operations.
        const bool is_common = words.size() > 1 && (opcode == "bm" || opcode == "am" || opcode == "id");
        if (!is_operation(rules, words) || (!has_semicolon && !is_common))
            throw InputError("unexpected " + quote(words.front()) + " after the position");
        const std::string operand = words.size() == 2 ? std::string(words[1]) : "";
        if (opcode == "hmvc") counters.quiet_plies = operand;
        if (opcode == "fmvn") counters.move_number = operand;
    }
    return counters;
}

}  // namespace precept::detail
