#include <precept/engine/compiler/machine/lookout.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

const Executable* executable_that_foresees(const Rules& rules, const Compiled& compiled) {
    if (rules.sifts_moves() || rules.has(Clause::Kind::invariant)) return nullptr;
    const Executable* const executable = compiled.without_lone_planes();
    for (int player = 0; executable != nullptr && player < rules.players; ++player)
        for (int play = 0; play < std::ssize(executable->program.stages[player].plays); ++play)
            if (!executable->foresight(player, play).routine) return nullptr;
    return executable;
}

}  // namespace

Lookout::Lookout(const Rules& rules, const Compiled& compiled)
    : words_(rules.position_words), executable_(executable_that_foresees(rules, compiled)) {
    if (executable_ == nullptr) return;
    const bitboard::Program& program = executable_->program;
    std::size_t sets = 0;
    for (const bitboard::Stage& stage : program.stages)
        sets = std::max(sets, stage.families.size() * program.grid.words());
    runner_.emplace(*executable_);
    inputs_ = executable_->new_batch(program.layout.count);
    listed_ = executable_->new_batch(bitboard::ListingOutput::first_moves + sets);
    foreseen_ = executable_->new_batch(bitboard::ForesightColumns(program.rules.position_words).count);
}

// Every lane has the position, and one of its moves.
bool Lookout::look(const Word* position, Outlook& outlook, Metered<Word>& children) {
    if (!can_see()) return false;
    outlook.count = 0;
    const auto player = static_cast<int>(position[0]);
    const Job& listing = executable_->listing(player, bitboard::Listed::all);
    for (std::size_t word = 1; word < words_; ++word) fill(inputs_.column(word), spare_lanes, position[word]);
    runner_->run(listing, inputs_.column(0), listed_.column(0), 1);
    if (listing.may_trouble && *listed_.column(bitboard::ListingOutput::trouble) != 0) return false;

    Word* const codes = inputs_.column(executable_->program.layout.code);
    int moves = 0;
    for (std::size_t set = 0; set < listing.moves.size(); ++set) {
        const bitboard::MoveColumn& column = listing.moves[set];
        const auto flush = [&] {
            return foresee(executable_->foresight(player, column.play), position, std::exchange(moves, 0), outlook,
                           children);
        };
        for (Word left = *listed_.column(bitboard::ListingOutput::first_moves + set); left != 0; left &= left - 1) {
            codes[moves++] = column.code + std::countr_zero(left);
            if (moves == executable_->lanes && !flush()) return false;
        }
        const bool ends_play = set + 1 == listing.moves.size() || listing.moves[set + 1].play != column.play;
        if (ends_play && moves > 0 && !flush()) return false;
    }
    return true;
}

bool Lookout::foresee(const Job& job, const Word* position, int moves, Outlook& outlook, Metered<Word>& children) {
    const std::size_t words = words_;
    const bitboard::ForesightColumns columns(static_cast<int>(words));
    // Spare lanes run the loops too, so they repeat a move and add no rounds.
    Word* const codes = inputs_.column(executable_->program.layout.code);
    std::fill_n(codes + moves, spare_lanes - 1, codes[0]);
    for (std::size_t word = 1; moves > spare_lanes && word < words; ++word)
        fill(inputs_.column(word), moves, position[word]);
    runner_->run(job, inputs_.column(0), foreseen_.column(0), moves);
    if (job.may_trouble && any_nonzero(foreseen_.column(columns.trouble), moves)) return false;

    outlook.make_room(outlook.count + moves, words, children);
    const std::size_t stride = executable_->stride;
    Word* child = &children[outlook.count * words];
    MoveReport* report = &outlook.reports[outlook.count];
    for (const Word* lane = foreseen_.column(0); lane != foreseen_.column(0) + moves; ++lane) {
        for (std::size_t word = 0; word < words; ++word) *child++ = lane[word * stride];
        *report++ = {bitboard::outcome_in(lane[columns.outcome * stride]), lane[columns.is_lost * stride] != 0,
                     lane[columns.threatens * stride] != 0, static_cast<std::uint16_t>(lane[columns.threats * stride]),
                     static_cast<std::uint32_t>(lane[columns.replies * stride])};
    }
    outlook.count += moves;
    return true;
}

}  // namespace precept::detail
