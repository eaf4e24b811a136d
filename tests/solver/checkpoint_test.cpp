#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/states/states.hpp>

#include "enumeration/ranks.hpp"
#include "scratch.hpp"

using namespace precept;

namespace {

/// Stops a job at a point that does not depend on the clock: once its rank has spoken so many times.
class Interrupting final : public Cluster {
public:
    Interrupting(Cluster& cluster, int exchanges) : cluster_(cluster), left_(exchanges) {}
    int rank() const override { return cluster_.rank(); }
    int size() const override { return cluster_.size(); }
    int size_here() const override { return cluster_.size_here(); }
    void exchange(std::span<const Outgoing> to, std::span<const Incoming> from) override {
        cluster_.exchange(to, from);
        if (--left_ == 0) is_cancelled_ = true;
    }

    Limits watching(Limits limits) const {
        limits.cancel = &is_cancelled_;
        return limits;
    }

private:
    Cluster& cluster_;
    int left_;
    std::atomic<bool> is_cancelled_ = false;
};

Counts counts_of(States states) {
    states.plies.insert(states.plies.end(), {states.positions, states.moves, states.finished});
    return states.plies;
}

/// Lists in many short runs, on one rank and on two by turns.
void check_listing_in_runs(const Position& start, StatesOptions options) {
    const Counts expected = counts_of(count_states(start, options));
    const Scratch files;
    options.checkpoint.path = files.path("job");
    States states = {.stop = Stop::cancelled};
    int runs = 0;
    for (; states.stop != Stop::complete; ++runs) {
        REQUIRE(runs < 200);
        // Nothing is saved until the job has proved large, so each run goes further until then.
        const int exchanges = std::filesystem::exists(files.path("job")) ? 30 : 10 + 10 * runs;
        states = on_ranks(1 + runs % 2, [&](const Limits& limits, Cluster& cluster) {
            Interrupting interrupting(cluster, exchanges * cluster.size());
            return count_states(start, options, interrupting.watching(limits), interrupting);
        })[0];
    }
    CHECK(runs > 3);
    CHECK(counts_of(states) == expected);
    CHECK(counts_of(count_states(start, options)) == expected);
}

}  // namespace

TEST_CASE("a listing that is stopped again and again gives the same counts") {
    check_listing_in_runs(start_of("connect4", {{"width", 4}, {"height", 5}}), {});  // it forgets old plies
    check_listing_in_runs(start_of("frog", {{"width", 4}, {"height", 5}}), {.depth = 40});
    check_listing_in_runs(start_of("connect4"), {.depth = 10, .symmetry = true});
}

TEST_CASE("a search that is stopped again and again gets there, and a later job builds on it") {
    const Position start = start_of("connect4", {{"width", 5}, {"height", 4}});
    const Scratch files;
    SolveOptions options = {.result_only = true, .checkpoint = {files.path("job")}};
    Solution found = {.stop = Stop::cancelled};
    int runs = 0;
    for (; found.stop != Stop::complete; ++runs) {
        REQUIRE(runs < 200);
        found = on_ranks(2, [&](const Limits& limits, Cluster& cluster) {
            Interrupting interrupting(cluster, 8 + 8 * runs);
            return solve(start, options, interrupting.watching(limits), interrupting);
        })[0];
    }
    CHECK(runs > 1);
    CHECK(found.verdict == Verdict{});

    const std::atomic<bool> is_cancelled = true;
    CHECK(solve(start, options, {.cancel = &is_cancelled}).best == found.best);
    options.result_only = false;
    CHECK(solve(start, options).best == std::vector<std::string>{"2", "3", "4"});
}

TEST_CASE("a game that only a listing can solve is recalled whole") {
    const Scratch files;
    const Position start = counter_game(70'000, false);
    const Checkpoint checkpoint = {files.path("job"), std::chrono::seconds(0)};
    CHECK(solve(start, {.result_only = true, .checkpoint = checkpoint}).verdict == Verdict{0});
    for (int run = 0; run < 2; ++run) {
        const Solution found = solve(start, {.checkpoint = checkpoint});
        CHECK(found.verdict == Verdict{0, 70'000});
        CHECK(found.line.size() == 70'000);
    }
}

TEST_CASE("a foreign checkpoint is refused and left alone") {
    const Scratch files;
    const Checkpoint checkpoint = {files.path("job")};
    const Position start = start_of("frog");
    count_states(start, {.checkpoint = checkpoint});
    const std::string saved = files.read("job");
    CHECK_INPUT_ERROR(count_states(start_of("nim"), {.checkpoint = checkpoint}), "other rules or settings");
    CHECK_INPUT_ERROR(count_states(start_of("frog", {{"width", 4}}), {.checkpoint = checkpoint}),
                      "other rules or settings");
    CHECK_INPUT_ERROR(count_states(position_after("frog", "a1a2"), {.checkpoint = checkpoint}), "another position");
    CHECK_INPUT_ERROR(count_states(start, {.depth = 3, .checkpoint = checkpoint}), "other options");
    CHECK_INPUT_ERROR(solve(start, {.checkpoint = checkpoint}), "another command");
    CHECK(files.read("job") == saved);
    CHECK_INPUT_ERROR(solve(start, {.checkpoint = {files.write("notes", "my notes")}}), "is not a checkpoint");
    CHECK(files.read("notes") == "my notes");
    CHECK_INPUT_ERROR(solve(start, {.checkpoint = {files.path("no/such/folder")}}), "cannot write");
}

TEST_CASE("any damage to a checkpoint is noticed") {
    const Scratch files;
    const Position start = start_of("tictactoe");
    const StatesOptions options = {.checkpoint = {files.path("job")}};
    count_states(start, options);
    const std::string saved = files.read("job");
    for (std::size_t at = 1; at < saved.size(); ++at) {
        std::string flipped = saved;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
        for (const std::string& damaged : {flipped, saved.substr(0, at), saved + saved.substr(at)}) {
            files.write("job", damaged);
            CHECK_INPUT_ERROR(count_states(start, options), "checkpoint");
        }
    }
}
