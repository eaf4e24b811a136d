#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/search/trees/markup.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::detail {
namespace {

/// The board's rows, top first, with a blank for a hole; or without a board, the facts and values.
std::vector<std::string> picture_lines(const Position& position) {
    const Layout& layout = position.game().layout();
    std::vector<std::string> lines;
    if (layout.cells.empty()) {
        for (const Atom& fact : position.facts()) lines.push_back(fact.text());
        for (const Assignment& value : position.values()) lines.push_back(value.text());
        return lines;
    }
    const std::vector<Piece> pieces = position.pieces();
    std::vector grid(layout.rows.size(), std::vector<std::string>(layout.columns.size(), " "));
    for (std::size_t n = 0; n < pieces.size(); ++n) grid[layout.cells[n].row][layout.cells[n].column] = pieces[n].glyph;
    const bool is_wide =
        std::any_of(pieces.begin(), pieces.end(), [](const Piece& piece) { return piece.glyph.size() > 1; });
    for (const std::vector<std::string>& row : grid) lines.push_back(joined(row, is_wide ? " " : ""));
    return lines;
}

/// Graphviz reads backslashes and HTML entities even inside quotes.
std::string graphviz_escaped(const std::string& text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
        if (letter == '&') escaped += "amp;";
    }
    return escaped;
}

}  // namespace

Markup::Markup(const std::string& path) : is_json_(lowered(path).ends_with(".json")) {
    if (!is_json_ && !lowered(path).ends_with(".dot") && !lowered(path).ends_with(".gv"))
        throw InputError("cannot tell the format of " + quote(path) + ": end its name in .json, or .dot for Graphviz");
}

std::string Markup::quoted(const std::string& text) const {
    return is_json_ ? Json(text).compact() : '"' + graphviz_escaped(text) + '"';
}

std::string Markup::node(const Position& position) const {
    const Game& game = position.game();
    const Outcome outcome = position.outcome();
    if (!is_json_) {
        std::string label;
        for (const std::string& line : picture_lines(position)) label += graphviz_escaped(line) + "\\n";
        label += graphviz_escaped(outcome.finished() ? describe(game, outcome)
                                                     : game.players()[position.turn()] + " to move");
        return fmt::format("[label=\"{}\"{}]", label, outcome.finished() ? ", style=filled" : "");
    }
    constexpr const char* statuses[] = {"playing", "drawn", "won", "lost"};
    Json members = Json::object({{game.layout().cells.empty() ? "facts" : "board", picture_lines(position)},
                                 {"turn", game.players()[position.turn()]},
                                 {"status", statuses[static_cast<int>(outcome.status)]}});
    if (outcome.status == Status::won || outcome.status == Status::lost)
        members.set(outcome.status == Status::won ? "winner" : "loser", game.players()[outcome.player]);
    const std::string object = members.compact();
    return object.substr(1, object.size() - 2);
}

std::string Markup::opening(const Game& game, std::string_view key) const {
    if (is_json_) return fmt::format("{{\"format\": 1, \"game\": {}, \"{}\":\n", quoted(game.name()), key);
    return fmt::format("digraph {} {{\nnode [shape=box, fontname=monospace];\n", quoted(game.name()));
}

}  // namespace precept::detail
