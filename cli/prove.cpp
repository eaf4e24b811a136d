#include <precept/engine/search/proofs/prove.hpp>

#include <fmt/format.h>

#include "counting.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

/// What to say of one kind of claim, if a position settles it and if none does.
struct Wording {
    std::string_view found;
    std::string_view not_found;
};

constexpr Wording of_always = {"No: it fails", "Yes: it holds in all"};
constexpr Wording of_reachable = {"Yes: it holds", "No: it holds in none"};
constexpr Wording of_never_stuck = {"No: play gets stuck", "Yes: play gets stuck in none"};

std::string proof_text(const Proof& proof, const Wording& wording, bool is_found, std::optional<int> depth) {
    const std::string plies = counted(proof.depth, "ply", "plies");
    const std::string positions = counted(proof.positions, "position");
    if (!proof.holds)
        return proof.positions == 0 ? "Not settled\n"
                                    : fmt::format("Not settled by the {} within {}\n", positions, plies);
    if (!is_found)
        return fmt::format("{} of the {} {}, in {:.3f} s\n", wording.not_found, positions,
                           depth == proof.depth ? "within " + plies : "that play can reach", proof.seconds);
    if (proof.depth == 0) return fmt::format("{} in this position\n", wording.found);
    return fmt::format("{} after {}, and no sooner\n{}", wording.found, plies,
                       proof.moves ? wrapped(*proof.moves) : "");
}

Exit run_prove(Call& call) {
    const auto condition = call.text("CONDITION");
    const bool is_reachable = call.has("--reachable");
    if (call.has("--never-stuck") && (condition || is_reachable))
        throw InputError("--never-stuck is a claim of its own, so it takes neither a condition nor --reachable");
    if (!call.has("--never-stuck") && !condition) throw InputError("prove needs a CONDITION, or else --never-stuck");

    const ProofOptions options = {depth_of(call, "--depth")};
    const Position& position = call.position();
    const Proof proof = !condition     ? prove_never_stuck(position, options, call.limits())
                        : is_reachable ? prove_reachable(position, *condition, options, call.limits())
                                       : prove(position, *condition, options, call.limits());

    const bool is_found = proof.holds == is_reachable;
    const Json json = Json::object({{"holds", proof.holds},
                                    {is_reachable ? "example" : "counterexample", proof.moves},
                                    {"plies", is_found ? Json(proof.depth) : Json()},
                                    {"positions", proof.positions},
                                    {"depth", proof.depth},
                                    {"seconds", proof.seconds}});
    const Wording& wording = !condition ? of_never_stuck : is_reachable ? of_reachable : of_always;
    const Exit exit = call.answer(json, proof_text(proof, wording, is_found, options.depth), proof.stop);
    return exit == Exit::done && proof.holds == false ? Exit::no : exit;
}

const Registration prove_command({.name = "prove",
                                  .summary = "Check that a condition holds wherever play can go",
                                  .section = Section::design,
                                  .subject = Subject::position,
                                  .arguments = {{"[CONDITION]", "As in a rules file, with no free variables"},
                                                {"--reachable", "Check instead that it holds somewhere"},
                                                {"--never-stuck",
                                                 "Check instead that play never ends for want of a move"},
                                                {"--depth N", "Look only at the positions within N plies"}},
                                  .example = "prove tictactoe '(not (and (line x) (line o)))'",
                                  .run = run_prove});

}  // namespace
}  // namespace precept::cli
