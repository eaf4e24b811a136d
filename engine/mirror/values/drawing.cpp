#include <precept/engine/mirror/values/drawing.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/drawing/picture.hpp>

#include <set>

namespace precept {
namespace detail {
namespace {

/// Adds the players among the constants under `node`.
void add_players_named(const Rules& rules, const Node& node, std::set<int>& players) {
    if (node.op == Op::constant && rules.types[node.type].sort == Sort::object && node.value < rules.players)
        players.insert(node.value);
    for (int i = 0; i < node.count; ++i) add_players_named(rules, rules.nodes[node.first + i], players);
}

Piece piece_of(const Rules& rules, const Glyph& glyph, std::string_view text) {
    Piece piece{std::string(text), -1, text == ".", std::string(rules.text(glyph.picture))};
    std::set<int> players;
    for (int i = 0; i < glyph.facts.count; ++i) add_players_named(rules, rules.nodes[glyph.facts.first + i], players);
    if (players.size() == 1 && !piece.blank) piece.owner = *players.begin();
    return piece;
}

Piece piece_on(plain::Evaluator& evaluator, Value cell) {
    const Rules& rules = evaluator.rules;
    if (rules.legend.empty()) return {"."};
    const int index = plain::glyph_index(evaluator, cell);
    return piece_of(rules, index < 0 ? Glyph{} : rules.legend[index], view(plain::glyph_of(evaluator, cell)));
}

/// Facts that differ only in their last argument share a line: `castle: a1 h1`.
std::string lines_of_facts(const std::vector<Atom>& facts) {
    std::string text;
    std::string previous;
    for (Atom fact : facts) {
        const std::string last = fact.arguments.empty() ? "" : " " + fact.arguments.back();
        if (!last.empty()) fact.arguments.pop_back();
        fact.arguments.insert(fact.arguments.begin(), fact.name);
        const std::string heading = joined(fact.arguments, " ") + (last.empty() ? "" : ":");
        if (heading == previous)
            text.pop_back();
        else
            text += heading;
        text += last + "\n";
        previous = heading;
    }
    return text;
}

/// Such as `white holds 1 R, 2 P`.
std::string lines_of_hands(const Position& position) {
    const std::vector<std::string>& players = position.game().players();
    std::vector<std::vector<std::string>> held(players.size());
    for (const Marking& hand : position.markings())
        if (hand.kind == Marking::Kind::hand) held[hand.owner].push_back(std::to_string(hand.count) + " " + hand.text);
    std::string text;
    for (std::size_t player = 0; player < players.size(); ++player)
        if (!held[player].empty()) text += players[player] + " holds " + joined(held[player], ", ") + "\n";
    return text;
}

void mark_relations_under(const Rules& rules, const Node& node, std::vector<bool>& marks) {
    if (has_trait(node.op, Operation::of_relation)) marks[node.value] = true;
    for (int i = 0; i < node.count; ++i) mark_relations_under(rules, rules.nodes[node.first + i], marks);
}

}  // namespace

Sketch sketch_of(const Position& position) {
    const Rules& rules = rules_of(position.game());
    Sketch sketch{position.game().layout(), position.game().players(), {}, position.markings()};
    for (Piece& piece : position.pieces()) sketch.glyphs.push_back(std::move(piece.glyph));
    // The board should not change its size when the first wall goes up.
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::draw) continue;
        const Node& mark = rules.nodes[clause.result];
        sketch.is_roomy = sketch.is_roomy || mark.op == Op::mark_line || (mark.op == Op::mark_side && mark.count == 2);
    }
    return sketch;
}

std::vector<Piece> legend_of(const Game& game) {
    const Rules& rules = rules_of(game);
    std::vector<Piece> pieces;
    for (const Glyph& glyph : rules.legend)
        if (glyph.term < 0) pieces.push_back(piece_of(rules, glyph, rules.text(glyph.text)));
    return pieces;
}

std::set<std::string_view> drawn_names(const Game& game, Medium medium) {
    const Rules& rules = rules_of(game);
    std::vector<bool> is_drawn = drawn_relations(rules);
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::draw && (clause.kind != Clause::Kind::score || medium == Medium::text))
            continue;
        const Op op = rules.nodes[clause.result].op;
        const bool needs_picture =
            op == Op::mark_pile || op == Op::mark_note || op == Op::mark_card || op == Op::mark_die;
        if (needs_picture && medium == Medium::text) continue;
        for (const int node : {clause.condition, clause.result})
            mark_relations_under(rules, rules.nodes[node], is_drawn);
    }
    std::set<std::string_view> drawn;
    for (int index = 0; index < rules.relations.size; ++index)
        if (is_drawn[index]) drawn.insert(rules.text(rules.relations[index].name));
    return drawn;
}

std::string undrawn_lines(const Position& position, const std::vector<Assignment>& values) {
    const std::set<std::string_view> drawn = drawn_names(position.game(), Medium::text);
    std::vector<Atom> facts = position.facts();
    std::erase_if(facts, [&](const Atom& fact) { return drawn.contains(fact.name); });
    std::string text = lines_of_hands(position) + lines_of_facts(facts);
    for (const auto& [function, value] : values) {
        if (drawn.contains(function.name)) continue;
        text += function.name;
        for (const std::string& argument : function.arguments) (text += ' ') += argument;
        text += " = " + value + "\n";
    }
    return text;
}

std::string drawing_of(const Position& position, const std::vector<Assignment>& values) {
    const Rules& rules = rules_of(position.game());
    std::string text;
    if (!rules.legend.empty() || rules.board.edges.count > 0)
        for (const std::string& line : draw_sketch(sketch_of(position), &Ink::text)) text += line + "\n";
    const std::string rest = undrawn_lines(position, values);
    text += text.empty() || rest.empty() ? rest : "\n" + rest;
    return text.empty() ? "no facts hold\n" : printable_lines(text);
}

}  // namespace detail

std::vector<Piece> Position::pieces() const {
    const detail::GameData& data = detail::GameData::of(game_);
    detail::plain::Evaluator evaluator(data.rules, words_.data(), turn());
    std::vector<Piece> all;
    all.reserve(data.cells.size());
    for (const detail::Value cell : data.cells) all.push_back(detail::piece_on(evaluator, cell));
    return all;
}

std::string Position::drawing() const { return detail::drawing_of(*this, values()); }

}  // namespace precept
