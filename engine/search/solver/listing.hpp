#pragma once

#include <precept/engine/search/solver/method.hpp>
#include <precept/engine/search/solver/retrograde.hpp>
#include <precept/engine/search/states/census.hpp>

namespace precept::detail {

/// Lists every position and works backwards. It is exact for any game that fits in memory, draws by endless play
/// included. It has a budget of its own, so that running out of memory need not end the job.
class Listing final : public Method {
public:
    /// `keying` must outlive this.
    Listing(Findings& findings, const Keying& keying, const Limits& limits, bool will_be_saved);

    std::uint64_t advance(std::uint64_t work) override;
    bool has_given_up() const override { return has_given_up_; }

    /// Frees its memory.
    void give_up();

    /// Nothing is saved of a listing that has given up. One that does not fit on loading gives up.
    void save(RecordWriter& file);
    void load(RecordReader& file);

    /// Whether the plies so far grow too fast for the rest to fit.
    bool looks_hopeless() const;

    std::uint64_t positions() const { return census_ ? census_->positions().size() : 0; }

    /// Null until every position has its verdict.
    const Retrograde* table() const { return table_ ? &*table_ : nullptr; }

private:
    void report_values();

    Findings& findings_;
    const Keying& keying_;
    Budget budget_;
    Crew crew_;
    Census::Options options_;
    std::optional<Census> census_;
    std::optional<Retrograde> table_;
    bool has_given_up_ = false;
};

}  // namespace precept::detail
