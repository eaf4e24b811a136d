#pragma once

#include <precept/engine/planner/validate/footprint.hpp>

#include <tuple>

namespace precept::detail::planning {

/// Which step does what to which fact at each time. As PDDL 2.1 defines it, two steps at one time interfere if one
/// changes a fact that the other's conditions mention, or if one adds a fact that the other deletes. The same goes for
/// numbers, which two steps may change together only if both add to them.
class Timetable {
public:
    enum class Use { reads, adds, deletes, increases, assigns };

    struct Clash {
        Address fact = 0;
        Use use = Use::reads;
        int other_step = 0;
        Use other_use = Use::reads;
    };

    explicit Timetable(Budget& budget) : first_users_(budget) {}

    /// Enters a step, unless it interferes with one that is there. `needed` is what its precondition mentions.
    std::optional<Clash> enter(int step, double time, const Addresses& needed, const Footprint& effect);

    /// Removes the step that was entered last.
    void withdraw(int step);

private:
    using Users = MeteredMap<std::tuple<double, Address, Use>, int>;

    Users first_users_;
    std::vector<Users::iterator> entries_;  // in the order made
};

}  // namespace precept::detail::planning
