#include <precept/engine/support/control_groups.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <map>

namespace precept::detail {
namespace {

/// Version 1 writes "no limit" as a number a little below 2^63.
constexpr std::int64_t least_unlimited = std::int64_t{1} << 62;

bool is_in_list(std::string_view name, std::string_view list) {
    return (',' + std::string(list) + ',').find(',' + std::string(name) + ',') != std::string::npos;
}

/// The table of mounts writes a blank in a path as `\040`.
std::string without_octal_escapes(std::string_view field) {
    std::string path;
    for (std::size_t at = 0; at < field.size(); ++at) {
        if (field[at] == '\\' && at + 3 < field.size()) {
            path += static_cast<char>((field[at + 1] - '0') * 64 + (field[at + 2] - '0') * 8 + (field[at + 3] - '0'));
            at += 3;
        } else {
            path += field[at];
        }
    }
    return path;
}

/// Where a process stands in the hierarchy that has a controller.
struct Membership {
    int version = 2;
    std::string group;
};

/// Each line is `number:controllers:group`. Version 2 lists no controllers, and has those that version 1 has not.
std::optional<Membership> membership_in(const std::string& root, std::string_view controller) {
    std::optional<Membership> unified;
    std::ifstream lines(root + "/proc/self/cgroup");
    for (std::string number, controllers, group;
         std::getline(lines, number, ':') && std::getline(lines, controllers, ':') && std::getline(lines, group);) {
        if (is_in_list(controller, controllers)) return Membership{1, group};
        if (controllers.empty()) unified = {2, group};
    }
    return unified;
}

/// A group's path below the group `top`, if it lies there. It is empty for `top` itself.
std::optional<std::string> path_below(std::string top, std::string group) {
    if (!top.ends_with('/')) top += '/';
    if (!group.ends_with('/')) group += '/';
    if (!group.starts_with(top) || group.find("/../", top.size() - 1) != std::string::npos) return std::nullopt;
    return group.substr(top.size() - 1, group.size() - top.size());
}

/// The folders of the process's group and of each group above it that is mounted.
std::vector<std::string> folders_for(const std::string& root, std::string_view controller) {
    const std::optional<Membership> member = membership_in(root, controller);
    std::vector<std::string> folders;
    std::ifstream mounts(root + "/proc/self/mountinfo");
    for (std::string line; member && std::getline(mounts, line);) {
        // The fourth and fifth fields are what is mounted and where. The last three are its type, source and options.
        const std::vector<std::string_view> fields = words_in(line);
        if (fields.size() < 10) continue;
        const std::string_view type = fields[fields.size() - 3];
        if (member->version == 2 ? type != "cgroup2" : type != "cgroup" || !is_in_list(controller, fields.back()))
            continue;
        const std::optional<std::string> path = path_below(without_octal_escapes(fields[3]), member->group);
        if (!path) continue;
        const std::string top = root + without_octal_escapes(fields[4]);
        for (std::size_t end = 0; end < path->size(); end = path->find('/', end + 1))
            folders.push_back(top + path->substr(0, end));
        folders.push_back(top + *path);
    }
    return folders;
}

/// The number that a file begins with, or -1. The words for "no limit" are `max` and -1.
std::int64_t number_in_file(const std::string& path) {
    std::int64_t number = 0;
    return std::ifstream(path) >> number ? number : -1;
}

std::optional<std::int64_t> cores_in(const std::string& folder) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
        quota = number_in_file(folder + "/cpu.cfs_quota_us");
        period = quota > 0 ? number_in_file(folder + "/cpu.cfs_period_us") : 0;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return (quota - 1) / period + 1;
}

std::optional<std::int64_t> free_memory_in(const std::string& folder) {
    std::int64_t limit = least_unlimited;
    // Past memory.high a process is not killed, but it slows to a crawl.
    for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"})
        if (const std::int64_t bytes = number_in_file(folder + name); bytes >= 0) limit = std::min(limit, bytes);

    std::map<std::string, std::int64_t> figures;
    std::ifstream statistics(folder + "/memory.stat");
    for (std::string name; statistics >> name;) statistics >> figures[name];
    // Version 1 also tells of the limits of groups that lie above the mount.
    if (const std::int64_t above = figures["hierarchical_memory_limit"]; above > 0) limit = std::min(limit, above);
    if (limit == least_unlimited) return std::nullopt;

    const std::int64_t held = figures.contains("total_rss") ? figures["total_rss"] + figures["total_shmem"]
                                                            : figures["anon"] + figures["shmem"];
    return std::max<std::int64_t>(limit - held, 0);
}

template <class Number>
std::optional<Number> tightest(const std::vector<std::string>& folders,
                               std::optional<std::int64_t> (*limit_in)(const std::string&)) {
    std::optional<std::int64_t> least;
    for (const std::string& folder : folders)
        if (const auto limit = limit_in(folder)) least = std::min(*limit, least.value_or(*limit));
    if (!least) return std::nullopt;
    return static_cast<Number>(std::min<std::uint64_t>(*least, std::numeric_limits<Number>::max()));
}

}  // namespace

ControlGroups::ControlGroups(const std::string& root)
    : processor_folders_(folders_for(root, "cpu")), memory_folders_(folders_for(root, "memory")) {}

const ControlGroups& ControlGroups::own() {
    static const ControlGroups groups("");
    return groups;
}

std::optional<int> ControlGroups::cores() const { return tightest<int>(processor_folders_, cores_in); }

std::optional<std::size_t> ControlGroups::free_memory() const {
    return tightest<std::size_t>(memory_folders_, free_memory_in);
}

}  // namespace precept::detail
