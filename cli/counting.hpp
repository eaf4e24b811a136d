#pragma once

#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/cluster/cluster.hpp>

#include <limits>

#include "frame/command.hpp"

// What the commands that count or solve have in common.

namespace precept::cli {

inline std::optional<int> depth_of(const Call& call, std::string_view name) {
    const auto depth = call.integer(name, 0, std::numeric_limits<int>::max());
    return depth ? std::optional(static_cast<int>(*depth)) : std::nullopt;
}

inline const Argument checkpoint_argument = {"--checkpoint FILE",
                                             "Save the job in FILE now and then, and go on from there if it exists"};
inline const Argument save_every_argument = {"--save-every SECONDS", "The time between those saves; by default 60"};

inline Checkpoint checkpoint_of(const Call& call) {
    Checkpoint checkpoint = {call.text("--checkpoint").value_or("")};
    if (call.has("--checkpoint") && checkpoint.path.empty()) throw InputError("--checkpoint needs the name of a file");
    if (const auto seconds = call.seconds("--save-every")) {
        if (checkpoint.path.empty()) throw InputError("--save-every needs --checkpoint, to say where");
        checkpoint.interval = std::chrono::duration<double>(*seconds);
    }
    return checkpoint;
}

/// Runs `job(position, limits, cluster)` on every rank that was started with this one. Only the first rank gets the
/// result, and only once all have finished, so a job in which any rank fails prints no count.
template <class Job>
auto on_every_rank(Call& call, Job job) {
    const Position& position = call.position();
    const auto cluster = Cluster::join();
    Limits limits = call.limits();
    if (cluster->rank() != 0) limits.progress = nullptr;
    std::optional result = job(position, limits, *cluster);
    if (cluster->rank() != 0) result.reset();
    return result;
}

/// Says what ran a job, and how often its program handed work to the plain evaluator.
inline Json& add_backend(Json& answer, const Game& game) {
    return answer.set("backend", name_of(game.backend())).set("fallbacks", game.fallbacks());
}

/// An object with a member for each player.
template <class Count, class ToJson>
Json by_player(const Game& game, const std::vector<Count>& counts, ToJson to_json) {
    Json object = Json::object();
    for (std::size_t player = 0; player < counts.size(); ++player)
        object.set(game.players()[player], to_json(counts[player]));
    return object;
}

}  // namespace precept::cli
