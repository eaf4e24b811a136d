#include <doctest/doctest.h>

#include <precept/engine/mirror/native/generate.hpp>

#include <cstdlib>
#include <random>
#include <unordered_set>

#include "chess.hpp"
#include "connect_four.hpp"
#include "draughts.hpp"
#include "hex.hpp"
#include "kalah.hpp"
#include "small_frog.hpp"
#include "troubled.hpp"

namespace {

std::size_t allocations = 0;

template <class Native>
std::uint64_t perft(const Native& position, int depth) {
    if (depth == 1) return position.move_count();
    std::uint64_t leaves = 0;
    position.for_each_child([&](const Native& child) { leaves += perft(child, depth - 1); });
    return leaves;
}

}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(bytes);
}
void* operator new(std::size_t bytes) {
    if (void* memory = operator new(bytes, std::nothrow)) return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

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
    CHECK_THROWS_AS(up(up(at_one)).for_each_child([](const Troubled&) {}), precept::RulesError);
}

TEST_CASE("the generated type must have a C++ name") {
    for (const char* name : {"", "4x4", "a b", "a::", "x;int y"})
        CHECK_THROWS_AS(precept::native_header(precept::Game::open("nim"), name), precept::InputError);
}
