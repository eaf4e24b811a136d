#include <precept/engine/search/solver/win_search.hpp>

namespace precept::detail {
namespace {

/// Most questions are small, and one thread answers them before others could be woken.
constexpr std::uint64_t work_alone = 1 << 15;

}  // namespace

WinSearch::WinSearch(const Game& game, const Keying& keying, Budget& budget, const Cluster& cluster)
    : game_(game),
      crew_(game, budget),
      commons_{keying, WinTable(keying.bits(), budget), cluster.rank(), cluster.size(),
               cluster.size() * crew_.size() > 1} {}

Searcher& WinSearch::searcher(int thread) {
    if (thread == std::ssize(searchers_))
        searchers_.push_back(std::make_unique<Searcher>(game_, crew_.worker(thread), crew_.budget()));
    return *searchers_[thread];
}

void WinSearch::make_room() {
    if (is_crowded() && commons_.table.can_grow(table_bytes_)) commons_.table.grow(table_bytes_, crew_);
}

WinDistance WinSearch::known(const Position& position, int player) const {
    if (const Outcome outcome = position.outcome(); outcome.finished())
        return outcome.status == Status::won && outcome.player == player
                   ? WinDistance{0, 0}
                   : WinDistance{WinDistance::never, WinDistance::never};
    const std::vector<Word> key = commons_.keying.key_of(words_of(position));
    WinDistance distance = {1, WinDistance::never};
    distance.narrow(commons_.table.find(key.data(), commons_.table.hash(key.data()), player));
    return distance;
}

WinDistance WinSearch::test(const WinQuestion& question) {
    for (Inquiry inquiry(*this, question);;)
        if (const std::optional<WinAnswer> answer = inquiry.advance(8 * work_alone)) return answer->distance;
}

std::uint64_t WinSearch::positions() const {
    std::uint64_t sum = 0;
    for (const auto& searcher : searchers_) sum += searcher->stored;
    return sum;
}

std::uint64_t WinSearch::nodes() const {
    std::uint64_t sum = 0;
    for (const auto& searcher : searchers_) sum += searcher->nodes;
    return sum;
}

std::uint64_t WinSearch::work() const {
    std::uint64_t sum = 0;
    for (const auto& searcher : searchers_) sum += searcher->scout.work();
    return sum;
}

WinSearch::Inquiry::Inquiry(WinSearch& search, WinQuestion question, bool needs_child)
    : search_(search), question_(std::move(question)), needs_child_(needs_child) {}

std::optional<WinAnswer> WinSearch::Inquiry::advance(std::uint64_t work) {
    Crew& crew = search_.crew_;
    const WinDistance known = search_.known(question_.position, question_.player);
    if (known.settles(question_.plies) && !needs_child_) return WinAnswer{known};
    if (question_.plies > max_plies) halt_as_too_large(crew.budget());
    search_.make_room();

    const bool is_first = descents_.empty();
    for (int thread = static_cast<int>(descents_.size()); thread < (is_first ? 1 : crew.size()); ++thread)
        descents_.push_back(
            std::make_unique<Descent>(question_, search_.commons_, search_.searcher(thread), crew.budget()));
    // A round must not bring more new entries than the table has room for before it can grow.
    const std::uint64_t share =
        std::min<std::uint64_t>(is_first ? work_alone : work, 2 * search_.commons_.table.capacity());
    // The first thread to finish its share ends the round for all, so that none waits.
    std::atomic<bool> is_over = false;
    std::atomic<bool> is_answered = false;
    std::optional<WinAnswer> answer;
    crew.share(descents_.size(), [&](Worker&, std::uint64_t thread) {
        std::optional<WinAnswer> found = descents_[thread]->advance(share, is_over);
        is_over = true;
        if (found && !is_answered.exchange(true)) answer = std::move(found);
    });
    return answer;
}

}  // namespace precept::detail
