#include "web/views.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/pointing/evidence.hpp>
#include <precept/engine/mirror/pointing/picks.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/mirror/values/drawing.hpp>
#include <precept/rules/model/rules.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace precept::cli {
namespace {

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
    const auto draws_fixed_lines = [&](const detail::Clause& clause) {
        return clause.kind == detail::Clause::Kind::draw && rules.nodes[clause.result].op == detail::Op::mark_line &&
               rules.nodes[clause.condition].timeless;
    };
    const bool is_graph = rules.board.edges.count > 0 || std::ranges::any_of(rules.clauses, draws_fixed_lines);
    const auto setting_view = [](const Game::Setting& setting) {
        return Json::object(
            {{"name", setting.name}, {"value", setting.value}, {"low", setting.low}, {"high", setting.high}});
    };
    const auto cell_view = [](const Layout::Cell& cell) {
        return Json::object({{"name", cell.name}, {"row", cell.row}, {"column", cell.column}});
    };
    const std::set<std::string_view> drawn = detail::drawn_names(game, detail::Medium::picture);
    const auto draws_values = [](const detail::Glyph& glyph) { return glyph.term >= 0; };
    return Json::object({{"title", game.title()},
                         {"about", game.about()},
                         {"players", game.players()},
                         {"secrets", game.has_secrets()},
                         {"settings", list_of(game.settings(), setting_view)},
                         {"cells", list_of(layout.cells, cell_view)},
                         {"rows", layout.rows},
                         {"columns", layout.columns},
                         {"hexagons", layout.hexagons},
                         {"stacked", rules.levels >= 0},
                         {"graph", is_graph},
                         {"chequered", notation.from_and_to && !has_holes && !layout.hexagons && !is_graph},
                         {"numbered", notation.by_index},
                         {"drawn", std::vector(drawn.begin(), drawn.end())},
                         {"valued", std::ranges::any_of(rules.legend, draws_values)},
                         {"legend", list_of(detail::legend_of(game), glyph_view)}});
}

