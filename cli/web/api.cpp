#include "web/api.hpp"

#include "web/views.hpp"

#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/record.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/search/players/players.hpp>
#include <precept/engine/support/budget.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <filesystem>
#include <limits>

namespace precept::cli {
namespace {

using detail::Document;
using detail::Item;

constexpr const char* standard_opening = "tictactoe";
constexpr std::size_t most_plies_served = 5000;
constexpr std::size_t most_cells_pointed_at = 1000;
constexpr std::size_t most_memory_a_question = std::size_t{512} << 20;
constexpr std::chrono::seconds longest_replay(10);

/// One request, with its line played out. In a game with secrets it may come from a seat, and is then answered from
/// that seat's View. Otherwise it is the referee's.
class Question {
public:
    Question(std::string_view body, Shelf& shelf, const Seal& seal, const ServeOptions& options)
        : body_(body, "request"), shelf_(shelf), seal_(seal), options_(options), match_(read_line()) {
        if (const std::optional<int> seat = seat_in(match_.game())) seen_.emplace(match_, *seat);
    }

    Json view() const { return seen_ ? seat_view(match_, seen_->player()) : match_view(match_); }

    Json children() const {
        require_referee("the tree");
        return children_view(match_, body_.integer(member("first"), "a count", 0));
    }

    Json save() const {
        if (!match_.outcome().finished()) require_referee("saving before the end");
        return Json::object({{"text", to_json(match_)}});
    }

    Json check() const {
        if (seen_) return ruling_view(seen_->check(text("text")));
        Match trial = match_;
        const std::optional<Refusal> refusal = trial.play(text("text"));
        return refusal ? ruling_view(*refusal) : ruling_view(trial.history().back().name());
    }

    Json point() const {
        if (match_.outcome().finished()) return ruling_view(Refusal{.reason = "the game is over: " + describe(match_)});
        if (seen_) return ruling_view(check_cells(*seen_, cells()));
        const Decision<LegalMove> move = check_cells(match_.position(), cells());
        return move ? ruling_view(move->name()) : ruling_view(move.refusal());
    }

    Json prompt() const {
        return Json::object(
            {{"prompt", seen_ ? prompt_after_cells(*seen_, cells()) : prompt_after_cells(match_.position(), cells())}});
    }

    Json choose() const {
        if (match_.outcome().finished()) throw InputError("the game is over");
        const std::string& player = text("player");
        if (player != "random" && player != "computer") body_.fail_expecting(member("player"), "computer or random");
        const std::uint64_t seed =
            options_.seed ? detail::scramble(*options_.seed) + match_.history().size() : fresh_random_word();
        const Advice advice = player == "random" ? Advice{random_move(match_.position(), seed)} : computers_move(seed);
        const Json value = advice.verdict ? verdict_view(match_.game(), *advice.verdict) : Json();
        const bool is_anothers = seen_ && seen_->legal_moves().empty();
        return Json::object({{"move", is_anothers ? seal_.close(advice.move) : advice.move.name()}, {"value", value}});
    }

    Json values() const {
        Json values = Json::array();
        const Game& game = match_.game();
        if (game.players().size() > 2 || game.has_chance() || game.has_payoffs() || game.has_secrets())
            return Json::object({{"values", values}});
        Limits limits = options_.thinking;
        limits.threads = 1;  // the computer may be thinking meanwhile
        for (const MoveValue& value : solve(match_.position(), {.every_move = true}, limits).moves)
            if (value.verdict) values.push(verdict_view(match_.game(), *value.verdict).set("move", value.move));
        return Json::object({{"values", values}});
    }

    /// A position that names another game on the shelf changes to it.
    Json load() const {
        const std::string source = detail::printable(text("name"));
        const std::string ending = detail::lowered(std::filesystem::path(source).extension().string());
        if (ending == ".pgn" || ending == ".pdn" || ending == ".txt") {
            require_servable(detail::most_recorded_moves(match_.game(), text("text")), source);
            return line_view(from_record(match_.game(), text("text"), {source, options_.unchecked}));
        }
        const Document position(text("text"), source);
        Game game = match_.game();
        const Item* name = position.root().find("game");
        if (name != nullptr && name->kind == Item::Kind::string && detail::lowered(name->text) != game.name())
            game = position.at(*name, [&] { return shelf_.open(detail::lowered(name->text), {}); });
        return line_view(read_position(game, text("text"), source));
    }

private:
    void require_referee(const std::string& what) const {
        if (seen_) throw InputError(what + " would give away what your seat has not seen");
    }

    std::optional<int> seat_in(const Game& game) const {
        const Item* seat = body_.root().find("seat");
        if (seat == nullptr || !game.has_secrets()) return std::nullopt;
        return body_.integer(*seat, "a player's number", 0);
    }

    Advice computers_move(std::uint64_t seed) const {
        const Position& position = match_.position();
        if (!match_.game().has_secrets() || position.kind() == NodeKind::chance)
            return advise(position, seed, options_.thinking);
        return {*position.check(advise(View(match_, position.turn()), seed, options_.thinking))};
    }

    std::vector<std::string> cells() const { return texts("cells", most_cells_pointed_at); }

