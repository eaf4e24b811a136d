#include <precept/engine/search/solver/schedule.hpp>

namespace precept::detail {
namespace {

/// Most jobs are small games or short wins, so the methods for those begin ahead.
constexpr std::array<std::uint64_t, 4> first_payments = {0, 500'000, 1'500'000, 2'000'000};

Limits limits_for_planning(Limits listing_limits) {
    listing_limits.memory = 1 + listing_limits.memory / 6;
    listing_limits.progress = {};
    return listing_limits;
}

}  // namespace

Schedule::Schedule(Findings& findings, const Keying& keying, Budget& budget, const Limits& listing_limits,
                   bool will_be_saved, const Cluster& cluster)
    : search(findings.root().game(), keying, budget, cluster),
      listing(findings, keying, listing_limits, will_be_saved),
      budget_(budget),
      is_puzzle_(findings.root().game().players().size() == 1),
      deepening_(make_deepening(findings, search)),
      result_first_(make_result_first(findings, search)),
      planning_(cluster.rank() == 0 ? make_planning(findings, limits_for_planning(listing_limits)) : nullptr),
      paid_(first_payments) {
    if (cluster.rank() != 0) listing.give_up();
}

void Schedule::share_memory(bool is_listing) {
    const std::size_t memory = budget_.memory();
    const std::size_t for_the_rest = std::min(memory / 2, memory / 16 + (std::size_t{32} << 20));
    search.allow_table(is_listing ? memory / 8 : memory - for_the_rest);
}

void Schedule::take_turn(std::uint64_t work) {
    const bool is_long = work_ > work_of_a_short_job;
    const bool is_hopeless = listing.looks_hopeless();
    // A game that must end and will not fit is the search's, which can use the memory.
    if (is_long && is_hopeless && search.is_crowded() && !result_first_->has_given_up()) listing.give_up();
    share_memory(!listing.has_given_up());

    // Listing a move misses the cache. With no opponent search prunes nothing, so a puzzle is mostly left to the list.
    const std::array<std::pair<Method*, std::uint64_t>, 4> prices = {
        {{&listing, is_hopeless  ? 32
                    : is_puzzle_ ? 1
                                 : 3},
         {deepening_.get(), is_long && !result_first_->has_given_up() ? 16 : 1},
         {result_first_.get(), 1},
         {planning_.get(), 1}}};
    std::size_t next = 1;  // deepening never gives up
    for (std::size_t n = 0; n < prices.size(); ++n)
        if (prices[n].first != nullptr && !prices[n].first->has_given_up() && paid_[n] < paid_[next]) next = n;
    const std::uint64_t done = 1 + prices[next].first->advance(work);
    work_ += done;
    paid_[next] += done * prices[next].second;
}

void Schedule::save(RecordWriter& file) {
    // If only the listing can finish the job, a later run should try it again, perhaps with more memory.
    file.put({work_, listing.has_given_up() && !result_first_->has_given_up() && !is_puzzle_ ? 0U : 1U});
    search.save(file);
    listing.save(file);
}

void Schedule::load(RecordReader& file) {
    const std::span<const Word> words = file.take(2);
    work_ = words[0];
    if (words[1] == 0) listing.give_up();
    share_memory(!listing.has_given_up());
    search.load(file);
    if (!listing.has_given_up()) listing.load(file);
}

}  // namespace precept::detail
