#include <precept/engine/compiler/bitboard/lottery.hpp>

#include <precept/engine/compiler/circuit/counting.hpp>

#include <cmath>
#include <map>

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
                 std::span<const Wire> columns, std::span<const int> allowances)
    : circuit_(circuit), code_bits_(stage.play_shift + static_cast<int>(std::bit_width(stage.plays.size()))) {
    Wire outsiders = Circuit::zero;
    std::map<Wire, std::vector<Row>> rows;  // by the tickets that each candidate has
    std::size_t row_count = 0;
    for (std::size_t index = 0; index < stage.families.size(); ++index) {
        const Family& family = stage.families[index];
        const int allowance = allowances[family.play];
        Wire tickets = circuit.number(allowance);
        // The weight is the same at every anchor, or there would be no allowance.
        if (allowance > 0 && program.rules.actions[stage.plays[family.play].action].is_chance)
            tickets = embed_move(program, stage, family, circuit, columns.first(program.layout.width),
                                 Sets::uniform(Circuit::zero))[program.layout.weight];
        for (int word = 0; word < program.grid.words(); ++word) {
            const Wire moves = choices.families[index][word];
            if (allowance == 0) outsiders = circuit.bit_or(outsiders, moves);
            if (allowance == 0 || moves == Circuit::zero) continue;
            rows[tickets].push_back({moves, circuit.constant(stage.code(family, program.grid) + 64 * word)});
            ++row_count;
        }
    }
    // Choosing a group and then one of its rows takes fewer gates than choosing among many rows at once.
    constexpr std::size_t least_rows_to_group = 16;
    if (row_count >= least_rows_to_group) group_size_ = static_cast<std::size_t>(std::sqrt(row_count));

    bool is_even = true;  // every candidate has one ticket
    for (const auto& [tickets, alike] : rows) {
        const Wire before = count_;
        add_rows(alike);
        const Wire count = circuit.subtract(count_, before);
        blocks_.push_back({count, before, tickets_});
        is_even = is_even && tickets == circuit.number(1);
        tickets_ = is_even ? count_ : circuit.add(tickets_, circuit.apply(Gate::multiply, count, tickets));
    }
    // Dice are fair only over a range far smaller than their own.
    constexpr int most_tickets = 1 << 16;
    if (program.rules.has_chance)
        outsiders = circuit.bit_or(outsiders, circuit.greater(tickets_, circuit.number(most_tickets)));
    has_outsider_ = circuit.any(outsiders);
}

void Lottery::add_rows(std::span<const Row> rows) {
    while (!rows.empty()) {
        if (groups_.empty() || groups_.back().rows.size() == group_size_) groups_.push_back({{}, count_});
        std::vector<Row>& group = groups_.back().rows;
        Wires words;
        for (; !rows.empty() && group.size() < group_size_; rows = rows.subspan(1)) {
            group.push_back(rows.front());
            words.push_back(rows.front().moves);
        }
        count_ = circuit_.add(count_, count_bits(circuit_, words));
    }
}

/// A group's codes, as many to a constant as will fit, so that one gate chooses several.
Wires Lottery::packed_codes(const Group& group) const {
    const std::size_t per_word = 64 / code_bits_;
    Wires words((group_size_ + per_word - 1) / per_word, Circuit::zero);
    for (std::size_t i = 0; i < group.rows.size(); ++i) {
        const Wire code = circuit_.shift(group.rows[i].code, static_cast<int>(i % per_word) * code_bits_);
        words[i / per_word] = circuit_.bit_or(words[i / per_word], code);
    }
    return words;
}

/// The last group that has no more than `pick` candidates before it. Its codes may have rubbish above them.
Lottery::Group Lottery::group_holding(Wire pick) const {
    Group chosen = groups_.front();
    Wires codes = packed_codes(chosen);
    for (const Group& later : std::span(groups_).subspan(1)) {
        const Wire keep = circuit_.greater(later.before, pick);
        chosen.before = circuit_.select(keep, chosen.before, later.before);
        // The last group may be short. The rows that it lacks come after all its candidates, and are never chosen.
        for (std::size_t i = 0; i < later.rows.size(); ++i)
            chosen.rows[i].moves = circuit_.select(keep, chosen.rows[i].moves, later.rows[i].moves);
        const Wires later_codes = packed_codes(later);
        for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = circuit_.select(keep, codes[i], later_codes[i]);
    }
    const std::size_t per_word = 64 / code_bits_;
    for (std::size_t i = 0; i < chosen.rows.size(); ++i)
        chosen.rows[i].code = circuit_.shift(codes[i / per_word], -static_cast<int>(i % per_word) * code_bits_);
    return chosen;
}

Wire Lottery::winner(Wire ticket, Dice& dice) const {
    if (groups_.empty()) return Circuit::zero;
    // Where tickets and candidates differ, the ticket chooses the block, and a second draw one of its candidates.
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
    const Group group = group_holding(pick);
    Row chosen = group.rows.front();
    Wire left = circuit_.subtract(pick, group.before);
    Wire place = left;
    for (std::size_t i = 1; i < group.rows.size(); ++i) {
        left = circuit_.subtract(left, circuit_.popcount(group.rows[i - 1].moves));
        const Wire keep = circuit_.greater(Circuit::zero, left);
        chosen = {circuit_.select(keep, chosen.moves, group.rows[i].moves),
                  circuit_.select(keep, chosen.code, group.rows[i].code)};
        place = circuit_.select(keep, place, left);
    }
    // Moves that name no cell, as a die's faces do, are all in bit 0 of their rows.
    const Wire bit =
        circuit_[chosen.moves].possible <= 1 ? Circuit::zero : circuit_.apply(Gate::nth_bit, chosen.moves, place);
    return circuit_.add(circuit_.mask(chosen.code, (Word{1} << code_bits_) - 1), bit);
}

}  // namespace precept::detail::bitboard
