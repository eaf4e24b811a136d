// A game's moves and facts as Hana's sets and sequences.
#include <doctest/doctest.h>

#include <precept/games/frog.hpp>
#include <precept/sets.hpp>

#include <boost/hana/all_of.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/equal.hpp>
#include <boost/hana/for_each.hpp>

#include <string>

namespace sets_test {

namespace hana = boost::hana;
using namespace precept;
using namespace precept::games::frog;

static_assert(hana::contains(move_c<hop>.adds, fact_c<has_frog(mover, to)>));
static_assert(hana::is_subset(move_c<hop>.deletes, move_c<hop>.preconditions));
static_assert(move_c<hop, a1, a2>.adds == hana::make_set(fact_c<is_empty(a1)>, fact_c<has_frog(mover, a2)>));
static_assert(hana::all_of(moves_of<game>, [](auto move) { return hana::contains(move.changes, fact_c<has_frog>); }));

// A sentence is no part of its condition, and arguments that are not given stay variables.
static_assert(move_c<capture, a1>.preconditions ==
              hana::make_set(fact_c<has_frog(mover, a1)>, fact_c<has_frog(opponent, to)>, fact_c<cornerwise(a1, to)>));
static_assert(facts_of<game> == hana::make_tuple(fact_c<has_frog>, fact_c<is_empty>));
static_assert(std::is_same_v<const std::decay_t<decltype(hana::at_c<0>(moves_of<game>))>, decltype(move_c<hop>)>);

inline constexpr Fact<"lit"> lit;
inline constexpr Fact<"fused"> fused;
inline constexpr Fact<"sold"> sold;
inline constexpr Function<"uses", Range<0, 3>()> uses;
inline constexpr Function<"price", Range<0, 3>()> price;

// clang-format off
inline constexpr auto press = move<"press">()
    .when(!fused() && !sold(), !sold())
    .does(when(lit() && price() > 0, !lit(), increase(uses(), 1)), !sold())
    .after(when(uses() == 3, fused()));
// clang-format on
inline constexpr auto wait = move<"wait">().notation("w (ait");
inline constexpr auto lamp_rules = declare<"lamp">(facts(lit, fused, sold), functions(uses, price), wait, press);
inline constexpr Declaration lamp = lamp_rules;

static_assert(move_c<press>.preconditions == hana::make_set(fact_c<!fused()>, fact_c<!sold()>));
static_assert(move_c<press>.deletes == hana::make_set(fact_c<sold()>) && move_c<press>.adds == hana::make_set());
static_assert(move_c<press>.changes == hana::make_set(fact_c<lit>, fact_c<uses>, fact_c<sold>, fact_c<fused>));
static_assert(move_c<wait>.changes == hana::make_set() && move_c<wait>.name == "wait");

TEST_CASE("a game's moves and facts can be walked, and print as a rules file has them") {
    std::string names;
    hana::for_each(moves_of<lamp>, [&](auto move) { names.append(move.name).push_back(' '); });
    hana::for_each(facts_of<lamp>, [&](auto fact) { names.append(fact.c_str()).push_back(' '); });
    CHECK(names == "wait press lit fused sold uses price ");
    CHECK(std::string(fact_c<has_frog(mover, to)>.c_str()) == "(has-frog mover ?to)");
}

}  // namespace sets_test
