#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// A text, and the game to read it for.
struct GameInput {
    precept::Game game;
    std::string_view text;
};

/// An input's first line names a bundled game. Any other line chooses one by its first byte.
inline GameInput game_input(const std::uint8_t* data, std::size_t size) {
    static const std::vector<std::string> names = precept::Game::bundled();
    static std::map<std::string, precept::Game> opened;
    const std::string_view input(reinterpret_cast<const char*>(data), size);
    std::string name(input.substr(0, input.find('\n')));
    const std::string_view text = input.substr(std::min(name.size() + 1, size));
    if (std::ranges::count(names, name) == 0) name = names[static_cast<unsigned char>(name[0]) % names.size()];
    if (!opened.contains(name)) opened.emplace(name, precept::Game::open(name));
    return {opened.at(name), text};
}

/// Makes a wrong answer a finding.
inline void insist(bool truth) {
    if (!truth) std::abort();
}
