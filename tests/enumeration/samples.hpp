#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/support/limits.hpp>

#include <string>

#include "language/random_rules.hpp"
#include "positions.hpp"

using Counts = std::vector<std::uint64_t>;

inline const precept::Limits one_thread = {.threads = 1};
inline const precept::Limits two_threads = {.threads = 2};

inline precept::Position start_of(const std::string& name) { return bundled_game(name).start(); }

inline precept::Position start_of(const std::string& name, const precept::Game::Settings& settings) {
    return bundled_game(name).with(settings).start();
}

inline precept::Position start_of_rules(const std::string& rules) { return precept::Game::parse(rules).start(); }

/// Calls `check` with the starts of `count` random games. One whose play raises an error does not count.
template <class Check>
void for_random_games(int count, Check check) {
    for (int seed = 0, errors = 0; seed < count + errors; ++seed) {
        CAPTURE(seed);
        try {
            check(start_of_rules(language_tests::RandomRules(seed).text()));
        } catch (const precept::RulesError&) {
            REQUIRE(++errors < 2 * count);
        }
    }
}

/// One player and one line of play, `length` plies long. With `wraps` it goes round for ever instead of winning.
inline precept::Position counter_game(int length, bool wraps) {
    const std::string last = std::to_string(length);
    return start_of_rules("(define (game counter) (:players p) (:functions (n) - (range 0 " + last + "))" +
                          "(:action tick :effect (assign (n) (mod (+ (n) 1) (+ " + last + " 1))))" +
                          (wraps ? ")" : "(:end (= (n) " + last + ") (wins p)))"));
}

/// Its legend says that a cell holds one thing at most, but from the third ply it can hold two.
inline precept::Position stacking_game() {
    return start_of_rules(R"((define (game stacking) (:players p q) (:board 2 2)
      (:predicates (red ?c - cell) (green ?c - cell) (blue ?c - cell))
      (:legend ("r" (red ?c)) ("g" (green ?c)) ("b" (blue ?c)) ("."))
      (:action red :parameters (?c - cell) :notation ("r" ?c)
        :precondition (not (or (red ?c) (green ?c) (blue ?c))) :effect (red ?c))
      (:action green :parameters (?c - cell) :notation ("g" ?c)
        :precondition (and (red ?c) (not (green ?c))) :effect (and (not (red ?c)) (green ?c)))
      (:action blue :parameters (?c - cell) :notation ("b" ?c)
        :precondition (and (green ?c) (not (blue ?c))) :effect (blue ?c))
      (:end (stuck) (wins opponent))))");
}
