#pragma once

#include <precept/engine/mirror/values/game.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// Something wrong or doubtful in a game's rules.
struct Finding {
    enum class Kind {
        never_fires,   ///< an action or step that is in no legal move
        shared_name,   ///< two moves with one name that lead to different positions
        bad_name,      ///< a move whose name is empty or has a blank, so that it cannot be in a list of moves
        broken_valid,  ///< play reaches a position that a `valid` condition refuses
        no_glyph,      ///< play reaches a cell that the legend cannot draw
        rules_error,   ///< play reaches a RulesError
        slow,          ///< the rules miss the fast path
        leak,          ///< a player's legal moves depend on facts that the player does not see
    };

    Kind kind = Kind::never_fires;
    bool mistake = true;  ///< false for a warning: it is not proved, or does not make the game wrong
    std::string message;
    std::string place = {};                              ///< `FILE:LINE:COLUMN`, if the rules are in a file
    std::optional<std::vector<std::string>> moves = {};  ///< those that lead to it from the start, if it is met in play
};

/// How much of a game's bitboard program one rule accounts for.
struct RuleCost {
    std::string rule;         ///< such as `the effect of 'place'`
    std::string place = {};   ///< as in Finding
    double share = 0;         ///< of the program's instructions, from 0 to 1
    std::string advice = {};  ///< what would be cheaper, if most of it is translated in a slow way
};

struct LintOptions {
    std::uint64_t effort = 200'000;  ///< about how many moves to try
    std::uint64_t seed = 0;          ///< of the random games
};

/// What `lint` found, and how much of the game it saw.
struct LintReport {
    std::vector<Finding> findings;  ///< mistakes first
    std::uint64_t positions = 0;    ///< how many were examined
    bool exhaustive = false;        ///< those were all that play can reach
    Stop stop = Stop::complete;

    std::vector<RuleCost> costs = {};  ///< the largest first; empty if the rules have no program

    bool has_mistakes() const { return !findings.empty() && findings.front().mistake; }
};

/// Looks for mistakes by playing: breadth first for half the effort, and in random games for the rest.
LintReport lint(const Game& game, const LintOptions& options = {}, const Limits& limits = {});

/// The bitboard program that the rules are compiled to, for people to read. Its form may change.
std::string program_listing(const Game& game);

}  // namespace precept
