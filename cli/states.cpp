#include "states.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/search/trees/markup.hpp>
#include <precept/engine/search/trees/write.hpp>

#include <fmt/format.h>

#include "counting.hpp"
#include "frame/layout.hpp"

namespace precept::cli {

Json states_json(const States& states) {
    Json json = Json::object({{"positions", states.positions},
                              {"moves", states.moves},
                              {"finished", states.finished},
                              {"plies", states.plies},
                              {"bits", states.bits},
                              {"seconds", states.seconds}});
    if (states.stop != Stop::complete) json.set("partial_ply", states.partial_ply);
    return json;
}

std::string states_text(const States& states) {
    std::vector<std::vector<std::string>> rows = {{"ply", "new positions"}};
    for (std::size_t ply = 0; ply < states.plies.size(); ++ply)
        rows.push_back({std::to_string(ply), grouped(states.plies[ply])});
    if (states.partial_ply > 0)
        rows.push_back({std::to_string(states.plies.size()), "at least " + grouped(states.partial_ply)});
    return fmt::format("{}\n{}{}, {} of them finished, with {}, in {:.3f} s\n", table("rr", rows),
                       states.stop == Stop::complete ? "" : "At least ",
                       counted(states.positions + states.partial_ply, "position"), grouped(states.finished),
                       counted(states.moves, "move"), states.seconds);
}

namespace {

/// The graph is written only after the count, which must not be lost to a mistake in the file's name.
void require_graph_file(const std::string& path) {
    const detail::Markup known_format(path);  // throws for a name with any other ending
    detail::require_writable(path);
}

Exit run_states(Call& call) {
    const StatesOptions options{
        .depth = depth_of(call, "--depth"), .symmetry = call.has("--symmetry"), .checkpoint = checkpoint_of(call)};
    const auto path = call.text("--out");
    if (path && options.symmetry) throw InputError("--out writes every position, so it cannot go with --symmetry");
    auto states = on_every_rank(call, [&](const Position& position, const Limits& limits, Cluster& cluster) {
        if (path && cluster.rank() == 0) require_graph_file(*path);
        return count_states(position, options, limits, cluster);
    });
    if (!states) return Exit::done;

    Json json = states_json(*states);
    std::string text = states_text(*states);
    if (options.symmetry) {
        std::vector<std::string> names;
        for (const Symmetry symmetry : states->symmetries) names.emplace_back(name_of(symmetry));
        json.set("symmetries", names);
        text += names.empty() ? "No symmetry was found.\n" : labelled_list("Symmetries:", names);
    }
    if (path && states->stop == Stop::complete) {
        states->stop = write_graph(call.position(), *path, {.depth = options.depth}, call.limits());
        text += (states->stop == Stop::complete ? "Wrote " : "Did not write ") + detail::printable(*path) + "\n";
    }
    return call.answer(json, text, states->stop);
}

const Registration states_command(
    {.name = "states",
     .summary = "Count the distinct positions that play can reach",
     .section = Section::count,
     .subject = Subject::position,
     .arguments = {{"--depth N", "Only those within N plies"},
                   {"--symmetry", "Count rotations and reflections as one, where the rules allow"},
                   {"--out FILE", "Write the graph of positions and moves, as .json or .dot"},
                   checkpoint_argument,
                   save_every_argument},
     .example = "states tictactoe --symmetry",
     .run = run_states});

}  // namespace
}  // namespace precept::cli
