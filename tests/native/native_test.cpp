#include <doctest/doctest.h>

#include <precept/engine/mirror/native/generate.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/games/connect4.hpp>

#include <random>
#include <set>
#include <unordered_set>

#include "allocations.hpp"
#include "chess.hpp"
#include "connect_four.hpp"
#include "draughts.hpp"
#include "hex.hpp"
#include "kalah.hpp"
#include "small_frog.hpp"
#include "troubled.hpp"

namespace {

template <class Native>
std::uint64_t perft(const Native& position, int depth) {
    if (depth == 1) return position.move_count();
    std::uint64_t leaves = 0;
    position.for_each_child([&](const Native& child) { leaves += perft(child, depth - 1); });
    return leaves;
}

template <class Native>
void check_handles(const Native& native, const std::vector<precept::LegalMove>& moves) {
    std::multiset<std::string> expected;
    std::multiset<std::string> found;
    for (const precept::LegalMove& move : moves) expected.insert(move.name());
    for (const auto move : native.moves()) {
        const precept::LegalMove named = native.legal_move(move);
        found.insert(named.name());
        REQUIRE(native.apply(move).position() == named.apply());
        REQUIRE(native.action(move) == named.actions()[0].name);
        REQUIRE(move.index() < Native::Move::indices);
    }
    REQUIRE(found == expected);
}

template <class Native>
Native native_after(std::string_view moves) {
    precept::Match match(Native::game());
    REQUIRE_FALSE(match.replay(moves));
    return Native(match.position());
}

}  // namespace

TEST_CASE_TEMPLATE("native positions follow the mirror through random games", Native, SmallFrog, ConnectFour,
                   games::Chess, games::Draughts, games::Hex, games::Kalah) {
    std::mt19937 random(7);
    precept::Position position = Native::game().start();
    CHECK(Native(position) == Native());
    for (int ply = 0; ply < 400; ++ply) {
        const Native native(position);
        const std::vector<precept::LegalMove> moves = position.legal_moves();
        std::unordered_multiset<Native> expected;
        std::unordered_multiset<Native> found;
        for (const precept::LegalMove& move : moves) expected.emplace(move.apply());
        native.for_each_child([&](const Native& child) { found.insert(child); });
        REQUIRE(found == expected);
        REQUIRE(native.move_count() == moves.size());
        if (ply % 8 == 0) check_handles(native, moves);
        REQUIRE(native.outcome() == position.outcome());
        REQUIRE(native.turn() == position.turn());
        REQUIRE(native.position() == position);
        position = moves.empty() ? Native::game().start() : moves[random() % moves.size()].apply();
    }
}

