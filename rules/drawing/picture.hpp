#pragma once

#include <precept/rules/plain/evaluator.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail::plain {

/// The change that makes one of a glyph's facts hold of the cell in `frame`.
constexpr Change change_for(Evaluator& evaluator, const Node& fact, Value* frame) {
    if (fact.op != Op::equal) return {Op::add_fact, fact.value, evaluator.address_of(fact, frame), 0};
    const Node* sides = evaluator.nodes + fact.first;
    const int function = sides[0].op == Op::function ? 0 : 1;
    return {Op::assign, sides[function].value, evaluator.address_of(sides[function], frame),
            evaluator.value(sides[1 - function], frame)};
}

/// The line of the legend that draws one level of a cell, or -1. Its facts are exactly those of the legend's that hold.
constexpr int glyph_index(Evaluator& evaluator, Value cell, Value level) {
    const Rules& rules = evaluator.rules;
    Frame frame;
    frame[0] = cell;
    frame[1] = level;
    Table<Change> holding;
    int best = -1;
    int fallback = -1;
    for (int index = 0; index < rules.legend.size; ++index) {
        const Glyph& glyph = rules.legend.data[index];
        bool all_hold = true;
        for (int i = 0; i < glyph.facts.count; ++i) {
            const Node& fact = evaluator.nodes[glyph.facts.first + i];
            if (!evaluator.holds(fact, frame)) {
                all_hold = false;
                continue;
            }
            const Change held = change_for(evaluator, fact, frame);
            bool is_new = true;
            for (const Change& other : holding)
                is_new = is_new && (other.relation != held.relation || other.address != held.address);
            if (is_new) holding.push(held);
        }
        if (!all_hold) continue;
        if (glyph.term >= 0)
            fallback = fallback < 0 ? index : fallback;
        else if (best < 0 || glyph.facts.count > rules.legend[best].facts.count)
            best = index;
    }
    return best >= 0 && rules.legend[best].facts.count >= holding.size ? best : fallback;
}

/// The lines that draw a cell's levels, from the bottom up to the highest that is not blank. Without stacks, a cell has
/// one level.
constexpr Table<int> stack_on(Evaluator& evaluator, Value cell) {
    const Rules& rules = evaluator.rules;
    const Type levels = rules.levels < 0 ? Type{.high = 0} : rules.types[rules.levels];
    Table<int> lines;
    for (Value level = levels.low; level <= levels.high; ++level) lines.push(glyph_index(evaluator, cell, level));
    while (lines.size > 1 && lines.back() >= 0 && rules.text(rules.legend[lines.back()].text) == ".") --lines.size;
    return lines;
}

/// The line of the legend that draws a cell, or the top of its stack. It is -1 if any level has no glyph.
constexpr int glyph_index(Evaluator& evaluator, Value cell) {
    if (evaluator.rules.levels < 0) return glyph_index(evaluator, cell, 0);
    Table<int> lines = stack_on(evaluator, cell);
    return occurrences(lines, -1) == 0 ? lines.back() : -1;
}

/// What a cell is drawn as, with `?` where no glyph matches.
constexpr Text glyph_of(Evaluator& evaluator, Value cell) {
    const Rules& rules = evaluator.rules;
    Text text;
    for (const int index : stack_on(evaluator, cell)) {
        if (index < 0 || rules.legend[index].term < 0) {
            text << (index < 0 ? "?" : rules.text(rules.legend[index].text));
            continue;
        }
        Frame frame;
        frame[0] = cell;
        const Node& term = rules.nodes[rules.legend[index].term];
        write_value(text, rules, term.type, evaluator.value(term, frame));
    }
    return text;
}

/// The member of a type that prints as `name`, in either case, or no_value.
constexpr Value member_named(const Rules& rules, int type, std::string_view name) {
    Value value = no_value;
    if (rules.types[type].sort == Sort::cell) return cell_named(rules, name);
    if (rules.types[type].sort != Sort::number) {
        for (int n = 0; n < rules.types[type].size && value == no_value; ++n)
            if (same_text(view(value_name(rules, type, rules.member(type, n))), name, false))
                value = rules.member(type, n);
        return value;
    }
    const bool negative = name.starts_with('-');
    name.remove_prefix(negative);
    if (name.empty() || name.size() > 9 || !is_all_digits(name)) return no_value;
    value = 0;
    for (const char digit : name) value = 10 * value + (negative ? '0' - digit : digit - '0');
    return rules.place(type, value) < 0 ? no_value : value;
}

