#pragma once

#include <precept/engine/search/balance/series.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace precept {

/// The time for a study, if its limits give none.
inline constexpr std::chrono::duration<double> standard_study_time = std::chrono::seconds(20);

struct StudyOptions {
    std::uint64_t seed = 0;

    /// For each move. With 0 it is chosen so that a few hundred games fit in the time.
    std::uint64_t effort = 0;

    /// With 0, as many as fit in `Limits::time`, which is then 20 seconds if not given and is no early stop. With this
    /// and an effort, a seed always gives the same report.
    std::uint64_t games = 0;

    /// Plays only the games between equals, which is all that a comparison of settings needs.
    bool equals_only = false;
};

/// How a game turns out when the computer plays it. Of every six games, four are between equals, and all but `openings`
/// and `skill` come from those. One has a random first move, and in one a seat has four times the effort.
struct Study {
    /// Some of the games, and how they ended.
    struct Group {
        std::string name;
        std::uint64_t games = 0;
        std::vector<Share> seats = {};  ///< by player
    };

    /// How often an action or a cell was used.
    struct Use {
        std::string name;
        std::uint64_t offered = 0;  ///< in how many positions a legal move had it
        std::uint64_t chosen = 0;
    };

    Stop stop = Stop::complete;
    std::uint64_t effort = 0;
    std::uint64_t games = 0;  ///< of all kinds
    Group equals = {};
    Share draws = {};
    std::uint64_t unfinished = 0;
    std::vector<double> payoffs = {};  ///< each player's mean

    double length = 0;                          ///< the mean, in plies
    std::vector<std::uint64_t> lengths = {};    ///< how many games had each
    double branching = 0;                       ///< the mean number of legal moves, where a player chooses
    std::vector<double> branching_by_ply = {};  ///< from 0; 0 where only chance chose

    std::vector<Group> openings = {};  ///< by first move, the best for its player first
    std::vector<Group> endings = {};   ///< by the rule that ended the game, the commonest first
    std::vector<Use> actions = {};     ///< in the order of the rules, steps included
    std::vector<Use> cells = {};       ///< in drawing order; empty if no move names a cell

    Share skill = {};  ///< of the seat with more effort
    std::uint64_t skill_games = 0;
    double seconds = 0;

    /// The least length that so large a share of the games do not pass.
    int length_at(double share) const;
};

/// Plays games from a start on all cores, and reports on them. Throws Refused if the start's game is over.
Study study(const Match& start, const StudyOptions& options = {}, const Limits& limits = {});

}  // namespace precept
