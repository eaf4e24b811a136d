#include <precept/engine/mirror/formats/saved.hpp>

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/loading.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/values/game_data.hpp>

namespace precept {
namespace detail {
namespace {

// A saved history stays within these, so that it fits in the default DocumentSize.
constexpr std::size_t most_saved_plies = 500'000;
constexpr std::size_t most_history_bytes = std::size_t{12} << 20;

/// What a value may take besides its own text: a comma, and an indented line to itself.
constexpr std::size_t layout_bytes = 24;

Json saved_term(const std::string& term) {
    const auto number = integer_in(term);
    return number ? Json(*number) : Json(term);
}

Json saved_atom(const Atom& atom) {
    Json list = Json::array();
    list.push(atom.name);
    for (const std::string& argument : atom.arguments) list.push(saved_term(argument));
    return list;
}

/// Takes a Position or a View.
template <class State>
Json with_state(Json object, const State& position) {
    object.set("turn", position.game().players()[position.turn()]);
    Json facts = Json::array();
    for (const Atom& fact : position.facts()) facts.push(saved_atom(fact));
    object.set("facts", std::move(facts));
    const std::vector<Assignment> assignments = position.values();
    Json values = Json::array();
    for (const auto& [function, value] : assignments) values.push(saved_atom(function).push(saved_term(value)));
    if (!assignments.empty()) object.set("values", std::move(values));
    return object;
}

/// How many of the latest moves a saved history has room for.
std::size_t plies_that_fit(std::span<const LegalMove> moves) {
    constexpr std::size_t separator_bytes = 4;
    std::size_t plies = 0;
    for (std::size_t bytes = 0; plies < std::min(moves.size(), most_saved_plies); ++plies) {
        bytes += Json(moves[moves.size() - 1 - plies].name()).compact().size() + separator_bytes;
        if (bytes > most_history_bytes) break;
    }
    return plies;
}

/// The last `plies` moves of a match, as a match of their own.
Match latest_part(Match match, std::size_t plies) {
    const std::span<const LegalMove> moves = match.history().last(plies);
    for (std::size_t i = 0; i < plies; ++i) match.undo();
    Match part(match.position(), match.counters());
    for (const LegalMove& move : moves) part.play(move);
    return part;
}

Json saved_history(const Match& match) {
    if (const std::size_t plies = plies_that_fit(match.history()); plies < match.history().size())
        return saved_history(latest_part(match, plies));
    Json history = Json::object();
    if (!match.history().empty() && match.start() != match.game().start())
        history.set("start", with_state(Json::object(), match.start()));
    if (const Match::Counters counters = match.start_counters(); counters != Match::Counters{})
        history.set("quiet_plies", counters.quiet_plies).set("move_number", counters.move_number);
    Json moves = Json::array();
    for (const LegalMove& move : match.history()) moves.push(move.name());
    history.set("moves", std::move(moves));
    return history;
}

/// Faulty rules can lead to a position that fails a `valid` condition, or that has a cell with no glyph.
bool loads_alone(const Position& position) {
    try {
        finish_loading(Draft(position), position.turn(), false);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

DocumentSize largest_saved_form(const Game& game) {
    const Rules& rules = rules_of(game);
    std::size_t longest_name = std::to_string(no_value).size();
    const auto measure = [&](Range name) {
        longest_name = std::max(longest_name, Json(rules.text(name)).compact().size());
    };
    for (const Range object : rules.objects) measure(object);
    int most_arguments = 0;
    for (const Relation& relation : rules.relations) {
        if (relation.timeless || relation.kind == Relation::Kind::derived) continue;
        measure(relation.name);
        most_arguments = std::max(most_arguments, relation.arguments.count);
    }

    // A file holds two positions, each of whose bits may be a list of its own: two brackets, a name, the arguments and
    // a value.
    const std::size_t bits = std::size_t{64} * rules.position_words;
    const std::size_t values = 2 * bits * (most_arguments + 4);
    const auto rounded_down = [](std::size_t count, std::size_t unit) { return count / unit * unit; };
    const DocumentSize least;
    return {least.bytes + rounded_down(values * (longest_name + layout_bytes), 1 << 20),
            least.values + rounded_down(values, 100'000)};
}

Json saved_form(const Position& position) {
    const Game& game = position.game();
    Json saved = Json::object({{"format", position_format}, {"game", game.name()}});
    Json settings = Json::object();
    for (const Game::Setting& setting : game.settings()) settings.set(setting.name, setting.value);
    if (!game.settings().empty()) saved.set("settings", std::move(settings));
    return with_state(std::move(saved), position);
}

Json saved_form(const Match& match) {
    Json saved = saved_form(match.position());
    saved.set("history", saved_history(match));
    return saved;
}

Json shown_form(const Match& match) {
    constexpr const char* status_names[] = {"playing", "drawn", "won", "lost"};
    const Game& game = match.game();
    const Outcome outcome = match.outcome();
    const bool needs_history =
        keeps_history(rules_of(game)) || (!match.history().empty() && !loads_alone(match.position()));
    Json shown = needs_history ? saved_form(match) : saved_form(match.position());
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

Json shown_form(const View& view) {
    const Game& game = view.game();
    Json shown = with_state(Json::object({{"game", game.name()}, {"as", game.players()[view.player()]}}), view);
    shown.set("seen", view.history()).set("legal_moves", view.legal_moves());
    if (!view.payoffs().empty()) shown.set("payoffs", view.payoffs());
    return shown;
}

}  // namespace detail

std::string to_json(const Position& position) { return detail::saved_form(position).pretty(); }

std::string to_json(const Match& match) { return detail::saved_form(match).pretty(); }

void save_match(const Match& match, const std::string& path) { detail::write_text(path, to_json(match)); }

}  // namespace precept
