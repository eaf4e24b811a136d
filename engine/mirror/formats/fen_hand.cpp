#include <precept/engine/mirror/formats/fen_hand.hpp>

#include <precept/engine/mirror/formats/fen_line.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <cstdint>

namespace precept::detail {
namespace {

std::vector<std::string> texts_of(const Draft& draft, std::span<const Node> held) {
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < held.size(); i += 2) texts.emplace_back(rules_of(draft.game()).text(held[i].name));
    return texts;
}

}  // namespace

void read_hand(Draft& draft, std::span<const Node> held, std::string_view word) {
    const std::vector<std::string> texts = texts_of(draft, held);
    std::vector<std::int64_t> counts(texts.size());
    while (!word.empty()) {
        const std::string_view digits = word.substr(0, word.find_first_not_of("0123456789"));
        const std::string_view rest = word.substr(digits.size());
        const std::optional<std::size_t> kind = longest_prefix(rest, texts);
        if (!kind) throw InputError(fmt::format("expected some of {}, not {}", listed(texts, "and"), quote(word)));
        counts[*kind] += digits.empty() ? 1 : integer_in(digits).value_or(INT32_MAX);
        word = rest.substr(texts[*kind].size());
    }
    for (std::size_t kind = 0; kind < texts.size(); ++kind) {
        const Node& function = held[2 * kind + 1];
        const Value most = rules_of(draft.game()).types[function.type].high;
        if (counts[kind] > most || !draft.set_number(function, static_cast<Value>(counts[kind])))
            throw InputError(fmt::format("too many of {}: the most is {}", quote(texts[kind]), most));
    }
}

void read_pocket(Draft& draft, std::span<const Node> held, std::string_view word) {
    if (word.starts_with('[') && !word.ends_with(']')) throw InputError("expected ] at the end of " + quote(word));
    if (word.starts_with('[')) word.remove_suffix(1);
    if (!word.empty()) word.remove_prefix(1);
    read_hand(draft, held, word == "-" ? "" : word);
}

std::string_view before_pocket(std::string_view word, std::size_t rows) {
    std::size_t slashes = 0;
    for (std::size_t at = 0; at < word.size(); ++at)
        if (word[at] == '[' || (word[at] == '/' && ++slashes == rows)) return word.substr(0, at);
    return word;
}

std::string hand_text(const Draft& draft, std::span<const Node> held) {
    const std::vector<std::string> texts = texts_of(draft, held);
    std::string text;
    for (std::size_t kind = 0; kind < texts.size(); ++kind) {
        const Value count = draft.number(held[2 * kind + 1]);
        if (count > 1) text += std::to_string(count);
        if (count > 0) text += texts[kind];
    }
    return text;
}

std::string pocket_text(const Draft& draft, std::span<const Node> held) {
    const std::vector<std::string> texts = texts_of(draft, held);
    std::string text = "[";
    for (std::size_t kind = 0; kind < texts.size(); ++kind)
        for (Value count = draft.number(held[2 * kind + 1]); count > 0; --count) text += texts[kind];
    return text + "]";
}

}  // namespace precept::detail
