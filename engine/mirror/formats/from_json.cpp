#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/board.hpp>
#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/formats/loading.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/record.hpp>
#include <precept/engine/mirror/formats/saved.hpp>
#include <precept/engine/mirror/values/atoms.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

Game with_settings(const Game& game, const Document& document, const Item& settings) {
    std::vector<std::string> names;
    for (const Game::Setting& setting : game.settings()) names.push_back(setting.name);
    document.require_keys(settings, names, "setting");
    Game::Settings chosen;
    for (const std::string& setting : names)
        if (const Item* value = settings.find(setting))
            chosen[setting] = document.integer(*value, "a whole number for " + setting, no_value);
    return document.at(settings, [&] { return game.with(chosen); });
}

/// How large a position of this game may be. Its own settings can make the game larger, so a long text is searched for
/// them before it is read. Any mistake in them is left for the reader to report.
DocumentSize room_for(const Game& game, std::string_view text) {
    if (text.size() <= DocumentSize().values) return {};
    const std::size_t opening = text.find('{', text.find(R"("settings")"));
    const std::size_t closing = text.find('}', opening);
    if (closing == std::string_view::npos) return largest_saved_form(game);
    try {
        const Document settings(text.substr(opening, closing + 1 - opening), "settings");
        return largest_saved_form(with_settings(game, settings, settings.root()));
    } catch (const InputError&) {
        return largest_saved_form(game);
    }
}

class PositionReader {
public:
    PositionReader(const Document& document, Game game, bool unchecked)
        : document_(document), root_(document.root()), game_(std::move(game)), unchecked_(unchecked) {}

    Match read() {
        if (root_.kind != Item::Kind::object) document_.fail_expecting(root_, "a position, as a JSON object");
        // A newer format may have keys that this one lacks, and the version is then the better complaint.
        read_format();
        // `show --json` adds the last five. They follow from the position, so nothing is taken from them.
        document_.require_keys(root_,
                               {"format", "game", "settings", "turn", "board", "facts", "values", "fen", "history",
                                "moves", "status", "winner", "loser", "scores", "complete"},
                               "key");
        if (root_.items.empty())
            document_.fail(root_, R"(this gives no position; expected "board", "facts" or "moves")");
        read_game();
        const RecordedGame record = read_moves();
        Match match = read_match(record.fen);
        if (const Item* moves = root_.find("moves")) {
            auto refusal = document_.at(*moves, [&] { return play_all(match, record.moves); });
            if (refusal) throw Refused(std::move(*refusal));
        }
        return match;
    }

private:
    void read_format() const {
        const Item* format = root_.find("format");
        if (format != nullptr && document_.integer(*format, "a format number, from 1", 1) > position_format)
            document_.fail(*format, fmt::format("this position is in format {}, and needs a newer version of Precept; "
                                                "this one reads format {}",
                                                format->text, position_format));
    }

    void read_game() {
        const Item* name = root_.find("game");
        if (name != nullptr && lowered(document_.name(*name, "a game's name")) != game_.name())
            document_.fail(*name, fmt::format("this is a position of {}, not of {}", quote(name->text), game_.name()));
        if (const Item* settings = root_.find("settings")) game_ = with_settings(game_, document_, *settings);
    }

    static bool has_contents(const Item& state) {
        return state.find("board") != nullptr || state.find("facts") != nullptr || state.find("values") != nullptr;
    }

    /// `tag` is the position that the record under "moves" gives.
    Match read_match(const std::optional<std::string>& tag) const {
        const Item* history = root_.find("history");
        const Item* key = root_.find("fen");
        if (key == nullptr && !tag) return history != nullptr ? read_history(*history) : Match(read_state(root_));

        const Item* moves = root_.find("moves");
        const Item* fen = key != nullptr ? key : moves;
        const std::string line = key != nullptr ? document_.name(*key, "a one-line position") : *tag;
        const auto read_fen = [&](const Item& item, const std::string& text) {
            return document_.at(item, [&] { return from_fen(game_, text, {"fen", unchecked_}); });
        };
        if (tag && *tag != line && read_fen(*moves, *tag).position() != read_fen(*fen, line).position())
            document_.fail(*moves, "the FEN tag gives another position than \"fen\" does; remove one of them");

        // A one-line form need not hold all of a position, so it agrees with any whose form it is.
        std::optional<Match> played;
        if (history != nullptr) played = read_history(*history);
        if (has_fen(game_) && (played || (has_contents(root_) && root_.find("turn") != nullptr))) {
            Match whole = played ? *played : Match(read_state(root_));
            if (to_fen(whole) == line) return whole;
        }
        Match match = read_fen(*fen, line);
        require_arrival(match, *fen, "the FEN");
        if (!played) return match;
        if (played->position() != match.position())
            document_.fail(*fen, "the FEN gives another position than \"history\" does; remove one of them");
        return *played;
    }

    Match read_history(const Item& history) const {
        document_.require_keys(history, {"start", "quiet_plies", "move_number", "moves"}, "key");
        Match::Counters counters;
        if (const Item* count = history.find("quiet_plies"))
            counters.quiet_plies = document_.integer(*count, "a count of plies", 0);
        if (const Item* number = history.find("move_number"))
            counters.move_number = document_.integer(*number, "a move number, from 1", 1);

        const Item* start = history.find("start");
        const Item* moves = history.find("moves");
        if (moves != nullptr) document_.array(*moves, "a list of moves");
        if (start == nullptr && (moves == nullptr || moves->items.empty())) return {read_state(root_), counters};
        if (start != nullptr) document_.require_keys(*start, {"turn", "board", "facts", "values"}, "key");
        Match match(start != nullptr ? read_state(*start) : game_.start(), counters);
        if (moves != nullptr) play_history(match, *moves);
        require_arrival(match, history, "\"history\"");
        return match;
    }

