#include <precept/engine/formats/board.hpp>
#include <precept/engine/formats/document.hpp>
#include <precept/engine/formats/loading.hpp>
#include <precept/engine/formats/positions.hpp>
#include <precept/engine/formats/record.hpp>
#include <precept/engine/formats/saved.hpp>
#include <precept/engine/mirror/atoms.hpp>
#include <precept/engine/support/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace precept {
namespace detail {
namespace {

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
        const Item* settings = root_.find("settings");
        if (settings == nullptr) return;
        std::vector<std::string> names;
        for (const Game::Setting& setting : game_.settings()) names.push_back(setting.name);
        document_.require_keys(*settings, names, "setting");
        Game::Settings chosen;
        for (const std::string& setting : names)
            if (const Item* value = settings->find(setting))
                chosen[setting] = document_.integer(*value, "a whole number for " + setting, no_value);
        game_ = document_.at(*settings, [&] { return game_.with(chosen); });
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
        const auto read_fen = [&](const Item& item, const std::string& line) {
            return document_.at(item, [&] { return from_fen(game_, line, {"fen", unchecked_}); });
        };
        Match match = read_fen(*fen, key != nullptr ? document_.name(*key, "a one-line position") : *tag);
        if (key != nullptr && tag && read_fen(*moves, *tag).position() != match.position())
            document_.fail(*moves, "the FEN tag gives another position than \"fen\" does; remove one of them");
        require_arrival(match, *fen, "the FEN");
        if (history == nullptr) return match;
        Match played = read_history(*history);
        if (played.position() != match.position())
            document_.fail(*fen, "the FEN gives another position than \"history\" does; remove one of them");
        return played;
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
        if (moves.items.size() > Match::max_recorded_plies)
            document_.fail(moves, fmt::format("more moves than the limit of {}", Match::max_recorded_plies));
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
        return document_.at(*turn,
                            [&] { return value_of_name(rules_of(game_), Rules::player_type, name, "the turn"); });
    }

    Position read_state(const Item& state) const {
        const std::optional<int> turn = read_turn(state);
        if (!turn && !has_contents(state)) return game_.start();
        const Draft draft = read_contents(state);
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
        std::map<std::string, std::string> given;
        for (const Item& item : document_.array(values, "a list of values")) {
            Atom function = read_atom(item, "a list of a function's name, its arguments and its value", 2);
            const std::string value = lowered(function.arguments.back());
            function.arguments.pop_back();
            document_.at(item, [&] { draft.assign(function, value); });
            if (given.try_emplace(lowered(function.text()), value).first->second != value)
                document_.fail(item, function.text() + " is given two values");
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
    if (text.size() > detail::max_position_bytes)
        throw InputError(fmt::format("{}: larger than the limit of {} MiB", source, detail::max_position_bytes >> 20));
    const std::string decoded = detail::decode_text(text, source);
    const detail::Document document(decoded, source);
    return detail::PositionReader(document, game, options.unchecked).read();
}

Match load_match(const Game& game, const std::string& path, const ReadOptions& options) {
    return from_json(game, detail::read_text(path, detail::max_position_bytes),
                     {options.source.value_or(detail::source_name(path)), options.unchecked});
}

}  // namespace precept
