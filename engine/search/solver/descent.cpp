#include <precept/engine/search/solver/descent.hpp>

#include <precept/engine/search/cluster/collective.hpp>

#include <algorithm>
#include <cmath>

namespace precept::detail {
namespace {

// What makes a move promising. Its record of successes gives it up to 1, and these are measured against that.
constexpr float promise_of_a_threat = 1;
constexpr float promise_of_threatening = 0.1F;
constexpr float promise_of_winning_at_random = 30;
constexpr float promise_of_being_begun = 1e6F;
constexpr float history_decay = 0.999F;

// Near the root a wrong choice is costly, and random games are worth a share of the work. Too few say nothing.
constexpr float share_for_random_games = 0.1F;
constexpr int fewest_random_games = 32;
constexpr float most_random_games = 16384;
constexpr float shrinking_by_ply = 0.8F;  // a first guess at a level's work, as a share of its parent's
constexpr int samples_in_a_mean = 8;

/// Ranks hear from each other only now and then, so they do not divide what takes less than this.
constexpr float work_worth_dividing = 1 << 14;
constexpr std::uint64_t work_worth_sending = 32;

constexpr std::uint64_t work_between_looks = 1 << 11;
constexpr std::size_t bytes_for_a_level = 256;

WinDistance distance_by_report(const Scout::Report& report, int mover, int player) {
    constexpr WinDistance never = {WinDistance::never, WinDistance::never};
    if (report.outcome.finished())
        return report.outcome.status == Status::won && report.outcome.player == player ? WinDistance{0, 0} : never;
    if (report.is_lost) return mover == player ? WinDistance{1, 1} : never;
    return {1, WinDistance::never};
}

std::uint16_t move_between(const Word* position, const Word* child, std::size_t words) {
    Word changes = position[0];
    for (std::size_t word = 1; word < words; ++word)
        changes = (changes ^ changes >> 29) * 0x9e3779b97f4a7c15 + (position[word] ^ child[word]);
    return static_cast<std::uint16_t>(scramble(changes) % Searcher::moves_remembered);
}

}  // namespace

Descent::Descent(const WinQuestion& question, SearchCommons& commons, Searcher& searcher, Budget& budget)
    : commons_(commons),
      searcher_(searcher),
      budget_(budget),
      player_(question.player),
      plies_(question.plies),
      expected_work_(question.expected_work),
      words_(commons.keying.position_words()),
      root_(words_of(question.position).begin(), words_of(question.position).end()),
      root_key_(commons.keying.key_of(root_)) {}

Descent::~Descent() {
    while (depth_ > 0) leave_level();
    budget_.release(line_.size() * bytes_for_a_level);
}

std::optional<WinAnswer> Descent::advance(std::uint64_t work, const std::atomic<bool>& is_over) {
    const Scout& scout = searcher_.scout;
    others_work_ = scout.work() - work_at_pause_;
    if (depth_ == 0) is_cut_off_ = open(root_.data(), root_key_.data(), commons_.table.hash(root_key_.data()), plies_);
    for (const std::uint64_t end = scout.work() + work; scout.work() < end && !is_over; look_around()) {
        if (budget_.spent()) throw Halted{};
        for (const std::uint64_t pause = scout.work() + work_between_looks; scout.work() < pause;) {
            Level& level = *line_[depth_ - 1];
            if (!is_cut_off_ && level.left > 0) {
                is_cut_off_ = descend(level);
                continue;
            }
            const WinDistance distance = close(level);
            if (depth_ == 0) {
                const Word* const child = &level.children[level.last_child * words_];
                return WinAnswer{distance, {child, is_cut_off_ ? child + words_ : child}};
            }
            is_cut_off_ = take_in(*line_[depth_ - 1], distance);
        }
    }
    work_at_pause_ = work_done();
    return std::nullopt;
}

/// Two threads that reach a position at once may choose different moves where one is likely to be enough. The one that
/// has the higher hash gives way.
void Descent::join_others() {
    for (std::size_t depth = 1; depth < depth_ && line_[depth]->is_marked_busy; ++depth) {
        Level& level = *line_[depth - 1];
        if (level.needs_all()) continue;
        Option& mine = level.options[level.left - 1];
        for (Option& other : std::span(level.options.data(), level.left - 1)) {
            if (other.hash >= mine.hash || !is_busy(other.hash)) continue;
            while (depth_ > depth) leave_level();
            std::swap(mine, other);
            --level.tried;
            is_cut_off_ = false;
            return;
        }
    }
}

/// Goes back to the first level that another thread has settled, and marks those above it as busy.
void Descent::look_around() {
    if (commons_.has_company) join_others();
    for (std::size_t depth = 1; depth < depth_; ++depth) {
        Level& level = *line_[depth];
        if (const WinDistance known = commons_.table.find(level.key, level.hash, player_); known.settles(level.plies)) {
            while (depth_ > depth) leave_level();
            is_cut_off_ = take_in(*line_[depth - 1], known);
        } else if (!level.is_marked_busy && work_done() - level.work_before > work_between_looks / 2) {
            level.is_marked_busy = true;
            commons_.busy[mark_of(level.hash) % SearchCommons::busy_slots].store(mark_of(level.hash),
                                                                                 std::memory_order_relaxed);
        }
    }
}

inline void Descent::leave_level() {
    const Level& level = *line_[--depth_];
    if (level.is_marked_busy)
        commons_.busy[mark_of(level.hash) % SearchCommons::busy_slots].store(0, std::memory_order_relaxed);
}

inline bool Descent::settle(Level& level, std::uint32_t child, WinDistance distance) {
    level.last_child = child;
    WinDistance& best = level.settled;
    if (level.attacking) {
        best = {std::min(best.least, distance.least), std::min(best.most, distance.most)};
        return best.most < level.plies;
    }
    best = {std::max(best.least, distance.least), std::max(best.most, distance.most)};
    return best.least >= level.plies;
}

/// Adds a level, and sorts its children into those that are settled already, and options.
bool Descent::open(const Word* position, const Word* key, Word hash, int plies) {
    if (depth_ == line_.size()) {
        charge(budget_, bytes_for_a_level);
        const float usual_work =
            line_.empty() ? static_cast<float>(expected_work_) : line_.back()->usual_work * shrinking_by_ply;
        line_.push_back(std::make_unique<Level>(budget_));
        line_.back()->usual_work = usual_work;
    }
    Level& level = *line_[depth_++];
    level.key = key;
    level.hash = hash;
    level.plies = plies;
    level.attacking = static_cast<int>(position[0]) == player_;
    level.tried = 0;
    level.is_marked_busy = false;
    level.was_unfinished = depth_ == 1 ? !commons_.unfinished.empty()
                                       : line_[depth_ - 2]->was_unfinished &&
                                             std::ranges::binary_search(commons_.unfinished, mark_of(hash));
    level.work_before = work_done();
    level.settled = level.attacking ? WinDistance{WinDistance::never, WinDistance::never} : WinDistance{0, 0};
    level.left = 0;
    ++searcher_.nodes;

    // Against a single move nearly any defence will do, so there it is not worth counting replies.
    const auto reports = searcher_.scout.look(position, plies > (level.attacking ? 1 : 2), level.children);
    if (level.options.size() < reports.size()) level.options.resize(reports.size());
    for (std::uint32_t child = 0; child < reports.size(); ++child) {
        const WinDistance known =
            distance_by_report(reports[child], static_cast<int>(level.children[child * words_]), player_);
        if (!known.settles(plies - 1))
            level.options[level.left++].child = child;
        else if (settle(level, child, known))
            return true;
    }
    return level.left > 0 && look_up_options(level, position, reports);
}

bool Descent::look_up_options(Level& level, const Word* position, std::span<const Scout::Report> reports) {
    const std::size_t words = words_;
    const std::size_t key_words = commons_.keying.words();
    const WinTable& table = commons_.table;
    const std::span<Option> options(level.options.data(), level.left);
    Metered<Word>& copies = searcher_.scratch;
    if (copies.size() < options.size() * words) copies.resize(options.size() * words);
    for (Word* copy = copies.data(); const Option& option : options)
        for (std::size_t word = 0; word < words; ++word) *copy++ = level.children[option.child * words + word];
    const Word* const keys = commons_.keying.encode({copies.data(), options.size() * words}, level.keys).data();
    for (std::uint32_t n = 0; n < options.size(); ++n) {
        options[n].key = n;
        table.prefetch(options[n].hash = table.hash(keys + n * key_words));
    }

    guess_promise(level, position, reports);

    const auto is_begun = [&](const Option& option) {
        return (commons_.has_company && is_busy(option.hash)) ||
               (level.was_unfinished && std::ranges::binary_search(commons_.unfinished, mark_of(option.hash)));
    };
    int games = games_to_try(options.size());
    if (games >= fewest_random_games && std::ranges::any_of(options, is_begun)) games = 0;
    const bool prefers_long_defences = !level.attacking && plies_ < plies_of_a_whole_game;
    level.left = 0;
    for (Option option : options) {
        const WinDistance known = table.find(keys + option.key * key_words, option.hash, player_);
        if (known.settles(level.plies - 1)) {
            if (settle(level, option.child, known)) return true;
            continue;
        }
        if (games >= fewest_random_games) {
            const float share =
                searcher_.scout.share_of_wins(&level.children[option.child * words], player_, games, budget_);
            option.promise += promise_of_winning_at_random * (level.attacking ? share : -share);
        }
        if (prefers_long_defences) option.promise += static_cast<float>(known.least);
        if (is_begun(option)) option.promise += promise_of_being_begun;
        std::size_t place = level.left++;
        for (; place > 0 && options[place - 1].promise > option.promise; --place) options[place] = options[place - 1];
        options[place] = option;
    }
    return false;
}

/// A move that has worked before is likely to again, and so is one that makes threats or leaves few replies.
inline void Descent::guess_promise(Level& level, const Word* position, std::span<const Scout::Report> reports) {
    const std::span<Option> options(level.options.data(), level.left);
    const auto threats_of = [&](const Option& option) { return reports[option.child].threats; };
    const bool threats_say_nothing = std::ranges::all_of(
        options, [&](const Option& option) { return threats_of(option) == threats_of(options[0]); });
    for (Option& option : options) {
        const Scout::Report& report = reports[option.child];
        option.was_put_off = false;
        option.move = move_between(position, &level.children[option.child * words_], words_);
        const Searcher::Record& record = searcher_.history[option.move];
        option.promise = record.successes / (record.tries * static_cast<float>(report.replies + 1)) +
                         promise_of_a_threat * static_cast<float>(report.threats) +
                         (report.threatens && threats_say_nothing ? promise_of_threatening : 0);
    }
}

/// For each option. Random games say who is likely to win, but not how soon.
inline int Descent::games_to_try(std::size_t options) const {
    if (plies_ < plies_of_a_whole_game || options < 2) return 0;
    const float work = line_[depth_ - 1]->usual_work * share_for_random_games;
    return static_cast<int>(
        std::min(most_random_games, work / (searcher_.scout.work_of_a_game() * static_cast<float>(options))));
}

inline bool Descent::is_busy(Word hash) const {
    const Word mark = mark_of(hash);
    const std::size_t slot = mark % SearchCommons::busy_slots;
    return commons_.busy[slot].load(std::memory_order_relaxed) == mark ||
           (commons_.ranks > 1 && commons_.busy_on_other_ranks[slot] == mark);
}

/// As in a listing, a position belongs to the rank that its hash names. That only decides who tries it first.
inline bool Descent::is_left_to_others(Word hash) const {
    return is_busy(hash) ||
           (commons_.ranks > 1 && depth_ < line_.size() && line_[depth_]->usual_work > work_worth_dividing &&
            owner_of(hash, commons_.ranks) != commons_.rank);
}

/// Opens a level for the most promising option. Threads stay together while one option is likely to be enough. Where
/// all must be searched, each puts off what another is busy with.
bool Descent::descend(Level& level) {
    Option& option = level.options[level.left - 1];
    const Word* const key = &level.keys[option.key * commons_.keying.words()];
    if (level.tried > 0) {
        const WinDistance known = commons_.table.find(key, option.hash, player_);
        if (known.settles(level.plies - 1)) return settle(level, level.options[--level.left].child, known);
        if (level.needs_all() && is_left_to_others(option.hash) && !std::exchange(option.was_put_off, true)) {
            std::rotate(level.options.data(), &option, &option + 1);
            return false;
        }
    }
    ++level.tried;
    return open(&level.children[option.child * words_], key, option.hash, level.plies - 1);
}

/// Takes in the answer for the option that was being searched.
inline bool Descent::take_in(Level& level, WinDistance child) {
    const Option& option = level.options[--level.left];
    const bool is_cut_off = settle(level, option.child, child);
    Searcher::Record& record = searcher_.history[option.move];
    // What happens near the root says most, but is seen least.
    const float weight = std::sqrt(static_cast<float>(work_done() - level.work_before));
    record = {record.successes * history_decay + (is_cut_off ? weight : 0), record.tries * history_decay + weight};
    return is_cut_off;
}

/// After a cut-off some children were not looked at, so only one of the two bounds holds.
WinDistance Descent::close(Level& level) {
    const auto one_more = [](int plies) {
        return plies == WinDistance::never ? plies : std::min(plies + 1, WinDistance::never - 1);
    };
    WinDistance found = {one_more(level.settled.least), std::min(level.settled.most + 1, WinDistance::never)};
    if (is_cut_off_ && level.attacking) found.least = 1;
    if (is_cut_off_ && !level.attacking) found.most = WinDistance::never;
    const std::uint64_t work = work_done() - level.work_before;
    const auto [known, is_new] = commons_.table.store(level.key, level.hash, player_, found, work);
    if (commons_.ranks > 1 && work >= work_worth_sending)
        commons_.table.copy_entry(level.key, player_, known, work, searcher_.news);
    level.samples = std::min(level.samples + 1, samples_in_a_mean);
    level.usual_work += (static_cast<float>(work) - level.usual_work) / static_cast<float>(level.samples);
    if (level.tried > 0) level.usual_cut_off += ((is_cut_off_ ? 1.0F : 0.0F) - level.usual_cut_off) / samples_in_a_mean;
    searcher_.stored += is_new ? 1 : 0;
    leave_level();
    // The table may know of a better move than the one that the root reports.
    return depth_ == 0 ? found : known;
}

}  // namespace precept::detail
