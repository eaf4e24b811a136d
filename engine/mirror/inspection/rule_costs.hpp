#pragma once

#include <precept/engine/mirror/inspection/lint.hpp>

namespace precept::detail {

/// LintReport::costs.
std::vector<RuleCost> rule_costs(const Game& game);

/// `FILE:LINE:COLUMN` of a form of the game's rules. Empty if they are not in a file, or for -1.
std::string place_of_form(const Game& game, int form);

}  // namespace precept::detail
