#include "web/views.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/mirror/values/drawing.hpp>
#include <precept/rules/model/rules.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace precept::cli {
namespace {

constexpr std::size_t children_a_page = 40;
constexpr std::size_t most_moves_listed = 50'000;
constexpr std::size_t most_facts_listed = 20'000;

template <class Items, class View>
Json list_of(const Items& items, View view) {
    Json list = Json::array();
    for (const auto& item : items) list.push(view(item));
    return list;
}

Json glyph_view(const Piece& piece) {
    return Json::object(
        {{"glyph", piece.glyph}, {"picture", piece.picture}, {"owner", piece.owner >= 0 ? Json(piece.owner) : Json()}});
}

Json game_view(const Game& game) {
    const Layout layout = detail::labelled_layout(game);
    const detail::CellNotation notation = detail::cell_notation_of(game);
    const bool has_holes = layout.cells.size() < layout.rows.size() * layout.columns.size();
    const detail::Rules& rules = detail::rules_of(game);
    const bool is_graph = rules.board.edges.count > 0;
    const auto setting_view = [](const Game::Setting& setting) {
        return Json::object(
            {{"name", setting.name}, {"value", setting.value}, {"low", setting.low}, {"high", setting.high}});
    };
    const auto cell_view = [](const Layout::Cell& cell) {
        return Json::object({{"name", cell.name}, {"row", cell.row}, {"column", cell.column}});
    };
    return Json::object({{"title", game.title()},
                         {"about", game.about()},
                         {"players", game.players()},
                         {"settings", list_of(game.settings(), setting_view)},
                         {"cells", list_of(layout.cells, cell_view)},
                         {"rows", layout.rows},
                         {"columns", layout.columns},
                         {"hexagons", layout.hexagons},
                         {"stacked", rules.levels >= 0},
                         {"graph", is_graph},
                         {"chequered", notation.from_and_to && !has_holes && !layout.hexagons && !is_graph},
                         {"numbered", notation.by_index},
                         {"legend", list_of(detail::legend_of(game), glyph_view)}});
}

Json result_view(const Match& match) {
    const Outcome outcome = match.outcome();
    if (!outcome.finished()) return {};
    const auto player_who = [&](Status status) {
        return outcome.status == status ? Json(int{outcome.player}) : Json();
    };
    const Position::Ending ending = match.ending().value_or(Position::Ending{});
    return Json::object({{"text", describe(match)},
                         {"sentence", ending.sentence},
                         {"condition", ending.condition},
                         {"winner", player_who(Status::won)},
                         {"loser", player_who(Status::lost)}});
}

Json words_view(const Atom& atom) {
    Json words = Json::array().push(atom.name);
    for (const std::string& argument : atom.arguments) words.push(argument);
    return words;
}

Json marking_view(const Marking& marking) {
    constexpr std::string_view kinds[] = {"line", "side", "store", "hand"};
    const auto place_view = [](Marking::Place place) {
        return Json::object({{"row", place.row}, {"column", place.column}});
    };
    return Json::object({{"kind", kinds[static_cast<int>(marking.kind)]},
                         {"owner", marking.owner >= 0 ? Json(marking.owner) : Json()},
                         {"from", place_view(marking.from)},
                         {"to", place_view(marking.to)},
                         {"count", marking.count},
                         {"text", marking.text}});
}

Json position_view(const Match& match, std::size_t most_facts) {
    const Position& position = match.position();
    std::vector<Atom> facts = most_facts > 0 ? position.facts() : std::vector<Atom>();
    std::vector<Assignment> values = most_facts > 0 ? position.values() : std::vector<Assignment>();
    const std::size_t all = facts.size() + values.size();
    facts.resize(std::min(facts.size(), most_facts));
    values.resize(std::min(values.size(), most_facts));
    const auto value_view = [](const Assignment& value) { return words_view(value.function).push(value.value); };
    return Json::object({{"key", fmt::format("{:x}", fmt::join(detail::words_of(position), "."))},
                         {"turn", position.turn()},
                         {"chance", position.game().has_chance() && position.kind() == NodeKind::chance},
                         {"result", result_view(match)},
                         {"glyphs", list_of(position.pieces(), [](const Piece& piece) { return piece.glyph; })},
                         {"markings", list_of(position.markings(), marking_view)},
                         {"facts", list_of(facts, words_view)},
                         {"values", list_of(values, value_view)},
                         {"unlisted", all - facts.size() - values.size()}});
}

Json score_view(const Position::Score& score) {
    const auto value_view = [](const std::optional<int>& value) { return Json(value); };
    return Json::object({{"name", score.name}, {"values", list_of(score.values, value_view)}});
}

Json move_view(const LegalMove& move) {
    Json view = Json::object({{"name", move.name()}, {"cells", move.cells()}});
    if (const std::optional<Odds>& odds = move.odds()) view.set("odds", odds->text());
    return view;
}

/// The glyph that a move leaves on the last of its cells.
std::string landing_glyph(const LegalMove& move) {
    const std::vector<Layout::Cell>& cells = move.from().game().layout().cells;
    const std::string name = move.cells().back();
    const auto cell = std::find_if(cells.begin(), cells.end(), [&](const Layout::Cell& on) { return on.name == name; });
    return move.apply().pieces()[cell - cells.begin()].glyph;
}

std::vector<LegalMove> moves_on_offer(const Match& match) {
    std::vector<LegalMove> moves =
        match.outcome().finished() ? std::vector<LegalMove>() : match.position().legal_moves();
    if (moves.size() > most_moves_listed)
        throw InputError(
            fmt::format("the page shows at most {} moves, and this position has {}", most_moves_listed, moves.size()));
    // As people count: a9 comes before a10.
    std::sort(moves.begin(), moves.end(), [](const LegalMove& a, const LegalMove& b) {
        return strverscmp(a.name().c_str(), b.name().c_str()) < 0;
    });
    return moves;
}

Json moves_view(const Match& match) {
    const std::vector<LegalMove> moves = moves_on_offer(match);
    std::map<std::vector<std::string>, int> sharing;
    for (const LegalMove& move : moves) ++sharing[move.cells()];
    return list_of(moves, [&](const LegalMove& move) {
        const std::vector<std::string> cells = move.cells();
        Json view = move_view(move);
        if (!cells.empty() && sharing[cells] > 1) view.set("lands", landing_glyph(move));
        return view;
    });
}

/// A value that changes shows as the old one deleted and the new one added.
Json last_move_view(const LegalMove& move) {
    const Changes changes = move.changes();
    const auto text_of = [](const auto& item) { return item.text(); };
    Json deleted = list_of(changes.deleted, text_of);
    Json added = list_of(changes.added, text_of);
    std::map<std::string, std::string> before;
    for (const Assignment& old : move.from().values()) before[old.function.text()] = old.text();
    for (const Assignment& value : changes.assigned) {
        deleted.push(before[value.function.text()]);
        added.push(value.text());
    }
    return move_view(move).set("changed", changes.cells).set("deleted", deleted).set("added", added);
}

/// The ply at which the match's position first arose, if it has before.
Json repetition_view(const Match& match) {
    const auto history = match.history();
    for (std::size_t ply = 0; ply < history.size(); ++ply)
        if (history[ply].from() == match.position()) return ply;
    return {};
}

}  // namespace

