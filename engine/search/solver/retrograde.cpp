#include <precept/engine/search/solver/retrograde.hpp>

#include <precept/engine/search/checkpoint/contradiction.hpp>

#include <fmt/format.h>

#include <limits>
#include <numeric>

namespace precept::detail {
namespace {

[[noreturn]] void fail_for_missing_position() { throw Contradiction("the list of positions has gaps"); }

}  // namespace

/// One worker's part of going through the moves.
struct alignas(64) Retrograde::Desk {
    Desk(std::size_t shards, Budget& budget)
        : moves(shards, Blocks(budget)),
          slots(budget),
          keys(budget),
          positions(budget),
          children(budget),
          hashes(budget) {}

    std::vector<Blocks> moves;  // by the child's shard: its slot in the high half of a word, the parent in the low
    Metered<std::size_t> slots;
    Metered<Word> keys;
    Metered<Word> positions;
    Metered<Word> children;
    Metered<Word> hashes;
};

Retrograde::Retrograde(const SharedTable& positions, const Keying& keying, Crew& crew)
    : positions_(positions),
      keying_(keying),
      budget_(crew.budget()),
      shard_bits_(std::countr_zero(positions.shards())) {
    for (std::size_t shard = 0; shard < positions.shards(); ++shard) {
        const std::size_t slots = positions.shard(shard).capacity();
        if (slots > std::numeric_limits<Id>::max() >> shard_bits_) halt_as_too_large(budget_);
        if (budget_.spent()) throw Halted{};
        parts_.push_back({Metered<Entry>(slots, budget_), Metered<std::uint32_t>(budget_), Metered<Id>(budget_)});
    }

    std::vector<std::optional<Desk>> desks(crew.size());
    const auto slices = positions.slices();
    crew.share(slices.size(), [&](Worker& worker, std::uint64_t n) {
        std::optional<Desk>& desk = desks[worker.number()];
        if (!desk) desk.emplace(positions.shards(), budget_);
        budget_.report(
            [&] { return fmt::format("{} positions listed, {}% linked", positions.size(), 100 * n / slices.size()); });
        record_moves(worker, *desk, slices[n]);
    });
    crew.share(parts_.size(), [&](Worker&, std::uint64_t shard) {
        std::vector<Blocks::Block> moves;
        for (std::optional<Desk>& desk : desks)
            if (desk)
                for (Blocks::Block& block : desk->moves[shard].take()) moves.push_back(std::move(block));
        index_parents(parts_[shard], moves);
    });
    propagate();
}

inline std::size_t Retrograde::slot_of(const Word* key, Word hash) const {
    const std::size_t slot = positions_.shard(positions_.shard_of(hash)).find(key, hash);
    if (slot == KeyTable::absent) [[unlikely]]
        fail_for_missing_position();
    return slot;
}

Verdict Retrograde::verdict(const Position& position) const {
    const std::vector<Word> key = keying_.key_of(words_of(position));
    const Word hash = positions_.shape().hash(key.data());
    const Entry& found = parts_[positions_.shard_of(hash)].entries[slot_of(key.data(), hash)];
    return found.decided ? Verdict{found.player, static_cast<int>(found.count)} : Verdict{};
}

/// Fills in the entries of a slice's positions, and files each of their moves under the shard of its child.
void Retrograde::record_moves(Worker& worker, Desk& desk, const SharedTable::Slice& slice) {
    constexpr std::size_t ahead = 16;
    const std::size_t words = keying_.words();
    Metered<Entry>& entries = parts_[slice.shard].entries;
    positions_.collect(slice, desk.keys, desk.slots);
    keying_.expand(worker, desk.keys, false, desk.positions, [&](std::size_t first, Expansion& expansion) {
        for (std::size_t parent = 0; parent < expansion.outcomes.size(); ++parent) {
            const Outcome outcome = expansion.outcomes[parent];
            const auto mover = static_cast<std::uint8_t>(desk.positions[parent * keying_.position_words()]);
            const bool is_won = outcome.status == Status::won;
            entries[desk.slots[first + parent]] = {0, is_won ? outcome.player : mover, is_won};
        }
        const Word* keys = keying_.encode(expansion.children, desk.children).data();
        const std::size_t count = expansion.parents.size();
        desk.hashes.resize(count + ahead);
        for (std::size_t n = 0; n < count; ++n) desk.hashes[n] = positions_.shape().hash(keys + n * words);
        for (std::size_t n = 0; n < count; ++n) {
            positions_.shard(positions_.shard_of(desk.hashes[n + ahead])).prefetch(desk.hashes[n + ahead]);
            const std::size_t shard = positions_.shard_of(desk.hashes[n]);
            const std::size_t parent = desk.slots[first + expansion.parents[n]];
            const Word move = slot_of(keys + n * words, desk.hashes[n]) << 32 | id_of(slice.shard, parent);
            desk.moves[shard].append(&move, 1);
            ++entries[parent].count;
        }
    });
}

/// A counting sort of the moves by their child.
void Retrograde::index_parents(Part& part, const std::vector<Blocks::Block>& moves) {
    std::size_t total = 0;
    for (const Blocks::Block& block : moves) total += block.size();
    if (total > std::numeric_limits<std::uint32_t>::max()) halt_as_too_large(budget_);
    part.first_parent.resize(part.entries.size() + 1);
    part.parents.resize(total);
    for (const Blocks::Block& block : moves)
        for (const Word move : block) ++part.first_parent[move >> 32];
    std::partial_sum(part.first_parent.begin(), part.first_parent.end(), part.first_parent.begin());
    for (const Blocks::Block& block : moves)
        for (const Word move : block) part.parents[--part.first_parent[move >> 32]] = static_cast<Id>(move);
}

std::span<const Retrograde::Id> Retrograde::parents(Id id) {
    const Part& part = part_of(id);
    const std::uint32_t* first = &part.first_parent[id >> shard_bits_];
    return {part.parents.data() + first[0], first[1] - first[0]};
}

/// A position's turn takes three dependent reads from memory, so each is started a few positions earlier than the next.
[[gnu::always_inline]] inline void Retrograde::prefetch(std::span<const Id> queue) {
    if (queue.size() <= 12) return;
    __builtin_prefetch(&entry(queue[12]));
    __builtin_prefetch(&part_of(queue[12]).first_parent[queue[12] >> shard_bits_]);
    __builtin_prefetch(parents(queue[8]).data());
    for (const Id id : parents(queue[4])) __builtin_prefetch(&entry(id));
}

/// Nearest wins first, so a winner's first winning move is the fastest, and a loser's last move to fall the slowest.
void Retrograde::propagate() {
    Metered<Id> decided(budget_);
    decided.reserve(positions_.size());
    for (std::size_t shard = 0; shard < parts_.size(); ++shard)
        for (std::size_t slot = 0; slot < parts_[shard].entries.size(); ++slot)
            if (parts_[shard].entries[slot].decided) decided.push_back(id_of(shard, slot));

    for (std::size_t next = 0; next < decided.size(); ++next) {
        const Entry child = entry(decided[next]);
        if (next % 4096 == 0) {
            if (budget_.spent()) throw Halted{};
            budget_.report([&] {
                return fmt::format("{} positions listed, wins in {} plies found", positions_.size(), child.count);
            });
        }
        prefetch(std::span(decided).subspan(next));
        for (const Id id : parents(decided[next])) {
            Entry& parent = entry(id);
            if (parent.decided || (parent.player != child.player && --parent.count > 0)) continue;
            parent = {child.count + 1, child.player, true};
            decided.push_back(id);
        }
    }
}

}  // namespace precept::detail
