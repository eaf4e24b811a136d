#include <precept/engine/search/solver/win_table.hpp>

#include <thread>

namespace precept::detail {
namespace {

constexpr std::size_t words_in_a_line = 8;

/// An entry's first word. It starts as zeros, which must say nothing.
struct Proved {
    std::uint16_t least[2];
    std::uint16_t short_of_never;  // the winner's most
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

WinTable::WinTable(int key_bits, Budget& budget)
    : WinTable({key_bits}, std::max<std::size_t>(16, 512 / KeyShape{key_bits}.words()), budget) {}

WinTable::WinTable(KeyShape shape, std::size_t buckets, Budget& budget)
    : shape_(shape),
      entry_words_(1 + shape.words()),
      bucket_words_((entries_in_a_bucket * entry_words_ + 4) / 4 * 4),
      buckets_(buckets),
      words_(buckets * bucket_words_ + words_in_a_line, 0, budget),
      first_(words_.data() + -reinterpret_cast<std::uintptr_t>(words_.data()) / sizeof(Word) % words_in_a_line) {}

WinDistance WinTable::find(const Word* key, Word hash, int player) const {
    Word* const bucket = bucket_of(hash);
    const Word version = read_word(bucket[0]);
    for (std::size_t n = 0; n < entries_in_a_bucket; ++n) {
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
    for (std::size_t n = 0; n < entries_in_a_bucket; ++n) {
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
    for (const int player : {0, 1}) store(entry + 1, hash(entry + 1), player, proved.of(player), proved.work());
}

void WinTable::each_costly_entry(const std::function<void(std::span<const Word>)>& visit) const {
    for (const Word* bucket = first_; bucket != first_ + buckets_ * bucket_words_; bucket += bucket_words_) {
        for (std::size_t n = 0; n < entries_in_a_bucket; ++n) {
            const Word* const entry = bucket + 1 + n * entry_words_;
            if (std::bit_cast<Proved>(entry[0]).work() >= costly_work) visit({entry, entry_words_});
        }
    }
}

// It grows in a few long strides, so that a small job touches little memory. The last stride is the longest.
std::size_t WinTable::buckets_after_growing(std::size_t bytes) const {
    const std::size_t together = bytes / (bucket_words_ * sizeof(Word));
    if (together <= buckets_) return 0;
    return 24 * buckets_ < together ? 4 * buckets_ : together - buckets_;
}

void WinTable::grow(std::size_t bytes) {
    WinTable larger(shape_, buckets_after_growing(bytes), *words_.get_allocator().budget);
    for (Word* bucket = first_; bucket != first_ + buckets_ * bucket_words_; bucket += bucket_words_) {
        for (std::size_t n = 0; n < entries_in_a_bucket; ++n) {
            const Word* const entry = bucket + 1 + n * entry_words_;
            if (entry[1] != 0)
                std::copy_n(entry, entry_words_, larger.entry_for(larger.bucket_of(hash(entry + 1)), entry + 1));
        }
    }
    *this = std::move(larger);
}

}  // namespace precept::detail
