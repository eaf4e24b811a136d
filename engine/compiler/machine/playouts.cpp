#include <precept/engine/compiler/machine/executable.hpp>
#include <precept/engine/compiler/machine/playouts.hpp>
#include <precept/engine/support/scramble.hpp>

namespace precept::detail {
namespace {

/// SplitMix64.
Word next_random(Word& state) {
    state += 0x9e3779b97f4a7c15;
    return scramble(state);
}

void record(Tally& tally, Outcome outcome, std::uint64_t games) {
    tally.games += games;
    if (outcome.status == Status::playing) tally.unfinished += games;
    if (outcome.status == Status::drawn) tally.draws += games;
    if (outcome.status == Status::won) tally.wins[outcome.player] += games;
    if (outcome.status == Status::lost) tally.losses[outcome.player] += games;
}

}  // namespace

void playouts_by_expansion(Machine& machine, std::span<const Word> position, std::uint64_t seed, int count,
                           Budget& budget, Tally& into) {
    constexpr std::size_t children_at_once = 4096;
    const std::size_t words = position.size();
    Expansion expansion;
    machine.expand(position, expansion);
    const auto wave =
        static_cast<int>(std::clamp<std::size_t>(children_at_once / (expansion.parents.size() + 1), 4, 256));

    // A finished game's place goes to a new one, so that the batch stays full.
    std::vector<Word> games;
    std::vector<int> plies;
    std::vector<Word> lots;
    while ((count > 0 || !plies.empty()) && !budget.spent()) {
        for (; count > 0 && std::ssize(plies) < wave; --count) {
            games.insert(games.end(), position.begin(), position.end());
            plies.push_back(0);
        }
        machine.expand(games, expansion);
        // Each child draws a lot, and the lowest wins. A lot's lower half is the child's index.
        constexpr Word lower_half = 0xffffffff;
        lots.assign(plies.size(), all_bits);
        Word random = next_random(seed);
        Word child = 0;
        for (const std::uint32_t parent : expansion.parents) {
            random = random * 0xd1342543de82ef95 + 1;
            lots[parent] = std::min(lots[parent], (random & ~lower_half) | child++);
        }

        std::size_t kept = 0;
        for (std::size_t game = 0; game < plies.size(); ++game) {
            if (expansion.outcomes[game].finished() || plies[game] == playout_ply_limit) {
                record(into, expansion.outcomes[game], 1);
                into.plies += plies[game];
                continue;
            }
            for (std::size_t i = 0; i < words; ++i)
                games[kept * words + i] = expansion.children[(lots[game] & lower_half) * words + i];
            plies[kept++] = plies[game] + 1;
        }
        games.resize(kept * words);
        plies.resize(kept);
    }
}

bool draws_own_moves(const Executable& executable) {
    for (int player = 0; player < executable.program.rules.players; ++player)
        if (!executable.random_move(player).routine) return false;
    return true;
}

// The games of a wave are all at one ply, so one player moves in every lane. A finished game's lane is refilled from
// the end of the batch. Random generators belong to lanes, not games, and stay where they are.
bool playouts_in_lanes(const Executable& executable, Runner& runner, const Word* position, std::uint64_t seed,
                       int count, Tally& into) {
    const bitboard::Program& program = executable.program;
    const int words = program.rules.position_words;
    const bitboard::RandomGameColumns layout(words);
    std::array batches = {executable.new_batch(layout.count), executable.new_batch(layout.count)};
    Batch ended = executable.new_batch(2);
    const Word* const ended_lanes = ended.column(0);
    const Word* const endings = ended.column(1);
    std::vector<std::uint64_t> by_outcome(bitboard::outcome_word(Status::lost, program.rules.players));
    std::vector<int> successors(program.rules.players);
    for (int player = 0; player < program.rules.players; ++player)
        successors[player] = plain_successor(program, program.stages[player]);
    std::uint64_t plies = 0;

    for (; count > 0; count -= executable.lanes) {
        Batch* now = batches.data();
        Batch* next = now + 1;
        int live = std::min(count, executable.lanes);
        for (int column = 1; column < words; ++column) std::fill_n(now->column(column), live, position[column]);
        for (int lane = 0; lane < live; ++lane) {
            const Word random = next_random(seed);
            now->column(layout.generator)[lane] = random;
            now->column(layout.generator + 1)[lane] = random * 0xd1342543de82ef95 + 1;
        }
        auto player = static_cast<int>(position[0]);
        for (int ply = 0; live > 0; ++ply, player = successors[player]) {
            const Job& job = executable.random_move(player);
            runner.run(job, now->column(0), next->column(0), live);
            std::swap(now, next);
            if (job.may_trouble && any_nonzero(now->column(layout.trouble), live)) return false;
            const int count_ended = find_nonzero(now->column(layout.outcome), live, {ended.column(0), ended.column(1)});
            for (int i = 0; i < count_ended; ++i) ++by_outcome[endings[i]];
            for (int column = 1; column < words; ++column) {
                Word* lanes = now->column(column);
                for (int i = 1; i <= count_ended; ++i) lanes[ended_lanes[count_ended - i]] = lanes[live - i];
            }
            live -= count_ended;
            if (ply == playout_ply_limit) by_outcome[0] += std::exchange(live, 0);
            plies += live;
        }
    }
    into.plies += plies;
    for (Word outcome = 0; outcome < by_outcome.size(); ++outcome)
        if (by_outcome[outcome] > 0) record(into, bitboard::outcome_in(outcome), by_outcome[outcome]);
    return true;
}

}  // namespace precept::detail
