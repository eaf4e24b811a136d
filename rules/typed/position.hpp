#pragma once

#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/typed/ending.hpp>
#include <precept/rules/typed/listed_moves.hpp>
#include <precept/rules/typed/setup.hpp>
#include <precept/rules/typed/values.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

namespace precept::detail::typed {

/// A position's words, as a template argument.
template <int count>
struct Facts {
    Word words[count] = {};

    constexpr Facts() = default;
    constexpr explicit Facts(const Word* first) {
        for (int i = 0; i < count; ++i) words[i] = first[i];
    }

    /// Each step is a bijection, so positions that differ in one word never collide.
    constexpr Word hash() const {
        Word hash = 0;
        for (const Word word : words) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15;
            hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
            hash ^= hash >> 29;
        }
        return hash;
    }
};

template <class Setup>
using FactsOf = Facts<Setup::rules.position_words>;

/// What match rules need of the moves so far: the plies since the last progress, and the hashes of the positions
/// before each of them. A game keeps only what its rules ask about.
template <int quiet_plies, Word... earlier>
struct Past {
    static constexpr plain::History history(Word hash) {
        int repeats = 1;
        for (const Word other : std::array<Word, sizeof...(earlier)>{earlier...}) repeats += other == hash;
        return {repeats, quiet_plies};
    }

    /// The same after a move from the position with this hash. Progress lets the rules forget all that was before.
    template <bool progress, bool counts_quiet_plies, bool counts_repeats, Word hash>
    using After =
        std::conditional_t<progress, Past<0>,
                           std::conditional_t<counts_repeats, Past<quiet_plies + counts_quiet_plies, earlier..., hash>,
                                              Past<quiet_plies + counts_quiet_plies, earlier...>>>;
};

template <class Setup, auto facts>
struct Picture {
    static constexpr Board board = Setup::rules.board;
    static constexpr int widest_glyph = 12;
    static constexpr Buffer<(board.height + 1) * (board.width + board.height + 1) * widest_glyph> text{
        plain::board_text(Setup::rules, facts.words)};
};

/// A position known to the compiler. It has no data: each constant is worked out when it is first asked for.
template <class GameSetup, auto known, int ply = 0, class GamePast = Past<0>>
struct Position {
    using Setup = GameSetup;
    using Past = GamePast;
    static constexpr auto facts = known;

    /// The game, the settings that were chosen for it, and its checked rules.
    static constexpr const Declaration& declaration = Setup::declaration;
    static constexpr const auto& settings = Setup::settings;
    static constexpr const Rules& rules = Setup::rules;
    static constexpr std::array<Word, Setup::rules.position_words> words = std::to_array(known.words);

    /// How many moves led here from `start` or from a board literal.
    static constexpr int plies = ply;

    /// The name of the player to move.
    static constexpr std::string_view turn = Setup::rules.text(Setup::rules.objects[plain::turn_of(known.words)]);

    /// How the game stands, match rules included.
    static constexpr Outcome outcome = outcome_of<Setup, known>(Past::history(known.hash()));
    static constexpr bool finished = outcome.finished();
    static constexpr bool drawn = outcome.status == Status::drawn;
    static constexpr Deferred<std::optional<std::string_view>, Setup> winner =
        outcome.status == Status::won ? std::optional(Setup::rules.text(Setup::rules.objects[outcome.player]))
                                      : std::nullopt;

    /// The names of the legal moves, sorted. As at run time, match rules take none away.
    static constexpr std::span<const std::string_view> moves =
        lines_of<move_names<Setup, known, outcome_of<Setup, known>().finished()>>;

    /// The value of a term without free variables: an `int`, or else the name of a cell, a player or another object.
    template <auto term>
    static constexpr auto value = Evaluated<Setup, known, literal_of<term>>::value;

    /// The board with its ranks and files, a line for each rank. Empty for a game without one.
    static constexpr std::string_view board = trimmed<Picture<Setup, known>::text>.text();
};

template <class T>
inline constexpr bool is_position = false;

template <class Setup, auto facts, int ply, class Past>
inline constexpr bool is_position<Position<Setup, facts, ply, Past>> = true;

template <class Setup, bool = Setup::mistake.size == 0>
struct Start {
    static constexpr FactsOf<Setup> facts{Setup::rules.start.data};
    using type = Position<Setup, facts>;
};

template <class Setup>
struct Start<Setup, false> : Saying<As<BadRules>, Setup::mistake> {};

}  // namespace precept::detail::typed

namespace precept {

/// A position that the compiler knows: what `start`, `from_board` and `play` give.
template <class T>
concept TypedPosition = detail::typed::is_position<std::remove_cvref_t<T>>;

/// A game's first position. Settings that are not chosen by `with` keep their defaults.
template <const Declaration& game, auto... settings>
inline constexpr auto start =
    typename detail::typed::Start<detail::typed::Setup<game, std::remove_const_t<decltype(settings)>...>>::type{};

}  // namespace precept
