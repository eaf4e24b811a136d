// One-line positions, as a game's `(:fen FIELD...)` lays them out.
#include <precept/engine/mirror/formats/fen_board.hpp>
#include <precept/engine/mirror/formats/fen_hand.hpp>
#include <precept/engine/mirror/formats/fen_line.hpp>
#include <precept/engine/mirror/formats/fen_pdn.hpp>
#include <precept/engine/mirror/formats/loading.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/model/children.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <span>
#include <utility>

namespace precept {
namespace detail {
namespace {

std::span<const Node> fen_fields(const Game& game) {
    const Rules& rules = rules_of(game);
    if (!has_fen(game)) throw InputError(game.name() + " has no one-line form for its positions; use JSON");
    return nodes_in(rules, rules.fen);
}

bool is_counter(const Node& field) { return field.op == Op::fen_quiet_plies || field.op == Op::fen_move_number; }

std::string field_name(const Node& field) {
    if (field.op == Op::fen_text) return "the separator";
    std::string name(operation(field.op).word);
    std::replace(name.begin(), name.end(), '-', ' ');
    return "the " + name;
}

class FenReader {
public:
    explicit FenReader(const Game& game) : game_(game), rules_(rules_of(game)), draft_(game.start()) {}

    Match read(std::string_view pasted, bool unchecked) {
        const std::span<const Node> fields = fen_fields(game_);
        const std::string line = bare_fen(rules_, pasted);
        std::string_view rest = line;
        draft_.clear_board();
        for (std::size_t i = 0; i < fields.size(); ++i) {
            try {
                if (const std::string_view word = take_field(fields, i, rest);
                    !word.empty() || fields[i].op == Op::fen_pocket || fields[i].op == Op::fen_cells)
                    read_field(fields[i], word);
                else if (!is_counter(fields[i]))
                    throw InputError("it is missing");
            } catch (const InputError& error) {
                throw InputError(fmt::format("field {}, {}: {}", i + 1, field_name(fields[i]), error.what()));
            }
        }
        const EpdCounters epd = read_epd_operations(rules_, rest);
        if (epd.quiet_plies) counters_.quiet_plies = read_count(*epd.quiet_plies);
        if (epd.move_number) counters_.move_number = std::max(1, read_count(*epd.move_number));
        return {finish_loading(draft_, turn_, unchecked), counters_};
    }

private:
    /// Removes a field's word from the front of `rest`. EPD's operations may begin where a counter would.
    std::string_view take_field(std::span<const Node> fields, std::size_t index, std::string_view& rest) const {
        const Node& field = fields[index];
        const std::string_view text = trimmed(rest);
        if (field.op == Op::fen_pdn) return std::exchange(rest, {});
        if (field.op == Op::fen_pocket && !text.starts_with('[') && !text.starts_with('/')) return {};
        std::string_view word = text.substr(0, text.find_first_of(" \t\r\n\v\f"));
        if (!is_in_fen(rules_, ";")) word = word.substr(0, word.find(';'));
        if (index + 1 < fields.size() && fields[index + 1].op == Op::fen_pocket)
            word = before_pocket(word, game_.layout().rows.size());
        // A separator needs no blanks around it, and a list of no cells may be left out before one.
        if (field.op == Op::fen_text && word.starts_with(separator(field)))
            word = word.substr(0, separator(field).size());
        if (field.op != Op::fen_text && field.op != Op::fen_board && index + 1 < fields.size() &&
            fields[index + 1].op == Op::fen_text)
            word = word.substr(0, word.find(separator(fields[index + 1])));
        const bool opens_operation = word.size() > 1 && std::isalpha(static_cast<unsigned char>(word.front())) != 0;
        if (word.empty() || (is_counter(field) && opens_operation)) return {};
        rest = text.substr(word.size());
        return word;
    }

    std::string_view separator(const Node& field) const { return rules_.text(rules_.nodes[field.first].name); }

    void read_field(const Node& field, std::string_view word) {
        const std::span<const Node> parts = children(rules_, field);
        switch (FieldOp(field.op)) {
            case FieldOp::fen_board:
                return read_fen_board(draft_, word);
            case FieldOp::fen_hand:
                return read_hand(draft_, parts, word == "-" ? "" : word);
            case FieldOp::fen_pocket:
                return read_pocket(draft_, parts, word);
            case FieldOp::fen_pdn:
                turn_ = read_pdn(draft_, parts, word);
                return;
            case FieldOp::fen_turn:
                return read_turn(parts, word);
            case FieldOp::fen_flags:
                return read_flags(parts, word == "-" ? "" : word);
            case FieldOp::fen_cell:
                if (word != "-")
                    draft_.set(parts.front(), value_of_name(game_, Rules::cell_type, word, "this field"), true);
                return;
            case FieldOp::fen_cells:
                return read_cells(parts.front(), word == "-" ? "" : word);
            case FieldOp::fen_number:
                if (const std::optional<int> number = integer_in(word);
                    !number || !draft_.set_number(parts.front(), *number)) {
                    const Type& type = rules_.types[parts.front().type];
                    throw InputError(
                        fmt::format("expected a number from {} to {}, not {}", type.low, type.high, quote(word)));
                }
                return;
            case FieldOp::fen_text:
                if (word != separator(field))
                    throw InputError(fmt::format("expected {}, not {}", quote(separator(field)), quote(word)));
                return;
            case FieldOp::fen_quiet_plies:
                counters_.quiet_plies = read_count(word);
                return;
            case FieldOp::fen_move_number:
                // Some programs write 0 for a number that they do not know.
                counters_.move_number = std::max(1, read_count(word));
                return;
        }
        misplaced(field.op);
    }

