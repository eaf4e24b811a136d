#include "web/shelf.hpp"

#include <precept/engine/support/text.hpp>

#include <algorithm>

namespace precept::cli {

void Shelf::add(const Game& game) { added_.insert_or_assign(game.name(), game); }

std::vector<std::string> Shelf::names() const {
    std::vector<std::string> names = Game::bundled();
    for (const auto& [name, game] : added_)
        if (std::count(names.begin(), names.end(), name) == 0) names.insert(names.begin(), name);
    return names;
}

Game Shelf::open(const std::string& name, const Game::Settings& settings) {
    constexpr std::size_t most_kept = 16;
    const std::vector<std::string> known = names();
    if (std::count(known.begin(), known.end(), name) == 0)
        throw InputError("there is no game " + detail::quote(name) + " here: " + detail::advice(name, known));

    const std::scoped_lock lock(opening_);
    const std::pair key(name, settings);
    if (const auto kept = opened_.find(key); kept != opened_.end()) return kept->second;
    const auto added = added_.find(name);
    const Game game = added != added_.end() ? added->second.with(settings) : Game::open(name, settings);
    if (opened_.size() == most_kept) opened_.clear();
    return opened_.emplace(key, game).first->second;
}

}  // namespace precept::cli
