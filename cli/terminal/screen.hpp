#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace precept::cli {

/// Makes the text of a game for a terminal, in colour or not. Whatever it is given is shown as text, never obeyed.
class Screen {
public:
    Screen(Game game, bool colour) : game_(std::move(game)), colour_(colour) {}

    /// The labelled board with some cells marked, or the facts of a game that has none.
    std::string board(const Position& position, const std::vector<std::string>& marked) const;

    std::string player(int index) const;
    std::string strong(std::string_view text) const;
    std::string faint(std::string_view text) const;

private:
    std::string style_of(int player) const;
    std::string styled(std::string_view text, std::string_view style) const;

    Game game_;
    bool colour_;
};

}  // namespace precept::cli
