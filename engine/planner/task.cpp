#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/language/load.hpp>
#include <precept/engine/planner/task.hpp>

namespace precept {

Task::Task(detail::Rules&& rules) : rules_(std::make_shared<const detail::Rules>(std::move(rules))) {}

Task Task::load(const std::string& domain_path, const std::string& problem_path) {
    const std::string domain = detail::read_text(domain_path);
    const std::string problem = detail::read_text(problem_path);
    return Task(
        detail::load_task({detail::source_name(domain_path), domain}, {detail::source_name(problem_path), problem}));
}

Task Task::parse(std::string_view domain, std::string_view problem) {
    return Task(detail::load_task({"domain", detail::decode_text(domain, "domain")},
                                  {"problem", detail::decode_text(problem, "problem")}));
}

std::string Task::name() const { return std::string(rules_->text(rules_->name)); }

const detail::Rules& detail::rules_of(const Task& task) { return *task.rules_; }

}  // namespace precept
