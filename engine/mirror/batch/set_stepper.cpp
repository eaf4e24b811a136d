// The game's program lists moves as *sets*: words in which each bit is one legal move. This keeps the sets of every
// game, and a table from their bits to action numbers and back, so it never makes a list of moves.
#include <precept/engine/compiler/machine/runner.hpp>
#include <precept/engine/mirror/batch/stepper.hpp>
#include <precept/engine/support/bit_instructions.hpp>
#include <precept/engine/support/scramble.hpp>

#include <array>
#include <cstring>

namespace precept::detail {
namespace {

int place_of_nth_bit(Word bits, Word n) {
    if (has_quick_bit_instructions) return std::countr_zero(deposit_bits(Word{1} << n, bits));
    for (; n > 0; --n) bits &= bits - 1;
    return std::countr_zero(bits);
}

class SetStepper final : public Stepper {
public:
    /// Throws Trouble if a job cannot be compiled.
    SetStepper(GamesInPlay& games, const Executable& executable)
        : games_(games),
          executable_(executable),
          layout_(executable.program.layout),
          runner_(executable),
          inputs_(executable.new_batch(layout_.count)),
          outputs_(0, 1),
          codes_(games.count),
          children_(games.positions.size()) {
        for (Value mover = 0; mover < games.rules.players; ++mover) add_mover(mover);
        outputs_ = executable.new_batch(std::max<std::size_t>(layout_.count, Output::first_moves + most_sets_));
        sets_.resize(games.count * most_sets_);

        list(movers_[games.start[0]], [&](int column) { *inputs_.column(column) = games.start[column]; }, 1);
        if (*outputs_.column(Output::outcome) != 0) throw Trouble{};
        for (std::size_t set = 0; set < movers_[games.start[0]].sets.size(); ++set)
            start_sets_.push_back(*outputs_.column(Output::first_moves + set));
    }

    // These loops run once for each game. They read from locals, since the compiler must reload a member after a store.

    std::optional<std::size_t> choose(std::span<const std::int32_t> actions) override {
        for (Queue& queue : plays_) queue.end = queue.games.data();
        const Lookup at = lookup();
        const std::span<const bool> moving = games_.moving;
        const auto count = static_cast<std::uint32_t>(games_.actions.size());
        Word* const codes = codes_.data();
        Queue* const plays = plays_.data();
        for (std::size_t game = 0; game < actions.size(); ++game) {
            if (!moving.empty() && !moving[game]) continue;
            const auto action = static_cast<std::uint32_t>(actions[game]);
            if (action >= count) return game;
            const Word* const sets = at.sets_of(game);
            const std::vector<Way>& ways = at.mover_in(game).ways[action];
            auto way = ways.begin();
            while (way != ways.end() && (sets[way->set] & way->cells) == 0) ++way;
            if (way == ways.end()) return game;
            codes[game] = way->code + std::countr_zero(sets[way->set] & way->cells);
            plays[way->play].add(game);
        }
        return std::nullopt;
    }

    void play() override {
        const std::size_t words = games_.words;
        if (!games_.moving.empty()) children_ = games_.positions;
        for (const Queue& queue : plays_) {
            each_part(queue, [&](std::span<const std::uint32_t> games) {
                for (const int column : queue.job->reads) {
                    if (column == layout_.code) gather_games(codes_.data(), 1, games, inputs_.column(column));
                    if (column < layout_.tag)
                        gather_games(&games_.positions[column], words, games, inputs_.column(column));
                }
                run(*queue.job, layout_.trouble, static_cast<int>(games.size()));
                for (std::size_t word = 0; word < words; ++word)
                    scatter_games(outputs_.column(word), games, &children_[word], words);
            });
        }
        games_.positions.swap(children_);
        for (int& plies : games_.plies) ++plies;
        for (std::size_t game = 0; game < games_.moving.size(); ++game)
            games_.plies[game] -= games_.moving[game] ? 0 : 1;
    }

