#include <precept/engine/compiler/machine/raffle.hpp>

#include <precept/engine/support/scramble.hpp>

#include <algorithm>

namespace precept::detail {

Raffle::Raffle(const Executable& executable)
    : executable_(executable),
      program_(executable.program),
      words_(program_.rules.position_words),
      merits_(std::ranges::count(program_.rules.clauses, Clause::Kind::best, &Clause::kind)),
      runner_(executable),
      entrance_(executable),
      outputs_(executable.new_batch(bitboard::MeritOutput::first_merit + merits_)),
      hashes_(executable.stride) {}

void Raffle::draw(std::span<const Word> positions, Word random, Expansion& into) {
    const std::size_t count = positions.size() / words_;
    random_ = random;
    starts_.clear();
    lots_.assign(count, all_bits);
    best_merits_.assign(count * merits_, no_value);
    children_.resize(positions.size());
    if (!ply_)
        ply_.emplace(executable_, runner_,
                     Ply::Hooks{.deliver = [this](int, const LaneBatch& children) { enter(children); },
                                .retag = [this](int stage, const Ply::Picked& moves,
                                                std::span<Word> tags) { tag_starts(stage, moves, tags); }});
    try {
        // Merits depend on who made the move, so one mover's children are all delivered before another's.
        entrance_.enter(positions, [&](int player, const LaneBatch& batch) {
            mover_ = player;
            ply_->expand(player, batch);
            ply_->finish();
        });
    } catch (...) {
        ply_.reset();
        throw;
    }
    into.children.clear();
    into.parents.clear();
    for (std::uint32_t parent = 0; parent < count; ++parent) {
        if (lots_[parent] == all_bits) continue;
        into.parents.push_back(parent);
        append_position(into.children, children_, parent, words_);
    }
}

void Raffle::tag_starts(int stage, const Ply::Picked& moves, std::span<Word> tags) {
    if (stage >= program_.rules.players) return;
    const bitboard::Stage& from = program_.stages[stage];
    for (std::size_t i = 0; i < tags.size(); ++i) {
        const Action& action = program_.rules.actions[from.plays[moves.codes[i] >> from.play_shift].action];
        starts_.push_back({static_cast<std::uint32_t>(tags[i]), action.merges_routes, next_random(random_)});
        tags[i] = starts_.size() - 1;
    }
}

// Both halves of a wide product, so that the high bits of a word count as much as the low.
void Raffle::hash_children(const LaneBatch& children) {
    Word* const hashes = hashes_.data();
    const int count = children.size;
    std::fill_n(hashes, count, 0);
    for (std::size_t column = 0; column < words_; ++column) {
        const Word factor = scramble(column + 1) | 1;
        const Word* const words = children.column(column);
#pragma GCC unroll 4
        for (int lane = 0; lane < count; ++lane) {
            const auto product = __extension__ static_cast<unsigned __int128>(words[lane]) * factor;
            hashes[lane] += static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
        }
    }
}

void Raffle::enter(const LaneBatch& children) {
    if (merits_ > 0) runner_.run(executable_.merits(mover_), children.column(0), outputs_.column(0), children.size);
    hash_children(children);
    const Word* const tags = children.column(program_.layout.tag);
    for (int lane = 0; lane < children.size; ++lane) {
        const Start& start = starts_[tags[lane]];
        const Word lot = (start.merges_routes ? scramble(hashes_[lane] ^ start.salt) : next_random(random_)) >> 1;
        if (!takes_the_lead(start.parent, lane, lot)) continue;
        lots_[start.parent] = lot;
        for (std::size_t n = 0; n < merits_; ++n)
            best_merits_[start.parent * merits_ + n] =
                static_cast<Value>(outputs_.column(bitboard::MeritOutput::first_merit + n)[lane]);
        for (std::size_t word = 0; word < words_; ++word)
            children_[start.parent * words_ + word] = children.column(word)[lane];
    }
}

inline bool Raffle::takes_the_lead(std::uint32_t parent, int lane, Word lot) {
    for (std::size_t n = 0; n < merits_; ++n) {
        const auto merit = static_cast<Value>(outputs_.column(bitboard::MeritOutput::first_merit + n)[lane]);
        if (const Value best = best_merits_[parent * merits_ + n]; merit != best) return merit > best;
    }
    return lot < lots_[parent];
}

}  // namespace precept::detail
