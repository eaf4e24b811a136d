#pragma once

#include <precept/engine/search/solver/listing.hpp>

namespace precept::detail {

/// Work is counted in moves made, of which a thread makes some tens of millions a second.
inline constexpr std::uint64_t work_of_a_short_job = 4'000'000;

/// The solver's methods, for one way of keying positions. They take turns by the work that they have done.
class Schedule {
public:
    /// The search is charged to `budget`, and the listing and the planner have limits of their own. Only the first rank
    /// lists and plans.
    Schedule(Findings& findings, const Keying& keying, Budget& budget, const Limits& listing_limits, bool will_be_saved,
             const Cluster& cluster);

    /// Advances the method that has had least of its share, by about so much on each thread.
    void take_turn(std::uint64_t work);

    std::uint64_t work() const { return work_; }

    void save(RecordWriter& file);
    void load(RecordReader& file);

    WinSearch search;
    Listing listing;

private:
    void share_memory(bool is_listing);

    Budget& budget_;
    bool is_puzzle_;
    std::unique_ptr<Method> deepening_;
    std::unique_ptr<Method> result_first_;
    std::unique_ptr<Method> planning_;
    std::array<std::uint64_t, 4> paid_;  // by each method: its work, at its price
    std::uint64_t work_ = 0;
};

}  // namespace precept::detail