    void settle() override {
        for (std::size_t player = 0; player < movers_.size(); ++player) {
            Queue& queue = movers_[player].queue;
            const Lookup at = lookup();
            std::uint32_t* end = queue.games.data();
            for (std::size_t game = 0, count = games_.count; game < count; ++game) {
                *end = static_cast<std::uint32_t>(game);
                end += at.positions[game * at.words] == player ? 1 : 0;
            }
            queue.end = end;
        }
        for (const Mover& mover : movers_)
            each_part(mover.queue, [&](std::span<const std::uint32_t> games) { settle(mover, games); });
        write_legal();
    }

    void observe(Observer& observer) override { observer.write_all(games_.positions, games_.out.observations.data()); }

    void draw_actions(Word& random, std::span<std::int32_t> into) const override {
        const Lookup at = lookup();
        Word state = random;
        for (std::size_t game = 0; game < into.size(); ++game) {
            const Word* const sets = at.sets_of(game);
            const Mover& mover = at.mover_in(game);
            Word moves = count_bits(sets[0]);
            for (std::size_t set = 1; set < mover.set_count; ++set) moves += count_bits(sets[set]);
            Word left = random_below(next_random(state), moves);
            std::size_t set = 0;
            for (; set + 1 < mover.set_count && left >= count_bits(sets[set]); ++set) left -= count_bits(sets[set]);
            into[game] = mover.sets[set][place_of_nth_bit(sets[set], left)];
        }
        random = state;
    }

    void abandon_move(std::size_t) override {}

private:
    using Output = bitboard::ListingOutput;

    /// Games that wait for one job.
    struct Queue {
        const Job* job = nullptr;
        std::vector<std::uint32_t> games;
        std::uint32_t* end = nullptr;

        void add(std::size_t game) { *end++ = static_cast<std::uint32_t>(game); }
    };

    /// The members of one set that stand for one action.
    struct Way {
        std::size_t set = 0;
        Word cells = 0;
        Word code = 0;
        std::size_t play = 0;  // in plays_
    };

    struct Mover {
        Queue queue;                            // for the listing
        std::vector<std::array<int, 64>> sets;  // each member's action
        std::vector<std::vector<Way>> ways;     // by action
        std::size_t set_count = 0;
    };

    struct Lookup {
        const Word* positions;
        std::size_t words;
        const Word* sets;
        std::size_t most_sets;
        const Mover* movers;

        const Word* sets_of(std::size_t game) const { return sets + game * most_sets; }
        const Mover& mover_in(std::size_t game) const { return movers[positions[game * words]]; }
    };

    Lookup lookup() const { return {games_.positions.data(), games_.words, sets_.data(), most_sets_, movers_.data()}; }

    void add_mover(Value player) {
        const bitboard::Stage& stage = executable_.program.stages[player];
        const std::vector<std::uint32_t> room(games_.count + 1);
        Mover& mover = movers_.emplace_back();
        mover.queue = {&executable_.listing(player, bitboard::Listed::all), room};
        mover.ways.resize(games_.actions.size());
        for (const bitboard::MoveColumn& column : mover.queue.job->moves) {
            const std::size_t set = mover.sets.size();
            mover.sets.emplace_back();
            for (int bit = 0; bit < 1 << std::min(stage.anchor_bits, 6); ++bit) {
                const int action = mover.sets[set][bit] = action_of(stage, column.play, column.code + bit);
                if (action < 0) continue;
                std::vector<Way>& ways = mover.ways[action];
                if (ways.empty() || ways.back().set != set)
                    ways.push_back({set, 0, column.code, plays_.size() + column.play});
                ways.back().cells |= Word{1} << bit;
            }
        }
        mover.set_count = mover.sets.size();
        most_sets_ = std::max(most_sets_, mover.sets.size());
        for (int play = 0; play < std::ssize(stage.plays); ++play)
            plays_.push_back({&executable_.move(player, play, bitboard::Making::trusted), room});
    }

    int action_of(const bitboard::Stage& stage, int play, Word code) const {
        const Rules& rules = games_.rules;
        const int index = stage.plays[play].action;
        plain::Frame arguments = {};
        for (int slot = 0; const bitboard::Field& field : stage.plays[play].fields) {
            arguments[slot] = field.value_in(code, stage.anchor_bits);
            if (rules.place(rules.nodes[rules.actions[index].parameters.first + slot].type, arguments[slot]) < 0)
                return ActionTable::impossible;
            ++slot;
        }
        return games_.actions.action_of(stage.mover, games_.actions.parts().of(index, arguments));
    }

