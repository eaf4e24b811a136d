#pragma once

#include <precept/engine/search/solver/solve.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail {

/// A Solution as words that can be saved or sent, without its `stop` and `seconds`.
std::vector<Word> words_of(Solution solution);

/// None unless the words are all of one solution.
std::optional<Solution> solution_from(std::span<const Word> words);

/// Whether a solution has the shape of a complete one for this position: its players, its moves, and a best one.
bool fits_position(const Solution& solution, const Position& position);

}  // namespace precept::detail
