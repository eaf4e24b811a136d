#pragma once

#include <precept/engine/search/tables/key_table.hpp>

#include <mutex>

namespace precept::detail {

/// A set of keys that threads fill together: many KeyTables, called shards, each with a lock. They grow one at a time
/// and out of step, so memory rises smoothly and never holds two copies of the whole.
class SharedTable {
public:
    SharedTable(KeyShape shape, const Crew& crew);

    const KeyShape& shape() const { return shape_; }
    std::size_t shards() const { return shards_.size(); }
    std::size_t shard_of(Word hash) const { return hash & (shards_.size() - 1); }

    // These three, and the slices below, are for when nobody is inserting.
    void clear(std::uint64_t expected);
    const KeyTable& shard(std::size_t index) const { return shards_[index].table; }
    std::uint64_t size() const;

    /// A part of the table that is worth one task.
    struct Slice {
        std::size_t shard;
        std::size_t first;
        std::size_t last;
    };
    static constexpr std::size_t slots_in_a_slice = 8192;
    std::vector<Slice> slices() const;

    /// Replaces `keys` by those in a slice, and `slots` by where in their shard they are.
    void collect(const Slice& slice, Metered<Word>& keys, Metered<std::size_t>& slots) const;

    /// One thread's way in. It queues entries by shard and inserts each queue in one go, which takes the lock once and
    /// lets the cache misses overlap. An entry is a key and `extra_words` more. In time
    /// `arrive(entry, payload, is_new)` is called for each, under its shard's lock.
    class Queues {
    public:
        Queues(SharedTable& table, std::size_t extra_words, Budget& budget)
            : table_(table),
              entry_words_(table.shape().words() + extra_words),
              queues_(table.shards(), Queue{Metered<Word>(budget)}) {}

        template <class Arrive>
        void add(const Word* entry, Word hash, Arrive& arrive) {
            const std::size_t shard = table_.shard_of(hash);
            Queue& queue = queues_[shard];
            const std::size_t at = queue.count * entry_words_;
            if (at == queue.entries.size()) queue.entries.resize(2 * at + entry_words_);
            for (std::size_t word = 0; word < entry_words_; ++word) queue.entries[at + word] = entry[word];
            if (++queue.count % run != 0) return;
            // A shard that is busy may be growing, which takes long enough that there is better to do than wait.
            std::unique_lock lock(table_.shards_[shard].lock, std::try_to_lock);
            if (!lock && queue.count >= longest_queue) lock.lock();
            if (lock) drain(shard, arrive);
        }

        template <class Arrive>
        void flush(Arrive& arrive) {
            for (std::size_t shard = 0; shard < queues_.size(); ++shard) {
                if (queues_[shard].count == 0) continue;
                const std::lock_guard lock(table_.shards_[shard].lock);
                drain(shard, arrive);
            }
        }

    private:
        static constexpr std::size_t run = 64;
        static constexpr std::size_t longest_queue = 256 * run;

        struct Queue {
            Metered<Word> entries;
            std::size_t count = 0;
        };

        template <class Arrive>
        void drain(std::size_t shard, Arrive& arrive) {
            Queue& queue = queues_[shard];
            KeyTable& table = table_.shards_[shard].table;
            for (std::size_t first = 0; first < queue.count; first += run) {
                const std::size_t count = std::min(run, queue.count - first);
                const Word* entry = &queue.entries[first * entry_words_];
                table.make_room(count);
                Word hashes[run];
                for (std::size_t i = 0; i < count; ++i)
                    table.prefetch(hashes[i] = table.shape().hash(entry + i * entry_words_));
                for (std::size_t i = 0; i < count; ++i, entry += entry_words_) {
                    const auto [slot, is_new] = table.insert(entry, hashes[i]);
                    arrive(entry, table.payload(slot), is_new);
                }
            }
            if (queue.count > 4 * run) queue.entries = Metered<Word>(queue.entries.get_allocator());
            queue.count = 0;
        }

        SharedTable& table_;
        std::size_t entry_words_;
        std::vector<Queue> queues_;
    };

private:
    struct alignas(64) Shard {
        explicit Shard(KeyTable keys) : table(std::move(keys)) {}
        Shard(Shard&& other) noexcept : table(std::move(other.table)) {}

        KeyTable table;
        std::mutex lock;
    };

    KeyShape shape_;
    std::vector<Shard> shards_;
};

}  // namespace precept::detail
