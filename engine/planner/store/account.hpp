#pragma once

#include <precept/engine/support/metered.hpp>

#include <cstddef>
#include <cstdint>

namespace precept::detail::planning {

/// What one thread spends of a Budget outside its Metered containers: steps of work, and memory that it estimates.
/// Whatever finds the budget spent throws Halted.
class Account {
public:
    explicit Account(Budget& budget) : budget_(budget) {}
    Account(const Account&) = delete;
    Account& operator=(const Account&) = delete;
    ~Account() { budget_.release(charged_); }

    Budget& budget() { return budget_; }

    /// Counts memory that is allocated elsewhere, for as long as this account lives.
    void charge(std::size_t bytes) {
        detail::charge(budget_, bytes);
        charged_ += bytes;
    }

    /// Counts steps of a few nanoseconds each, and looks at the clock now and then.
    void work(std::size_t steps = 1) {
        steps_ += steps;
        if (steps_ < next_look_) return;
        next_look_ = steps_ + steps_between_looks;
        if (budget_.spent()) throw Halted{};
    }

    /// Unlike time, this is the same in every run, so choices may depend on it.
    std::uint64_t steps() const { return steps_; }

private:
    static constexpr std::uint64_t steps_between_looks = 1 << 16;

    Budget& budget_;
    std::size_t charged_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t next_look_ = 0;
};

}  // namespace precept::detail::planning
