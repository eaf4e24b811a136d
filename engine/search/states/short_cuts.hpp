#pragma once

#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/engine/search/states/grade.hpp>
#include <precept/engine/search/tables/keying.hpp>

// What makes a large listing cheaper without changing its answer.
namespace precept::detail {

/// So many positions are listed plainly, before any time goes into finding short cuts.
inline constexpr std::uint64_t small_listing = 200'000;

/// Random games may go deeper than the listing will, and meet a rules error that is none of its business.
std::optional<Grade> guess_grade(const Position& start);

/// What follows a start that is its own image comes with all its images, so one of them can stand for the rest.
/// The proof has a budget of its own, since the job can do without it.
std::vector<BoardMap> symmetries_of_start(const Position& start, const Budget& budget, Cluster& cluster);

}  // namespace precept::detail
