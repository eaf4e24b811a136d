#include <precept/engine/compiler/machine/applier.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

namespace precept::detail {

Applier::Applier(const Executable& executable, Runner& runner)
    : executable_(executable),
      program_(executable.program),
      runner_(runner),
      numbers_(program_.written),
      outputs_(executable.new_batch(program_.layout.count)) {}

void Applier::apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children) {
    const std::size_t words = program_.rules.position_words;
    for (auto& [key, queue] : queues_) queue.moves.clear();
    children.resize(moves.size() * words);
    unfinished_.resize(moves.size());
    std::iota(unfinished_.begin(), unfinished_.end(), 0);
    for (std::size_t step = 0; !unfinished_.empty(); ++step) {
        for (const std::size_t move : unfinished_) {
            const std::span<const Word> parent = positions.subspan(moves.parent(move) * words, words);
            std::array<Value, max_variables> arguments;
            const int action = numbers_.decode(moves[move][step], arguments.data());
            Queue& queue = queue_for(static_cast<Value>(parent[0]), action);
            enqueue(queue, move, arguments.data(),
                    step == 0 ? parent : std::span(children).subspan(move * words, words));
            if (std::ssize(queue.moves) == executable_.lanes) flush(queue, children);
        }
        for (auto& [key, queue] : queues_) flush(queue, children);
        std::erase_if(unfinished_, [&](std::size_t move) { return moves[move].size() == step + 1; });
    }
}

// A number has all of a step's arguments, so any stage of that step will do, however many of them it takes as carried.
Applier::Queue& Applier::queue_for(Value mover, int action) {
    if (const auto known = queues_.find({mover, action}); known != queues_.end()) return known->second;
    for (int index = 0; index < std::ssize(program_.stages); ++index) {
        const bitboard::Stage& stage = program_.stages[index];
        for (int play = 0; play < std::ssize(stage.plays) && stage.mover == mover; ++play) {
            if (stage.plays[play].action != action) continue;
            LaneBatch inputs = executable_.new_batch(stage.plays[play].effect.inputs().size());
            return queues_.emplace(std::pair(mover, action), Queue{index, play, std::move(inputs)}).first->second;
        }
    }
    throw std::invalid_argument("a move was applied that its player can never make");
}

void Applier::enqueue(Queue& queue, std::size_t move, const Value* arguments, std::span<const Word> position) {
    const bitboard::Stage& stage = program_.stages[queue.stage];
    const std::size_t lane = queue.moves.size();
    queue.moves.push_back(move);
    for (std::size_t i = 0; i < position.size(); ++i) queue.inputs.column(i)[lane] = position[i];

    const Action& action = program_.rules.actions[stage.plays[queue.play].action];
    int column = program_.layout.carried;
    for (const Node& variable : parameters(program_.rules, action)) {
        if (variable.value == stage.given) column = program_.layout.width;
        const Value value = arguments[variable.value];
        if (!bitboard::is_cell(program_.rules, variable)) {
            queue.inputs.column(column++)[lane] = static_cast<Word>(value);
            continue;
        }
        for (int word = 0; word < program_.grid.words(); ++word)
            queue.inputs.column(column++)[lane] = word == value / 64 ? Word{1} << value % 64 : 0;
    }
}

void Applier::flush(Queue& queue, std::vector<Word>& children) {
    if (queue.moves.empty()) return;
    const std::size_t words = program_.rules.position_words;
    const auto count = static_cast<int>(queue.moves.size());
    const Job& job = executable_.effect(queue.stage, queue.play);
    runner_.run(job, queue.inputs.column(0), outputs_.column(0), count);
    for (std::size_t i = 0; i < words; ++i)
        for (int lane = 0; lane < count; ++lane) children[queue.moves[lane] * words + i] = outputs_.column(i)[lane];
    queue.moves.clear();
}

}  // namespace precept::detail