    /// These are names as the game prints them, so nothing in them is taken for a move number or a remark.
    void play_history(Match& match, const Item& moves) const {
        for (const Item& move : moves.items) {
            const Decision<LegalMove> checked = match.position().check(document_.word(move, "a move"));
            if (!checked) document_.fail(move, "in the history, " + checked.refusal().message());
            match.play(*checked);
        }
    }

    /// Where a position is given in two ways, they must agree.
    void require_arrival(const Match& match, const Item& route, std::string_view key) const {
        Draft reached(match.position());
        drop_idle_facts(reached);
        if (const auto turn = read_turn(root_); turn.value_or(match.position().turn()) == match.position().turn()) {
            if (!has_contents(root_)) return;
            Draft given = read_contents(root_);
            given.set_turn(match.position().turn());
            drop_idle_facts(given);
            if (given.position() == reached.position()) return;
        }
        document_.fail(route,
                       fmt::format("{} gives another position than the other keys do; remove it to keep theirs", key));
    }

    /// Each item of a list is a line of the record.
    RecordedGame read_moves() const {
        const Item* moves = root_.find("moves");
        if (moves == nullptr) return {};
        std::string record = moves->kind == Item::Kind::string ? moves->text : "";
        if (moves->kind != Item::Kind::string)
            for (const Item& move : document_.array(*moves, "a list of moves"))
                (record += document_.word(move, "a move")) += '\n';
        return document_.at(*moves, [&] { return read_recorded_game(game_, record, {"moves"}); });
    }

    std::optional<int> read_turn(const Item& state) const {
        const Item* turn = state.find("turn");
        if (turn == nullptr) return std::nullopt;
        const std::string name = document_.name(*turn, "a player's name");
        return document_.at(*turn, [&] { return value_of_name(game_, Rules::player_type, name, "the turn"); });
    }

    Position read_state(const Item& state) const {
        const std::optional<int> turn = read_turn(state);
        if (!turn && !has_contents(state)) return game_.start();
        Draft draft = read_contents(state);
        // Whatever else is wrong with the rules, their own start is a position.
        if (turn) draft.set_turn(*turn);
        if (turn && draft.position() == game_.start()) return game_.start();
        return document_.at(state, [&] { return finish_loading(draft, turn, unchecked_); });
    }

    Draft read_contents(const Item& state) const {
        Draft draft(game_.start());
        const Item* board = state.find("board");
        const std::vector<Mark> marks = board != nullptr ? read_marks(document_, *board, game_) : std::vector<Mark>();
        if (board != nullptr)
            draft.clear_board();
        else if (state.find("facts") != nullptr)
            draft.clear_facts();
        for (std::size_t cell = 0; cell < marks.size(); ++cell)
            document_.at(*marks[cell].item, [&] { draft.put(cell, marks[cell].glyph); });
        if (const Item* facts = state.find("facts")) read_facts(*facts, draft);
        if (const Item* values = state.find("values")) read_values(*values, draft);
        for (std::size_t cell = 0; cell < marks.size(); ++cell)
            document_.at(*marks[cell].item, [&] { draft.require_drawn(cell, marks[cell].glyph); });
        return draft;
    }

    Atom read_atom(const Item& item, std::string_view expected, std::size_t least_words) const {
        if (document_.array(item, expected).size() < least_words)
            document_.fail(item, fmt::format("expected {}", expected));
        Atom atom{document_.name(item.items.front(), "a name")};
        for (std::size_t i = 1; i < item.items.size(); ++i)
            atom.arguments.push_back(document_.name(item.items[i], "a name or a number"));
        return atom;
    }

    void read_facts(const Item& facts, Draft& draft) const {
        for (const Item& item : document_.array(facts, "a list of facts")) {
            const Atom fact = read_atom(item, "a fact, as a list of its name and its arguments", 1);
            document_.at(item, [&] { draft.add(fact); });
        }
    }

    void read_values(const Item& values, Draft& draft) const {
        for (const Item& item : document_.array(values, "a list of values")) {
            Atom function = read_atom(item, "a list of a function's name, its arguments and its value", 2);
            const std::string value = lowered(function.arguments.back());
            function.arguments.pop_back();
            document_.at(item, [&] { draft.assign(function, value); });
        }
    }

    const Document& document_;
    const Item& root_;
    Game game_;
    bool unchecked_;
};

}  // namespace
}  // namespace detail

Match from_json(const Game& game, std::string_view text, const ReadOptions& options) {
    const std::string source = options.source.value_or("position");
    const std::string decoded = detail::decode_text(text, source);
    const detail::DocumentSize most = detail::room_for(game, decoded);
    if (decoded.size() > most.bytes)
        throw InputError(fmt::format("{}: larger than the limit of {} MiB", source, most.bytes >> 20));
    const detail::Document document(decoded, source, most.values);
    return detail::PositionReader(document, game, options.unchecked).read();
}

Match load_match(const Game& game, const std::string& path, const ReadOptions& options) {
    const auto most_bytes = [&](std::string_view start) { return detail::room_for(game, start).bytes; };
    return from_json(game, detail::read_text(path, detail::DocumentSize().bytes, most_bytes),
                     {options.source.value_or(detail::source_name(path)), options.unchecked});
}

}  // namespace precept
