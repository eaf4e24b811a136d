#include <doctest/doctest.h>

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>
#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/values/position.hpp>

#include <set>

#include "circuits.hpp"
#include "effort.hpp"
#include "machines.hpp"

namespace {

using namespace circuits;
using precept::Backend;
using precept::Game;

using Children = std::multiset<std::pair<std::uint32_t, std::vector<Word>>>;

Children children_in(const Expansion& expansion, std::size_t words) {
    Children children;
    for (std::size_t i = 0; i < expansion.parents.size(); ++i)
        children.emplace(expansion.parents[i],
                         std::vector(&expansion.children[i * words], &expansion.children[i * words] + words));
    return children;
}

/// The positions of random games, by the plain evaluator.
std::vector<Word> wander(Machine& plain, std::span<const Word> start, int count) {
    std::mt19937 random(3);
    std::vector<Word> positions(start.begin(), start.end());
    for (int i = 1; i < count; ++i) {
        const Table<Successor> moves = plain.successors(&positions[positions.size() - start.size()]);
        const Word* next = moves.empty() ? start.data() : moves[static_cast<int>(random() % moves.size)].position.data;
        positions.insert(positions.end(), next, next + start.size());
    }
    return positions;
}

void check_against_plain(const Game& game, int count, std::span<const Word> start = {}) {
    const Rules& rules = rules_of(game);
    const std::size_t words = rules.position_words;
    const Compiled slow(rules, Backend::plain);
    const auto plain = slow.machine();
    const std::vector<Word> positions =
        wander(*plain, start.empty() ? std::span<const Word>(rules.start) : start, count);
    Expansion expected;
    plain->expand(positions, expected);
    Budget budget({});
    const std::span<const Word> few = std::span(positions).last(2 * words);
    const std::uint64_t two_plies = expected.parents.size() < 100U * count ? plain->perft(few, 2, budget) : 0;

    const auto check = [&](const Compiled& compiled, Backend backend) {
        REQUIRE(compiled.backend() == backend);
        const auto machine = compiled.machine();
        Expansion found;
        machine->expand(positions, found);
        CHECK(children_in(found, words) == children_in(expected, words));
        CHECK(found.outcomes == expected.outcomes);
        machine->judge(positions, found.outcomes);
        CHECK(found.outcomes == expected.outcomes);
        CHECK(machine->perft(positions, 1, budget) == expected.parents.size());
        if (two_plies > 0) CHECK(machine->perft(few, 2, budget) == two_plies);
        CHECK(machine->fallbacks() == 0);
        CHECK(compiled.slow_reason().value_or("") == "");
    };
    check(compiled_of(game), fastest_backend());
    check_numbered_moves(*compiled_of(game).machine(), *plain, positions, words);
    const Compiled interpreted(rules, Backend::interpreter);
    check_numbered_moves(*interpreted.machine(), *plain, few, words);
    for_each_vector_width([&] { check(interpreted, Backend::interpreter); });
}

}  // namespace

TEST_CASE("every backend and vector width agrees with the plain evaluator on every bundled game") {
    for (const std::string& name : Game::bundled()) {
        CAPTURE(name);
        check_against_plain(Game::open(name), plies_for_plain(name, 40));
    }
}

TEST_CASE("games unlike the bundled ones run on the bitboard program too") {
    for (const std::string name : {"atari", "ataxx", "chomp", "dots", "hanoi", "loa"}) {
        CAPTURE(name);
        check_against_plain(Game::load("tests/bitboard/games/" + name + ".pddl"), 40);
    }
}

TEST_CASE("boards of 64, 65, 121, 361 and 676 cells run on the bitboard program") {
    for (const auto& [width, height] : {std::pair(8, 8), {13, 5}, {11, 11}, {19, 19}, {26, 26}}) {
        CAPTURE(width);
        check_against_plain(Game::open("frog", {{"width", width}, {"height", height}}), 60);
        check_against_plain(Game::open("breakthrough", {{"width", width}, {"height", height}}), 8);
        check_against_plain(Game::open("connect4", {{"width", width}, {"height", height}}), 40);
    }
    check_against_plain(Game::open("reversi", {{"size", 10}}), 20);
}

TEST_CASE("a plane is lone only if no move can give it a second cell") {
    CHECK(bitboard::Program(rules_of(Game::open("frog")), true).lone_planes.size() == 2);
    CHECK(bitboard::Program(rules_of(Game::open("frog")), true).stages[0].families.size() == 2);
    CHECK(bitboard::Program(rules_of(Game::open("frog")), false).stages[0].families.size() == 8);
    const Game splitting = Game::parse(R"((define (game splitting) (:players one) (:board 3 3)
        (:predicates (at ?c - cell)) (:init (at b2))
        (:action go :parameters (?a ?b - cell) :precondition (and (at ?a) (beside ?a ?b))
          :effect (and (when (= ?a b2) (not (at ?a))) (at ?b)))))");
    CHECK(bitboard::Program(rules_of(splitting), true).lone_planes.empty());
    check_against_plain(splitting, 20);
}

TEST_CASE("a position with two pieces on a lone plane gets the general program") {
    const Game frog = Game::open("frog");
    const Rules& rules = rules_of(frog);
    std::vector<Word> words(rules.start.begin(), rules.start.end());
    const Word c3 = Word{1} << 18;
    words[1] |= c3;
    words[3] &= ~c3;
    REQUIRE(position_from(frog, words).legal_moves().size() == 6);
    check_against_plain(frog, 50, words);
}

