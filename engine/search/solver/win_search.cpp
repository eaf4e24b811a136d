#include <precept/engine/search/solver/win_search.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

constexpr std::size_t moves_remembered = 1 << 14;
constexpr std::size_t many_moves = 12;
constexpr float history_decay = 0.999F;
constexpr std::uint64_t work_of_a_call = 64;
constexpr std::uint64_t work_between_pauses = 1 << 16;
constexpr std::size_t bytes_for_a_level = 256;

/// A table's payload. It starts as zeros, which must say nothing.
struct StoredDistances {
    std::uint16_t least[2];
    std::uint16_t short_of_never[2];
};

WinDistance distance_at_the_end(Outcome outcome, int player) {
    if (!outcome.finished()) return {1, WinDistance::never};
    if (outcome.status == Status::won && outcome.player == player) return {0, 0};
    return {WinDistance::never, WinDistance::never};
}

/// With an allocator of its own, a vector's assign goes element by element.
template <class To, class From>
void copy_into(To& to, const From& from) {
    to.resize(from.size());
    std::copy(from.begin(), from.end(), to.begin());
}

std::uint32_t move_between(const Word* position, const Word* child, std::size_t words) {
    Word changes = position[0];
    for (std::size_t word = 1; word < words; ++word)
        changes = (changes ^ changes >> 29) * 0x9e3779b97f4a7c15 + (position[word] ^ child[word]);
    return static_cast<std::uint32_t>(scramble(changes) % moves_remembered);
}

}  // namespace

WinSearch::WinSearch(const Game& game, const Keying& keying, Budget& budget, std::function<void()> pause)
    : keying_(keying),
      budget_(budget),
      pause_(std::move(pause)),
      worker_(game, budget, 0),
      table_({keying.bits(), sizeof(StoredDistances)}, budget),
      history_(moves_remembered),
      scratch_(budget) {}

WinDistance WinSearch::test(const Position& position, int player, int plies) {
    player_ = player;
    const std::span<const Word> words = words_of(position);
    const std::vector<Word> key = keying_.key_of(words);
    WinDistance result = look_up(key.data(), table_.shape().hash(key.data()));
    if (result.settles(plies)) return result;
    const Expansion& first = run_rules(words);
    result.narrow(distance_at_the_end(first.outcomes[0], player));
    if (result.settles(plies)) return result;
    if (plies > max_plies) halt_as_too_large(budget_);

    depth_ = 0;
    Level& root = push(key.data(), plies, words[0]);
    copy_into(root.children, first.children);
    for (bool cut_off = open(root, words.data());;) {
        Level& level = line_[depth_ - 1];
        if (!cut_off && !level.options.empty()) {
            cut_off = level.options.back().replies == 0 ? expand(level, 0) : descend(level);
            continue;
        }
        result = close(level, cut_off);
        if (--depth_ == 0) return result;
        Level& parent = line_[depth_ - 1];
        cut_off = settle(parent, result);
        Record& record = history_[parent.options.back().move];
        record = {record.successes * history_decay + (cut_off ? 1 : 0), record.tries * history_decay + 1};
        parent.options.pop_back();
    }
}

WinSearch::Level& WinSearch::push(const Word* key, int plies, Word mover) {
    if (depth_ == line_.size()) {
        charge(budget_, bytes_for_a_level);
        line_.emplace_back(budget_);
    }
    Level& level = line_[depth_++];
    level.key = key;
    level.plies = plies;
    level.attacking = static_cast<int>(mover) == player_;
    level.settled = level.attacking ? WinDistance{WinDistance::never, WinDistance::never} : WinDistance{0, 0};
    level.options.clear();
    return level;
}

// What returns a bool says whether it found a move that settles the level's question in the mover's favour.

/// Takes in a child that needs no more search.
bool WinSearch::settle(Level& level, WinDistance child) {
    WinDistance& best = level.settled;
    if (level.attacking) {
        best = {std::min(best.least, child.least), std::min(best.most, child.most)};
        return best.most < level.plies;
    }
    best = {std::max(best.least, child.least), std::max(best.most, child.most)};
    return best.least >= level.plies;
}

/// Sorts a level's children into those that the table or their outcome settles, and options.
bool WinSearch::open(Level& level, const Word* position) {
    if (level.plies == 1) return judge(level);
    const std::size_t stride = keying_.position_words();
    const auto count = static_cast<std::uint32_t>(level.children.size() / stride);
    copy_into(scratch_, level.children);
    const Word* keys = keying_.encode(scratch_, level.keys).data();
    work_ += count;
    for (std::uint32_t child = 0; child < count; ++child)
        table_.prefetch(scratch_[child] = table_.shape().hash(keys + child * keying_.words()));

    bool cut_off = false;
    for (std::uint32_t child = 0; child < count; ++child) {
        const WinDistance known = look_up(keys + child * keying_.words(), scratch_[child]);
        if (known.settles(level.plies - 1))
            cut_off = settle(level, known) || cut_off;
        else
            level.options.push_back({.child = child,
                                     .move = move_between(position, &level.children[child * stride], stride),
                                     .known = known});
    }
    if (cut_off) return true;

    // Against a single move nearly any defence will do, so the likeliest is tried before the rest are even expanded.
    const bool tries_one = !level.attacking && level.plies == 2 && level.options.size() > many_moves;
    if (tries_one) sort_options(level, 0);
    return expand(level, tries_one ? level.options.size() - 1 : 0);
}

