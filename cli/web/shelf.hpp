#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace precept::cli {

/// The games that a request may name: the bundled ones, and one that the command line gave. Never a path.
/// It keeps the games it opens, so that each is compiled once and not for every request.
class Shelf {
public:
    /// How the file of the command line's game stands.
    struct Watched {
        std::string game;     // the name that it is served by, which is the one that it first had
        std::string file;     // as messages give it
        std::string version;  // equal for equal texts of the last good rules
        std::string mistakes = {};
    };

    /// `own` takes the place of a bundled game of the same name.
    explicit Shelf(std::optional<Game> own);

    std::vector<std::string> names() const;

    /// The name by which a game that was opened here is asked for.
    std::string name_of(const Game& game) const;

    /// Throws InputError for any other name, or a bad setting.
    Game open(const std::string& name, const Game::Settings& settings);

    /// Reads the command line's game again if its file, or one that it extends, has changed. Rules with mistakes leave
    /// the last good ones on the shelf. None if the game is in no file.
    std::optional<Watched> refresh();

private:
    const std::string own_name_;
    mutable std::mutex mutex_;
    std::optional<Game> own_;
    std::map<std::pair<std::string, Game::Settings>, Game> opened_;
};

}  // namespace precept::cli
