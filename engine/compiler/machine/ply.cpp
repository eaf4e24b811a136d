#include <precept/engine/compiler/machine/ply.hpp>

namespace precept::detail {
namespace {

using bitboard::Destinations;
using bitboard::Listed;
using bitboard::ListingOutput;
using bitboard::Making;
using bitboard::MoveColumn;

/// Each step keeps a few batches, so longer chains are left to the plain evaluator.
constexpr int max_steps_in_batches = 200;

}  // namespace

Ply::Level::Level(const Executable& executable, std::size_t most_columns)
    : moves(executable.new_batch(most_columns)),
      parents(executable.new_batch(executable.program.layout.count)),
      children(executable.new_batch(executable.program.layout.count)),
      live(executable.new_batch(2)),
      picks(2, 2 * executable.stride),
      routed(executable.new_batch(1)),
      waiting(executable.program.destinations().count()) {}

Ply::Ply(const Executable& executable, Runner& runner, Hooks hooks)
    : executable_(executable),
      layout_(executable.program.layout),
      runner_(runner),
      hooks_(std::move(hooks)),
      destinations_(executable.program.destinations()),
      finished_(destinations_.players) {
    const bitboard::Program& program = executable.program;
    for (const bitboard::Stage& stage : program.stages)
        most_columns_ =
            std::max(most_columns_, stage.families.size() * program.grid.words() * (program.has_invariants() ? 2 : 1));
    most_columns_ += ListingOutput::first_moves;
}

void Ply::advance(int stage, const LaneBatch& positions, int depth) {
    if (depth == max_steps_in_batches) throw Trouble{};
    if (depth == std::ssize(levels_)) levels_.emplace_back(executable_, most_columns_);
    Level& level = levels_[depth];
    const bool by_families = !hooks_.deliver && depth == 0 && executable_.program.has_invariants();
    const Listed listed = hooks_.deliver ? Listed::all : by_families ? Listed::doubtful_families : Listed::doubtful;
    const Job& listing = executable_.listing(stage, listed);
    runner_.run(listing, positions.column(0), level.moves.column(0), positions.size);
    if (listing.may_trouble && any_nonzero(level.moves.column(ListingOutput::trouble), positions.size)) throw Trouble{};
    if (!hooks_.deliver) counted_ += sum_of(level.moves.column(ListingOutput::counted), positions.size);
    // A question begins at a step, and where that has no binding there is no move at all.
    if ((!destinations_.is_player(stage) && depth > 0) || by_families)
        route(positions, level.moves.column(ListingOutput::destination), positions.size, depth);
    else if (hooks_.outcomes)
        hooks_.outcomes(positions, level.moves.column(ListingOutput::outcome));

    // Moves are made once all those of their play and kind have been picked.
    const MoveColumn* picking = nullptr;
    const auto play_picked = [&] {
        while (level.picked > 0) play(stage, positions, *picking, level.picked, depth);
    };
    const auto columns = static_cast<int>(listing.moves.size());
    const auto moves = [&](int index) { return level.moves.column(ListingOutput::first_moves + index); };
    for (int index = 0; index < columns; ++index) {
        index += leading_empty(moves(index), columns - index, executable_.stride, positions.size);
        if (index == columns) break;
        const MoveColumn& column = listing.moves[index];
        if (picking != nullptr && (picking->play != column.play || picking->suspect != column.suspect)) play_picked();
        picking = &column;
        pick(stage, positions, column, moves(index), depth);
    }
    play_picked();
}

/// Takes one move from each position that has any left, round after round, which needs no unpredictable branch.
void Ply::pick(int stage, const LaneBatch& positions, const MoveColumn& column, const Word* moves, int depth) {
    Level& level = levels_[depth];
    const Lanes live = {level.live.column(0), level.live.column(1)};
    for (int count = find_nonzero(moves, positions.size, live); count > 0;) {
        const Lanes picked = {level.picks.column(0) + level.picked, level.picks.column(1) + level.picked};
        level.picked += count;
        count = take_lowest_bits(live, count, column.code, picked);
        while (level.picked >= executable_.lanes) play(stage, positions, column, executable_.lanes, depth);
    }
}

/// Makes up to `most` of the picked moves, the last first.
void Ply::play(int stage, const LaneBatch& positions, const MoveColumn& column, int most, int depth) {
    Level& level = levels_[depth];
    const bitboard::Play& play = executable_.program.stages[stage].plays[column.play];
    const bool only_counted = !hooks_.deliver && !play.may_continue();
    const Making making = !column.suspect ? Making::trusted : only_counted ? Making::verdict : Making::tested;
    const Job& job = executable_.move(stage, column.play, making);

    // Children that all go one way are written straight there.
    const int destination = making == Making::trusted ? play.fixed_destination : -1;
    LaneBatch& children = destination >= 0 ? inbox(destination, depth) : level.children;
    const int count = std::min(most, executable_.lanes - children.size);
    level.picked -= count;
    const Word* lanes = level.picks.column(0) + level.picked;
    const Word* codes = level.picks.column(1) + level.picked;
    for (const int read : job.reads) {
        if (read == layout_.code)
            std::copy_n(codes, count, level.parents.column(read));
        else if (read != layout_.tag || hooks_.outcomes || hooks_.retag)
            gather(positions.column(read), lanes, count, level.parents.column(read));
    }
    if (hooks_.retag)
        hooks_.retag(stage, {positions, lanes, codes}, std::span(level.parents.column(layout_.tag), count));

    runner_.run(job, level.parents.column(0), children.column(0) + children.size, count);
    if (job.may_trouble && any_nonzero(children.column(layout_.trouble) + children.size, count)) throw Trouble{};
    if (destination < 0) return route(children, children.column(layout_.destination), count, depth);
    children.size += count;
    if (children.size == executable_.lanes) pass_on(destination, depth);
}

/// Sends each lane to its destination, which it overwrites.
void Ply::route(const LaneBatch& children, Word* destinations, int count, int depth) {
    Word* const lanes = levels_[depth].routed.column(0);
    for (Word destination = first_kept(destinations, count); destination != Destinations::discarded;
         destination = first_kept(destinations, count)) {
        const int found = take_equal(destinations, count, destination, lanes);
        if (!hooks_.deliver && destinations_.is_player(destination)) {
            counted_ += found;
            continue;
        }
        LaneBatch& target = inbox(static_cast<int>(destination), depth);
        const int columns = destinations_.is_player(destination) ? layout_.carried : layout_.answers;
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

LaneBatch& Ply::inbox(int destination, int depth) {
    std::unique_ptr<LaneBatch>& batch =
        destinations_.is_player(destination) ? finished_[destination] : levels_[depth].waiting[destination];
    if (!batch) batch = std::make_unique<LaneBatch>(executable_.new_batch(layout_.count));
    return *batch;
}

void Ply::pass_on(int destination, int depth) {
    LaneBatch& batch = inbox(destination, depth);
    if (destinations_.is_player(destination))
        hooks_.deliver(destination, batch);
    else
        advance(destinations_.stage_at(destination), batch, depth + 1);
    batch.size = 0;
}

std::uint64_t Ply::finish() {
    const auto is_waiting = [](const std::unique_ptr<LaneBatch>& batch) { return batch && batch->size > 0; };
    for (int depth = 0; depth < std::ssize(levels_); ++depth)
        for (int stage = destinations_.players; stage < std::ssize(levels_[depth].waiting); ++stage)
            if (is_waiting(levels_[depth].waiting[stage])) pass_on(stage, depth);
    for (int player = 0; player < destinations_.players; ++player)
        if (is_waiting(finished_[player])) pass_on(player, 0);
    return std::exchange(counted_, 0);
}

}  // namespace precept::detail
