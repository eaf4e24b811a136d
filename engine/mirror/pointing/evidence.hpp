#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <string>
#include <vector>

namespace precept::detail {

/// The cells whose facts make the end rule hold, such as a winning line, or while play goes on those of the notices,
/// such as a king in check and its attacker. In drawing order.
std::vector<std::string> telling_cells(const Position& position);

}  // namespace precept::detail
