#include "web/request.hpp"

#include "web/seal.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/formats/record.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <limits>

namespace precept::cli {
namespace {

using detail::Item;

constexpr std::size_t most_plies_served = 5000;
constexpr std::chrono::seconds longest_replay(10);

/// At most how many moves a position's text holds, so that too many are refused before any is played.
std::size_t most_moves_within(const Game& game, const Item& item, bool is_record = false) {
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

}  // namespace

void require_servable(std::size_t moves, const std::string& source) {
    if (moves > most_plies_served)
        throw InputError(source + ": the page takes at most " + std::to_string(most_plies_served) + " moves");
}

Request::Request(std::string_view body, Shelf& from, Computers& players, const ServeOptions& given)
    : shelf(from), computers(players), options(given), body_(body, "request") {
    body_.require_keys(body_.root(),
                       {"game", "settings", "start", "moves", "seat", "editing", "text", "name", "names", "picks",
                        "player", "cell", "fact", "turn"},
                       "question");
}

const Item& Request::member(std::string_view key) const {
    const Item* item = body_.root().find(key);
    if (item == nullptr) body_.fail(body_.root(), "the key " + detail::quote(key) + " is missing");
    return *item;
}

std::vector<std::string> Request::texts(std::string_view key, std::size_t most) const {
    const std::vector<Item>& items = body_.array(member(key), "a list");
    if (items.size() > most)
        throw InputError("the page takes at most " + std::to_string(most) + " " + std::string(key));
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Item& item : items) texts.push_back(body_.word(item, "a string"));
    return texts;
}

Game::Settings Request::settings() const {
    const Item* given = body_.root().find("settings");
    if (given == nullptr) return {};
    if (given->kind != Item::Kind::object) body_.fail_expecting(*given, "an object");
    Game::Settings settings;
    for (std::size_t i = 0; i < given->items.size(); i += 2)
        settings[given->items[i].text] =
            body_.integer(given->items[i + 1], "a whole number", std::numeric_limits<int>::min());
    return settings;
}

Match Request::start(const Game& game) const {
    return has("start") ? read_position(game, text("start"), "start") : Match(game);
}

std::vector<std::string> Request::moves() const { return texts("moves", most_plies_served); }

// A position that is being set up need not be valid yet.
Match Request::read_position(const Game& game, const std::string& text, const std::string& source) const {
    require_servable(most_moves_within(game, detail::Document(text, source).root()), source);
    return from_json(game, text, {.source = source, .unchecked = options.unchecked || has("editing")});
}

std::optional<Refusal> Request::play(Match& match, const std::vector<std::string>& moves) const {
    const auto deadline = std::chrono::steady_clock::now() + longest_replay;
    for (const std::string& move : moves) {
        if (std::chrono::steady_clock::now() > deadline) throw InputError("this line takes too long to replay");
        const Decision<LegalMove> legal = match.position().check(unsealed(move));
        if (!legal && seat_in(match.game())) return Refusal{.move = "?", .reason = "it is not legal"};
        if (!legal) return legal.refusal();
        match.play(*legal);
    }
    return std::nullopt;
}

std::optional<int> Request::seat_in(const Game& game) const {
    if (!has("seat") || !game.has_secrets()) return std::nullopt;
    return body_.integer(member("seat"), "a player's number", 0);
}

const Match& Request::match() {
    if (match_) return *match_;
    Match played = start(shelf.open(text("game"), settings()));
    if (const std::optional<Refusal> refusal = play(played, moves())) throw Refused(*refusal);
    if (const std::optional<int> seat = seat_in(played.game())) seen_.emplace(played, *seat);
    return match_.emplace(std::move(played));
}

const View* Request::seen() {
    match();
    return seen_ ? &*seen_ : nullptr;
}

void Request::require_referee(const std::string& what) {
    if (seen() != nullptr) throw InputError(what + " would give away what your seat has not seen");
}

}  // namespace precept::cli
