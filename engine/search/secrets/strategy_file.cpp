// A file names each information set by one list of moves that leads to it, so it depends on the rules and not on how
// positions are laid out.
#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/sighting.hpp>
#include <precept/engine/search/secrets/strategy_parts.hpp>
#include <precept/rules/notation/reading.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <tuple>

namespace precept {
namespace detail {
namespace {

constexpr int strategy_format = 1;
constexpr std::size_t most_strategy_bytes = std::size_t{256} << 20;
constexpr std::size_t most_strategy_values = 20'000'000;

class StrategyReader {
public:
    StrategyReader(const Game& game, std::string_view text, const std::string& source)
        : game_(game), rules_(rules_of(game)), document_(text, source, most_strategy_values) {}

    Strategy read() const {
        const Item& root = document_.root();
        if (root.kind != Item::Kind::object) document_.fail_expecting(root, "an object that holds a strategy");
        // A later format may have other keys, so they are checked after it.
        const Item& format = member(root, "format");
        if (document_.integer(format, "a version number", 1) != strategy_format)
            document_.fail(format, "this strategy is in a later format than this version of Precept reads");
        const Item& entries = member(root, "strategy");
        document_.require_keys(root, {"format", "game", "settings", "strategy"}, "key");
        const Item& name = member(root, "game");
        if (lowered(document_.name(name, "the name of a game")) != game_.name())
            document_.fail(name, fmt::format("this strategy is for {}, not {}", quote(name.text), game_.name()));
        check_settings(root);
        if (entries.text == "uniform") return Strategy(game_);
        InformationSets sets;
        for (const Item& entry : document_.array(entries, "a list")) add_set(entry, sets);
        return StrategyParts::make(game_, std::move(sets));
    }

private:
    const Item& member(const Item& object, std::string_view key) const {
        const Item* item = object.find(key);
        if (item == nullptr) document_.fail(object, "the key " + quote(key) + " is missing");
        return *item;
    }

    void check_settings(const Item& root) const {
        const Item* const settings = root.find("settings");
        std::vector<std::string> names;
        for (const Game::Setting& setting : game_.settings()) names.push_back(setting.name);
        if (settings != nullptr) document_.require_keys(*settings, names, "setting");
        for (const Game::Setting& setting : game_.settings()) {
            const Item* const given = settings == nullptr ? nullptr : settings->find(setting.name);
            const int value =
                given == nullptr ? setting.standard : document_.integer(*given, "a whole number", no_value + 1);
            if (value != setting.value)
                document_.fail(given == nullptr ? root : *given,
                               fmt::format("this strategy is for {} {}, not {}", setting.name, value, setting.value));
        }
    }

    void add_set(const Item& entry, InformationSets& sets) const {
        document_.require_keys(entry, {"player", "seen", "example", "odds"}, "key");
        const Item& example = member(entry, "example");
        if (document_.array(example, "a list of moves").size() > longest_history)
            document_.fail(example, fmt::format("this is longer than the limit of {} moves", longest_history));
        std::vector<plain::Meaning> line = {{{}, rules_.start}};
        InformationSet set;
        for (const Item& move : example.items) {
            set.example.push_back(document_.name(move, "a move"));
            line.push_back(plain::find_move(rules_, line.back().position.data, set.example.back()));
            if (line.back().position.empty()) document_.fail(move, quote(move.text) + " is not a legal move here");
        }
        const Word* const position = line.back().position.data;
        const Table<Successor> moves = GameData::of(game_).successors(position);
        if (moves.empty() || moves[0].weight > 0) document_.fail(example, "no player is to move after these moves");
        for (const Successor& move : moves) set.moves.emplace_back(view(move.name));
        set.player = plain::turn_of(position);
        const std::string& mover = game_.players()[set.player];
        if (const Item* player = entry.find("player");
            player != nullptr && lowered(document_.name(*player, "a player")) != mover)
            document_.fail(*player, "it is " + mover + " who is to move after the example");
        set.odds = odds_in(member(entry, "odds"), set.moves);

        std::string key = empty_recollection(set.player);
        sighting_of(rules_, rules_.start.data, set.player).add_to(key);
        for (std::size_t ply = 1; ply < line.size(); ++ply) {
            const Sighting sighting = sighting_of(rules_, line[ply - 1].position.data, line[ply].binding,
                                                  line[ply].position.data, set.player);
            sighting.add_to(key);
            set.seen.push_back(sighting.move);
        }
        if (!sets.emplace(std::move(key), std::move(set)).second)
            document_.fail(example, mover + " cannot tell this from an earlier example");
    }

    /// A move that is not listed has probability 0.
    std::vector<double> odds_in(const Item& given, const std::vector<std::string>& moves) const {
        constexpr double rounding = 1e-3;
        if (given.kind != Item::Kind::object) document_.fail_expecting(given, "an object of moves and probabilities");
        std::vector<double> odds(moves.size());
        std::vector<bool> is_listed(moves.size());
        for (std::size_t i = 0; i < given.items.size(); i += 2) {
            const Item& name = given.items[i];
            const Item& number = given.items[i + 1];
            const std::size_t move = std::ranges::find(moves, name.text) - moves.begin();
            if (move == moves.size())
                document_.fail(name, quote(name.text) + " is not a legal move here; " + advice(name.text, moves));
            if (is_listed[move]) document_.fail(name, quote(name.text) + " is listed twice");
            is_listed[move] = true;
            std::from_chars(number.text.data(), number.text.data() + number.text.size(), odds[move]);
            if (number.kind != Item::Kind::number || odds[move] < 0) document_.fail_expecting(number, "a probability");
        }
        const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
        if (std::abs(total - 1) > rounding)
            document_.fail(given, fmt::format("these probabilities add up to {:g}, not 1", total));
        for (double& each : odds) each /= total;
        return odds;
    }

    const Game& game_;
    const Rules& rules_;
    Document document_;
};

}  // namespace
}  // namespace detail

std::string to_json(const Strategy& strategy) {
    using namespace detail;
    const Game& game = strategy.game();
    std::vector<const InformationSet*> sets;
    for (const auto& [key, set] : StrategyParts::sets_of(strategy)) sets.push_back(&set);
    std::ranges::sort(sets, {},
                      [](const InformationSet* set) { return std::tie(set->player, set->seen, set->example); });
    Json entries = Json::array();
    for (const InformationSet* set : sets) {
        Json odds = Json::object();
        for (std::size_t move = 0; move < set->moves.size(); ++move) odds.set(set->moves[move], set->odds[move]);
        entries.push(Json::object(
            {{"player", game.players()[set->player]}, {"seen", set->seen}, {"example", set->example}, {"odds", odds}}));
    }
    Json settings = Json::object();
    for (const Game::Setting& setting : game.settings()) settings.set(setting.name, setting.value);
    Json file = Json::object({{"format", strategy_format}, {"game", game.name()}, {"settings", settings}});
    return file.set("strategy", StrategyParts::is_uniform(strategy) ? Json("uniform") : std::move(entries)).pretty();
}

Strategy strategy_from_json(const Game& game, std::string_view text, const std::string& source) {
    return detail::StrategyReader(game, text, source).read();
}

Strategy load_strategy(const Game& game, const std::string& path) {
    return strategy_from_json(game, detail::read_text(path, detail::most_strategy_bytes), detail::source_name(path));
}

}  // namespace precept
