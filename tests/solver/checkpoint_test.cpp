#include <precept/engine/search/solver/solve.hpp>
#include <precept/engine/search/states/states.hpp>

#include "enumeration/ranks.hpp"
#include "messages.hpp"
#include "scratch.hpp"
#include "solver/forging.hpp"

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

/// Why a job refuses a checkpoint that has these records, which it must leave as it was.
std::string refusal_of(const char* job, const Position& start, const std::string& records) {
    const Scratch files;
    const Checkpoint checkpoint = {files.path("job")};
    forge_checkpoint(checkpoint.path, job, start, records);
    const std::string forged = files.read("job");
    std::string message = input_error_of([&] {
        if (std::string_view(job) == solve_job)
            solve(start, {.checkpoint = checkpoint}, one_thread);
        else
            count_states(start, {.checkpoint = checkpoint}, one_thread);
    });
    CHECK(files.read("job") == forged);
    return message;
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

TEST_CASE("the error for a damaged checkpoint gives the place and the fault") {
    const Scratch files;
    const Position start = start_of("tictactoe");
    const StatesOptions options = {.checkpoint = {files.path("job")}};
    count_states(start, options);
    const std::string saved = files.read("job");
    const auto refusal_after_heading = [&](const std::string& rest) {
        files.write("job", saved.substr(0, 67) + rest);
        return input_error_of([&] { count_states(start, options); });
    };
    CHECK_SAYS(refusal_after_heading(""), "job: the checkpoint is damaged: the record at byte 67 is cut short");
    CHECK_SAYS(refusal_after_heading("nonsense"), "byte 67 has no valid length");
    CHECK_SAYS(refusal_after_heading(saved.substr(67, 8) + std::string(99, 'x')), "byte 67 fails its checksum");

    // This is the valid length of a record of 32 GB, for which no room must be made.
    const std::uint64_t longest = 0xffffffff | detail::scramble(0x100000000) << 32;
    CHECK_SAYS(refusal_after_heading({reinterpret_cast<const char*>(&longest), 8}), "byte 67 is cut short");
}

TEST_CASE("a listing with the right checksums and the wrong contents is refused") {
    // A key is 1 more than twice the count.
    const auto listing = [](const std::string& keys, const std::string& plies, const std::string& key) {
        return refusal_of(states_job, counter_game(5, false),
                          "1 0 0\n" + keys + " 0 0 0 0 0\n" + plies + "\n1\n\n" + key + "\n\n\n");
    };
    CHECK_SAYS(listing("1000000000000", "1", "1"), "counts more positions than follow it");
    CHECK_SAYS(listing("1", "0 1 1", "1"), "has a ply with no positions");
    for (const char* key : {"2", "13", "17"}) CHECK_SAYS(listing("1", "1", key), "no position of the game");

    // A quarter turn is no symmetry without the half turn, and takes the mark's image to a cell that has no bit.
    const Position marked = start_of_rules(
        "(define (game g) (:board 2 2) (:predicates (mark ?c - cell)) (:init (mark a1))"
        " (:action erase :parameters (?c - cell) :precondition (mark ?c) :effect (not (mark ?c))))");
    CHECK_SAYS(refusal_of(states_job, marked, "3 0 0\n"), "damaged: the symmetries are not those of the game");
}

TEST_CASE("a solver's state with the right checksums and the wrong contents is refused") {
    const auto solving = [](const std::string& answer, const std::string& findings, const std::string& listing) {
        return refusal_of(solve_job, counter_game(5, false),
                          "1 1 1000000 0\n" + answer + "\n" + findings + "\n0 1\n\n\n0\n\n" + listing);
    };
    const auto answer_for = [](const std::string& winner) {
        const std::string tick = " 4 116 105 99 107";
        return "1 1 " + winner + " 0 1" + tick + " 1" + tick + " 0 0 0 0 0 0";
    };
    const std::string unknown = std::to_string(0xffff'ffff'ffff);
    CHECK(solving(answer_for("0"), unknown, "0\n").empty());
    CHECK_SAYS(solving(answer_for("1"), unknown, "0\n"), "is no solution of this position");
    CHECK_SAYS(solving("0 999999999999", unknown, "0\n"), "is no solution of this position");
    CHECK_SAYS(solving("", std::to_string(0x9'0002'ffff'ffff), "0\n"), "damaged: the move 'tick' has two values");
    CHECK_SAYS(solving("", unknown, "1\n1 0 0 0 0 1\n1\n1\n\n\n\n"), "damaged: the list of positions has gaps");
}
