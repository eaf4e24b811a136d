#pragma once

#include <precept/engine/support/budget.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <type_traits>
#include <utility>
#include <vector>

namespace precept::detail {

/// Unwinds a job whose Budget is spent. The Budget says why.
struct Halted {};

/// Charges the budget first, and throws Halted if it or the system refuses. Large blocks come straight from the system
/// and go straight back, so that what the budget says is what the process holds.
void* allocate_metered(Budget& budget, std::size_t bytes);
void* allocate_zeros(Budget& budget, std::size_t bytes);
void free_metered(Budget& budget, void* block, std::size_t bytes) noexcept;

/// An allocator that charges a Budget, which must outlive what it allocates.
template <class T>
struct Meter {
    using value_type = T;
    using propagate_on_container_move_assignment = std::true_type;
    using propagate_on_container_swap = std::true_type;

    Meter(Budget& charged) : budget(&charged) {}
    template <class U>
    Meter(const Meter<U>& other) : budget(other.budget) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): containers also allocate pointers
    T* allocate(std::size_t count) { return static_cast<T*>(allocate_metered(*budget, count * sizeof(T))); }
    void deallocate(T* block, std::size_t count) noexcept {
        free_metered(*budget, static_cast<void*>(block), count * sizeof(T));
    }
    // NOLINTEND(bugprone-sizeof-expression)
    bool operator==(const Meter&) const = default;

    Budget* budget;
};

/// Whatever grows with the size of a job lives in one of these.
template <class T>
using Metered = std::vector<T, Meter<T>>;
template <class Key>
using MeteredSet = std::set<Key, std::less<Key>, Meter<Key>>;
template <class Key, class T>
using MeteredMap = std::map<Key, T, std::less<Key>, Meter<std::pair<const Key, T>>>;

/// Accounts for memory that something else allocates. Throws Halted if it does not fit.
inline void charge(Budget& budget, std::size_t bytes) {
    if (!budget.reserve(bytes)) throw Halted{};
}

/// Stops a job that has outgrown something other than its budget, such as the width of an index.
[[noreturn]] void halt_as_too_large(Budget& budget);

/// Runs `job` until it returns or is halted, and says which.
template <class Job>
Stop until_halted(Budget& budget, const Job& job) {
    try {
        job();
        return Stop::complete;
    } catch (const Halted&) {
        return budget.stop();
    }
}

}  // namespace precept::detail
