// Questions about making moves, and about files.
#include "thinking.hpp"
#include "web/answers.hpp"
#include "web/seal.hpp"
#include "web/views.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/record.hpp>
#include <precept/engine/mirror/pointing/picks.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/text.hpp>

#include <filesystem>

namespace precept::cli::answers {
namespace {

constexpr std::size_t most_picks = 1000;
constexpr std::size_t most_choices_drawn = 24;

Json ruling_view(const Decision<std::string>& move) {
    return move ? Json::object({{"move", *move}}) : Json::object({{"reason", move.refusal().reason}});
}

Json begun_view(const detail::BegunMove& begun) {
    Json choices = Json::array();
    for (const LegalMove& move : std::span(begun.choices).first(std::min(begun.choices.size(), most_choices_drawn)))
        choices.push(picture_view(move.apply()).set("name", move.name()).set("written", move.written()));
    return picture_view(begun.position).set("prompt", begun.prompt).set("choices", choices);
}

}  // namespace

Json view(Request& request) {
    const View* const seen = request.seen();
    return seen != nullptr ? seat_view(request.match(), seen->player()) : match_view(request.match());
}

Json check(Request& request) {
    if (const View* const seen = request.seen()) return ruling_view(seen->check(request.text("text")));
    Match trial = request.match();
    const std::optional<Refusal> refusal = trial.play(request.text("text"));
    return refusal ? ruling_view(*refusal) : ruling_view(trial.history().back().name());
}

Json point(Request& request) {
    const Match& match = request.match();
    if (match.outcome().finished()) return ruling_view(Refusal{.reason = "the game is over: " + describe(match)});
    const std::vector<std::string> cells = request.texts("picks", most_picks);
    if (const View* const seen = request.seen()) return ruling_view(check_cells(*seen, cells));
    const Decision<LegalMove> move = check_cells(match.position(), cells);
    return move ? ruling_view(move->name()) : ruling_view(move.refusal());
}

// A seat is answered from the position without its hidden facts, in which the rules may fail.
Json begin(Request& request) {
    const std::vector<std::string> picks = request.texts("picks", most_picks);
    const View* const seen = request.seen();
    if (seen == nullptr) return begun_view(detail::begin_move(request.match().position(), picks));
    const Position& shown = detail::shown_position(*seen);
    try {
        return begun_view(detail::begin_move(shown, picks)).set("markings", markings_view(seen->markings()));
    } catch (const RulesError&) {
        return begun_view({shown, {}, {}}).set("markings", markings_view(seen->markings()));
    }
}

Json choose(Request& request) {
    const Match& match = request.match();
    if (match.outcome().finished()) throw InputError("the game is over");
    const std::string& player = request.text("player");
    // The page calls a weaker computer by its strength, as in `easy computer`.
    const auto strength = [&] {
        return player == "computer" ? Strength::hard : strength_named(player.substr(0, player.find(' ')));
    };
    const std::optional<std::uint64_t>& given = request.options.seed;
    const std::uint64_t seed = given ? detail::scramble(*given) + match.history().size() : fresh_random_word();
    const Advice advice = player == "random" ? Advice{random_move(match.position(), seed)}
                                             : request.computers.advise(match, {.seed = seed, .strength = strength()},
                                                                        request.options.thinking);
    const View* const seen = request.seen();
    if (seen != nullptr && seen->legal_moves().empty()) return Json::object({{"move", sealed(advice.move.name())}});
    return Json::object({{"move", advice.move.name()},
                         {"written", seen != nullptr ? advice.move.name() : advice.move.written()},
                         {"remark", advice.hurried ? hurried_remark : ""},
                         {"value", advice.verdict ? Json(describe(match.game(), *advice.verdict)) : Json()}});
}

Json seal(Request& request) { return Json::object({{"move", sealed(request.text("text"))}}); }

Json save(Request& request) {
    if (!request.match().outcome().finished()) request.require_referee("saving before the end");
    return Json::object({{"text", to_json(request.match())}});
}

// A position that names another game on the shelf changes to it.
Json load(Request& request) {
    const std::string& text = request.text("text");
    const std::string source = detail::printable(request.text("name"));
    const std::string ending = detail::lowered(std::filesystem::path(source).extension().string());
    Game game = request.match().game();
    if (ending == ".pgn" || ending == ".pdn" || ending == ".txt") {
        if (detail::trimmed(text).empty()) throw InputError(source + ": this is empty, where a record was expected");
        require_servable(detail::most_recorded_moves(game, text), source);
        return line_view(request.shelf, from_record(game, text, {source, request.options.unchecked}));
    }
    const detail::Document position(text, source);
    const detail::Item* name = position.root().find("game");
    if (name != nullptr && name->kind == detail::Item::Kind::string && detail::lowered(name->text) != game.name())
        game = position.at(*name, [&] { return request.shelf.open(detail::lowered(name->text), {}); });
    return line_view(request.shelf, request.read_position(game, text, source));
}

}  // namespace precept::cli::answers
