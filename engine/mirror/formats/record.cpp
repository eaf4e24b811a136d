// Recorded games at run time. rules/notation/record.hpp does the reading.
#include <precept/engine/mirror/formats/record.hpp>

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/rules/notation/record.hpp>

#include <fmt/format.h>

namespace precept {
namespace detail {
namespace {

plain::Record record_in(const Game& game, std::string_view text, const RecordChoice& choice = {"record"}) {
    if (text.size() > max_text_bytes)
        throw InputError(fmt::format("{}: larger than the limit of {} MiB", choice.source, max_text_bytes >> 20));
    plain::Record record = plain::read_record(rules_of(game), text, choice.game);
    if (record.moves.size > Match::max_recorded_plies)
        throw InputError(fmt::format("{}: {} moves are more than the limit of {}", choice.source, record.moves.size,
                                     Match::max_recorded_plies));
    return record;
}

std::string excerpt(std::string_view text, Range range) { return std::string(text.substr(range.first, range.count)); }

RecordedGame written_out(const plain::Record& record, std::string_view text) {
    RecordedGame game;
    for (const Range move : record.moves) game.moves.push_back(excerpt(text, move));
    if (record.has_fen) game.fen = excerpt(text, record.fen);
    return game;
}

}  // namespace

RecordedGame read_recorded_game(const Game& game, std::string_view text, const RecordChoice& choice) {
    const plain::Record record = record_in(game, text, choice);
    if (const plain::Flaw& flaw = record.flaw) {
        const bool is_several = choice.game == 0 && record.games > 1;
        throw InputError(fmt::format("{}:{}: {} {}{}", choice.source, line_and_column(text, flaw.place.first),
                                     quote(excerpt(text, flaw.place)), flaw.cause,
                                     is_several ? fmt::format(", of {}; {}", record.games, choice.remedy) : ""));
    }
    if (choice.game > record.games)
        throw InputError(fmt::format("{}: there is no game {}: it holds {}", choice.source, choice.game, record.games));
    return written_out(record, text);
}

std::size_t most_recorded_moves(const Game& game, std::string_view text) {
    return static_cast<std::size_t>(record_in(game, text).moves.size);
}

bool has_foreign_word(const Game& game, std::string_view text) {
    const plain::Notation notation(rules_of(game));
    return plain::Contents(notation, text, {0, static_cast<int>(text.size())}).others > 0;
}

std::optional<Refusal> play_all(Match& match, const std::vector<std::string>& moves) {
    std::vector<LegalMove> line;
    for (const std::string& move : moves) {
        const Position here = line.empty() ? match.position() : line.back().apply();
        const Decision<LegalMove> checked = here.check(move);
        if (!checked) {
            Refusal refusal = checked.refusal();
            refusal.number = static_cast<int>(line.size()) + 1;
            return refusal;
        }
        line.push_back(*checked);
    }
    for (const LegalMove& move : line) match.play(move);
    return std::nullopt;
}

}  // namespace detail

Match from_record(const Game& game, std::string_view text, const ReadOptions& options, int number) {
    const std::string source = options.source.value_or("record");
    if (number < 0) throw InputError(fmt::format("{}: there is no game {}: they count from 1", source, number));
    const detail::RecordedGame recorded = detail::read_recorded_game(game, text, {source, number});
    Match match =
        recorded.fen ? from_fen(game, *recorded.fen, {source + ": the FEN tag", options.unchecked}) : Match(game);
    if (auto refusal = detail::play_all(match, recorded.moves)) throw Refused(std::move(*refusal));
    return match;
}

std::optional<Refusal> Match::replay(std::string_view moves) {
    const detail::plain::Record record = detail::record_in(game(), moves);
    const auto refused = [&](detail::Range place, std::string reason) {
        const auto is_earlier = [&](detail::Range move) { return move.first < place.first; };
        const auto earlier = std::count_if(record.moves.begin(), record.moves.end(), is_earlier);
        return Refusal{.move = detail::excerpt(moves, place),
                       .reason = std::move(reason),
                       .number = static_cast<int>(earlier) + 1};
    };
    if (record.flaw) return refused(record.flaw.place, fmt::format("it {}", record.flaw.cause));
    const detail::RecordedGame recorded = detail::written_out(record, moves);
    if (!recorded.fen) return detail::play_all(*this, recorded.moves);

    std::optional<Match> tagged;
    try {
        tagged = from_fen(game(), *recorded.fen, {.source = "the FEN tag", .unchecked = !position().faults().empty()});
    } catch (const InputError& error) {
        return refused(record.fen, error.what());
    }
    if (tagged->position() == position()) return detail::play_all(*this, recorded.moves);
    if (!moves_.empty() || start() != game().start())
        return refused(record.fen, "the FEN tag gives another position than the match is in");
    std::optional<Refusal> refusal = detail::play_all(*tagged, recorded.moves);
    if (!refusal) *this = std::move(*tagged);
    return refusal;
}

}  // namespace precept
