// How a search tells other ranks, and a later run, what it has proved.
#include <precept/engine/search/solver/win_search.hpp>

namespace precept::detail {

std::vector<Word> WinSearch::busy_hashes() const {
    std::vector<Word> hashes;
    for (const std::atomic<Word>& slot : commons_.busy)
        if (const Word hash = slot.load(std::memory_order_relaxed); hash != 0) hashes.push_back(hash);
    return hashes;
}

void WinSearch::merge(std::span<const Word> entries) {
    for (std::size_t at = 0; at < entries.size(); at += commons_.table.entry_words())
        commons_.table.merge_entry(&entries[at]);
}

// News is the recipe of the keys, the number of busy hashes, those, and then entries.
void WinSearch::add_news(std::vector<Word>& into) {
    const std::vector<Word> busy = busy_hashes();
    into.insert(into.end(), {commons_.keying.recipe().word, busy.size()});
    into.insert(into.end(), busy.begin(), busy.end());
    for (const auto& searcher : searchers_) {
        into.insert(into.end(), searcher->news.begin(), searcher->news.end());
        searcher->news.clear();
    }
}

void WinSearch::hear(std::span<const std::span<const Word>> news) {
    commons_.busy_on_other_ranks = {};
    for (const std::span<const Word> words : news) {
        if (words[0] != commons_.keying.recipe().word) continue;
        for (const Word hash : words.subspan(2, words[1]))
            commons_.busy_on_other_ranks[hash % SearchCommons::busy_slots] = hash;
        const std::span<const Word> entries = words.subspan(2 + words[1]);
        merged_ += entries.size() / commons_.table.entry_words();
        make_room();
        merge(entries);
    }
}

void WinSearch::save(RecordWriter& file) const {
    constexpr std::size_t words_in_a_part = 1 << 13;
    std::vector<Word> part;
    if (!searchers_.empty())
        for (const Searcher::Record& record : searchers_[0]->history) part.push_back(std::bit_cast<Word>(record));
    file.put(part);
    file.put(busy_hashes());
    file.put({positions() + merged_});

    part.clear();
    commons_.table.each_costly_entry([&](std::span<const Word> entry) {
        part.insert(part.end(), entry.begin(), entry.end());
        if (part.size() < words_in_a_part) return;
        file.put_part(part);
        part.clear();
    });
    file.put_part(part);
    file.end_list();
}

void WinSearch::load(RecordReader& file) {
    const std::span<const Word> history = file.take();
    file.require(history.size() <= Searcher::moves_remembered, "has the wrong length");
    for (int thread = 0; thread < crew_.size(); ++thread)
        std::ranges::transform(history, searcher(thread).history.begin(),
                               [](Word word) { return std::bit_cast<Searcher::Record>(word); });
    const std::span<const Word> busy = file.take();
    commons_.unfinished.assign(busy.begin(), busy.end());
    std::ranges::sort(commons_.unfinished);

    // Entries come in the order of their buckets, so the table must have its size before the first is stored.
    for (merged_ = file.take(1)[0]; is_crowded() && commons_.table.can_grow(table_bytes_);) make_room();
    file.take_list(commons_.table.entry_words(), [&](std::span<const Word> entries) { merge(entries); });
}

}  // namespace precept::detail
