// One-line positions, as a game's `(:fen FIELD...)` lays them out.
#include <precept/engine/mirror/formats/fen_line.hpp>
#include <precept/engine/mirror/formats/loading.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/model/children.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>

namespace precept {
namespace detail {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::span<const Node> fen_fields(const Game& game) {
    const Rules& rules = rules_of(game);
    if (!has_fen(game)) throw InputError(game.name() + " has no one-line form for its positions; use JSON");
    return nodes_in(rules, rules.fen);
}

bool is_counter(const Node& field) { return field.op == Op::fen_quiet_plies || field.op == Op::fen_move_number; }

std::string field_name(const Node& field) {
    std::string name(operation(field.op).word);
    std::replace(name.begin(), name.end(), '-', ' ');
    return "the " + name;
}

/// A number stands for so many blanks, unless the game draws numbers.
bool counts_blanks(const Rules& rules) {
    return std::none_of(rules.legend.begin(), rules.legend.end(), [&](const Glyph& glyph) {
        return glyph.term >= 0 || rules.text(glyph.text).find_first_of(decimal_digits) != std::string_view::npos;
    });
}

/// The glyphs of one row, or one more than `most` of them. A glyph of several characters is in brackets.
std::vector<std::string_view> fen_row_glyphs(const Rules& rules, std::string_view row, std::size_t most) {
    std::vector<std::string_view> glyphs;
    while (!row.empty() && glyphs.size() <= most) {
        std::size_t length = counts_blanks(rules) ? row.substr(0, row.find_first_not_of(decimal_digits)).size() : 0;
        if (length > 0 && row.front() != '0') {
            const auto blanks = static_cast<std::size_t>(integer_in(row.substr(0, length)).value_or(INT32_MAX));
            glyphs.insert(glyphs.end(), std::min(blanks, most + 1), ".");
        } else if (!counts_blanks(rules) && row.front() == '(' && row.find(')') != std::string_view::npos) {
            length = row.find(')') + 1;
            glyphs.push_back(row.substr(1, length - 2));
        } else {
            length = first_character(row).bytes;
            glyphs.push_back(row.substr(0, length));
        }
        row.remove_prefix(length);
    }
    return glyphs;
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
                if (const std::string_view word = take_field(fields[i], rest); !word.empty())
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
    std::string_view take_field(const Node& field, std::string_view& rest) const {
        const std::string_view text = trimmed(rest);
        std::string_view word = text.substr(0, text.find_first_of(" \t\r\n\v\f"));
        if (!is_in_fen(rules_, ";")) word = word.substr(0, word.find(';'));
        const bool opens_operation = word.size() > 1 && std::isalpha(static_cast<unsigned char>(word.front())) != 0;
        if (word.empty() || (is_counter(field) && opens_operation)) return {};
        rest = text.substr(word.size());
        return word;
    }

    void read_field(const Node& field, std::string_view word) {
        const std::span<const Node> parts = children(rules_, field);
        switch (FieldOp(field.op)) {
            case FieldOp::fen_board:
                return read_board(word);
            case FieldOp::fen_turn:
                return read_turn(parts, word);
            case FieldOp::fen_flags:
                return read_flags(parts, word == "-" ? "" : word);
            case FieldOp::fen_cell:
                if (word != "-")
                    draft_.set(parts.front(), value_of_name(game_, Rules::cell_type, word, "this field"), true);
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

    void read_board(std::string_view word) {
        const Layout& layout = game_.layout();
        const auto rows = std::count(word.begin(), word.end(), '/') + 1;
        if (rows != std::ssize(layout.rows))
            throw InputError(fmt::format("expected {} rows with / between them, not {}", layout.rows.size(), rows));
        std::size_t cell = 0;
        for (int row = 0; row < rows; ++row) {
            const std::string_view text = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(word.size(), text.size() + 1));
            const auto wanted = static_cast<std::size_t>(std::count_if(
                layout.cells.begin(), layout.cells.end(), [&](const Layout::Cell& each) { return each.row == row; }));
            const std::vector<std::string_view> glyphs = fen_row_glyphs(rules_, text, wanted);
            if (glyphs.size() != wanted)
                throw InputError(fmt::format("row {} must have {} cells, but {} has {}", layout.rows[row], wanted,
                                             quote(text), glyphs.size() > wanted ? "more" : "fewer"));
            for (const std::string_view glyph : glyphs) {
                draft_.put(cell, glyph);
                draft_.require_drawn(cell++, glyph);
            }
        }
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
        std::vector<bool> seen(expected.size());
        while (!word.empty()) {
            std::optional<std::size_t> longest;
            for (std::size_t i = 0; i < expected.size(); ++i)
                if (word.starts_with(expected[i]) && expected[i].size() > (longest ? expected[*longest].size() : 0))
                    longest = i;
            if (!longest)
                throw InputError(fmt::format("expected - or some of {}, not {}", listed(expected, "and"), quote(word)));
            if (seen[*longest]) throw InputError(quote(expected[*longest]) + " is given twice");
            seen[*longest] = true;
            draft_.set(flags[2 * *longest + 1], 0, true);
            word.remove_prefix(expected[*longest].size());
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

std::string fen_board_text(const Position& position) {
    const Layout& layout = position.game().layout();
    const bool counting = counts_blanks(rules_of(position.game()));
    const std::vector<Piece> pieces = position.pieces();
    std::vector<std::string> rows(layout.rows.size());
    int blanks = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const int row = layout.cells[i].row;
        const std::string& glyph = pieces[i].glyph;
        if (!counting || !pieces[i].blank) {
            rows[row] += characters(glyph).size() > 1 ? "(" + glyph + ")" : glyph;
            continue;
        }
        ++blanks;
        const bool run_goes_on = i + 1 < pieces.size() && pieces[i + 1].blank && layout.cells[i + 1].row == row;
        if (!run_goes_on) rows[row] += std::to_string(std::exchange(blanks, 0));
    }
    return joined(rows, "/");
}

std::string fen_field_text(const Match& match, const Node& field) {
    const Rules& rules = rules_of(match.game());
    const std::span<const Node> parts = children(rules, field);
    const Draft position(match.position());
    std::string text;
    switch (FieldOp(field.op)) {
        case FieldOp::fen_board:
            return fen_board_text(match.position());
        case FieldOp::fen_turn:
            return std::string(rules.text(parts[match.position().turn()].name));
        case FieldOp::fen_quiet_plies:
            return std::to_string(match.counters().quiet_plies);
        case FieldOp::fen_move_number:
            return std::to_string(match.counters().move_number);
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
    std::vector<std::string> words;
    for (const detail::Node& field : detail::fen_fields(match.game()))
        words.push_back(detail::fen_field_text(match, field));
    return detail::joined(words, " ");
}

}  // namespace precept
