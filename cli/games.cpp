#include "frame/command.hpp"
#include "frame/layout.hpp"
#include "frame/words.hpp"

#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

namespace precept::cli {
namespace {

Json catalogue_entry(const Game& game) {
    Json settings = Json::array();
    for (const Game::Setting& setting : game.settings())
        settings.push(Json::object(
            {{"name", setting.name}, {"default", setting.standard}, {"low", setting.low}, {"high", setting.high}}));
    return Json::object({{"name", game.name()},
                         {"title", game.title()},
                         {"about", game.about()},
                         {"players", game.players()},
                         {"settings", settings}});
}

std::vector<std::string> catalogue_row(const Game& game) {
    std::vector<std::string> settings;
    for (const Game::Setting& setting : game.settings())
        settings.push_back(fmt::format("{}={} ({}..{})", setting.name, setting.standard, setting.low, setting.high));
    const Layout& layout = game.layout();
    return {game.name(), game.title(), detail::joined(game.players(), ", "),
            layout.cells.empty() ? "none" : fmt::format("{}x{}", layout.columns.size(), layout.rows.size()),
            detail::joined(settings, ", ")};
}

Exit run_games(Call& call) {
    Json entries = Json::array();
    std::vector<std::vector<std::string>> rows = {{"game", "title", "players", "board", "settings"}};
    std::string abouts;
    for (const std::string& name : Game::bundled()) {
        const Game game = Game::open(name);
        entries.push(catalogue_entry(game));
        rows.push_back(catalogue_row(game));
        abouts += "\n" + name + "\n" + about_lines(game);
    }
    return call.answer(Json::object({{"games", entries}}), table("lllll", rows) + abouts);
}

const Registration games_command({.name = "games",
                                  .summary = "List the bundled games, and how to play each",
                                  .run = run_games});

}  // namespace
}  // namespace precept::cli