    template <class Take>
    void each_part(const Queue& queue, Take take) const {
        const auto lanes = static_cast<std::size_t>(executable_.lanes);
        for (std::span<const std::uint32_t> left(queue.games.data(), queue.end); !left.empty();) {
            take(left.first(std::min(lanes, left.size())));
            left = left.subspan(std::min(lanes, left.size()));
        }
    }

    static void gather_games(const Word* from, std::size_t stride, std::span<const std::uint32_t> games, Word* lanes) {
#pragma GCC unroll 4
        for (const std::uint32_t game : games) *lanes++ = from[game * stride];
    }

    static void scatter_games(const Word* lanes, std::span<const std::uint32_t> games, Word* to, std::size_t stride) {
#pragma GCC unroll 4
        for (const std::uint32_t game : games) to[game * stride] = *lanes++;
    }

    void run(const Job& job, int trouble, int lanes) {
        runner_.run(job, inputs_.column(0), outputs_.column(0), lanes);
        if (job.may_trouble && any_nonzero(outputs_.column(trouble), lanes)) throw Trouble{};
    }

    template <class Fill>
    void list(const Mover& mover, Fill fill_column, std::size_t lanes) {
        for (const int column : mover.queue.job->reads)
            if (column < layout_.tag) fill_column(column);
        run(*mover.queue.job, Output::trouble, static_cast<int>(lanes));
    }

    void settle(const Mover& mover, std::span<const std::uint32_t> games) {
        const auto fill_column = [&](int column) {
            gather_games(&games_.positions[column], games_.words, games, inputs_.column(column));
        };
        list(mover, fill_column, games.size());
        for (std::size_t set = 0; set < mover.sets.size(); ++set)
            scatter_games(outputs_.column(Output::first_moves + set), games, &sets_[set], most_sets_);
        const Word* outcomes = outputs_.column(Output::outcome);
        const int* const plies = games_.plies.data();
        const int max_plies = games_.max_plies;
        for (const std::uint32_t game : games) {
            const Word outcome = *outcomes++;
            if (outcome == 0 && plies[game] < max_plies) continue;
            games_.finish(game, bitboard::outcome_in(outcome));
            std::ranges::copy(start_sets_, &sets_[game * most_sets_]);
        }
    }

    void write_legal() const {
        const std::size_t actions = games_.actions.size();
        bool* legal = games_.out.legal.data();
        std::memset(legal, 0, games_.out.legal.size());
        const Lookup at = lookup();
        for (std::size_t game = 0, count = games_.count; game < count; ++game, legal += actions) {
            const Word* set = at.sets_of(game);
            for (const std::array<int, 64>& action_at : at.mover_in(game).sets)
                for (Word left = *set++; left != 0; left &= left - 1) legal[action_at[std::countr_zero(left)]] = true;
        }
    }

    GamesInPlay& games_;
    const Executable& executable_;
    const bitboard::Columns& layout_;
    Runner runner_;
    LaneBatch inputs_;
    LaneBatch outputs_;
    std::vector<Mover> movers_;
    std::vector<Queue> plays_;
    std::size_t most_sets_ = 0;
    std::vector<Word> sets_;  // for each game, those of its legal moves
    std::vector<Word> start_sets_;
    std::vector<Word> codes_;  // for each game, that of its chosen move
    std::vector<Word> children_;
};

}  // namespace

std::unique_ptr<Stepper> make_set_stepper(GamesInPlay& games) {
    const Rules& rules = games.rules;
    if (rules.has_chance || rules.sifts_moves() || rules.has(Clause::Kind::invariant) || games.actions.has_steps())
        return nullptr;
    const Executable* const executable = compiled_of(games.actions.game()).without_lone_planes();
    if (executable == nullptr || std::ssize(executable->program.stages) > rules.players) return nullptr;
    try {
        return std::make_unique<SetStepper>(games, *executable);
    } catch (const Trouble&) {
        return nullptr;
    }
}

}  // namespace precept::detail
