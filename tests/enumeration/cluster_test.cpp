// Ranks are threads here, so that every build tests how work is shared. tests/mpi runs real processes.

#include <precept/engine/search/states/states.hpp>
#include <precept/engine/search/walks/perft.hpp>
#include <precept/engine/search/walks/playouts.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "enumeration/samples.hpp"

using namespace precept;

namespace {

/// Where the ranks leave their messages.
struct Meeting {
    explicit Meeting(int ranks) : messages(ranks) {}

    void wait_for_all() {
        std::unique_lock lock(mutex);
        const std::size_t enough = (arrivals++ / messages.size() + 1) * messages.size();
        changed.notify_all();
        changed.wait(lock, [&] { return arrivals >= enough; });
    }

    std::vector<std::span<const Cluster::Outgoing>> messages;
    std::mutex mutex;
    std::condition_variable changed;
    std::size_t arrivals = 0;
};

class ThreadRank final : public Cluster {
public:
    ThreadRank(Meeting& meeting, int rank) : meeting_(meeting), rank_(rank) {}
    int rank() const override { return rank_; }
    int size() const override { return static_cast<int>(meeting_.messages.size()); }
    int size_here() const override { return size(); }
    void exchange(std::span<const Outgoing> to, std::span<const Incoming> from) override {
        meeting_.messages[rank_] = to;
        meeting_.wait_for_all();
        for (int other = 0; other < size(); ++other) {
            const Outgoing sent = meeting_.messages[other][rank_];
            if (sent.size() != from[other].size()) throw std::logic_error("the ranks disagree on a length");
            std::copy(sent.begin(), sent.end(), from[other].begin());
        }
        meeting_.wait_for_all();
    }

private:
    Meeting& meeting_;
    int rank_;
};

/// What `job(limits, cluster)` gives on each rank. Their numbers of threads differ, as on unlike machines.
template <class Job>
auto on_ranks(int count, Job job) {
    Meeting meeting(count);
    std::vector<decltype(job(one_thread, Cluster::alone()))> results(count);
    std::vector<std::thread> threads;
    threads.reserve(count);
    for (int rank = 0; rank < count; ++rank) {
        threads.emplace_back([&, rank] {
            ThreadRank cluster(meeting, rank);
            results[rank] = job(rank == 1 ? two_threads : one_thread, cluster);
        });
    }
    for (std::thread& thread : threads) thread.join();
    return results;
}

}  // namespace

TEST_CASE("ranks give the walks that one process gives") {
    const Position frog = start_of("frog");
    const Position tictactoe = start_of("tictactoe");
    const auto walk = [&](const Limits& limits, Cluster& cluster) {
        const Playouts games = playouts(tictactoe, 20'000, {.seed = 3}, limits, cluster);
        return Counts{perft(frog, 0, {}, limits, cluster).leaves,
                      perft(frog, 13, {}, limits, cluster).leaves,
                      perft(frog, 9, {.divide = true}, limits, cluster).divide.at("a1b1"),
                      games.games,
                      games.plies,
                      games.wins[1]};
    };
    const Counts expected = walk(one_thread, Cluster::alone());
    for (const int ranks : {2, 3}) CHECK(on_ranks(ranks, walk) == std::vector(ranks, expected));
}

TEST_CASE("ranks give the states that one process gives") {
    for (const Position& start :
         {start_of("connect4", {{"width", 4}, {"height", 4}}), start_of("frog"), stacking_game()}) {
        const auto list = [&](const Limits& limits, Cluster& cluster) {
            States states = count_states(start, {.symmetry = start.game().name() == "frog"}, limits, cluster);
            states.plies.insert(states.plies.end(), {states.moves, states.finished});
            return states.plies;
        };
        const Counts expected = list(one_thread, Cluster::alone());
        for (const int ranks : {2, 3}) CHECK(on_ranks(ranks, list) == std::vector(ranks, expected));
    }
}

TEST_CASE("one rank's limit stops them all") {
    const Position start = start_of("connect4");
    for (const std::size_t memory : {1, 3 << 20}) {
        const auto list = [&](Limits limits, Cluster& cluster) {
            if (cluster.rank() == 1) limits.memory = memory;
            return count_states(start, {}, limits, cluster).stop;
        };
        CHECK(on_ranks(3, list) == std::vector(3, Stop::memory));
    }
}
