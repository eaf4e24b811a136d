#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace precept::cli {

/// The games that a request may name: the bundled ones, and any that the command line gave. Never a path.
/// It keeps the games it opens, so that each is compiled once and not for every request.
class Shelf {
public:
    /// Takes the place of a bundled game of the same name.
    void add(const Game& game);

    std::vector<std::string> names() const;

    /// Throws InputError for any other name, or a bad setting.
    Game open(const std::string& name, const Game::Settings& settings);

private:
    std::map<std::string, Game> added_;
    std::mutex opening_;
    std::map<std::pair<std::string, Game::Settings>, Game> opened_;
};

}  // namespace precept::cli
