// A saved census is its counts, its plies, and three lists of keys: all that are known, those of this ply that are
// still to be expanded, and those found so far for the next. With a grade the first list is empty, since it equals the
// last.
#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/states/census.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// The words of the first record.
struct Count {
    enum : std::uint8_t { keys, moves_in_ply, finished_in_ply, moves, finished, is_done, size };
};

}  // namespace

void Census::save(RecordWriter& file, bool keeps_positions) {
    // Whatever may fail for lack of memory is done before the ranks begin to wait for each other.
    Block keys(crew_.budget());
    Metered<std::size_t> slots(crew_.budget());
    is_in_round_ = true;
    together([&] {
        flush_queues();
        slots.reserve(SharedTable::slots_in_a_slice);
        keys.reserve(SharedTable::slots_in_a_slice * keying_.words());
    });
    is_in_round_ = false;

    std::array<Word, Count::size> counts = {keeps_positions ? table_.size() : 0};
    for (const auto& desk : desks_) {
        counts[Count::moves_in_ply] += desk ? desk->moves : 0;
        counts[Count::finished_in_ply] += desk ? desk->finished : 0;
    }
    add_up(cluster_, counts);
    counts[Count::moves] = totals_.moves;
    counts[Count::finished] = totals_.finished;
    counts[Count::is_done] = done_ ? 1 : 0;
    file.put(counts);
    file.put(totals_.plies);

    const auto put_list = [&](const std::function<void(const PartSink&)>& send) {
        stream_to_first(cluster_, send, [&](std::span<const Word> part) { file.put_part(part); });
        file.end_list();
    };
    put_list([&](const PartSink& put) {
        if (options_.grade || !keeps_positions) return;
        for (const SharedTable::Slice& slice : table_.slices()) {
            table_.collect(slice, keys, slots);
            put(keys);
        }
    });
    put_list([&](const PartSink& put) {
        for (const Block& block : frontier_) put(block);
    });
    put_list([&](const PartSink& put) {
        for (const auto& desk : desks_)
            if (desk)
                for (const Block& block : desk->next_ply.blocks()) put(block);
    });
}

Census::Census(RecordReader& saved, const Keying& keying, Crew& crew, Cluster& cluster, Options options)
    : Census(keying, crew, cluster, std::move(options)) {
    std::array<Word, Count::size> counts = {};
    std::ranges::copy(saved.take(Count::size), counts.begin());
    saved.require(counts[Count::keys] <= saved.words_left() / keying.words(),
                  "counts more positions than follow it, so the file is cut short");
    const std::span<const Word> plies = saved.take();
    saved.require(!plies.empty() && std::ranges::count(plies, 0) == 0, "has a ply with no positions");
    totals_ = {{plies.begin(), plies.end()}, counts[Count::moves], counts[Count::finished]};
    done_ = counts[Count::is_done] != 0;
    last_keys_ = std::max<Word>(1, plies.back() / cluster.size());

    const std::size_t words = keying.words();
    const auto take_own_keys = [&](const auto& take) {
        saved.take_list(words, [&](std::span<const Word> keys) {
            saved.require(keying.are_keys(keys), "holds something that is no position of the game");
            for (const Word* key = keys.data(); key != keys.data() + keys.size(); key += words)
                if (const Word hash = table_.shape().hash(key); is_mine(hash)) take(key, hash);
        });
    };
    together([&] {
        Desk& first = desk(crew.worker(0));
        first.moves = cluster.rank() == 0 ? counts[Count::moves_in_ply] : 0;
        first.finished = cluster.rank() == 0 ? counts[Count::finished_in_ply] : 0;
        // The keys come in the order of their hashes, which would pile them up in a table that had to grow.
        table_.clear(counts[Count::keys] / cluster.size());
        const auto ignore = [](const Word*, unsigned char*, bool) {};
        take_own_keys([&](const Word* key, Word hash) { first.queues.add(key, hash, ignore); });
        Blocks frontier(crew.budget());
        take_own_keys([&](const Word* key, Word) { frontier.append(key, words); });
        for (Block& block : frontier.take()) frontier_.push_back(std::move(block));
        take_own_keys([&](const Word* key, Word hash) {
            first.queues.add(key, hash, ignore);
            first.next_ply.append(key, words);
        });
        first.queues.flush(ignore);
    });
}

}  // namespace precept::detail