    void read_turn(std::span<const Node> names, std::string_view word) {
        std::vector<std::string> expected;
        for (const Node& name : names) expected.emplace_back(rules_.text(name.name));
        auto found = std::find(expected.begin(), expected.end(), word);
        if (found == expected.end())
            found = std::find_if(expected.begin(), expected.end(),
                                 [&](const std::string& name) { return lowered(name) == lowered(word); });
        if (found == expected.end())
            throw InputError(fmt::format("expected {}, not {}", listed(expected, "or"), quote(word)));
        turn_ = static_cast<int>(found - expected.begin());
    }

    /// `flags` are a text and a fact in turn. They may be written in any order.
    void read_flags(std::span<const Node> flags, std::string_view word) {
        std::vector<std::string> expected;
        for (std::size_t i = 0; i < flags.size(); i += 2) {
            expected.emplace_back(rules_.text(flags[i].name));
            draft_.set(flags[i + 1], 0, false);
        }
        if (expected.empty() && !word.empty()) throw InputError("expected -, not " + quote(word));
        std::vector<bool> seen(expected.size());
        while (!word.empty()) {
            const std::optional<std::size_t> longest = longest_prefix(word, expected);
            if (!longest)
                throw InputError(fmt::format("expected - or some of {}, not {}", listed(expected, "and"), quote(word)));
            if (seen[*longest]) throw InputError(quote(expected[*longest]) + " is given twice");
            seen[*longest] = true;
            draft_.set(flags[2 * *longest + 1], 0, true);
            word.remove_prefix(expected[*longest].size());
        }
    }

    /// Cells are run together. A name ends after its rank's letter, or after all of its rank's digits.
    void read_cells(const Node& fact, std::string_view word) {
        for (const Value cell : GameData::of(game_).cells) draft_.set(fact, cell, false);
        while (!word.empty()) {
            const std::size_t file = first_character(word).bytes;
            const std::size_t length =
                rules_.board.ranks.count > 0 ? file + 1 : word.find_first_not_of("0123456789", file);
            const std::string_view name = word.substr(0, length);
            const Value cell = value_of_name(game_, Rules::cell_type, name, "in this field");
            if (draft_.holds(fact, cell)) throw InputError(quote(name) + " is given twice");
            draft_.set(fact, cell, true);
            word.remove_prefix(name.size());
        }
    }

    static int read_count(std::string_view word) {
        const int count = integer_in(word).value_or(-1);
        if (count < 0) throw InputError("expected a whole number, not " + quote(word));
        return count;
    }

    const Game& game_;
    const Rules& rules_;
    Draft draft_;
    std::optional<int> turn_;
    Match::Counters counters_;
};

std::string fen_field_text(const Match& match, const Node& field) {
    const Rules& rules = rules_of(match.game());
    const std::span<const Node> parts = children(rules, field);
    const Draft position(match.position());
    std::string text;
    switch (FieldOp(field.op)) {
        case FieldOp::fen_board:
            return fen_board_text(match.position());
        case FieldOp::fen_pocket:
            return pocket_text(position, parts);
        case FieldOp::fen_pdn:
            return pdn_text(match.position(), parts);
        case FieldOp::fen_hand:
            text = hand_text(position, parts);
            break;
        case FieldOp::fen_turn:
            return std::string(rules.text(parts[match.position().turn()].name));
        case FieldOp::fen_quiet_plies:
            return std::to_string(match.counters().quiet_plies);
        case FieldOp::fen_move_number:
            return std::to_string(match.counters().move_number);
        case FieldOp::fen_number:
            return std::to_string(position.number(parts.front()));
        case FieldOp::fen_text:
            return std::string(rules.text(parts.front().name));
        case FieldOp::fen_cells:
            for (const Value cell : GameData::of(match.game()).cells)
                if (position.holds(parts.front(), cell)) text += name_of_value(rules, Rules::cell_type, cell);
            break;
        case FieldOp::fen_flags:
            for (std::size_t i = 0; i < parts.size(); i += 2)
                if (position.holds(parts[i + 1], 0)) text += rules.text(parts[i].name);
            break;
        case FieldOp::fen_cell:
            for (const Value cell : GameData::of(match.game()).cells)
                if (position.holds(parts.front(), cell)) text = name_of_value(rules, Rules::cell_type, cell);
            break;
    }
    return text.empty() ? "-" : text;
}

}  // namespace
}  // namespace detail

bool has_fen(const Game& game) { return detail::rules_of(game).fen.count > 0; }

Match from_fen(const Game& game, std::string_view text, const ReadOptions& options) {
    constexpr std::size_t max_fen_bytes = std::size_t{1} << 20;
    try {
        if (text.size() > max_fen_bytes) throw InputError("larger than the limit of 1 MiB");
        return detail::FenReader(game).read(text, options.unchecked);
    } catch (const InputError& error) {
        throw InputError(options.source.value_or("position") + ": " + error.what());
    }
}

std::string to_fen(const Match& match) {
    std::string line;
    for (const detail::Node& field : detail::fen_fields(match.game())) {
        if (!line.empty() && field.op != detail::Op::fen_pocket) line += ' ';
        line += detail::fen_field_text(match, field);
    }
    return line;
}

}  // namespace precept
