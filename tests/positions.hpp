#pragma once

#include <precept/engine/mirror/values/match.hpp>

#include <doctest/doctest.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

/// A bundled game, opened once for the whole suite.
inline const precept::Game& bundled_game(std::string_view wanted) {
    const std::string name(wanted);
    static std::map<std::string, precept::Game> opened;
    if (!opened.contains(name)) opened.emplace(name, precept::Game::open(name));
    return opened.at(name);
}

inline precept::Match match_after(const precept::Game& game, std::string_view moves) {
    precept::Match match(game);
    if (const auto refusal = match.replay(moves)) FAIL(refusal->message());
    return match;
}

inline precept::Match match_after(const std::string& game, std::string_view moves) {
    return match_after(bundled_game(game), moves);
}

inline precept::Position position_after(const std::string& game, std::string_view moves) {
    return match_after(game, moves).position();
}

/// Facts, actions or assignments as a rules file has them, on one line.
template <class Item>
std::string in_one_line(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : " ") + item.text();
    return text;
}

/// Checks that an expression throws an InputError whose message holds `words`.
#define CHECK_INPUT_ERROR(expression, words) \
    CHECK_THROWS_WITH_AS(static_cast<void>(expression), doctest::Contains(words), precept::InputError)
