#pragma once

#include <precept/engine/io/language/load.hpp>
#include <precept/engine/mirror/inspection/evaluate.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/text.hpp>

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "messages.hpp"

namespace language_tests {

using namespace precept;
using Names = std::vector<std::string>;

inline std::string game_text(const std::string& sections) { return "(define (game test)\n" + sections + ")"; }

inline Position start_of(const std::string& sections) { return Game::parse(game_text(sections)).start(); }

inline std::string mistakes_in(const std::string& sections) {
    return input_error_of([&] { detail::load_rules(game_text(sections), "test.pddl"); });
}

inline std::string repeated(const std::string& piece, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += piece;
    return text;
}

/// `before` and `after` around each number from 0 below `count`.
inline std::string numbered(const std::string& before, int count, const std::string& after) {
    std::string text;
    for (int i = 0; i < count; ++i) text.append(before).append(std::to_string(i)).append(after);
    return text;
}

inline std::string move_names(const Position& position) {
    Names names;
    for (const LegalMove& move : position.legal_moves()) names.push_back(move.name());
    return detail::joined(names, " ");
}

inline Position after(Position position, const std::string& moves) {
    for (const std::string_view move : detail::words_in(moves)) {
        const auto checked = position.check(move);
        INFO("playing ", std::string(move));
        REQUIRE(static_cast<bool>(checked));
        position = checked->apply();
    }
    return position;
}

inline bool holds(const Position& position, const std::string& condition) {
    return evaluate(position, condition).holds();
}

/// The bindings of a condition's free variables, such as `x,a1 o,b2`.
inline std::string where(const Position& position, const std::string& condition) {
    Names bindings;
    for (const Names& values : evaluate(position, condition).bindings) bindings.push_back(detail::joined(values, ","));
    return detail::joined(bindings, " ");
}

}  // namespace language_tests
