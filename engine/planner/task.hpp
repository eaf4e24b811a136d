#pragma once

#include <precept/rules/model/error.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace precept {

class Task;

namespace detail {
struct Rules;
const Rules& rules_of(const Task& task);
}  // namespace detail

/// A planning task: a PDDL domain with one of its problems. It never changes, is cheap to copy, and threads
/// may share it. Whatever makes one throws InputError, with the place and the cause, if it cannot.
class Task {
public:
    /// From two files.
    static Task load(const std::string& domain_path, const std::string& problem_path);

    /// From the text of two files.
    static Task parse(std::string_view domain, std::string_view problem);

    /// The problem's name.
    std::string name() const;

private:
    explicit Task(detail::Rules&& rules);
    friend const detail::Rules& detail::rules_of(const Task&);

    std::shared_ptr<const detail::Rules> rules_;
};

}  // namespace precept
