#include <precept/engine/search/solver/listing.hpp>

#include <cmath>

namespace precept::detail {

Listing::Listing(Findings& findings, const Keying& keying, const Limits& limits, bool will_be_saved)
    : findings_(findings),
      keying_(keying),
      budget_(limits),
      crew_(findings.root().game(), budget_),
      options_{.finishes_rounds = will_be_saved} {}

std::uint64_t Listing::advance(std::uint64_t work) {
    std::uint64_t done = 0;
    const Stop stop = until_halted(budget_, [&] {
        if (!census_) census_.emplace(findings_.root(), keying_, crew_, Cluster::alone(), options_);
        for (const std::uint64_t before = census_->work(); !census_->done() && done < work;
             done = census_->work() - before)
            census_->advance();
        if (!census_->done()) return;
        table_.emplace(census_->positions(), keying_, crew_);
        report_values();
    });
    // The clock and Ctrl-C stop the whole job, which may want to save this.
    if (stop == Stop::memory) give_up();
    return done;
}

void Listing::save(RecordWriter& file) {
    const bool is_kept = census_ && census_->can_be_saved();
    file.put({is_kept ? 1U : 0U});
    if (is_kept) census_->save(file, true);
}

void Listing::load(RecordReader& file) {
    if (file.take(1)[0] == 0) return;
    if (until_halted(budget_, [&] { census_.emplace(file, keying_, crew_, Cluster::alone(), options_); }) ==
        Stop::memory)
        give_up();
}

void Listing::give_up() {
    census_.reset();
    has_given_up_ = true;
}

// The forecast lets the rate of growth fall by a twentieth at each ply.
bool Listing::looks_hopeless() const {
    constexpr double bytes_for_a_position = 40;
    if (!census_ || census_->totals().plies.size() < 3) return false;
    const std::vector<std::uint64_t>& plies = census_->totals().plies;
    auto ply = static_cast<double>(plies.back());
    double growth = std::sqrt(ply / static_cast<double>(plies[plies.size() - 3]));
    for (; growth > 1; growth *= 0.95) ply *= growth;
    return ply * bytes_for_a_position > static_cast<double>(budget_.memory());
}

/// The findings cannot hold the very longest distances, so the solver takes its answer from the table.
void Listing::report_values() {
    for (Findings::Move& move : findings_.moves()) {
        const Verdict verdict = table_->verdict(move.position);
        for (const int player : {0, 1}) {
            const int plies =
                verdict.winner == player ? std::min(*verdict.plies, WinDistance::never - 1) : WinDistance::never;
            move.learn(player, {plies, plies});
        }
    }
}

}  // namespace precept::detail
