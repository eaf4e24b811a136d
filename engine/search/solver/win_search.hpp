#pragma once

#include <precept/engine/search/checkpoint/checkpoint_file.hpp>
#include <precept/engine/search/solver/descent.hpp>

namespace precept::detail {

/// Answers WinQuestions on all of a job's threads, and keeps what it proves in one table.
class WinSearch {
public:
    /// The deepest question that can be asked.
    static constexpr int max_plies = 60'000;

    /// A question that is being answered. Several may be under way at once, and they take turns.
    class Inquiry {
    public:
        /// Unless it `needs_child`, the table may answer at once. `search` must outlive this.
        Inquiry(WinSearch& search, WinQuestion question, bool needs_child = false);

        /// Does about so much work on each thread. Throws Halted or LegendBroken.
        std::optional<WinAnswer> advance(std::uint64_t work);

        const WinQuestion& question() const { return question_; }

        /// The most plies that it has looked ahead.
        std::size_t deepest() const { return descents_.empty() ? 0 : descents_[0]->deepest(); }

    private:
        WinSearch& search_;
        WinQuestion question_;
        bool needs_child_;
        std::vector<std::unique_ptr<Descent>> descents_;  // by thread
    };

    /// `keying` must outlive this. Throws Halted.
    WinSearch(const Game& game, const Keying& keying, Budget& budget, const Cluster& cluster = Cluster::alone());

    /// What the end rules or the table say of a position, with no search.
    WinDistance known(const Position& position, int player) const;

    /// Answers a question, however long that takes.
    WinDistance test(const WinQuestion& question);

    /// The table grows as it fills, within so many bytes.
    void allow_table(std::size_t bytes) { table_bytes_ = bytes; }
    bool is_crowded() const { return positions() + merged_ > commons_.table.capacity(); }

    /// What another rank should know: the positions that are busy here, and the costly entries since the last call.
    void add_news(std::vector<Word>& into);

    /// Takes in the news of all the other ranks. Any that was keyed in another way is passed over.
    void hear(std::span<const std::span<const Word>> news);

    /// The costly entries, the order of moves that it has learnt, and where it was. Loading throws Halted.
    void save(RecordWriter& file) const;
    void load(RecordReader& file);

    /// How many it has stored, some of which the table may have dropped since.
    std::uint64_t positions() const;
    std::uint64_t nodes() const;

    /// In about the units of Census::work.
    std::uint64_t work() const;

private:
    Searcher& searcher(int thread);
    void make_room();
    void merge(std::span<const Word> entries);
    std::vector<Word> busy_hashes() const;

    const Game game_;
    Crew crew_;
    SearchCommons commons_;
    std::vector<std::unique_ptr<Searcher>> searchers_;
    std::size_t table_bytes_ = 0;
    std::uint64_t merged_ = 0;  // entries that came from elsewhere
};

}  // namespace precept::detail
