// A letter that chooses a job, a newline, and then either a checkpoint or its records as forge_checkpoint takes them.
// The job refuses the file and leaves it alone, or else gives an answer that can be printed.
#include "fuzz/bundled.hpp"
#include "scratch.hpp"
#include "solver/forging.hpp"

#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/states/states.hpp>

namespace {

using namespace precept;

/// Tiny games, which have between them cycles, symmetries, one to three players, and numbers that are cells.
const std::vector<Position>& starts() {
    static const std::vector<Position> all = {
        Game::open("frog", {{"width", 3}, {"height", 3}}).start(), Game::open("nim", {{"heaps", 2}}).start(),
        Game::parse(R"((define (game robot) (:players p) (:board 3 3) (:functions (at) - cell) (:init (assign (at) b1))
          (:action go :parameters (?to - cell) :notation (?to) :precondition (beside (at) ?to) :effect (assign (at) ?to))
          (:end (= (at) b3) (wins p))))")
            .start(),
        Game::open("trails", {{"size", 3}}).start()};
    return all;
}

void check_solution(const Game& game, const Solution& found) {
    if (found.stop == Stop::complete) insist(!found.best.empty() && !describe(game, found.verdict.value()).empty());
    for (const MoveValue& move : found.moves) insist(!describe(game, move.verdict.value_or(Verdict{})).empty());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    const Position& start = starts()[data[0] % 4];
    const int goal = start.game().players().size() > 2 ? 0 : data[0] / 4 % 4;
    const std::string text(data + 2, data + size);

    static const Scratch files;
    const Checkpoint checkpoint = {files.path("job")};
    const bool is_forged = !text.starts_with('P');
    if (is_forged)
        forge_checkpoint(checkpoint.path, goal == 0 ? states_job : solve_job, start, text);
    else
        files.write("job", text);
    const std::string before = files.read("job");

    // False findings can keep a search from ever ending.
    const Limits limits = {.threads = 1, .memory = 16 << 20, .time = std::chrono::milliseconds(200)};
    try {
        if (goal == 0)
            insist(!count_states(start, {.checkpoint = checkpoint}, limits).plies.empty());
        else
            check_solution(start.game(), solve(start, {goal == 2, goal == 3, checkpoint}, limits));
    } catch (const InputError& error) {
        insist(files.read("job") == before);
        // The forged heading must get through.
        insist(!is_forged || !std::string_view(error.what()).ends_with("name another file"));
    }
    return 0;
}
