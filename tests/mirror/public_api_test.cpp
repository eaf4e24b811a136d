// The public interface as the manual uses it. A change that breaks this file breaks users.
#include "scratch.hpp"

#include <precept/engine/runtime.hpp>

#include <doctest/doctest.h>

#include <concepts>

using namespace precept;

TEST_CASE("the manual's first steps") {
    const Game game = Game::open("connect4", {{"width", 5}, {"height", 4}});
    const Position position = game.start();
    for (const LegalMove& move : position.legal_moves()) {
        const Position next = move.apply();
        CHECK(game.players()[next.turn()] == "yellow");
    }
}

TEST_CASE("the manual's refusal") {
    const Position start = Game::open("tictactoe").start();
    const Position centre = start.check("b2")->apply();
    const Decision<LegalMove> again = centre.check("b2");
    REQUIRE(!again);
    CHECK(again.refusal().kind == Refusal::Kind::precondition);
    CHECK(again.refusal().reason == "b2 is taken by x");
    CHECK(again.refusal().condition == "(not (mark x b2))");
}

TEST_CASE("the manual's match") {
    const Scratch files;
    const std::string path = files.path("match.json");

    Match match(Game::open("chess"));
    if (const auto refusal = match.replay("1. f3 e5 2. g4 Qh4# 0-1")) FAIL(refusal->message());
    CHECK(describe(match) == "black wins");
    match.undo();
    save_match(match, path);
    CHECK(load_match(match.game(), path).history().size() == 3);
}

static_assert(std::copyable<Game> && std::copyable<Position> && std::copyable<LegalMove> && std::copyable<Match>);
static_assert(std::derived_from<RulesError, InputError> && std::derived_from<Refused, std::runtime_error>);

static_assert(requires(const Game game, const Declaration& declaration, const Game::Settings settings,
                       const std::string text) {
    Game(declaration);
    Game(declaration, settings);
    { Game::load(text, settings) } -> std::same_as<Game>;
    { Game::parse(text, settings, text) } -> std::same_as<Game>;
    { Game::bundled() } -> std::same_as<std::vector<std::string>>;
    { game.with(settings) } -> std::same_as<Game>;
    { game.name() } -> std::convertible_to<std::string>;
    { game.settings().front().standard } -> std::convertible_to<int>;
    { game.layout().cells.front().name } -> std::convertible_to<std::string>;
});

static_assert(requires(const Position position, const LegalMove move, const Atom fact) {
    { position.game() } -> std::convertible_to<Game>;
    { position.outcome() } -> std::same_as<Outcome>;
    { position.facts() } -> std::same_as<std::vector<Atom>>;
    { position.values() } -> std::same_as<std::vector<Assignment>>;
    { position.holds(fact) } -> std::same_as<bool>;
    { position.pieces() } -> std::same_as<std::vector<Piece>>;
    { position.drawing() } -> std::same_as<std::string>;
    { position.faults() } -> std::same_as<std::vector<std::string>>;
    { std::hash<Position>()(position) } -> std::same_as<std::size_t>;
    { move.name() } -> std::convertible_to<std::string>;
    { move.from() } -> std::convertible_to<Position>;
    { move.actions() } -> std::same_as<std::vector<Atom>>;
    { move.cells() } -> std::same_as<std::vector<std::string>>;
    { move.changes() } -> std::same_as<Changes>;
});

static_assert(requires(Match match, const LegalMove move, const Game game, const std::string text) {
    Match(game.start(), Match::Counters{.quiet_plies = 0, .move_number = 1});
    match.play(move);
    { match.play(text) } -> std::same_as<std::optional<Refusal>>;
    { match.redo() } -> std::same_as<bool>;
    { match.repeats() } -> std::same_as<int>;
    { match.outcome() } -> std::same_as<Outcome>;
    { from_json(game, text, ReadOptions{.source = text, .unchecked = true}) } -> std::same_as<Match>;
    { load_match(game, text, {.unchecked = true}) } -> std::same_as<Match>;
    { from_fen(game, text) } -> std::same_as<Match>;
    { to_json(match) + to_json(game.start()) + to_fen(match) } -> std::same_as<std::string>;
    { has_fen(game) } -> std::same_as<bool>;
});
