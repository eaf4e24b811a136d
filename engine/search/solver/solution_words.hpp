#pragma once

#include <precept/engine/search/solver/solve.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail {

/// A Solution as words that can be saved or sent, without its `stop` and `seconds`.
std::vector<Word> words_of(Solution solution);

/// Throws InputError if the words end too soon.
Solution solution_from(std::span<const Word> words);

}  // namespace precept::detail
