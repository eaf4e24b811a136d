#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/explain/refusal.hpp>

#include <string>
#include <string_view>

namespace precept::detail {

/// What a failed precondition means on the board, such as `b2 is taken by x`. Each sentence is given only where the
/// rules and the legend bear it out. Otherwise the result is empty, and the rules' own words must serve.
std::string players_words(const Position& position, std::string_view move, const plain::Refusal& refusal);

}  // namespace precept::detail
