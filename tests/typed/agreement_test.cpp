// The compiler plays seeded random games, illegal attempts included, and the runtime mirror must see the same.
#include <doctest/doctest.h>

#include <precept/engine/mirror/values/match.hpp>
#include <precept/games/connect4.hpp>
#include <precept/games/frog.hpp>
#include <precept/games/tictactoe.hpp>

#include <algorithm>
#include <cstdint>

namespace agreement {

using namespace precept;
using namespace precept::spelling;

// A game with what the bundled C++ games lack: numbers, steps, three players, an invariant and match rules.
inline constexpr Constant<"ann", Player> ann;
inline constexpr Constant<"bob", Player> bob;
inline constexpr Constant<"cy", Player> cy;
inline constexpr Function<"pile", Range<0, 6>(Range<1, 3>)> pile;
inline constexpr Var<"i", Range<1, 3>> i;
inline constexpr Var<"j", Range<1, 3>> j;

// clang-format off
inline constexpr auto rules = declare<"piles">(
    players(ann, bob, cy), functions(pile), init(forall(i)(assign(pile(i), i))),
    move<"shift">(i, j).notation(i, "-", j).when(i != j, pile(i) > 0)
        .does(decrease(pile(i), 1), increase(pile(j), 1), then<"spill">(j)),
    move_step<"spill">(i).notation("s").when(pile(i) > 3).does(decrease(pile(i), 1), progress, then<"spill">(i)),
    invariant<"first-is-kept">(pile(1) > 0),
    ends(sum(i)(pile(i) > 0, pile(i)) < 4, loses(mover)),
    match_ends(repeats >= 2 || quiet_plies >= 5, draw));
// clang-format on
inline constexpr Declaration piles = rules;

constexpr std::uint32_t next_seed(std::uint32_t seed) { return seed * 1664525 + 1013904223; }

/// A legal move, or one time in four a near miss: the same with one character changed.
constexpr detail::Text random_move(const detail::Rules& game, const detail::Word* position, std::uint32_t seed) {
    const detail::Table<detail::Successor> moves = detail::plain::legal_moves(game, position);
    if (moves.empty()) return {"1", 1};
    detail::Text text = moves[static_cast<int>((seed >> 16) % moves.size)].name;
    if (seed >> 30 == 0) ++text[static_cast<int>((seed >> 8) % text.size)];
    return text;
}

template <class P, std::uint32_t seed>
inline constexpr detail::typed::Buffer<16> attempt{random_move(P::rules, P::words.data(), seed)};

template <class P, std::uint32_t seed, int attempts>
void follow(Match& match, int& refused) {
    const auto words = detail::words_of(match.position());
    REQUIRE(std::equal(words.begin(), words.end(), P::words.begin(), P::words.end()));
    REQUIRE(match.outcome() == P::outcome);
    REQUIRE(match.position().faults().empty() == Valid<P>);
    if constexpr (attempts > 0) {
        constexpr auto move = detail::typed::trimmed<attempt<P, seed>>;
        const auto listed = match.position().legal_moves();
        const auto is_it = [&](const LegalMove& other) { return other.name() == move.text(); };
        const auto found = std::find_if(listed.begin(), listed.end(), is_it);
        REQUIRE((found != listed.end()) == Legal<P, move>);
        if constexpr (Legal<P, move>) {
            match.play(*found);
            follow<decltype(P{} | play<move>), next_seed(seed), attempts - 1>(match, refused);
        } else if constexpr (!Finished<P>) {
            follow<P, next_seed(seed), attempts - 1>(match, ++refused);
        }
    }
}

/// Returns how many attempts were refused.
template <std::uint32_t seed, int attempts, class P>
int refusals_in_game_from(P) {
    Game::Settings settings;
    for (const auto& setting : P::settings) settings.emplace(setting.name, setting.value);
    Match match(Game(P::declaration, settings));
    int refused = 0;
    follow<P, seed, attempts>(match, refused);
    CHECK(match.history().size() > 3);
    return refused;
}

TEST_CASE("the compile-time layer and the runtime mirror agree") {
    const int refused =
        refusals_in_game_from<1, 14>(start<games::tictactoe::game>) +
        refusals_in_game_from<2, 20>(start<games::frog::game, with<"width", 3>, with<"height", 4>>) +
        refusals_in_game_from<3, 12>(start<games::connect4::game, with<"width", 4>, with<"height", 2>>) +
        refusals_in_game_from<4, 24>(start<piles>);
    CHECK(refused > 3);
}

}  // namespace agreement
