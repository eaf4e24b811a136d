#include <precept/engine/machine/ply.hpp>

namespace precept::detail {
namespace {

using bitboard::Listing;
using bitboard::Making;
using bitboard::MoveColumn;

/// Each step keeps a few batches, so longer chains are left to the plain evaluator.
constexpr int max_steps_in_batches = 200;

}  // namespace

Ply::Level::Level(const Executable& executable, std::size_t most_columns)
    : moves(executable.new_batch(most_columns)),
      parents(executable.new_batch(executable.program.layout.columns)),
      children(executable.new_batch(executable.program.layout.columns)),
      lanes(executable.stride),
      picked_lanes(2 * executable.stride),
      routed(executable.stride),
      bits(executable.stride),
      picked_codes(2 * executable.stride),
      waiting(executable.program.stages.size()) {}

Ply::Ply(const Executable& executable, Runner& runner, Hooks hooks)
    : executable_(executable),
      layout_(executable.program.layout),
      runner_(runner),
      hooks_(std::move(hooks)),
      players_(executable.program.rules.players),
      finished_(players_) {
    const bitboard::Program& program = executable.program;
    for (const bitboard::Stage& stage : program.stages)
        most_columns_ =
            std::max(most_columns_, stage.families.size() * program.grid.words() * (program.has_invariants() ? 2 : 1));
    most_columns_ += Listing::first_moves;
}

void Ply::advance(int stage, const Batch& positions, int depth) {
    if (depth == max_steps_in_batches) throw Trouble{};
    if (depth == std::ssize(levels_)) levels_.emplace_back(executable_, most_columns_);
    Level& level = levels_[depth];
    const Job& listing = executable_.listing(stage, !hooks_.deliver);
    runner_.run(listing, positions.column(0), level.moves.column(0), positions.size);
    if (listing.may_trouble && union_of(level.moves.column(Listing::trouble), positions.size) != 0) throw Trouble{};
    if (!hooks_.deliver) counted_ += sum_of(level.moves.column(Listing::counted), positions.size);
    if (stage >= players_)
        end_unextended(positions, listing, depth);
    else if (hooks_.outcomes)
        hooks_.outcomes(positions, level.moves.column(Listing::outcome));

    for (std::size_t index = 0; index < listing.moves.size(); ++index) {
        const MoveColumn& column = listing.moves[index];
        pick(stage, positions, column, level.moves.column(Listing::first_moves + index), depth);
        const MoveColumn* next = index + 1 < listing.moves.size() ? &column + 1 : nullptr;
        if (next == nullptr || next->play != column.play || next->suspect != column.suspect)
            while (level.picked > 0) play(stage, positions, column, level.picked, depth);
    }
}

/// A move whose step has no binding is whole as it stands.
void Ply::end_unextended(const Batch& positions, const Job& listing, int depth) {
    Level& level = levels_[depth];
    Word* destinations = level.moves.column(Listing::outcome);
    for (std::size_t index = Listing::counted; index < Listing::first_moves + listing.moves.size(); ++index) {
        const Word* moves = level.moves.column(index);
        for (int lane = 0; lane < positions.size; ++lane) destinations[lane] |= moves[lane];
    }
    for (int lane = 0; lane < positions.size; ++lane)
        destinations[lane] = truth(destinations[lane] != 0) | positions.column(0)[lane];
    route(positions, destinations, positions.size, depth);
}

/// Takes one move from each position that has any left, round after round, which needs no unpredictable branch.
void Ply::pick(int stage, const Batch& positions, const MoveColumn& column, const Word* moves, int depth) {
    Level& level = levels_[depth];
    int* const lanes = level.lanes.data();
    Word* const bits = level.bits.data();
    const Word first_code = column.code;
    int live = find_nonzero(moves, positions.size, lanes);
    gather(moves, lanes, live, bits);
    while (live > 0) {
        int* const picked_lanes = level.picked_lanes.data() + level.picked;
        Word* const picked_codes = level.picked_codes.data() + level.picked;
        level.picked += live;
        int kept = 0;
        for (int i = 0; i < live; ++i) {
            const Word left = bits[i];
            const int lane = lanes[i];
            picked_lanes[i] = lane;
            picked_codes[i] = first_code + static_cast<Word>(__builtin_ctzll(left));
            bits[kept] = left & (left - 1);
            lanes[kept] = lane;
            kept += static_cast<int>((left & (left - 1)) != 0);
        }
        live = kept;
        while (level.picked >= executable_.lanes) play(stage, positions, column, executable_.lanes, depth);
    }
}

/// Makes up to `most` of the picked moves, the last first.
void Ply::play(int stage, const Batch& positions, const MoveColumn& column, int most, int depth) {
    Level& level = levels_[depth];
    const bitboard::Play& play = executable_.program.stages[stage].plays[column.play];
    const bool only_counted = !hooks_.deliver && !play.may_continue;
    const Making making = !column.suspect ? Making::trusted : only_counted ? Making::verdict : Making::tested;
    const Job& job = executable_.move(stage, column.play, making);

    // Children that all go one way are written straight there.
    const int destination = making == Making::trusted ? play.fixed_destination : -1;
    Batch& children = destination >= 0 ? inbox(destination, depth) : level.children;
    const int count = std::min(most, executable_.lanes - children.size);
    level.picked -= count;
    const int* lanes = level.picked_lanes.data() + level.picked;
    const Word* codes = level.picked_codes.data() + level.picked;
    for (const int read : job.reads) {
        if (read == layout_.code)
            std::copy_n(codes, count, level.parents.column(read));
        else if (read != layout_.tag || hooks_.outcomes)
            gather(positions.column(read), lanes, count, level.parents.column(read));
    }
    if (hooks_.retag)
        for (int i = 0; i < count; ++i)
            level.parents.column(layout_.tag)[i] = hooks_.retag(stage, positions, lanes[i], codes[i]);

    runner_.run(job, level.parents.column(0), children.column(0) + children.size, count);
    if (job.may_trouble && union_of(children.column(layout_.trouble) + children.size, count) != 0) throw Trouble{};
    if (destination < 0) return route(children, children.column(layout_.destination), count, depth);
    children.size += count;
    if (children.size == executable_.lanes) pass_on(destination, depth);
}

/// Sends each lane to its destination, which it overwrites.
void Ply::route(const Batch& children, Word* destinations, int count, int depth) {
    constexpr auto done = static_cast<Word>(bitboard::discarded);
    if (!hooks_.deliver) {
        std::uint64_t whole = 0;
        for (int lane = 0; lane < count; ++lane) {
            const bool is_whole = destinations[lane] < static_cast<Word>(players_);
            whole += static_cast<std::uint64_t>(is_whole);
            destinations[lane] |= truth(is_whole);
        }
        counted_ += whole;
    }
    int* const lanes = levels_[depth].routed.data();
    for (int first = 0; first < count; ++first) {
        const Word destination = destinations[first];
        if (destination == done) continue;
        int found = 0;
        for (int lane = first; lane < count; ++lane) {
            const bool goes_there = destinations[lane] == destination;
            lanes[found] = lane;
            found += static_cast<int>(goes_there);
            destinations[lane] |= truth(goes_there);
        }
        Batch& target = inbox(static_cast<int>(destination), depth);
        const int columns = destination < static_cast<Word>(players_) ? layout_.carried : layout_.width;
        for (int sent = 0; sent < found;) {
            const int more = std::min(found - sent, executable_.lanes - target.size);
            for (int column = 0; column < columns; ++column)
                gather(children.column(column), lanes + sent, more, target.column(column) + target.size);
            sent += more;
            target.size += more;
            if (target.size == executable_.lanes) pass_on(static_cast<int>(destination), depth);
        }
    }
}

Batch& Ply::inbox(int destination, int depth) {
    std::unique_ptr<Batch>& batch =
        destination < players_ ? finished_[destination] : levels_[depth].waiting[destination];
    if (!batch) batch = std::make_unique<Batch>(executable_.new_batch(layout_.columns));
    return *batch;
}

void Ply::pass_on(int destination, int depth) {
    Batch& batch = inbox(destination, depth);
    if (destination < players_)
        hooks_.deliver(destination, batch);
    else
        advance(destination, batch, depth + 1);
    batch.size = 0;
}

std::uint64_t Ply::finish() {
    const auto is_waiting = [](const std::unique_ptr<Batch>& batch) { return batch && batch->size > 0; };
    for (int depth = 0; depth < std::ssize(levels_); ++depth)
        for (int stage = players_; stage < std::ssize(levels_[depth].waiting); ++stage)
            if (is_waiting(levels_[depth].waiting[stage])) pass_on(stage, depth);
    for (int player = 0; player < players_; ++player)
        if (is_waiting(finished_[player])) pass_on(player, 0);
    return std::exchange(counted_, 0);
}

}  // namespace precept::detail
