// Ranks are threads here, so that every build tests how work is shared. tests/mpi runs real processes.
#pragma once

#include <precept/engine/search/cluster/cluster.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "enumeration/samples.hpp"

/// Where the ranks leave their messages.
struct Meeting {
    explicit Meeting(int ranks) : messages(ranks) {}

    void wait_for_all() {
        std::unique_lock lock(mutex);
        const std::size_t enough = (arrivals++ / messages.size() + 1) * messages.size();
        changed.notify_all();
        changed.wait(lock, [&] { return arrivals >= enough; });
    }

    std::vector<std::span<const precept::Cluster::Outgoing>> messages;
    std::mutex mutex;
    std::condition_variable changed;
    std::size_t arrivals = 0;
};

class ThreadRank final : public precept::Cluster {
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
    std::vector<decltype(job(one_thread, precept::Cluster::alone()))> results(count);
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