/// The line of the legend with this text, or -1. Case is ignored where that leaves one.
constexpr int glyph_named(const Rules& rules, std::string_view text) {
    int found = -1;
    int matches = 0;
    for (int index = 0; index < rules.legend.size; ++index) {
        if (rules.legend[index].term >= 0) continue;
        const std::string_view glyph = rules.text(rules.legend[index].text);
        if (glyph == text) return index;
        if (!same_text(glyph, text, false)) continue;
        found = index;
        ++matches;
    }
    return matches == 1 ? found : -1;
}

/// How many bytes the first UTF-8 character of `text` has.
constexpr std::size_t character_size(std::string_view text) {
    std::size_t size = 1;
    while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) ++size;
    return size;
}

/// Removes the lowest glyph from a stack's text. Above its top, all are blank.
constexpr std::string_view take_level(std::string_view& stack) {
    if (stack.empty()) return ".";
    const std::string_view glyph = stack.substr(0, character_size(stack));
    stack.remove_prefix(glyph.size());
    return glyph;
}

constexpr bool put_level(const Rules& rules, Word* position, Value cell, Value level, std::string_view text) {
    Evaluator evaluator(rules, position, 0);
    Frame frame;
    frame[0] = cell;
    frame[1] = level;
    Changes changes;
    int index = glyph_named(rules, text);
    for (int other = 0; other < rules.legend.size && index < 0; ++other) {
        if (rules.legend[other].term < 0) continue;
        const Node& term = rules.nodes[rules.legend[other].term];
        const Value value = term.op == Op::function ? member_named(rules, term.type, text) : no_value;
        if (value == no_value) continue;
        changes.list.push({Op::assign, term.value, evaluator.address_of(term, frame), value});
        index = other;
    }
    if (index < 0) return false;
    const Range facts = rules.legend[index].facts;
    for (int i = 0; i < facts.count; ++i) changes.list.push(change_for(evaluator, rules.nodes[facts.first + i], frame));
    for (const Change& change : changes.list) {
        if (change.address < 0) return false;
        if (rules.relations[change.relation].timeless) continue;
        plain::apply(rules, {Table<Change>(&change, 1)}, position);
    }
    return true;
}

/// Adds the facts of a glyph, or of a stack of them, to a cell that has none yet. Returns false if the legend cannot
/// draw that.
constexpr bool put_glyph(const Rules& rules, Word* position, Value cell, std::string_view text) {
    if (rules.levels < 0) return put_level(rules, position, cell, 0, text);
    for (Value level = rules.types[rules.levels].low; level <= rules.types[rules.levels].high; ++level)
        if (!put_level(rules, position, cell, level, take_level(text))) return false;
    return text.empty();
}

/// How many characters some UTF-8 shows.
constexpr int shown_width(std::string_view text) {
    int width = 0;
    for (const char byte : text) width += (byte & 0xc0) != 0x80;
    return width;
}

constexpr void write_padded(Text& text, std::string_view item, int width) {
    for (int pad = width - shown_width(item); pad > 0; --pad) text << ' ';
    text << item;
}

/// The board with its ranks at the left and its files below, each line ended. Empty without a board.
constexpr Text board_text(const Rules& rules, const Word* position) {
    const Board& board = rules.board;
    if (board.width == 0) return {};
    Evaluator evaluator(rules, position, turn_of(position));
    Table<Text> glyphs(board.width * board.height);
    int width = 1;
    for (Value cell = 0; cell < glyphs.size; ++cell) {
        if (is_cell(rules, cell)) glyphs[cell] = glyph_of(evaluator, cell);
        if (const int shown = shown_width(view(glyphs[cell])); shown > width) width = shown;
    }
    const int margin = value_name(rules, Rules::number_type, board.height).size;
    Text text;
    for (int row = 0; row <= board.height; ++row) {
        const bool is_footer = row == board.height;
        const int rank = rank_drawn_at(rules, row);
        const int slant = board.slanted ? row * (width + 1) / 2 : 0;
        Text heading;
        if (!is_footer) write_rank(heading, rules, rank);
        write_padded(text, view(heading), margin + slant);
        for (int file = 1; file <= board.width; ++file) {
            const char label = file_label(rules, file);
            write_padded(text,
                         is_footer ? std::string_view(&label, 1) : view(glyphs[file - 1 + board.width * (rank - 1)]),
                         width + 1);
        }
        while (text.back() == ' ') --text.size;
        text << '\n';
    }
    return text;
}

}  // namespace precept::detail::plain
