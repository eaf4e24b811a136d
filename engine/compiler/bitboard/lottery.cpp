#include <precept/engine/compiler/bitboard/lottery.hpp>

namespace precept::detail::bitboard {

// The gate multiplies signed 32-bit numbers, which is why the base is 2^31. The multiplier times the base, less one, is
// a safe prime, and that gives the period.
Wire Dice::below(Wire count) {
    constexpr Word multiplier = 1'327'218'963;
    constexpr int bits = 31;
    if (count == circuit_.number(1)) return Circuit::zero;
    const Wire digit = circuit_.mask(state_, (Word{1} << bits) - 1);
    state_ = circuit_.add(circuit_.apply(Gate::multiply, digit, circuit_.constant(multiplier)),
                          circuit_.shift(state_, -bits));
    return circuit_.shift(circuit_.apply(Gate::multiply, digit, count), -bits);
}

Lottery::Lottery(const Program& program, const Stage& stage, Circuit& circuit, const Choices& choices,
                 std::span<const int> allowances)
    : circuit_(circuit) {
    Wire outsiders = Circuit::zero;
    bool is_even = true;  // every candidate has one ticket
    for (int play = 0; play < std::ssize(stage.plays); ++play) {
        const Wire before = count_;
        for (std::size_t index = 0; index < stage.families.size(); ++index) {
            for (int word = 0; word < program.grid.words() && stage.families[index].play == play; ++word) {
                const Wire moves = choices.families[index][word];
                if (allowances[play] == 0) outsiders = circuit.bit_or(outsiders, moves);
                if (allowances[play] == 0 || moves == Circuit::zero) continue;
                rows_.push_back(
                    {moves, circuit.constant(stage.code(stage.families[index], program.grid) + 64 * word), count_});
                count_ = circuit.add(count_, circuit.popcount(moves));
            }
        }
        if (count_ == before) continue;
        const Wire count = circuit.subtract(count_, before);
        blocks_.push_back({count, before, tickets_});
        is_even = is_even && allowances[play] == 1;
        tickets_ = is_even
                       ? count_
                       : circuit.add(tickets_, circuit.apply(Gate::multiply, count, circuit.number(allowances[play])));
    }
    has_outsider_ = circuit.any(outsiders);
}

Wire Lottery::winner(Wire ticket, Dice& dice) const {
    if (rows_.empty()) return Circuit::zero;
    // Where tickets and candidates differ, the ticket chooses the play, and a second draw one of its candidates.
    Wire pick = ticket;
    if (tickets_ != count_) {
        Block chosen = blocks_.front();
        for (const Block& later : std::span(blocks_).subspan(1)) {
            const Wire keep = circuit_.greater(later.tickets_before, ticket);
            chosen.count = circuit_.select(keep, chosen.count, later.count);
            chosen.before = circuit_.select(keep, chosen.before, later.before);
        }
        pick = circuit_.add(chosen.before, dice.below(chosen.count));
    }
    // It is in the last row that has no more than `pick` candidates before it.
    Row chosen = rows_.front();
    for (const Row& later : std::span(rows_).subspan(1)) {
        const Wire keep = circuit_.greater(later.before, pick);
        chosen = {circuit_.select(keep, chosen.moves, later.moves), circuit_.select(keep, chosen.code, later.code),
                  circuit_.select(keep, chosen.before, later.before)};
    }
    return circuit_.add(chosen.code,
                        circuit_.apply(Gate::nth_bit, chosen.moves, circuit_.subtract(pick, chosen.before)));
}

}  // namespace precept::detail::bitboard
