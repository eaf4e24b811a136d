// Where there are invariants, `can` is true only if some whole move keeps them. Finding one is a search, which no
// circuit can make. So each such `can` becomes a *question*: a fact in columns of its own, which a machine fills in by
// making the moves, just before it runs a job that reads them.
#pragma once

#include <precept/engine/compiler/bitboard/grid.hpp>
#include <precept/engine/compiler/bitboard/protocol.hpp>

#include <optional>
#include <span>
#include <vector>

namespace precept::detail::bitboard {

/// All the uses of `can` that give one action the same number of arguments.
struct Question {
    int relation = 0;  // the fact that takes their place
    int step = 0;      // one that chooses those arguments, and goes on with the action
    int first_column = 0;
    int columns = 0;
};

class Questions {
public:
    /// Throws Unsupported.
    Questions(const Rules& source, const Grid& grid);
    Questions(const Questions&) = delete;

    /// The source, with a fact in place of each `can` that needs a search.
    const Rules& rules() const { return rewritten_ ? *rewritten_ : source_; }
    std::span<const Question> all() const { return questions_; }
    Columns layout() const { return layout_; }

private:
    Question add_question(const Node& can);

    const Rules& source_;
    std::optional<Rules> rewritten_;
    std::vector<Question> questions_;
    Columns layout_;
};

}  // namespace precept::detail::bitboard
