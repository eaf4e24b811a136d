#pragma once

#include <precept/engine/search/checkpoint/checkpoint_file.hpp>
#include <precept/engine/search/states/grade.hpp>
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

    struct Options {
        std::optional<int> depth = {};    // the moves of the positions so many plies away are not followed
        bool counts_images = false;       // a key counts as all the positions that have it, and not as one
        std::optional<Grade> grade = {};  // with one, each ply is forgotten once it is listed
        bool finishes_rounds = false;     // the clock and Ctrl-C stop it only between rounds, where it can be saved
    };

    Census(const Position& start, const Keying& keying, Crew& crew, Cluster& cluster, Options options);

    /// Goes on from what `save` wrote with the same keying and options, on any number of ranks.
    Census(RecordReader& saved, const Keying& keying, Crew& crew, Cluster& cluster, Options options);

    bool done() const { return done_; }

    /// Does a few milliseconds' work. Throws Halted, LegendBroken or GradeBroken, on all ranks alike; then only
    /// totals() and abandon_ply() are of use.
    void advance();

    /// How many positions all ranks had found for the next ply when they were halted. Each must call this.
    std::uint64_t abandon_ply();

    /// False if the last round was cut short.
    bool can_be_saved() const { return !is_in_round_; }

    /// All ranks call this at once. One that is done can leave its positions out. Throws Halted.
    void save(RecordWriter& file, bool keeps_positions);

    const Totals& totals() const { return totals_; }
    const SharedTable& positions() const { return table_; }

    /// This rank's keys that are still to be expanded. When a ply has just been added to the totals, that is all of it.
    const std::deque<Blocks::Block>& frontier() const { return frontier_; }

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
        std::vector<std::uint8_t> weights;  // how many positions each key of a block counts as
        std::uint64_t moves = 0;
        std::uint64_t finished = 0;
    };

    Census(const Keying& keying, Crew& crew, Cluster& cluster, Options options);

    Desk& desk(const Worker& worker);
    bool is_mine(Word hash) const;
    void flush_queues();
    void expand(Worker& worker, const Block& keys);
    void deliver(Desk& desk, std::span<const Word> keys);
    void exchange();
    void finish_ply();
    void weigh(Desk& desk, std::span<const Word> keys) const;
    std::uint64_t take_next_ply();
    void forget_ply(std::uint64_t keys);
    void together(const std::function<void()>& job);

    const Keying& keying_;
    Crew& crew_;
    Cluster& cluster_;
    Options options_;
    SharedTable table_;
    std::vector<std::unique_ptr<Desk>> desks_;
    Block inbox_;
    std::deque<Block> frontier_;  // what is left of the ply
    Totals totals_;
    std::uint64_t last_keys_ = 1;  // this rank's, in the ply before
    std::atomic<std::uint64_t> work_ = 0;
    bool is_in_round_ = false;
    bool done_ = false;
};

}  // namespace precept::detail
