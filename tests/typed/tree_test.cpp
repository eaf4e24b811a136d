// Trees, moves and values that the compiler works out, held to known counts and to the library's.
#include <doctest/doctest.h>

#include <precept/games/chess.hpp>
#include <precept/games/connect4.hpp>
#include <precept/games/frog.hpp>
#include <precept/games/tictactoe.hpp>
#include <precept/known.hpp>
#include <precept/search.hpp>

#include <memory>
#include <vector>

namespace tree_test {

using namespace precept;
using namespace precept::spelling;
namespace frog = games::frog;
namespace tictactoe = games::tictactoe;

using Start = decltype(start<tictactoe::game>);
static_assert(whole_tree<Start>.positions == 5478 && whole_tree<Start>.games == 255168);
static_assert(!whole_tree<Start>.winner);

using Pond = decltype(start<frog::game, with<"width", 4>, with<"height", 4>>);
static_assert(whole_tree<Pond>.has_cycles && !whole_tree<Pond>.games && whole_tree<Pond>.winner == "white");

// Numbers, a step and a rule that sifts moves, none of which masks can do.
inline constexpr Constant<"ann", Player> ann;
inline constexpr Constant<"bob", Player> bob;
inline constexpr Function<"pile", Range<0, 4>(Range<1, 2>)> pile;
inline constexpr Var<"i", Range<1, 2>> i;
inline constexpr Var<"n", Range<1, 2>> n;

// clang-format off
inline constexpr auto take = move<"take">(i, n).notation(i, "-", n).when(pile(i) >= n)
    .does(decrease(pile(i), n), when(n == 2, then<"tip">()));
inline constexpr auto rules = declare<"piles">(
    players(ann, bob), functions(pile), init(forall(i)(assign(pile(i), 4))), take,
    move_step<"tip">(i).notation("t", i).when(pile(i) > 2).does(decrease(pile(i), 1)),
    only_best<"level">(if_else(pile(1) == 1 && pile(2) == 4, 0, 1)),
    ends(stuck, wins(opponent)));
// clang-format on
inline constexpr Declaration piles = rules;

template <class P>
void check_moves(P position) {
    std::vector<std::string> names;
    for (const LegalMove& move : value_of(position).legal_moves()) names.push_back(move.name());
    CHECK(std::vector<std::string>(P::moves.begin(), P::moves.end()) == names);
}

template <class P>
void check_tree(P position) {
    const Position value = value_of(position);
    const States states = count_states(value);
    CHECK(whole_tree<P>.positions == states.positions);
    CHECK(whole_tree<P>.finished == states.finished);
    CHECK(whole_tree<P>.moves == states.moves);
    const TreeTotals tree = count_tree(value);
    CHECK(whole_tree<P>.has_cycles == tree.infinite);
    if (!tree.infinite) CHECK(tree.games == whole_tree<P>.games.value_or(0));
    const Verdict verdict = solve(value).verdict.value_or(Verdict{});
    CHECK(whole_tree<P>.winner.value_or("") == (verdict.winner ? value.game().players()[*verdict.winner] : ""));
    CHECK(whole_tree<P>.plies.value_or(0) == (verdict.winner ? verdict.plies : 0));
    check_moves(position);
}

TEST_CASE("the compiler's trees are the library's") {
    check_tree(Start{});
    check_tree(Start{} | play<"b2 b1 a1 c3">);
    check_tree(Start{} | play<"a1 b1 a2 b2 a3">);
    check_tree(Pond{});
    check_tree(start<games::connect4::game, with<"width", 3>, with<"height", 2>>);
    check_tree(start<piles>);
}

TEST_CASE("a position lists its moves, however costly they are to try") {
    constexpr auto middle = start<games::chess::game> | play<"1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 d6 5. Bg5 Qd7">;
    static_assert(middle.moves.size() > 35);
    check_moves(middle);
    check_moves(start<piles> | play<"1-1 1-1">);
}

TEST_CASE("a move can be played by its declaration, and a position gives its values") {
    constexpr auto hopped = start<frog::game> | play<frog::hop, a1, a2>;
    static_assert(SamePosition<decltype(hopped), decltype(start<frog::game> | play<"a1a2">)>);
    static_assert(hopped.value<mover> == "black" && hopped.value<count(frog::c)(frog::is_empty(frog::c))> == 62);
    static_assert(Legal<Pond, frog::hop, a1, a2> && !Legal<Pond, frog::capture, a1, a2>);
    static_assert(!Legal<Pond, frog::hop, a1> && !Legal<Pond, frog::hop, a1, a2, a3> && !Legal<Pond, take, 1, 1>);

    // Arguments and steps may be left out where there is no choice.
    constexpr auto tipped = start<piles> | play<take, 1, 2>;
    static_assert(tipped.value<pile(1)> == 2 && tipped.value<pile(2)> == 3);
    CHECK(value_of(start<piles>, play<take, 1, 2>).name() == "1-2t2");
}

TEST_CASE("a typestate is entered from a run-time position, and a refusal leaves the object alone") {
    using Opened = decltype(Start{} | play<"b2 a1 c3">);
    const Position position = value_of(Start{} | play<"c3 a1 b2">);
    auto object = std::make_unique<int>(7);
    CHECK(decide<Start>(position, std::move(object)).refusal().condition == "(not (mark x b2))");
    REQUIRE(object != nullptr);  // NOLINT(bugprone-use-after-move): that it was not moved is the point
    const Typestate<std::unique_ptr<int>, Opened> entered = *decide<Opened>(position, std::move(object));
    CHECK(*entered.object() == 7);
    CHECK(!decide<Pond>(position, 0));
}

}  // namespace tree_test