/// With one ply left, only the children's outcomes matter.
bool WinSearch::judge(Level& level) {
    bool cut_off = false;
    for (const Outcome outcome : run_rules(level.children, true).outcomes)
        cut_off = settle(level, distance_at_the_end(outcome, player_)) || cut_off;
    return cut_off;
}

/// Expands the options from `first` on.
bool WinSearch::expand(Level& level, std::size_t first) {
    const std::span<Option> options = std::span(level.options).subspan(first);
    if (options.empty()) return false;
    const std::size_t stride = keying_.position_words();
    scratch_.resize(options.size() * stride);
    for (std::size_t n = 0; n < options.size(); ++n)
        std::copy_n(&level.children[options[n].child * stride], stride, &scratch_[n * stride]);
    // An expansion is charged only once it is made, which with thousands of moves a position would be too late.
    const std::size_t likely_bytes = 3 * options.size() * level.children.size() * sizeof(Word);
    charge(budget_, likely_bytes);
    budget_.release(likely_bytes);
    const Expansion& expansion = run_rules(scratch_);

    bool cut_off = false;
    const auto is_settled = [&](const Option& option) { return option.known.settles(level.plies - 1); };
    for (std::uint32_t n = 0; n < options.size(); ++n) {
        options[n].batch = n;
        options[n].known.narrow(distance_at_the_end(expansion.outcomes[n], player_));
        if (is_settled(options[n])) cut_off = settle(level, options[n].known) || cut_off;
    }
    if (cut_off) return true;
    for (const std::uint32_t parent : expansion.parents) ++options[parent].replies;
    copy_into(level.grandchildren, expansion.children);
    copy_into(level.parents, expansion.parents);
    std::erase_if(level.options, is_settled);
    sort_options(level, first);
    return false;
}

/// A move that has worked before is likely to again, and one that leaves few replies is quick to check. A defence that
/// held at a smaller depth goes first of all.
void WinSearch::sort_options(Level& level, std::size_t first) const {
    const std::span<Option> options = std::span(level.options).subspan(first);
    for (Option& option : options) {
        const Record& record = history_[option.move];
        option.promise = record.successes / record.tries / static_cast<float>(option.replies + 1);
        if (!level.attacking) option.promise += static_cast<float>(option.known.least);
    }
    std::sort(options.begin(), options.end(), [](const Option& a, const Option& b) { return a.promise < b.promise; });
}

/// Opens a level for the most promising option.
bool WinSearch::descend(Level& level) {
    const std::size_t stride = keying_.position_words();
    const Option& option = level.options.back();
    const Word* position = &level.children[option.child * stride];
    Level& next = push(&level.keys[option.child * keying_.words()], level.plies - 1, position[0]);
    next.children.resize(option.replies * stride);
    Word* child = next.children.data();
    for (std::size_t n = 0; n < level.parents.size(); ++n)
        if (level.parents[n] == option.batch) child = std::copy_n(&level.grandchildren[n * stride], stride, child);
    return open(next, position);
}

/// After a cut-off some children were not looked at, so only one of the two bounds holds.
WinDistance WinSearch::close(Level& level, bool cut_off) {
    const auto one_more = [](int plies) {
        return plies == WinDistance::never ? plies : std::min(plies + 1, WinDistance::never - 1);
    };
    WinDistance found = {one_more(level.settled.least), std::min(level.settled.most + 1, WinDistance::never)};
    if (cut_off && level.attacking) found.least = 1;
    if (cut_off && !level.attacking) found.most = WinDistance::never;
    return store(level.key, found);
}

Expansion& WinSearch::run_rules(std::span<const Word> positions, bool is_last_ply) {
    if (work_ >= next_pause_) {
        next_pause_ = work_ + work_between_pauses;
        pause_();
    }
    Expansion& expansion = worker_.expand(positions, is_last_ply);
    work_ += work_of_a_call + expansion.outcomes.size() + expansion.parents.size() / 2;
    return expansion;
}

WinDistance WinSearch::look_up(const Word* key, Word hash) const {
    const std::size_t slot = table_.find(key, hash);
    if (slot == KeyTable::absent) return {};
    StoredDistances stored = {};
    std::memcpy(&stored, table_.payload(slot), sizeof stored);
    if (stored.short_of_never[1 - player_] != 0) return {WinDistance::never, WinDistance::never};  // the other wins
    return {stored.least[player_], WinDistance::never - stored.short_of_never[player_]};
}

/// Returns all that is now known.
WinDistance WinSearch::store(const Word* key, WinDistance found) {
    const Word hash = table_.shape().hash(key);
    found.narrow(look_up(key, hash));
    table_.make_room(1);
    unsigned char* payload = table_.payload(table_.insert(key, hash).first);
    StoredDistances stored = {};
    std::memcpy(&stored, payload, sizeof stored);
    stored.least[player_] = static_cast<std::uint16_t>(found.least);
    stored.short_of_never[player_] = static_cast<std::uint16_t>(WinDistance::never - found.most);
    std::memcpy(payload, &stored, sizeof stored);
    return found;
}

}  // namespace precept::detail
