#pragma once

#include <precept/rules/model/rules.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace precept::detail::planning {

/// The facts that hold at one point of a plan. The plain evaluator reads them as if they were laid out in full, but
/// only the words that have ever held a fact are kept.
class World {
public:
    using Words = std::unordered_map<std::int64_t, Word>;

    /// As at the start of the task.
    explicit World(const Rules& rules);

    /// The parts of a condition that fail, as PDDL writes them; none if it holds. `arguments` fill its first slots.
    std::vector<std::string> unmet(int condition, const std::vector<Value>& arguments = {}) const;

    void apply(int effect, const std::vector<Value>& arguments = {});

private:
    const Rules& rules_;
    Words changing_;
    Words timeless_;
};

}  // namespace precept::detail::planning