TEST_CASE("a native search allocates nothing") {
    const std::size_t before = allocations;
    const std::array leaves = {perft(ConnectFour(), 5), perft(games::Chess(), 3), perft(games::Draughts(), 6)};
    CHECK(allocations == before);
    CHECK(leaves == std::array<std::uint64_t, 3>{16'807, 8'902, 36'768});
    CHECK(ConnectFour().position().legal_moves().size() == 7);
    CHECK(allocations > before);
}

TEST_CASE("a visitor can stop the loop, and the mirror names the move") {
    int visits = 0;
    ConnectFour last;
    CHECK(ConnectFour().for_each_child([&](const ConnectFour& child) {
        last = child;
        return ++visits == 3;
    }));
    CHECK(visits == 3);
    CHECK(ConnectFour().move_to(last)->apply() == last.position());
    CHECK_FALSE(last.move_to(ConnectFour()));
}

TEST_CASE("facts and planes are read by their declarations or by their names") {
    using namespace precept::games::connect4;
    const auto position = native_after<ConnectFour>("4 4 1");
    CHECK(position.holds<disc>(yellow, ConnectFour::cell(4, 2)));
    CHECK(position.holds<"disc">(ConnectFour::named<"red">, ConnectFour::named<"a1">));
    CHECK(position.plane<disc>(red) == 0b1001);
    CHECK(position.plane<disc>(position.turn()) == 1 << 10);
    CHECK_FALSE(position.holds<disc>(red, ConnectFour::cell(4, 2)));
    CHECK_THROWS_WITH_AS(position.plane<disc>(2), "2 is outside the type of its argument of 'disc'",
                         precept::InputError);
    static_assert(ConnectFour().plane<disc>(red) == 0);
}

TEST_CASE("planes of several words and the values of functions are read") {
    const auto hex = native_after<games::Hex>("i9");
    CHECK(hex.plane<"stone">(0) == games::Hex::Plane{0, 1 << 16});
    const auto kalah = native_after<games::Kalah>("c1");
    for (const precept::Assignment& seeds : kalah.position().values()) {
        const std::string& cell = seeds.function.arguments.at(0);
        CHECK(std::to_string(kalah.value<"heap">(games::Kalah::cell(cell[0] - 'a' + 1, cell[1] - '0'))) == seeds.value);
    }
}

TEST_CASE("a move has its arguments, and is the same in another position") {
    using games::Chess;
    std::optional<Chess::Move> knight;
    for (const Chess::Move move : Chess().moves())
        if (Chess().legal_move(move).name() == "g1f3") knight = move;
    REQUIRE(knight);
    CHECK(Chess().argument<"?from">(*knight) == Chess::named<"g1">);
    CHECK(Chess().argument<"?to">(*knight) == Chess::named<"f3">);
    CHECK_THROWS_AS(Chess().argument<"?corner">(*knight), precept::InputError);
    CHECK(native_after<Chess>("e4 e5").legal_move(*knight).written() == "Nf3");
    CHECK_FALSE(native_after<Chess>("f3 e5").allows(*knight));
    static_assert(sizeof(Chess::Move) == 8);
}

TEST_CASE("moves come in the order of some planes, and the rest last") {
    const auto names_in = [](const auto& position, const auto& order, auto parameter) {
        std::vector<std::string> names;
        for (const auto move : position.template moves<decltype(parameter){}>(order))
            names.push_back(position.legal_move(move).name());
        return names;
    };
    using games::Chess;
    const auto only = [](int cell) { return std::uint64_t{1} << cell; };
    const std::array cells = {only(Chess::named<"e4">), only(Chess::named<"h3">), only(Chess::named<"e4">)};
    const std::vector<std::string> to =
        names_in(Chess(), cells, precept::spelling::Var<"to", precept::spelling::Cell>());
    REQUIRE(to.size() == 20);
    CHECK(to[0] == "e2e4");
    CHECK(std::set{to[1], to[2]} == std::set<std::string>{"g1h3", "h2h3"});

    const std::array<games::Hex::Plane, 2> corners = {{{0, 1 << 16}, {1 << 8, 0}}};
    const std::vector<std::string> placed = names_in(games::Hex(), corners, precept::games::connect4::c);
    CHECK(std::vector(placed.begin(), placed.begin() + 3) == std::vector<std::string>{"i9", "i1", "a1"});
}

TEST_CASE("a position of another game or size is refused") {
    CHECK_NOTHROW(SmallFrog(precept::Game::open("frog", {{"width", 4}, {"height", 3}}).start()));
    CHECK_THROWS_AS(SmallFrog(precept::Game::open("frog").start()), precept::InputError);
    CHECK_THROWS_AS(SmallFrog(precept::Game::open("nim").start()), precept::InputError);
}

TEST_CASE("native code merges moves and reports rules errors as the mirror does") {
    const auto up = [](const Troubled& from) { return Troubled(from.position().check("up")->apply()); };
    const Troubled at_one = up(Troubled());
    int children = 0;
    at_one.for_each_child([&](const Troubled&) { ++children; });
    CHECK(children == 2);
    CHECK(at_one.move_count() == 2);
    check_handles(at_one, at_one.position().legal_moves());
    CHECK_THROWS_AS(up(up(at_one)).for_each_child([](const Troubled&) {}), precept::RulesError);
}

TEST_CASE("the generated type must have a C++ name") {
    for (const char* name : {"", "4x4", "a b", "a::", "x;int y"})
        CHECK_THROWS_AS(precept::native_header(precept::Game::open("nim"), name), precept::InputError);
}
