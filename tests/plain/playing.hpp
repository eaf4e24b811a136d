#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <precept/engine/io/language/load.hpp>
#include <precept/engine/mirror/values/game.hpp>
#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/notation/reading.hpp>
#include <precept/rules/notation/record.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace plain_tests {

using namespace precept::detail;
using precept::Game;
using precept::Outcome;
using precept::RulesError;
using precept::Status;
using Strings = std::vector<std::string>;

inline std::string str(const Text& text) { return std::string(view(text)); }

inline Strings strings(const Table<Text>& texts) {
    Strings all;
    for (const Text& text : texts) all.push_back(str(text));
    return all;
}

/// A game made of these sections.
inline Game game_of(const std::string& sections) { return Game::parse("(define (game test) " + sections + ")"); }

/// A game played on the plain evaluator alone.
struct Playing {
    Game game;
    const Rules& rules = rules_of(game);
    Table<Word> position = rules.start;

    explicit Playing(Game of, std::string_view record = "") : game(std::move(of)) { play(record); }
    explicit Playing(const char* name, std::string_view record = "") : Playing(Game::open(name), record) {}

    Playing& play(std::string_view record) {
        for (const std::string& move : split(record)) {
            const plain::Reading reading = read(move);
            REQUIRE_MESSAGE(reading.legal, move, ": ", str(reading.refusal.message));
            position = reading.move.position;
        }
        return *this;
    }

    Strings split(std::string_view record) const {
        Strings moves;
        const plain::Record read = plain::read_record(rules, record);
        REQUIRE_MESSAGE(!read.flaw, std::string(read.flaw.cause));
        for (const Range move : read.moves) moves.emplace_back(record.substr(move.first, move.count));
        return moves;
    }

    plain::Reading read(std::string_view move) const { return plain::read_move(rules, position.data, move); }

    /// The move's name if it is legal, and otherwise the reason why not.
    std::string answer(std::string_view move) const {
        const plain::Reading reading = read(move);
        return str(reading.legal ? reading.move.name : reading.refusal.message);
    }

    Strings moves() const {
        Strings names;
        for (const Successor& move : plain::legal_moves(rules, position.data)) names.push_back(str(move.name));
        return names;
    }

    Outcome outcome() const { return plain::outcome(rules, position.data); }
    std::string board() const { return str(plain::board_text(rules, position.data)); }

    bool holds(std::string_view condition) const {
        const Checked checked = check_query(syntax_of(game), {}, condition);
        plain::Frame frame;
        return plain::Evaluator(checked.rules, position.data, plain::turn_of(position.data))
            .holds(checked.query.condition, frame);
    }
};

}  // namespace plain_tests
