#include <precept/engine/compiler/machine/playouts.hpp>

#include <precept/engine/compiler/machine/runner.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace precept::detail {
namespace {

/// Games whose next move is chosen from a list of all their children.
class ListedGames {
public:
    std::vector<Word> positions;
    std::vector<int> plies;

    ListedGames(Machine& machine, std::size_t words, Games games) : machine_(machine), words_(words), games_(games) {}

    Word random() { return next_random(games_.seed); }

    /// Makes a move in each game, and takes out those that are over.
    void advance(Tally& into) {
        machine_.expand_or_draw(positions, random(), expansion_);
        // Each child draws a lot, and the lowest wins. A lot's lower half is the child's index.
        constexpr Word lower_half = 0xffffffff;
        lots_.assign(plies.size(), all_bits);
        Word lot = random();
        Word child = 0;
        for (const std::uint32_t parent : expansion_.parents) {
            lot = lot * 0xd1342543de82ef95 + 1;
            lots_[parent] = std::min(lots_[parent], (lot & ~lower_half) | child++);
        }

        if (!expansion_.weights.empty()) draw_by_weight();

        std::size_t kept = 0;
        for (std::size_t game = 0; game < plies.size(); ++game) {
            if (expansion_.outcomes[game].finished() || plies[game] == games_.max_plies) {
                into.add(expansion_.outcomes[game]);
                into.plies += plies[game];
                if (games_.endings != nullptr && expansion_.outcomes[game].finished()) {
                    const std::span<const Word> ending = std::span(positions).subspan(game * words_, words_);
                    games_.endings->positions.insert(games_.endings->positions.end(), ending.begin(), ending.end());
                    games_.endings->outcomes.push_back(expansion_.outcomes[game]);
                }
                continue;
            }
            for (std::size_t i = 0; i < words_; ++i)
                positions[kept * words_ + i] = expansion_.children[(lots_[game] & lower_half) * words_ + i];
            plies[kept++] = plies[game] + 1;
        }
        positions.resize(kept * words_);
        plies.resize(kept);
    }

    /// Plays these games to their ends, and `count` more. A finished game's place goes to a new one.
    void finish(const Word* start, int count, Budget& budget, Tally& into) {
        constexpr std::size_t children_at_once = 4096;
        machine_.expand({start, words_}, expansion_);
        const std::size_t wave = std::clamp<std::size_t>(children_at_once / (expansion_.parents.size() + 1), 4, 256);
        while ((count > 0 || !plies.empty()) && !budget.spent()) {
            for (; count > 0 && plies.size() < wave; --count) {
                positions.insert(positions.end(), start, start + words_);
                plies.push_back(0);
            }
            advance(into);
        }
    }

private:
    /// Where chance chooses, each outcome in turn takes the lead with its share of the weight so far.
    void draw_by_weight() {
        std::vector<Word> totals(plies.size());
        for (std::size_t child = 0; child < expansion_.weights.size(); ++child) {
            const Word weight = expansion_.weights[child];
            const std::uint32_t parent = expansion_.parents[child];
            totals[parent] += weight;
            if (weight > 0 && random_below(random(), totals[parent]) < weight) lots_[parent] = child;
        }
    }

    Machine& machine_;
    std::size_t words_;
    Games games_;
    Expansion expansion_;
    std::vector<Word> lots_;
};

/// Games in the lanes of batches, one batch for each player to move. In a round, every game makes one move.
class LaneGames {
public:
    LaneGames(Machine& machine, const Executable& executable, Runner& runner, const Word* start, Games games,
              Tally& into, const LeavesTest& test)
        : executable_(executable),
          test_leaves_(test),
          runner_(runner),
          words_(executable.program.rules.position_words),
          layout_(words_),
          start_(start),
          unstarted_(games.count),
          max_plies_(games.max_plies),
          tally_(into),
          endings_(games.endings),
          listed_(machine, words_, games),
          moved_(new_pool()),
          special_(executable.new_batch(2)),
          by_outcome_(bitboard::outcome_word(Status::lost, executable.program.rules.players)) {
        for (int player = 0; player < executable.program.rules.players; ++player) {
            now_.push_back(new_pool());
            next_.push_back(new_pool());
        }
        for (int lane = 0; lane < executable.lanes; ++lane) salts_.push_back(as_generator(listed_.random()) - 1);
    }

    void play(Budget& budget) {
        constexpr int rounds_between_checks = 16;
        for (; live_ > 0 || unstarted_ > 0; ++round_) {
            if (round_ % rounds_between_checks == rounds_between_checks - 1) {
                if (budget.spent()) break;
                if (4 * moves_listed_ > 3 * moves_tried_) return go_on_by_lists(budget);
            }
            start_games();
            for (std::size_t player = 0; player < now_.size(); ++player)
                if (now_[player].lanes.size > 0) advance(static_cast<int>(player));
            if (!listed_.plies.empty()) advance_listed();
            now_.swap(next_);
            if (round_ >= oldest_ + max_plies_) cut_off();
        }
        report();
    }

private:
    /// A count in several parts, so that adding to it need not wait for the addition before.
    using Counters = std::array<std::uint64_t, 4>;

