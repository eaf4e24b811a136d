#pragma once

#include <precept/engine/mirror/values/draft.hpp>

#include <optional>

namespace precept::detail {

/// The last step of every reader. Takes the first player for whom the position is valid if no `turn` is given, and
/// throws InputError if a cell has no glyph or, unless `unchecked`, a `valid` condition fails.
Position finish_loading(const Draft& draft, std::optional<int> turn, bool unchecked);

/// Drops the facts that the game's one-line form keeps only under a condition, such as an en passant cell where no
/// capture is legal, so that equal positions are equal however they were written.
void drop_idle_facts(Draft& draft);

}  // namespace precept::detail
