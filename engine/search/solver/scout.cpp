#include <precept/engine/search/solver/scout.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

using bitboard::ListingOutput;

constexpr std::uint64_t work_of_a_call = 16;

const Executable* executable_that_foresees(const Game& game) {
    const Rules& rules = rules_of(game);
    if (rules.sifts_moves() || rules.has(Clause::Kind::invariant)) return nullptr;
    const Executable* const executable = compiled_of(game).without_lone_planes();
    for (int player = 0; executable != nullptr && player < rules.players; ++player)
        for (int play = 0; play < std::ssize(executable->program.stages[player].plays); ++play)
            if (!executable->foresight(player, play).routine) return nullptr;
    return executable;
}

}  // namespace

Scout::Scout(const Game& game, Worker& worker)
    : worker_(worker), words_(rules_of(game).position_words), executable_(executable_that_foresees(game)) {
    if (executable_ == nullptr) return;
    const bitboard::Program& program = executable_->program;
    std::size_t sets = 0;
    for (const bitboard::Stage& stage : program.stages)
        sets = std::max(sets, stage.families.size() * program.grid.words());
    runner_.emplace(*executable_);
    inputs_ = executable_->new_batch(program.layout.count);
    listed_ = executable_->new_batch(ListingOutput::first_moves + sets);
    foreseen_ = executable_->new_batch(bitboard::ForesightColumns(program.rules.position_words).count);
}

std::span<const Scout::Report> Scout::look(const Word* position, bool is_thorough, Metered<Word>& children) {
    count_ = 0;
    if (executable_ == nullptr || !look_by_lanes(position, children)) look_by_machine(position, is_thorough, children);
    return {reports_.data(), count_};
}

float Scout::share_of_wins(const Word* position, int player, int games, Budget& budget) {
    Tally tally = {.wins = {0, 0}, .losses = {0, 0}};
    worker_.machine().playouts(position, {work_, games, 512}, budget, tally);
    const std::uint64_t work = 4 * work_of_a_call + tally.plies / (executable_ != nullptr ? 4 : 1);
    work_ += work;
    work_of_a_game_ += (static_cast<float>(work) / static_cast<float>(games) - work_of_a_game_) / 16;
    return static_cast<float>(tally.wins[player]) / static_cast<float>(games);
}

inline void Scout::make_room(std::size_t count, Metered<Word>& children) {
    if (reports_.size() < count) reports_.resize(count);
    if (children.size() < count * words_) children.resize(count * words_);
}

/// Every lane has the position, and one of its moves. Says whether that went without trouble.
bool Scout::look_by_lanes(const Word* position, Metered<Word>& children) {
    const auto player = static_cast<int>(position[0]);
    const Job& listing = executable_->listing(player, bitboard::Listed::all);
    for (std::size_t word = 1; word < words_; ++word) fill(inputs_.column(word), spare_lanes, position[word]);
    runner_->run(listing, inputs_.column(0), listed_.column(0), 1);
    if (listing.may_trouble && *listed_.column(ListingOutput::trouble) != 0) return false;

    Word* const codes = inputs_.column(executable_->program.layout.code);
    int moves = 0;
    for (std::size_t set = 0; set < listing.moves.size(); ++set) {
        const bitboard::MoveColumn& column = listing.moves[set];
        const auto flush = [&] {
            return foresee(executable_->foresight(player, column.play), position, std::exchange(moves, 0), children);
        };
        for (Word left = *listed_.column(ListingOutput::first_moves + set); left != 0; left &= left - 1) {
            codes[moves++] = column.code + std::countr_zero(left);
            if (moves == executable_->lanes && !flush()) return false;
        }
        const bool ends_play = set + 1 == listing.moves.size() || listing.moves[set + 1].play != column.play;
        if (ends_play && moves > 0 && !flush()) return false;
    }
    work_ += 4 + count_;
    return true;
}

bool Scout::foresee(const Job& job, const Word* position, int moves, Metered<Word>& children) {
    const std::size_t words = words_;
    const bitboard::ForesightColumns columns(static_cast<int>(words));
    // Spare lanes run the loops too, so they repeat a move and add no rounds.
    Word* const codes = inputs_.column(executable_->program.layout.code);
    std::fill_n(codes + moves, spare_lanes - 1, codes[0]);
    for (std::size_t word = 1; moves > spare_lanes && word < words; ++word)
        fill(inputs_.column(word), moves, position[word]);
    runner_->run(job, inputs_.column(0), foreseen_.column(0), moves);
    if (job.may_trouble && any_nonzero(foreseen_.column(columns.trouble), moves)) return false;

    make_room(count_ + moves, children);
    const std::size_t stride = executable_->stride;
    Word* child = &children[count_ * words];
    Report* report = &reports_[count_];
    for (const Word* lane = foreseen_.column(0); lane != foreseen_.column(0) + moves; ++lane) {
        for (std::size_t word = 0; word < words; ++word) *child++ = lane[word * stride];
        *report++ = {bitboard::outcome_in(lane[columns.outcome * stride]), lane[columns.is_lost * stride] != 0,
                     lane[columns.threatens * stride] != 0, static_cast<std::uint16_t>(lane[columns.threats * stride]),
                     static_cast<std::uint32_t>(lane[columns.replies * stride])};
    }
    count_ += moves;
    return true;
}

void Scout::look_by_machine(const Word* position, bool is_thorough, Metered<Word>& children) {
    const std::vector<Word>& made = worker_.expand({position, words_}).children;
    count_ = made.size() / words_;
    make_room(count_, children);
    std::ranges::copy(made, children.begin());
    work_ += work_of_a_call + count_;
    // A small batch keeps the grandchildren few, where a position has thousands of moves.
    const std::size_t at_once = std::max<std::size_t>(1, is_thorough ? (1 << 16) / (made.size() + 1) : count_);
    for (std::size_t first = 0; first < count_; first += at_once) {
        const std::size_t count = std::min(at_once, count_ - first);
        const Expansion& next = worker_.expand({&children[first * words_], count * words_}, !is_thorough);
        for (std::size_t n = 0; n < count; ++n) reports_[first + n] = {next.outcomes[n]};
        for (const std::uint32_t parent : next.parents) ++reports_[first + parent].replies;
        work_ += work_of_a_call + next.parents.size() / 4;
    }
}

}  // namespace precept::detail