    struct Pool {
        LaneBatch lanes;
        std::vector<Word> born;  // for each lane, the round of its game's first move
    };

    Pool new_pool() const { return {executable_.new_batch(layout_.count), std::vector<Word>(executable_.stride)}; }

    static Word as_generator(Word random) { return random >> 4 | 1; }

    /// Waits until several lanes are free, and until the new games would not be alone in their batch.
    void start_games() {
        Pool& pool = now_[start_[0]];
        const int count = std::min(unstarted_, executable_.lanes - live_);
        if (live_ > 0 && (pool.lanes.size == 0 || 8 * count < executable_.lanes)) return;
        const int first = pool.lanes.size;
        for (int column = 1; column < words_; ++column) fill(pool.lanes.column(column) + first, count, start_[column]);
        Word* const generators = pool.lanes.column(layout_.generator) + first;
        const Word seed = as_generator(listed_.random());
        for (int i = 0; i < count; ++i) generators[i] = seed ^ salts_[i];
        fill(pool.born.data() + first, count, round_);
        pool.lanes.size += count;
        live_ += count;
        unstarted_ -= count;
    }

    void advance(int player) {
        Pool& pool = now_[player];
        const Job& job = executable_.random_move(player);
        const int count = std::exchange(pool.lanes.size, 0);
        moves_tried_ += count;
        if (!job.routine) {
            for (int lane = 0; lane < count; ++lane) list_later(player, pool.lanes, lane, round_ - pool.born[lane]);
            return;
        }
        runner_.run(job, pool.lanes.column(0), moved_.lanes.column(0), count);
        moved_.lanes.size = count;
        moved_.born.swap(pool.born);
        if (test_leaves_) test_moves();
        const Word* const outcomes = moved_.lanes.column(layout_.outcome);
        Word* const special = special_.column(0);
        const int specials = find_nonzero(outcomes, count, {special, special_.column(1)});
        const int ended = count_ended(std::span(special, specials));
        for (int i = 0; i < specials && ended < specials; ++i)
            if (const auto lane = static_cast<int>(special[i]); !bitboard::is_settled(outcomes[lane]))
                list_later(player, pool.lanes, lane, round_ - moved_.born[lane]);
        if (endings_ != nullptr) record_endings(player, std::span(special, specials));
        live_ -= ended;
        remove(moved_, special, specials, job.fixed_turn < 0 ? 0 : 1);
        if (job.fixed_turn >= 0 && next_[job.fixed_turn].lanes.size == 0)
            std::swap(moved_, next_[job.fixed_turn]);
        else
            route();
    }

    void record_endings(int player, std::span<const Word> lanes) {
        for (const Word lane : lanes) {
            const Word outcome = moved_.lanes.column(layout_.outcome)[lane];
            if (!bitboard::is_settled(outcome)) continue;
            endings_->outcomes.push_back(bitboard::outcome_in(outcome));
            endings_->positions.push_back(player);
            for (int column = 1; column < words_; ++column)
                endings_->positions.push_back(now_[player].lanes.column(column)[lane]);
        }
    }

    /// A drawn move that meets its `:leaves` stands. Where one does not, the game's move is chosen from a list.
    void test_moves() {
        Word* const outcomes = moved_.lanes.column(layout_.outcome);
        std::map<Word, std::vector<int>> untested;
        for (int lane = 0; lane < moved_.lanes.size; ++lane)
            if (bitboard::is_untested(outcomes[lane]))
                untested[outcomes[lane] - bitboard::untested_move].push_back(lane);
        for (const auto& [action, lanes] : untested) {
            std::vector<Word> children;
            for (const int lane : lanes)
                for (int column = 0; column < words_; ++column) children.push_back(moved_.lanes.column(column)[lane]);
            const std::vector<bool> is_legal = test_leaves_(static_cast<int>(action), children);
            for (std::size_t i = 0; i < lanes.size(); ++i) outcomes[lanes[i]] = is_legal[i] ? 0 : bitboard::unsure;
        }
    }

    /// Counts the games that have just ended among these lanes, and says how many there are.
    int count_ended(std::span<const Word> lanes) {
        const Word* const outcomes = moved_.lanes.column(layout_.outcome);
        const Word* const born = moved_.born.data();
        Counters* const by_outcome = by_outcome_.data();
        Word births = 0;
        int ended = 0;
        for (const Word lane : lanes) {
            if (!bitboard::is_settled(outcomes[lane])) continue;
            ++by_outcome[outcomes[lane]][ended++ % Counters().size()];
            births += born[lane];
        }
        tally_.plies += ended * round_ - births;
        return ended;
    }

    /// Fills some lanes, which are in ascending order, from the end of the batch. Generators stay in their lanes.
    void remove(Pool& pool, const Word* lanes, int count, int first_column) const {
        const int size = pool.lanes.size;
        for (int column = first_column; column < words_; ++column) {
            Word* const words = pool.lanes.column(column);
            for (int i = 1; i <= count; ++i) words[lanes[count - i]] = words[size - i];
        }
        Word* const born = pool.born.data();
        for (int i = 1; i <= count; ++i) born[lanes[count - i]] = born[size - i];
        pool.lanes.size -= count;
    }