TEST_CASE("only moves that may uncover the king are tested against the invariant") {
    const Game chess = Game::open("chess");
    const bitboard::Program program(rules_of(chess), true);
    const auto suspects_after = [&](std::initializer_list<const char*> moves) {
        precept::Position position = chess.start();
        for (const char* move : moves) position = position.check(move)->apply();
        std::vector<Word> columns(words_of(position).begin(), words_of(position).end());
        columns.resize(program.layout.width);
        const bitboard::Listing listing =
            list_moves(program, program.stages[position.turn()], bitboard::Listed::doubtful);
        const std::vector<Word> outputs = run(listing.circuit, {columns}).front();
        int count = 0;
        for (const Word word : std::span(outputs).subspan(bitboard::ListingOutput::first_moves))
            count += std::popcount(word);
        return count;
    };
    CHECK(suspects_after({}) == 0);
    CHECK(suspects_after({"e4", "a6", "Bb5"}) == 3);  // the pinned pawn's pushes, and Nc6, which could capture there
}

TEST_CASE("recursion along one direction is unrolled, and a flood is a loop") {
    const auto loops_of = [](const char* name) {
        const Game game = Game::open(name);
        return live_part_of(bitboard::Program(rules_of(game), true).stages[0].choices).loop_count();
    };
    CHECK(loops_of("reversi") == 0);
    CHECK(loops_of("hex") > 0);
}

TEST_CASE("two moves with one name are noticed, however far apart") {
    const Game game = Game::open("connect4");
    const Rules& rules = rules_of(game);
    Budget budget({});
    for (int floating_rank = 1; floating_rank < 5; ++floating_rank) {
        std::vector<Word> words(rules.start.begin(), rules.start.end());
        words[1] = Word{1} << (7 * floating_rank + 3);
        CHECK_THROWS_AS(compiled_of(game).machine()->perft(words, 1, budget), precept::RulesError);
    }
}

TEST_CASE("rules without a program say why, and still run") {
    const Game game =
        Game::parse(R"((define (game vast) (:players one) (:types huge - (range 0 1000000)) (:functions (n) - huge)
        (:action square :precondition (< (* (n) (n)) 5) :effect (increase (n) 1))))");
    CHECK(compiled_of(game).slow_reason().value_or("").find("32 bits") != std::string::npos);
    CHECK(game.backend() == Backend::plain);
    CHECK(game.start().legal_moves().at(0).name() == "square");
}

TEST_CASE("a job that cannot be compiled is reported, and its work is counted as fallbacks") {
    const Game game = Game::open("frog");
    const Compiled compiled(rules_of(game), Backend::assembler, 10);
    CHECK(compiled.backend() == fastest_backend());
    CHECK_FALSE(compiled.slow_reason());
    compiled.compile_all();
    CHECK(compiled.slow_reason() == "a part of the program would be too large");

    Budget budget({});
    CHECK(compiled.machine()->perft(rules_of(game).start, 2, budget) == 4);
    CHECK(compiled.fallbacks() > 0);
}

TEST_CASE("a move's number depends only on the rules") {
    const Game game = Game::parse(R"((define (game numbered) (:players one) (:board 3 2) (:types n - (range 4 5))
        (:predicates (on ?c - cell))
        (:action put :parameters (?c ?unread - cell) :notation (?c) :precondition (and (= ?c b2) (beside ?c ?unread))
          :effect (and (on ?c) (then (say))))
        (:step say :parameters (?n - n) :notation (":" ?n) :precondition (= ?n 5))))");
    CHECK(MoveNumbers(rules_of(game)).count() == 6 + 2);
    for (const Backend backend : {Backend::assembler, Backend::plain}) {
        TreeNodes nodes;
        Compiled(rules_of(game), backend).machine()->list(rules_of(game).start, nodes);
        REQUIRE(nodes.moves.size() == 1);
        CHECK(std::vector(nodes.moves[0].begin(), nodes.moves[0].end()) == std::vector<MoveNumber>{4, 6 + 1});
    }

    std::string parameters;
    for (char name = 'a'; name <= 'k'; ++name) parameters += std::string(" ?") + name;
    const Game vast =
        Game::parse("(define (game vast) (:board 8 8) (:action all :parameters (" + parameters + " - cell)))");
    CHECK_THROWS_WITH(MoveNumbers(rules_of(vast)), "the action 'all' has too many bindings to number");
}

TEST_CASE("an end pays each player, and any other node is a decision") {
    precept::Position position = Game::open("tictactoe").start();
    CHECK(position.kind() == precept::NodeKind::decision);
    CHECK(position.payoffs().empty());
    for (const char* move : {"a1", "b1", "a2", "b2", "a3"}) position = position.check(move)->apply();
    CHECK(position.kind() == precept::NodeKind::end);
    CHECK(position.payoffs() == std::vector<double>{1, -1});

    TreeNodes nodes;
    compiled_of(position.game()).machine()->list(words_of(position), nodes);
    CHECK(nodes.kinds == std::vector{precept::NodeKind::end});
    CHECK(nodes.payoffs == position.payoffs());

    const Game three = Game::parse("(define (game three) (:players a b c) (:end (and) (loses b)))");
    CHECK(three.start().payoffs() == std::vector<double>{0, -1, 0});
}
