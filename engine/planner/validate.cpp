#include <precept/engine/io/files/files.hpp>
#include <precept/engine/planner/validate.hpp>
#include <precept/engine/planner/validate/follow.hpp>

namespace precept {

Validation validate(const Task& task, std::string_view plan, const ValidateOptions& options, const Limits& limits) {
    const std::string& source = options.source;
    using namespace detail::planning;
    const detail::Rules& rules = detail::rules_of(task);
    detail::Budget budget(limits);
    Validation result;
    result.stop = detail::until_halted(budget, [&] {
        Account account(budget);
        account.charge(16 * plan.size());  // about what its steps take once they are read
        follow_plan(rules, read_steps(rules, detail::decode_text(plan, source), source), account, result);
    });
    return result;
}

}  // namespace precept