Json result_view(const Game& game, Outcome outcome, const Position::Ending& ending) {
    if (!outcome.finished()) return {};
    const auto player_who = [&](Status status) {
        return outcome.status == status ? Json(int{outcome.player}) : Json();
    };
    return Json::object({{"text", describe(game, outcome)},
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
    constexpr std::string_view kinds[] = {"line", "side", "store", "hand", "pile", "note", "card", "die"};
    const auto place_view = [](Marking::Place place) {
        return Json::object({{"row", place.row}, {"column", place.column}});
    };
    return Json::object({{"kind", kinds[static_cast<int>(marking.kind)]},
                         {"owner", marking.owner >= 0 ? Json(marking.owner) : Json()},
                         {"from", place_view(marking.from)},
                         {"to", place_view(marking.to)},
                         {"count", marking.count},
                         {"text", marking.text},
                         {"rule", marking.rule}});
}

/// All of a Position but `chance` and `result`.
Json contents_view(const Position& position, std::vector<Assignment> values, std::size_t most_facts) {
    std::vector<Atom> facts = most_facts > 0 ? position.facts() : std::vector<Atom>();
    const std::size_t all = facts.size() + values.size();
    facts.resize(std::min(facts.size(), most_facts));
    values.resize(std::min(values.size(), most_facts));
    const auto value_view = [](const Assignment& value) { return words_view(value.function).push(value.value); };
    return picture_view(position)
        .set("key", fmt::format("{:x}", fmt::join(detail::words_of(position), ".")))
        .set("turn", position.turn())
        .set("facts", list_of(facts, words_view))
        .set("values", list_of(values, value_view))
        .set("unlisted", all - facts.size() - values.size());
}

Json score_view(const Position::Score& score) {
    const auto value_view = [](const std::optional<int>& value) { return Json(value); };
    return Json::object({{"name", score.name}, {"values", list_of(score.values, value_view)}});
}

/// The glyph that a move leaves on the last of its cells.
std::string landing_glyph(const LegalMove& move) {
    const std::vector<Layout::Cell>& cells = move.from().game().layout().cells;
    const auto cell = std::ranges::find(cells, move.cells().back(), &Layout::Cell::name);
    return move.apply().pieces()[cell - cells.begin()].glyph;
}

/// With `has_hands`, a move to one cell says what it leaves there, so that it can be made from the hand.
Json moves_view(const std::vector<LegalMove>& moves, bool has_hands) {
    return list_of(moves, [&](const LegalMove& move) {
        const std::vector<std::string> picks = detail::picks_of(move);
        Json view = Json::object({{"name", move.name()}, {"picks", picks}});
        if (picks.empty()) view.set("words", detail::words_for(move));
        if (has_hands && move.cells().size() == 1) view.set("lands", landing_glyph(move));
        return view;
    });
}

/// A value that changes shows as the old one deleted and the new one added.
Json last_move_view(const LegalMove& move) {
    Json view = Json::object({{"name", move.written()}, {"cells", move.cells()}});
    if (move.odds()) view.set("odds", move.odds()->text()).set("outcome", words_view(move.actions().front()));
    const Changes changes = move.changes();
    const auto text_of = [](const auto& item) { return item.text(); };
    Json deleted = list_of(changes.deleted, text_of);
    Json added = list_of(changes.added, text_of);
    std::map<std::string, std::string> old_texts;
    for (const Assignment& old : move.from().values()) old_texts[old.function.text()] = old.text();
    for (const Assignment& value : changes.assigned) {
        deleted.push(old_texts[value.function.text()]);
        added.push(value.text());
    }
    return view.set("changed", changes.cells).set("deleted", deleted).set("added", added);
}

/// What came into a player's sight with the last move, and what went out of it.
Json last_move_view(const View& before, const View& after) {
    const auto texts_in = [](const View& view) {
        std::set<std::string> texts;
        for (const Atom& fact : view.facts()) texts.insert(fact.text());
        for (const Assignment& value : view.values()) texts.insert(value.text());
        return texts;
    };
    const auto only_in = [&](const View& one, const View& other) {
        std::vector<std::string> texts;
        std::ranges::set_difference(texts_in(one), texts_in(other), std::back_inserter(texts));
        return texts;
    };
    const Changes changes = detail::changes_between(detail::shown_position(before), detail::shown_position(after));
    return Json::object({{"name", after.history().back()},
                         {"cells", Json::array()},
                         {"changed", changes.cells},
                         {"deleted", only_in(before, after)},
                         {"added", only_in(after, before)}});
}

Json turns_view(const Match& match) {
    return list_of(match.history(),
                   [](const LegalMove& move) { return move.odds() ? Json() : Json(move.from().turn()); });
}

/// A game that has ended by comparing numbers shows those alone, since its other scores may have the loser ahead.
Json scores_view(const Game& game, const std::vector<Position::Score>& declared, const std::vector<double>& decisive) {
    if (decisive.empty()) return list_of(declared, score_view);
    Position::Score last = {game.has_payoffs() ? "payoff" : "final score", {}};
    for (const double number : decisive) last.values.emplace_back(static_cast<int>(number));
    return Json::array().push(score_view(last));
}

Json notices_view(const std::vector<Position::Notice>& notices) {
    return list_of(notices, [](const Position::Notice& notice) { return notice.text; });
}

}  // namespace

Json markings_view(const std::vector<Marking>& markings) { return list_of(markings, marking_view); }

Json picture_view(const Position& position) {
    return Json::object({{"glyphs", list_of(position.pieces(), [](const Piece& piece) { return piece.glyph; })},
                         {"markings", markings_view(position.markings())}});
}

Json position_view(const Match& match, std::size_t most_facts) {
    const Position& position = match.position();
    return contents_view(position, most_facts > 0 ? position.values() : std::vector<Assignment>(), most_facts)
        .set("chance", position.game().has_chance() && position.kind() == NodeKind::chance)
        .set("result", result_view(match.game(), match.outcome(), match.ending().value_or(Position::Ending{})));
}

std::vector<LegalMove> moves_on_offer(const Match& match) {
    std::vector<LegalMove> moves =
        match.outcome().finished() ? std::vector<LegalMove>() : match.position().legal_moves();
    if (moves.size() > most_moves_listed)
        throw InputError(
            fmt::format("the page shows at most {} moves, and this position has {}", most_moves_listed, moves.size()));
    std::sort(moves.begin(), moves.end(), [](const LegalMove& a, const LegalMove& b) {
        return strverscmp(a.name().c_str(), b.name().c_str()) < 0;
    });
    return moves;
}

Json written_view(const Match& match) {
    return list_of(match.history(), [](const LegalMove& move) { return move.written(); });
}

// A setting at its default is left out, so that it follows when the rules change that.
Json line_view(const Shelf& shelf, const Match& match) {
    const Game& game = match.game();
    Json settings = Json::object();
    for (const Game::Setting& setting : game.settings())
        if (setting.value != setting.standard) settings.set(setting.name, setting.value);
    const bool is_usual = match.start() == game.start() && match.start_counters() == Match::Counters{};
    return Json::object({{"game", shelf.name_of(game)},
                         {"settings", settings},
                         {"start", is_usual ? Json() : Json(to_json(Match(match.start(), match.start_counters())))},
                         {"moves", list_of(match.history(), [](const LegalMove& move) { return move.name(); })}});
}

Json match_view(const Match& match) {
    const Position& position = match.position();
    Json view = Json::object({{"game", game_view(match.game())},
                              {"position", position_view(match, most_facts_listed)},
                              {"turns", turns_view(match)},
                              {"written", written_view(match)},
                              {"last", match.history().empty() ? Json() : last_move_view(match.history().back())}});
    try {
        const std::vector<int> decisive = position.scores();
        const bool has_hands = std::ranges::count(position.markings(), Marking::Kind::hand, &Marking::kind) > 0;
        return view.set("scores", scores_view(match.game(), position.scoreboard(), {decisive.begin(), decisive.end()}))
            .set("notices", notices_view(match.notices()))
            .set("telling", detail::telling_cells(position))
            .set("invalid", position.faults())
            .set("moves", moves_view(moves_on_offer(match), has_hands))
            .set("fault", Json());
    } catch (const RulesError& error) {
        // The move that led here was legal, so the position is shown.
        for (const char* list : {"scores", "notices", "telling", "invalid", "moves"}) view.set(list, Json::array());
        return view.set("fault", error.what());
    }
}

Json seat_view(Match match, int player) {
    const View view(match, player);
    const Game& game = view.game();
    const Json position =
        contents_view(detail::shown_position(view), view.values(), most_facts_listed)
            .set("markings", markings_view(view.markings()))
            .set("chance", view.kind() == NodeKind::chance)
            .set("result", result_view(game, view.outcome(), view.ending().value_or(Position::Ending{})));
    const std::vector<LegalMove> moves = view.legal_moves().empty() ? std::vector<LegalMove>() : moves_on_offer(match);
    Json seen = Json::object(
        {{"game", game_view(game)},
         {"seat", player},
         {"position", position},
         {"turns", turns_view(match)},
         {"written", view.history()},
         {"scores", scores_view(game, view.scoreboard(), game.has_payoffs() ? view.payoffs() : std::vector<double>())},
         {"notices", notices_view(view.notices())},
         {"telling", Json::array()},
         {"invalid", Json::array()},
         {"moves", moves_view(moves, false)},
         {"fault", Json()}});
    return seen.set("last", match.undo() ? last_move_view(View(match, player), view) : Json());
}

}  // namespace precept::cli