    const Item& member(std::string_view key) const {
        const Item* item = body_.root().find(key);
        if (item == nullptr) body_.fail(body_.root(), "the key " + detail::quote(key) + " is missing");
        return *item;
    }

    const std::string& text(std::string_view key) const { return body_.word(member(key), "a string"); }

    std::vector<std::string> texts(std::string_view key, std::size_t most) const {
        const std::vector<Item>& items = body_.array(member(key), "a list");
        if (items.size() > most)
            throw InputError("the page takes at most " + std::to_string(most) + " " + std::string(key));
        std::vector<std::string> texts;
        texts.reserve(items.size());
        for (const Item& item : items) texts.push_back(body_.word(item, "a string"));
        return texts;
    }

    Game::Settings read_settings() const {
        const Item* given = body_.root().find("settings");
        if (given == nullptr) return {};
        if (given->kind != Item::Kind::object) body_.fail_expecting(*given, "an object");
        Game::Settings settings;
        for (std::size_t i = 0; i < given->items.size(); i += 2)
            settings[given->items[i].text] =
                body_.integer(given->items[i + 1], "a whole number", std::numeric_limits<int>::min());
        return settings;
    }

    /// At most how many moves a position's text holds, so that too many are refused before any is played.
    static std::size_t most_moves_within(const Game& game, const Item& item, bool is_record = false) {
        if (item.kind == Item::Kind::string && is_record)
            return std::max<std::size_t>(1, detail::most_recorded_moves(game, item.text));
        std::size_t count = is_record && item.kind == Item::Kind::number;
        for (std::size_t i = 0; i < item.items.size(); ++i) {
            const std::string key =
                item.kind == Item::Kind::object && i % 2 == 1 ? detail::lowered(item.items[i - 1].text) : "";
            count +=
                most_moves_within(game, item.items[i], key == "moves" || (is_record && item.kind == Item::Kind::array));
        }
        return count;
    }

    static void require_servable(std::size_t moves, const std::string& source) {
        if (moves > most_plies_served)
            throw InputError(source + ": the page takes at most " + std::to_string(most_plies_served) + " moves");
    }

    Match read_position(const Game& game, const std::string& text, const std::string& source) const {
        require_servable(most_moves_within(game, Document(text, source).root()), source);
        return from_json(game, text, {.source = source, .unchecked = options_.unchecked});
    }

    Match read_line() const {
        body_.require_keys(body_.root(),
                           {"game", "settings", "start", "moves", "seat", "text", "name", "cells", "player", "first"},
                           "question");
        const Game game = shelf_.open(text("game"), read_settings());
        Match match = body_.root().find("start") != nullptr ? read_position(game, text("start"), "start") : Match(game);
        const auto deadline = std::chrono::steady_clock::now() + longest_replay;
        for (const std::string& move : texts("moves", most_plies_served)) {
            if (std::chrono::steady_clock::now() > deadline) throw InputError("this line takes too long to replay");
            const Position& position = match.position();
            const Decision<LegalMove> legal = Seal::is_sealed(move) ? seal_.open(move, position) : position.check(move);
            if (!legal && seat_in(game)) throw InputError("this line has a move that is not legal");
            match.play(*legal);
        }
        return match;
    }

    Document body_;
    Shelf& shelf_;
    const Seal& seal_;
    const ServeOptions& options_;
    Match match_;
    std::optional<View> seen_;
};

constexpr std::pair<std::string_view, Json (Question::*)() const> known_questions[] = {
    {"view", &Question::view},     {"check", &Question::check},       {"point", &Question::point},
    {"choose", &Question::choose}, {"children", &Question::children}, {"values", &Question::values},
    {"save", &Question::save},     {"load", &Question::load},         {"prompt", &Question::prompt}};

}  // namespace

Reply Reply::error(int status, std::string_view message) {
    return {status, Json::object({{"error", message}}).compact()};
}

WebApi::WebApi(const ServeOptions& options) : options_(options), seal_(options.seed.value_or(fresh_random_word())) {
    if (options_.opening) shelf_.add(options_.opening->game());
    if (options_.thinking.memory == 0) {
        // One job's default is half of what is available, and all the questions together must fit in the whole.
        const std::size_t share = detail::with_defaults({}).memory / (most_questions_at_once / 2);
        options_.thinking.memory = std::min(most_memory_a_question, share);
    }
    if (!options_.thinking.time) options_.thinking.time = std::chrono::seconds(1);
}

Reply WebApi::list_games() {
    const std::vector<std::string> names = shelf_.names();
    const Match opening = options_.opening ? *options_.opening : Match(shelf_.open(standard_opening, {}));
    return {.body = Json::object({{"games", names}, {"opening", line_view(opening)}}).compact()};
}

Reply WebApi::answer(std::string_view question, std::string_view body) {
    try {
        for (const auto& [name, answer] : known_questions)
            if (name == question) return {.body = (Question(body, shelf_, seal_, options_).*answer)().compact()};
        return Reply::error(404, "there is no such question");
    } catch (const InputError& error) {
        return Reply::error(400, error.what());
    } catch (const Refused& error) {
        return Reply::error(400, error.what());
    } catch (const std::exception& error) {
        return Reply::error(500, error.what());
    }
}

}  // namespace precept::cli
