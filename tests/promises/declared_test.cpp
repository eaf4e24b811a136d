// The names of the C++ spelling and of the compile-time layer that came with release 1.1, used as the manual says.
#include "positions.hpp"
#include "promised.hpp"

#include <precept/extend.hpp>
#include <precept/inspect.hpp>
#include <precept/known.hpp>
#include <precept/library/connection.hpp>
#include <precept/library/groups.hpp>
#include <precept/library/lines.hpp>
#include <precept/library/movement.hpp>
#include <precept/sets.hpp>

#include <boost/hana/contains.hpp>
#include <boost/hana/length.hpp>

// clang-format off
namespace declared_names {

using namespace precept;
using namespace precept::spelling;

constexpr Setting<"seats", 2, Range<2, 3>> seats;
constexpr Constant<"ann", Player> ann;
constexpr Constant<"bob", Player> bob;
constexpr Constant<"cat", Player> cat;
constexpr Fact<"stall", Cell> stall;
constexpr Fact<"stone", Player, Cell> stone;
constexpr Fact<"brick", Range<1, 2>, Cell> brick;
constexpr Function<"purse", Range<0, 99>(Player)> purse;
constexpr Function<"coin", Range<0, 2>(Player)> coin;
constexpr Var<"c", Cell> c;
constexpr Var<"n", Range<1, 2>> n;
constexpr Var<"p", Player> p;
constexpr Var<"v", Player> v;

constexpr auto worth = derived<"worth">(p).equals(if_else(coin(p) > 1, max_of(purse(p), 5), min_of(purse(p), 5)));

constexpr auto bazaar_rules = declare<"bazaar">(
    game_title("Bazaar"), how_to_play("Double or halve your purse."),
    settings(seats), players(seats, ann, bob, cat), board(2, 1, file_labels("xy"), rank_labels("7")),
    facts(stall), functions(purse, coin), init(assign(purse(ann), 4), assign(purse(bob), 6)),
    legend(glyph("S", stall(c)), glyph(".")),
    fen(field::board, field::pocket(field::held("A", coin(ann))), field::hand(field::held("B", coin(bob))),
        field::cells(stall(c)), field::number(purse(ann)), field::number(purse(bob)), field::turn("a", "b", "c"),
        field::move_number_in_plies),
    worth,
    secret(coin, p).seen_by(v, v == p),
    chance_outcome<"toss">(n).weight(n).seen_by(v, v == mover).when(coin(mover) == 0).does(assign(coin(mover), n)),
    move<"double">().writes("x2").does(scale_up(purse(mover), 2)).after(then<"build">())
        .when(saying(purse(mover) < 5, "you are too rich", for_some(c)(stall(c), " for ", c))),
    move_step<"build">(c).notation("@", c).prompt("build a stall").when(!stall(c)).adds(stall(c)),
    move<"halve">().seen_as("trade").leaves(purse(mover) > 0).merges_routes().does(scale_down(purse(mover), 2)),
    only_best<"richest">(min_of(purse(mover), 2), "you must keep two"),
    move_sign<"rich">(purse(ann) > 7, "!"),
    shows_notice<"open">(exists(c)(stall(c)), "Open"),
    shows_score<"worth">(p, worth(p)),
    estimates<"wealth">(p, purse(p)),
    shows_marks<"road">(c)(stall(c), marking::line(c, cell(2, 1), ann)),
    shows_marks<"fence">(c)(stall(c), marking::side(c, north)),
    shows_marks<"shop">(c)(stall(c), marking::store(c, ann)),
    shows_marks<"goods">(c)(stall(c), marking::hand(ann, 2, "rug")),
    shows_marks<"heap">(c)(stall(c), marking::pile(c, 3, ann)),
    shows_marks<"price">(c)(stall(c), marking::note(c, "9")),
    shows_marks<"deed">(c)(stall(c), marking::card("K", ann)),
    shows_marks<"luck">(c)(stall(c), marking::die(5, bob)),
    shows_marks<"rest">(c)(stall(c), marking::nothing),
    ends(saying(purse(bob) < 6, "bob has traded"), pays(p)(worth(p))));
constexpr Declaration bazaar = bazaar_rules;

TEST_CASE("a game with chance, secrets, payoffs, words and marks, in both spellings") {
    for (const Game& game : {Game(bazaar), Game::load(stored("release-1.1/bazaar.pddl"))}) {
        CHECK((game.title() == "Bazaar" && game.about() == "Double or halve your purse."));
        CHECK((game.has_chance() && game.has_secrets() && game.has_payoffs()));
        CHECK(game.start().kind() == NodeKind::chance);
        const Odds odds = game.start().check("2")->odds().value();
        CHECK((odds.numerator == 2 && odds.denominator == 3 && odds.value() == 2.0 / 3 && odds.text() == "2/3"));

        const Position tossed = match_after(game, "2").position();
        CHECK(legal_names(tossed) == "double@x7 double@y7 halve");
        CHECK(tossed.check("double@x7")->written() == "x2@x7!");
        CHECK(tossed.prompt("double") == "build a stall");
        CHECK(from_fen(game, "2[A] - - 2 6 a").play("halve").value().reason == "you must keep two");
        CHECK(legal_names(from_fen(game, "2[A] B - 0 6 b").position()) == "");

        Match match = match_after(game, "2 double@x7 1");
        CHECK(match.notices() == std::vector<Position::Notice>{{.name = "open", .text = "Open"}});
        CHECK(match.position().notices() == match.notices());
        CHECK(match.position().scoreboard() == std::vector<Position::Score>{{.name = "worth", .values = {8, 5}}});
        CHECK(explain(match.play("double").value()).ends_with("you are too rich for x7"));
        using Kind = Marking::Kind;
        CHECK(match.position().markings() == std::vector<Marking>{
            {.kind = Kind::line, .owner = 0, .from = {}, .to = {.row = 0, .column = 1}, .rule = "road"},
            {.kind = Kind::side, .to = Marking::Place{-1, 0}, .rule = "fence"},
            {.kind = Kind::store, .owner = 0, .rule = "shop"},
            {.kind = Kind::hand, .owner = 0, .count = 2, .text = "rug", .rule = "goods"},
            {.kind = Kind::pile, .owner = 0, .count = 3, .rule = "heap"},
            {.kind = Kind::note, .text = "9", .rule = "price"},
            {.kind = Kind::card, .owner = 0, .text = "K", .rule = "deed"},
            {.kind = Kind::die, .owner = 1, .count = 5, .rule = "luck"}});

        REQUIRE_FALSE(match.play("halve"));
        CHECK(View(match, 0).history() == Words{"2", "double@x7", "?", "trade"});
        CHECK(to_fen(match) == "S1[AA] B x7 8 3 a 5");
        CHECK((match.position().kind() == NodeKind::end && match.position().payoffs() == std::vector{8.0, 3.0}));
        CHECK(match.outcome().payoff(1) == -1);
        CHECK(match.ending() == Position::Ending{.condition = "(< (purse bob) 6)", .sentence = "bob has traded"});
        CHECK(match.position().ending() == match.ending());
        CHECK(explain(match).ends_with("bob has traded"));
    }
}

TEST_CASE("a typed view") {
    const ViewOf<bazaar, ann> mine(match_after(Game(bazaar), "2 double@x7 1"));
    static_assert(!ViewOf<bazaar, ann>::always_sees<coin(bob) == 1>);
    CHECK((mine.holds<coin(ann) == 2>() && mine.if_seen<purse(bob) == 6>() == true && mine.view().player() == 0));
}

constexpr auto towers_rules = declare<"towers">(
    players(ann, bob), board(3, 1, graph_lines(line_through(a1, c1))), facts(brick), init(brick(1, a1), brick(2, a1)),
    stack_legend(n, glyph("b", brick(n, c)), glyph(".")),
    move<"cross">(c).when(beside(a1, c)));
constexpr Declaration towers = towers_rules;

constexpr auto honey_rules = declare<"honey">(
    players(ann, bob), board(2, 2, hexagonal_cells), facts(stone, stall), init(stone(ann, a1), stone(bob, b2)),
    legend(glyph("a", stone(ann, c)), glyph("A", stone(ann, c), stall(c)),
           glyph("b", stone(bob, c)), glyph("B", stone(bob, c), stall(c)), glyph(".")),
    fen(field::pdn(field::side("W", "a", "A"), field::side("B", "b", "B"))),
    move<"cross">(c).when(beside(a1, c)));
constexpr Declaration honey = honey_rules;

TEST_CASE("graphs, stacks and hexagons") {
    const Position stacked = Game(towers).start();
    CHECK((legal_names(stacked) == "c1" && stacked.pieces().at(0).glyph == "bb"));
    const Position comb = Game(honey).start();
    CHECK((legal_names(comb) == "a2 b1 b2" && to_fen(Match(comb)) == "W:W3:B2"));
}

constexpr Setting<"size", 3, Range<2, 3>> size;
constexpr auto place = move<"place">(c).when(library::empty(c)).adds(stone(mover, c));
constexpr auto won = derived<"won">().means(library::line(ann, 2));

constexpr auto pairs_rules = declare<"pairs">(
    extends(library::stones, library::lines, library::movement, library::groups, library::connection),
    settings(size), players(ann, bob), board(size, size), facts(stone), won, place, move<"pass">(),
    move<"rest">().reads("-"), ends(won(), wins(ann)), ends(stuck, draw));

constexpr auto small_rules = declare<"small">(
    extends(pairs_rules),
    changes(size, 2),
    removes<"action", "rest">(keyword<"reads">), removes<"action", "pass", "rest">(), removes<"end">(stuck),
    replaces(ends(won(), wins(bob))),
    changes(move<"place">(c).when(inherited, c != b2)));
constexpr Declaration small = small_rules;

using Start = decltype(start<small>);
static_assert(Start::moves.size() == 3 && (Start() | play<place, a1> | play<"a2 b1">).winner == "bob");
static_assert(Legal<Start, place, a1> && Start::value<size + 1> == 3);

constexpr auto tree = whole_tree<Start>;
static_assert(tree.positions == 13 && tree.finished == 3 && tree.moves == 15 && tree.games == 6 && !tree.has_cycles);
static_assert(tree.winner == "bob" && tree.plies == 3);
static_assert(Always<Start, !stone(ann, b2)> && Reachable<Start, stone(bob, a1)> && NeverStuck<Start>);
static_assert(shortest_plan<stone(ann, b1) && stone(bob, a1)>(Start()).text == "b1 a1");

constexpr auto plain_rules = declare<"plain">(players(ann, bob), board(1, 1), facts(stall),
    move<"build">(c).when(!stall(c)).adds(stall(c)));
constexpr Declaration plain = plain_rules;
constexpr auto shift = move<"shift">(c).when(stall(c)).deletes(stall(c)).adds(stall(a1));

static_assert(boost::hana::contains(move_c<shift>.preconditions, fact_c<stall(c)>));
static_assert(boost::hana::contains(move_c<shift, b1>.deletes, fact_c<stall(b1)>));
static_assert(boost::hana::contains(move_c<shift>.adds, fact_c<stall(a1)>));
static_assert(boost::hana::contains(move_c<shift>.changes, fact_c<stall>));
static_assert(boost::hana::length(moves_of<plain>) == 1U && boost::hana::length(facts_of<plain>) == 1U);

struct Journal {
    std::string text;

    template <Literal where>
    void on(Played<"place", where>, int times) { text.append(where.text()).append(std::to_string(times)); }
};

TEST_CASE("a protocol") {
    auto placed = Typestate(Start(), Journal()).play<place, a1>(7);
    static_assert(Holds<decltype(placed)::State, stone(ann, a1)>);
    CHECK(placed.object().text == "a17");
    CHECK(std::move(placed).release().text == "a17");
    CHECK(decide<Start>(value_of(Start()), Journal{"kept"})->object().text == "kept");
}

}  // namespace declared_names
