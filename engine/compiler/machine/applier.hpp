#pragma once

#include <precept/engine/compiler/machine/runner.hpp>

#include <map>
#include <span>
#include <utility>
#include <vector>

namespace precept::detail {

/// Machine::apply for a program. It takes the first number of every move, then the second of those that have one, and
/// so on, and sends the moves that share an action and a mover through that action's effect together.
class Applier {
public:
    Applier(const Executable& executable, Runner& runner);

    /// Throws Trouble, after which it can still be used.
    void apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children);

private:
    /// The moves that are waiting for one effect.
    struct Queue {
        int stage = 0;
        int play = 0;
        LaneBatch inputs;
        std::vector<std::size_t> moves = {};
    };

    Queue& queue_for(Value mover, int action);
    void enqueue(Queue& queue, std::size_t move, const Value* arguments, std::span<const Word> position);
    void flush(Queue& queue, std::vector<Word>& children);

    const Executable& executable_;
    const bitboard::Program& program_;
    Runner& runner_;
    MoveNumbers numbers_;
    LaneBatch outputs_;
    std::vector<std::size_t> unfinished_;            // the moves that have steps left
    std::map<std::pair<Value, int>, Queue> queues_;  // by mover and action
};

}  // namespace precept::detail
