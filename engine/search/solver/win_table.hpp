#pragma once

#include <precept/engine/search/tables/key_table.hpp>

#include <algorithm>

namespace precept::detail {

/// What is known of the number of plies in which a player can force a win.
struct WinDistance {
    static constexpr int never = 0xffff;

    int least = 0;
    int most = never;

    bool is_exact() const { return least == most; }
    bool settles(int plies) const { return most <= plies || least > plies; }
    void narrow(WinDistance other) { *this = {std::max(least, other.least), std::min(most, other.most)}; }
};

/// What searches have proved, by whole keys, for threads to share. It never overflows: a new entry takes the place of
/// one that cost less work to prove.
class WinTable {
public:
    /// An entry that took so much work is worth saving. Any other is soon proved again.
    static constexpr std::uint64_t costly_work = 1 << 8;

    WinTable(int key_bits, Budget& budget);

    Word hash(const Word* key) const { return shape_.hash(key); }
    [[gnu::always_inline]] void prefetch(Word hash) const {
        __builtin_prefetch(bucket_of(hash));
        if (bucket_words_ > words_in_a_line) __builtin_prefetch(bucket_of(hash) + words_in_a_line);
    }

    WinDistance find(const Word* key, Word hash, int player) const;

    /// Returns all that is now known, and whether the key was new.
    std::pair<WinDistance, bool> store(const Word* key, Word hash, int player, WinDistance found, std::uint64_t work);

    /// Entries outside the table are lists of words, with so many for each.
    std::size_t entry_words() const { return entry_words_; }
    void copy_entry(const Word* key, int player, WinDistance found, std::uint64_t work, std::vector<Word>& into) const;
    void merge_entry(const Word* entry);

    // These are for when no thread is searching.
    void each_costly_entry(const std::function<void(std::span<const Word>)>& visit) const;
    std::size_t capacity() const { return buckets_ * bucket_entries_; }

    /// Whether `grow` would make it larger, if it and its successor may take so many bytes together.
    bool can_grow(std::size_t bytes) const { return buckets_after_growing(bytes) > buckets_ + buckets_ / 2; }

    /// Throws Halted, and is then as it was.
    void grow(std::size_t bytes, Crew& crew);

private:
    static constexpr std::size_t words_in_a_line = 8;

    struct Release {
        Budget* budget;
        std::size_t bytes;
        void operator()(Word* block) const { free_metered(*budget, block, bytes); }
    };

    WinTable(KeyShape shape, std::size_t buckets, Budget& budget);

    Word* bucket_of(Word hash) const { return first_ + random_below(hash, buckets_) * bucket_words_; }
    std::size_t buckets_after_growing(std::size_t bytes) const;
    Word* entry_in(std::size_t bucket, std::size_t n) const {
        return first_ + bucket * bucket_words_ + 1 + n * entry_words_;
    }
    Word* entry_for(Word* bucket, const Word* key) const;

    KeyShape shape_;
    std::size_t entry_words_;  // a word of distances, and then the key
    std::size_t bucket_entries_;
    std::size_t bucket_words_;  // a version, which is odd while the bucket is being written, and then the entries
    std::size_t buckets_;
    std::unique_ptr<Word, Release> words_;  // no vector, which would touch every page at once and on one thread
    Word* first_;                           // at the start of a line of cache
};

}  // namespace precept::detail