    /// Sends each game that has moved to the batch of the player whose turn it is.
    void route() {
        const Word* const turns = moved_.lanes.column(0);
        const int size = moved_.lanes.size;
        for (int turn = 0, unsent = size; unsent > 0; ++turn) {
            Pool& pool = next_[turn];
            const int count = copy_equal(turns, turn, size, moved_.born.data(), pool.born.data() + pool.lanes.size);
            for (int column = 1; column < words_ && count > 0; ++column)
                copy_equal(turns, turn, size, moved_.lanes.column(column), pool.lanes.column(column) + pool.lanes.size);
            // Any game may have any generator, so they are dealt out in their order.
            unsent -= count;
            std::copy_n(moved_.lanes.column(layout_.generator) + unsent, count,
                        pool.lanes.column(layout_.generator) + pool.lanes.size);
            pool.lanes.size += count;
        }
    }

    void list_later(int player, const LaneBatch& batch, int lane, Word plies) {
        listed_.positions.push_back(player);
        for (int column = 1; column < words_; ++column) listed_.positions.push_back(batch.column(column)[lane]);
        listed_.plies.push_back(static_cast<int>(plies));
    }

    void advance_listed() {
        moves_listed_ += std::ssize(listed_.plies);
        live_ -= static_cast<int>(listed_.plies.size());
        listed_.advance(tally_);
        live_ += static_cast<int>(listed_.plies.size());
        const Word* position = listed_.positions.data();
        for (const int plies : listed_.plies) {
            Pool& pool = next_[position[0]];
            const int lane = pool.lanes.size++;
            for (int column = 1; column < words_; ++column) pool.lanes.column(column)[lane] = position[column];
            pool.lanes.column(layout_.generator)[lane] = as_generator(listed_.random());
            pool.born[lane] = round_ + 1 - plies;
            position += words_;
        }
        listed_.positions.clear();
        listed_.plies.clear();
    }

    /// A game is known to be unfinished once it has made one move too many.
    void cut_off() {
        oldest_ = round_ + 1;
        for (Pool& pool : now_) {
            int count = 0;
            for (int lane = 0; lane < pool.lanes.size; ++lane) {
                if (round_ - pool.born[lane] == max_plies_)
                    special_.column(0)[count++] = lane;
                else
                    oldest_ = std::min(oldest_, pool.born[lane]);
            }
            remove(pool, special_.column(0), count, 1);
            by_outcome_[0][0] += count;
            tally_.plies += count * max_plies_;
            live_ -= count;
        }
    }

    /// When nearly all draws come to nothing, trying them only adds to the cost of the lists.
    void go_on_by_lists(Budget& budget) {
        for (std::size_t player = 0; player < now_.size(); ++player)
            for (int lane = 0; lane < now_[player].lanes.size; ++lane)
                list_later(static_cast<int>(player), now_[player].lanes, lane, round_ - now_[player].born[lane]);
        listed_.finish(start_, unstarted_, budget, tally_);
        report();
    }

    void report() {
        for (Word outcome = 0; outcome < by_outcome_.size(); ++outcome)
            for (const std::uint64_t games : by_outcome_[outcome])
                if (games > 0) tally_.add(bitboard::outcome_in(outcome), games);
    }

    const Executable& executable_;
    const LeavesTest& test_leaves_;
    Runner& runner_;
    int words_;
    bitboard::RandomGameColumns layout_;
    const Word* start_;
    int unstarted_;
    Word max_plies_;
    Tally& tally_;
    Endings* endings_;
    ListedGames listed_;
    std::vector<Pool> now_;
    std::vector<Pool> next_;
    Pool moved_;
    LaneBatch special_;  // a list of lanes, and a word for each
    std::vector<Counters> by_outcome_;
    std::vector<Word> salts_;  // even numbers, which make the generators of games that start together differ
    int live_ = 0;
    Word round_ = 0;
    Word oldest_ = 0;  // no live game was born before this round
    std::int64_t moves_tried_ = 0;
    std::int64_t moves_listed_ = 0;
};

}  // namespace

void playouts_by_expansion(Machine& machine, std::span<const Word> position, Games games, Budget& budget, Tally& into) {
    ListedGames(machine, position.size(), games).finish(position.data(), games.count, budget, into);
}

void play_random_games(Machine& machine, const Executable& executable, Runner& runner, const Word* position,
                       Games games, Budget& budget, Tally& into, const LeavesTest& test) {
    const auto words = static_cast<std::size_t>(executable.program.rules.position_words);
    if (executable.random_move(static_cast<int>(position[0])).routine)
        LaneGames(machine, executable, runner, position, games, into, test).play(budget);
    else
        playouts_by_expansion(machine, {position, words}, games, budget, into);
}

}  // namespace precept::detail
