#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace precept::detail {

/// The Linux control groups, of either version, that hold a process: its own and those above it. A container, a service
/// or a batch job is throttled or killed at the tightest of their limits, however much the machine has.
class ControlGroups {
public:
    /// Finds the groups through `root`/proc/self. There are none where that cannot be read.
    explicit ControlGroups(const std::string& root);

    /// This process's groups. They are found once, but their limits are read at each call.
    static const ControlGroups& own();

    /// The processor quota in cores, rounded up, if there is one.
    std::optional<int> cores() const;

    /// The bytes that may still be taken, if there is a limit. Cached files count as free, since they give way.
    std::optional<std::size_t> free_memory() const;

private:
    std::vector<std::string> processor_folders_;
    std::vector<std::string> memory_folders_;
};

}  // namespace precept::detail
