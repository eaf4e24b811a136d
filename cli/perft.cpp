#include <precept/engine/search/walks/perft.hpp>

#include <fmt/format.h>

#include "counting.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

Exit run_perft(Call& call) {
    const int depth = *depth_of(call, "DEPTH");
    const PerftOptions options{.divide = call.has("--divide")};
    const auto result = on_every_rank(call, [&](const Position& position, const Limits& limits, Cluster& cluster) {
        return perft(position, depth, options, limits, cluster);
    });
    if (!result) return Exit::done;

    Json json = Json::object({{"depth", depth}, {"leaves", result->leaves}, {"seconds", result->seconds}});
    Json divide = Json::object();
    std::vector<std::vector<std::string>> rows;
    for (const auto& [move, leaves] : result->divide) {
        divide.set(move, leaves);
        rows.push_back({move, grouped(leaves)});
    }
    if (options.divide) json.set("divide", divide);

    const std::string text =
        fmt::format("{}{}{} at depth {}, in {:.3f} s\n", rows.empty() ? "" : table("lr", rows) + "\n",
                    result->stop == Stop::complete ? "" : "At least ", counted(result->leaves, "leaf", "leaves"), depth,
                    result->seconds);
    return call.answer(add_backend(json, call.game()), text, result->stop);
}

const Registration perft_command({.name = "perft",
                                  .summary = "Count the move sequences of a given length, walking each one",
                                  .section = Section::count,
                                  .subject = Subject::position,
                                  .arguments = {{"DEPTH", "How many plies"}, {"--divide", "Also count by first move"}},
                                  .example = "perft frog 12",
                                  .run = run_perft});

}  // namespace
}  // namespace precept::cli
