#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/values/game_data.hpp>

namespace precept {

std::string export_rules(const Game& game) {
    std::vector<detail::Choice> changed;
    for (const Game::Setting& setting : game.settings())
        if (setting.value != setting.standard) changed.push_back({setting.name, setting.value});
    const std::vector<detail::Source> sources = detail::sources_of(game);
    const detail::Syntax& syntax = detail::syntax_of(game);
    // Only a game that is all in one file can keep its comments and layout.
    return sources.size() == 1 ? print_source(syntax, sources.front().text, changed) : print_syntax(syntax, changed);
}

}  // namespace precept