Json line_view(const Match& match) {
    const Game& game = match.game();
    Json settings = Json::object();
    for (const Game::Setting& setting : game.settings()) settings.set(setting.name, setting.value);
    const bool is_usual = match.start() == game.start() && match.start_counters() == Match::Counters{};
    return Json::object({{"game", game.name()},
                         {"settings", settings},
                         {"start", is_usual ? Json() : Json(to_json(Match(match.start(), match.start_counters())))},
                         {"moves", list_of(match.history(), [](const LegalMove& move) { return move.name(); })}});
}

Json match_view(const Match& match) {
    Json view = Json::object(
        {{"game", game_view(match.game())},
         {"position", position_view(match, most_facts_listed)},
         {"turns", list_of(match.history(),
                           [](const LegalMove& move) { return move.odds() ? Json() : Json(move.from().turn()); })},
         {"written", list_of(match.history(), [](const LegalMove& move) { return move.written(); })},
         {"last", match.history().empty() ? Json() : last_move_view(match.history().back())}});
    try {
        view.set("scores", list_of(match.position().scoreboard(), score_view));
        view.set("notices", list_of(match.notices(), [](const Position::Notice& notice) { return notice.text; }));
        return view.set("moves", moves_view(match)).set("fault", Json());
    } catch (const RulesError& error) {
        // The move that led here was legal, so the position is shown.
        for (const char* list : {"scores", "notices", "moves"}) view.set(list, Json::array());
        return view.set("fault", error.what());
    }
}

Json children_view(Match match, std::size_t first) {
    constexpr std::size_t facts_in_place_of_a_board = 100;
    const std::size_t most_facts = match.game().layout().cells.empty() ? facts_in_place_of_a_board : 0;
    const std::vector<LegalMove> moves = moves_on_offer(match);
    Json children = Json::array();
    for (std::size_t i = first; i < std::min(moves.size(), first + children_a_page); ++i) {
        match.play(moves[i]);
        children.push(move_view(moves[i])
                          .set("position", position_view(match, most_facts))
                          .set("repeats", repetition_view(match)));
        match.undo();
    }
    return Json::object({{"total", moves.size()}, {"children", children}});
}

Json verdict_view(const Game& game, const Verdict& verdict) {
    const bool is_lost_alone = !verdict.winner && game.players().size() == 1;
    return Json::object({{"text", describe(game, verdict)},
                         {"winner", verdict.winner},
                         {"loser", is_lost_alone ? Json(0) : Json()},
                         {"plies", verdict.plies}});
}

Json refusal_view(const Refusal& refusal) { return Json::object({{"reason", refusal.reason}}); }

}  // namespace precept::cli
