// Where a position keeps its facts and numbers.
#pragma once

#include <precept/rules/model/rules.hpp>

#include <functional>
#include <vector>

namespace precept::detail {

/// Calls `visit(relation, arguments, address)` for each fact and number that a position has room for.
void each_stored(const Rules& rules,
                 const std::function<void(const Relation&, const std::vector<Value>&, std::int64_t)>& visit);

/// How many bits one of a relation's facts or numbers needs.
int bits_needed(const Rules& rules, const Relation& relation);

/// A mask of the lowest `count` bits.
constexpr Word low_bits(int count) { return count >= 64 ? ~Word{0} : (Word{1} << count) - 1; }

}  // namespace precept::detail
