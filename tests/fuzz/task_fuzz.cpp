// Reads any bytes as a planning domain and its problem. The task must load or throw an InputError. If it loads, the
// planner looks at it briefly, and the validator must accept the plan.

#include "fuzz/bundled.hpp"

#include <precept/engine/planner/plan.hpp>
#include <precept/engine/planner/validate.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace precept;
    const Limits limits = {.threads = 1, .memory = std::size_t{64} << 20, .time = std::chrono::milliseconds(20)};
    try {
        const Task task = Task::parse({reinterpret_cast<const char*>(data), size}, "");
        const PlanSearch search = find_plan(task, {.optimal = size % 2 == 0}, limits);
        if (!search.plan) return 0;
        const Validation check = validate(task, search.plan->text(), {}, limits);
        insist(check.stop != Stop::complete || check.valid());
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
