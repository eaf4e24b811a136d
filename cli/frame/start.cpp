#include "frame/start.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/record.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <utility>

namespace precept::cli {
namespace {

/// A saved position brings its own settings, and neither they nor --set may be dropped in silence.
void require_settings(const Game& game, const Game::Settings& wanted) {
    for (const Game::Setting& setting : game.settings())
        if (const auto given = wanted.find(setting.name); given != wanted.end() && given->second != setting.value)
            throw InputError(fmt::format("--set makes {} {}, but the position is for {}", setting.name, given->second,
                                         setting.value));
}

/// Whether a value of --moves names a file. Moves win, so that a stray file cannot change what they mean.
bool names_record_file(const Game& game, const std::string& value) {
    if (value.find('\n') != std::string::npos) return false;
    std::error_code ignored;
    const std::string ending = detail::lowered(std::filesystem::path(value).extension().string());
    const bool looks_like_path = value == "-" || value.starts_with('/') || value.starts_with("./") ||
                                 value.starts_with("../") || ending == ".pgn" || ending == ".pdn" || ending == ".txt" ||
                                 ending == ".json";
    const bool is_file = std::filesystem::exists(value, ignored) && !std::filesystem::is_directory(value, ignored);
    return (looks_like_path || is_file) && detail::has_foreign_word(game, value);
}

/// The game in each --moves. --game chooses within the first.
std::vector<detail::RecordedGame> given_records(const Call& call, const Game& game) {
    const auto chosen = call.integer("--game", 1, std::numeric_limits<int>::max());
    if (chosen && !call.has("--moves")) throw InputError("--game chooses a game of a record, so it needs --moves");
    bool has_used_input = call.text("GAME") == "-" || call.text("--position") == "-";
    std::vector<detail::RecordedGame> records;
    for (const std::string& value : call.texts("--moves")) {
        const bool is_file = names_record_file(game, value);
        if (is_file && value == "-" && std::exchange(has_used_input, true))
            throw InputError("the moves cannot come from standard input, since something else does");
        const std::string text = is_file ? detail::read_text(value) : value;
        if (is_file && detail::trimmed(text).empty())
            throw InputError(detail::source_name(value) + ": this is empty, where a record was expected");
        detail::RecordChoice choice = {is_file ? detail::source_name(value) : "--moves"};
        if (records.empty()) choice = {choice.source, static_cast<int>(chosen.value_or(0)), "choose one with --game N"};
        records.push_back(detail::read_recorded_game(game, text, choice));
    }
    return records;
}

std::optional<Match> given_position(const Call& call, const Game& game) {
    const auto path = call.text("--position");
    const auto fen = call.text("--fen");
    if (path && fen) throw InputError("--position and --fen each give a position: choose one");
    if (path) return load_match(game, *path, {.unchecked = call.has("--unchecked")});
    if (fen) return from_fen(game, *fen, {.source = "--fen", .unchecked = call.has("--unchecked")});
    return std::nullopt;
}

bool is_fen_of(const Match& match, const std::string& fen) {
    try {
        return from_fen(match.game(), fen, {.unchecked = true}).position() == match.position();
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

Match starting_match(Call& call, const Game& game) {
    const std::optional<Match> given = given_position(call, game);
    Match match = given ? *given : Match(game);
    require_settings(match.game(), call.settings());
    int played = 0;
    for (const detail::RecordedGame& record : given_records(call, match.game())) {
        if (record.fen && !given && played == 0) {
            match = from_fen(game, *record.fen, {.source = "the FEN tag", .unchecked = call.has("--unchecked")});
        } else if (record.fen && !is_fen_of(match, *record.fen)) {
            if (played > 0) throw InputError("the FEN tag gives another position than the moves before it reach");
            call.note(fmt::format("precept: starting from {}, and not from the record's FEN tag",
                                  call.has("--fen") ? "--fen" : "--position"));
        }
        if (auto refusal = detail::play_all(match, record.moves)) {
            refusal->number += played;
            throw Refused(std::move(*refusal));
        }
        played += static_cast<int>(record.moves.size());
    }
    return match;
}

}  // namespace precept::cli
