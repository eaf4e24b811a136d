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
    return sources.empty() ? print_syntax(syntax, changed) : print_source(syntax, sources.front().text, changed);
}

}  // namespace precept
