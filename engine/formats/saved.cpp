#include <precept/engine/formats/saved.hpp>

#include <precept/engine/formats/positions.hpp>
#include <precept/engine/mirror/game_data.hpp>
#include <precept/engine/support/files.hpp>

namespace precept {
namespace detail {
namespace {

Json saved_term(const std::string& term) {
    const auto number = integer_in(term);
    return number ? Json(*number) : Json(term);
}

Json saved_atom(const Atom& atom) {
    Json list = Json::array().push(atom.name);
    for (const std::string& argument : atom.arguments) list.push(saved_term(argument));
    return list;
}

Json with_state(Json object, const Position& position) {
    object.set("turn", position.game().players()[position.turn()]);
    Json facts = Json::array();
    for (const Atom& fact : position.facts()) facts.push(saved_atom(fact));
    object.set("facts", std::move(facts));
    std::vector<Json> values;
    for (const auto& [function, value] : position.values())
        values.push_back(saved_atom(function).push(saved_term(value)));
    if (!values.empty()) object.set("values", values);
    return object;
}

Json saved_history(const Match& match) {
    Json history = Json::object();
    if (!match.history().empty() && match.start() != match.game().start())
        history.set("start", with_state(Json::object(), match.start()));
    if (const Match::Counters counters = match.start_counters(); counters != Match::Counters{})
        history.set("quiet_plies", counters.quiet_plies).set("move_number", counters.move_number);
    Json moves = Json::array();
    for (const LegalMove& move : match.history()) moves.push(move.name());
    return history.set("moves", std::move(moves));
}

}  // namespace

Json saved_form(const Position& position) {
    const Game& game = position.game();
    Json saved = Json::object({{"format", position_format}, {"game", game.name()}});
    Json settings = Json::object();
    for (const Game::Setting& setting : game.settings()) settings.set(setting.name, setting.value);
    if (!game.settings().empty()) saved.set("settings", std::move(settings));
    return with_state(std::move(saved), position);
}

Json saved_form(const Match& match) { return saved_form(match.position()).set("history", saved_history(match)); }

Json shown_form(const Match& match) {
    constexpr const char* status_names[] = {"playing", "drawn", "won", "lost"};
    const Game& game = match.game();
    const Outcome outcome = match.outcome();
    Json shown = keeps_history(rules_of(game)) ? saved_form(match) : saved_form(match.position());
    if (has_fen(game)) shown.set("fen", to_fen(match));
    shown.set("status", status_names[static_cast<int>(outcome.status)]);
    shown.set("winner", outcome.status == Status::won ? Json(game.players()[outcome.player]) : Json());
    if (outcome.status == Status::lost) shown.set("loser", game.players()[outcome.player]);
    const std::vector<int> scores = match.position().scores();
    Json by_player = Json::object();
    for (std::size_t player = 0; player < scores.size(); ++player)
        by_player.set(game.players()[player], scores[player]);
    if (!scores.empty()) shown.set("scores", std::move(by_player));
    return shown;
}

}  // namespace detail

std::string to_json(const Position& position) { return detail::saved_form(position).pretty(); }

std::string to_json(const Match& match) { return detail::saved_form(match).pretty(); }

void save_match(const Match& match, const std::string& path) { detail::write_text(path, to_json(match)); }

}  // namespace precept
