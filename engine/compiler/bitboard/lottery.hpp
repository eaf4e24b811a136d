#pragma once

#include <precept/engine/compiler/bitboard/jobs.hpp>

namespace precept::detail::bitboard {

/// Random numbers in each lane, by multiplying with carry in base 2^31. Its period is over 2^60.
class Dice {
public:
    Dice(Circuit& circuit, Wire state) : circuit_(circuit), state_(state) {}

    /// A number below `count`, which is less than 2^31.
    Wire below(Wire count);
    Wire state() const { return state_; }
    void set_state(Wire state) { state_ = state; }

private:
    Circuit& circuit_;
    Wire state_;
};

/// The candidates of one stage, each with as many tickets as its play's allowance. A play with none takes no part.
/// A chance outcome has as many as its weight. Chance and a player never have candidates at once.
class Lottery {
public:
    Lottery(const Program& program, const Stage& stage, Circuit& circuit, const Choices& choices,
            std::span<const Wire> columns, std::span<const int> allowances);

    Wire count() const { return count_; }
    Wire tickets() const { return tickets_; }

    /// Whether a play with no allowance has a candidate, or the weights are too large to draw by.
    Wire has_outsider() const { return has_outsider_; }

    /// The code of the candidate that holds a ticket.
    Wire winner(Wire ticket, Dice& dice) const;

private:
    /// One word of a family, and the code of its bit 0.
    struct Row {
        Wire moves, code;
    };
    /// Some rows that follow one another, and the number of candidates in the rows before them.
    struct Group {
        std::vector<Row> rows;
        Wire before;
    };
    /// Some candidates that each have the same number of tickets, and how many candidates and tickets come before them.
    struct Block {
        Wire count, before, tickets_before;
    };

    void add_rows(std::span<const Row> rows);
    Wires packed_codes(const Group& group) const;
    Group group_holding(Wire pick) const;

    Circuit& circuit_;
    std::size_t group_size_ = 1;
    int code_bits_ = 0;
    std::vector<Group> groups_;
    std::vector<Block> blocks_;
    Wire count_ = Circuit::zero;
    Wire tickets_ = Circuit::zero;
    Wire has_outsider_ = Circuit::zero;
};

}  // namespace precept::detail::bitboard
