#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <cstdint>
#include <cstdlib>
#include <vector>

/// The bundled game that an input's first byte chooses.
inline const precept::Game& chosen_game(std::uint8_t byte) {
    static const std::vector<precept::Game> games = [] {
        std::vector<precept::Game> opened;
        for (const std::string& name : precept::Game::bundled()) opened.push_back(precept::Game::open(name));
        return opened;
    }();
    return games[byte % games.size()];
}

/// Makes a wrong answer a finding.
inline void insist(bool truth) {
    if (!truth) std::abort();
}
