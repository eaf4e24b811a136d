#pragma once

#include <precept/engine/compiler/machine/executable.hpp>

#include <span>
#include <vector>

namespace precept::detail {

/// Appends one of some positions, which lie one after another, to others.
inline void append_position(std::vector<Word>& to, std::span<const Word> positions, std::size_t index,
                            std::size_t words) {
    const std::span<const Word> position = positions.subspan(index * words, words);
    to.insert(to.end(), position.begin(), position.end());
}

/// Turns positions, which lie one after another, into the batches that jobs read.
class Entrance {
public:
    explicit Entrance(const Executable& executable)
        : executable_(executable), batch_(executable.new_batch(executable.program.layout.count)) {}

    /// Calls `take(player, batch)` for batches that each have one player to move. A lane's tag is its position's index.
    template <class Take>
    void enter(std::span<const Word> positions, Take take) {
        const std::size_t words = executable_.program.rules.position_words;
        for (int player = 0; player < executable_.program.rules.players; ++player) {
            batch_.size = 0;
            for (std::size_t at = 0, index = 0; at < positions.size(); at += words, ++index) {
                if (positions[at] != static_cast<Word>(player)) continue;
                for (std::size_t i = 1; i < words; ++i) batch_.column(i)[batch_.size] = positions[at + i];
                batch_.column(executable_.program.layout.tag)[batch_.size] = index;
                if (++batch_.size < executable_.lanes) continue;
                take(player, batch_);
                batch_.size = 0;
            }
            if (batch_.size > 0) take(player, batch_);
        }
    }

private:
    const Executable& executable_;
    LaneBatch batch_;
};

}  // namespace precept::detail
