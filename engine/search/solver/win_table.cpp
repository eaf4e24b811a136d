#include <precept/engine/search/solver/win_table.hpp>

#include <thread>

namespace precept::detail {
namespace {

constexpr std::size_t first_buckets = 16;

/// An entry's first word. It starts as zeros, which must say nothing.
struct Proved {
    std::uint16_t least[2];
    std::uint16_t short_of_never;  // `never` less the winner's `most`, so 0 while no win is known
    std::uint8_t winner;
    std::uint8_t effort;  // the logarithm of the work

    WinDistance of(int player) const {
        if (short_of_never != 0 && winner != player) return {WinDistance::never, WinDistance::never};
        return {least[player], WinDistance::never - short_of_never};
    }

    void note(int player, WinDistance found, std::uint64_t work) {
        least[player] = static_cast<std::uint16_t>(found.least);
        if (found.most != WinDistance::never) {
            short_of_never = static_cast<std::uint16_t>(WinDistance::never - found.most);
            winner = static_cast<std::uint8_t>(player);
        }
        effort = std::max(effort, static_cast<std::uint8_t>(std::bit_width(work | 1)));
    }

    std::uint64_t work() const { return effort == 0 ? 0 : Word{1} << (effort - 1) % 64; }
};

// A reader takes no lock. It reads the bucket's version before and after, and believes nothing if that has changed.
Word read_word(Word& word) { return std::atomic_ref(word).load(std::memory_order_acquire); }
void write_word(Word& word, Word value) { std::atomic_ref(word).store(value, std::memory_order_release); }

bool has_key(Word* entry, const Word* key, std::size_t entry_words) {
    for (std::size_t word = 1; word < entry_words; ++word)
        if (read_word(entry[word]) != key[word - 1]) return false;
    return true;
}

}  // namespace

WinTable::WinTable(int key_bits, Budget& budget) : WinTable({key_bits}, first_buckets, budget) {}

WinTable::WinTable(KeyShape shape, std::size_t buckets, Budget& budget)
    : shape_(shape),
      entry_words_(1 + shape.words()),
      bucket_entries_(shape.words() == 1 ? 3 : 2),  // as many as fit in a line of cache, if two do
      bucket_words_(bucket_entries_ * entry_words_ / 4 * 4 + 4),
      buckets_(buckets),
      words_(nullptr, {&budget, (buckets * bucket_words_ + words_in_a_line) * sizeof(Word)}) {
    words_.reset(static_cast<Word*>(allocate_zeros(budget, words_.get_deleter().bytes)));
    first_ = words_.get() + -reinterpret_cast<std::uintptr_t>(words_.get()) / sizeof(Word) % words_in_a_line;
}

WinDistance WinTable::find(const Word* key, Word hash, int player) const {
    Word* const bucket = bucket_of(hash);
    const Word version = read_word(bucket[0]);
    for (std::size_t n = 0; n < bucket_entries_; ++n) {
        Word* const entry = bucket + 1 + n * entry_words_;
        if (!has_key(entry, key, entry_words_)) continue;
        const auto proved = std::bit_cast<Proved>(read_word(entry[0]));
        return version % 2 == 0 && read_word(bucket[0]) == version ? proved.of(player) : WinDistance{};
    }
    return {};
}

/// The key's own entry, or else the one that cost least.
Word* WinTable::entry_for(Word* bucket, const Word* key) const {
    const auto effort = [](Word* entry) { return std::bit_cast<Proved>(read_word(entry[0])).effort; };
    Word* cheapest = bucket + 1;
    for (std::size_t n = 0; n < bucket_entries_; ++n) {
        Word* const entry = bucket + 1 + n * entry_words_;
        if (has_key(entry, key, entry_words_)) return entry;
        if (effort(entry) < effort(cheapest)) cheapest = entry;
    }
    return cheapest;
}

std::pair<WinDistance, bool> WinTable::store(const Word* key, Word hash, int player, WinDistance found,
                                             std::uint64_t work) {
    Word* const bucket = bucket_of(hash);
    Word version = read_word(bucket[0]) & ~Word{1};
    for (; !std::atomic_ref(bucket[0]).compare_exchange_weak(version, version + 1); version &= ~Word{1})
        std::this_thread::yield();

    Word* const entry = entry_for(bucket, key);
    const bool is_new = !has_key(entry, key, entry_words_);
    Proved proved = is_new ? Proved{} : std::bit_cast<Proved>(read_word(entry[0]));
    found.narrow(proved.of(player));
    proved.note(player, found, work);
    write_word(entry[0], std::bit_cast<Word>(proved));
    for (std::size_t word = 1; is_new && word < entry_words_; ++word) write_word(entry[word], key[word - 1]);
    write_word(bucket[0], version + 2);
    return {found, is_new};
}

void WinTable::copy_entry(const Word* key, int player, WinDistance found, std::uint64_t work,
                          std::vector<Word>& into) const {
    Proved proved = {};
    proved.note(player, found, work);
    into.push_back(std::bit_cast<Word>(proved));
    into.insert(into.end(), key, key + entry_words_ - 1);
}

void WinTable::merge_entry(const Word* entry) {
    const auto proved = std::bit_cast<Proved>(entry[0]);
    const Word hashed = hash(entry + 1);
    for (const int player : {0, 1})
        if (proved.least[player] != 0) store(entry + 1, hashed, player, proved.of(player), proved.work());
}

void WinTable::each_costly_entry(const std::function<void(std::span<const Word>)>& visit) const {
    for (std::size_t bucket = 0; bucket < buckets_; ++bucket)
        for (std::size_t n = 0; n < bucket_entries_; ++n)
            if (std::bit_cast<Proved>(*entry_in(bucket, n)).work() >= costly_work)
                visit({entry_in(bucket, n), entry_words_});
}

// Fresh memory is costly, so it grows in strides. They are counted back from the largest size, at which it and its
// predecessor fill the room.
std::size_t WinTable::buckets_after_growing(std::size_t bytes) const {
    constexpr std::size_t stride = 4;
    const std::size_t together = bytes / (bucket_words_ * sizeof(Word));
    std::size_t buckets = together / (stride + 1) * stride;
    while (buckets / stride > 2 * buckets_) buckets /= stride;
    return std::min(buckets, together - std::min(together, buckets_));
}

void WinTable::grow(std::size_t bytes, Crew& crew) {
    constexpr std::size_t buckets_in_a_task = 1 << 15;
    WinTable larger(shape_, buckets_after_growing(bytes), crew.budget());
    crew.share((buckets_ - 1) / buckets_in_a_task + 1, [&](Worker&, std::uint64_t task) {
        for (std::size_t bucket = task * buckets_in_a_task; bucket < std::min(buckets_, (task + 1) * buckets_in_a_task);
             ++bucket)
            for (std::size_t n = 0; n < bucket_entries_; ++n)
                if (*entry_in(bucket, n) != 0) larger.merge_entry(entry_in(bucket, n));
    });
    *this = std::move(larger);
}

}  // namespace precept::detail
