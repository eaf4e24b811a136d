#pragma once

#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/search/tables/blocks.hpp>
#include <precept/engine/search/tables/keying.hpp>
#include <precept/engine/search/tables/shared_table.hpp>

#include <deque>

namespace precept::detail {

/// Lists the distinct positions that follow a start, breadth first and a round at a time, so that a caller can do
/// other work in between. In a cluster each position belongs to the rank that its hash names.
class Census {
public:
    /// Totals over all ranks, for the plies that are finished.
    struct Totals {
        std::vector<std::uint64_t> plies = {1};
        std::uint64_t moves = 0;     // out of the plies that were expanded
        std::uint64_t finished = 0;  // likewise
    };

    /// The positions `depth` plies away are looked at, but their moves are not followed.
    Census(const Position& start, const Keying& keying, Crew& crew, Cluster& cluster, std::optional<int> depth);

    bool done() const { return done_; }

    /// Does a few milliseconds' work. Throws Halted or LegendBroken, on all ranks alike; then only totals() and
    /// abandon_ply() are of use.
    void advance();

    /// How many positions all ranks had found for the next ply when they were halted. Each must call this.
    std::uint64_t abandon_ply();

    const Totals& totals() const { return totals_; }
    const SharedTable& positions() const { return table_; }

    /// How many positions and moves this rank has gone through.
    std::uint64_t work() const { return work_; }

private:
    using Block = Blocks::Block;

    /// One worker's part of the job.
    struct alignas(64) Desk {
        Desk(SharedTable& table, int ranks, Budget& budget);

        /// Notes the keys that turn out to be new.
        void operator()(const Word* key, unsigned char*, bool is_new) {
            if (is_new) next_ply.append(key, key_words);
        }

        std::size_t key_words;
        SharedTable::Queues queues;
        Block positions;
        Block keys;
        std::vector<Block> outboxes;  // by rank
        Blocks next_ply;
        std::uint64_t moves = 0;
        std::uint64_t finished = 0;
    };

    Desk& desk(const Worker& worker);
    void expand(Worker& worker, const Block& keys);
    void deliver(Desk& desk, std::span<const Word> keys);
    void exchange();
    void finish_ply();
    void together(const std::function<void()>& job);

    const Keying& keying_;
    Crew& crew_;
    Cluster& cluster_;
    std::optional<int> depth_;
    SharedTable table_;
    std::vector<std::unique_ptr<Desk>> desks_;
    Block inbox_;
    std::deque<Block> frontier_;  // what is left of the ply
    Totals totals_;
    std::atomic<std::uint64_t> work_ = 0;
    bool done_ = false;
};

}  // namespace precept::detail
