#include "scratch.hpp"

#include <doctest/doctest.h>

#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/support/budget.hpp>

using namespace precept;
using detail::ControlGroups;

namespace {

constexpr std::size_t mebibyte = 1 << 20;

/// A folder that is laid out as the root of a Linux system is.
struct System : Scratch {
    System(std::string_view groups, std::string_view mounts) {
        write("proc/self/cgroup", groups);
        write("proc/self/mountinfo", "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n" + std::string(mounts));
    }

    void set(const std::string& file, const std::string& text) const { write("sys/fs/cgroup/" + file, text + "\n"); }
    void set(const std::string& file, std::size_t mebibytes) const { set(file, std::to_string(mebibytes * mebibyte)); }
    ControlGroups groups() const { return ControlGroups(path()); }
};

constexpr std::string_view unified_mount = "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

/// Some ranks on one machine, which never talk.
struct Neighbours final : Cluster {
    int rank() const override { return 0; }
    int size() const override { return 2; }
    int size_here() const override { return 2; }
    bool allows_threads() const override { return is_threaded; }
    void exchange(std::span<const Outgoing>, std::span<const Incoming>) override {}

    bool is_threaded = true;
};

}  // namespace

TEST_CASE("version 2: the tightest limit of a process's group and those above it holds") {
    const System system("0::/batch/job:7/step\n", unified_mount);
    system.set("other/memory.max", 1);
    system.set("batch/job:7/step/memory.max", "max");
    system.set("batch/job:7/step/cpu.max", "max 100000");
    CHECK_FALSE(system.groups().free_memory());
    CHECK_FALSE(system.groups().cores());

    system.set("batch/job:7/step/memory.max", 900);
    system.set("batch/job:7/step/cpu.max", "800000 100000");
    CHECK(system.groups().free_memory() == 900 * mebibyte);
    CHECK(system.groups().cores() == 8);

    system.set("batch/memory.max", 600);
    system.set("batch/job:7/cpu.max", "125000 50000");
    CHECK(system.groups().free_memory() == 600 * mebibyte);
    CHECK(system.groups().cores() == 3);

    system.set("batch/job:7/memory.high", 500);
    system.set("cpu.max", "1000 100000");
    CHECK(system.groups().free_memory() == 500 * mebibyte);
    CHECK(system.groups().cores() == 1);
}

TEST_CASE("what a group holds already is not free, but its cached files are") {
    const System system("0::/\n", unified_mount);
    system.set("memory.max", "1000");
    system.set("memory.stat", "anon 300\nfile 650\nshmem 50");
    CHECK(system.groups().free_memory() == 650);
    system.set("memory.stat", "anon 1300");
    CHECK(system.groups().free_memory() == 0);
    CHECK(detail::with_defaults({}, system.groups()).memory > 0);
}

TEST_CASE("version 1: each controller has a hierarchy of its own") {
    const System system("5:cpuset:/pinned\n4:memory:/a/b\n2:cpu,cpuacct:/c\n0::/d\n",
                        "31 22 0:27 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
                        "32 22 0:28 / /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
                        "33 22 0:29 / /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
                        "34 22 0:30 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n");
    system.set("memory/a/b/memory.limit_in_bytes", "9223372036854771712");
    system.set("cpu,cpuacct/c/cpu.cfs_quota_us", "-1");
    system.set("cpu,cpuacct/c/cpu.cfs_period_us", "100000");
    CHECK_FALSE(system.groups().free_memory());
    CHECK_FALSE(system.groups().cores());

    system.set("memory/a/memory.limit_in_bytes", "1000");
    system.set("memory/a/memory.stat", "rss 1\nshmem 2\ntotal_cache 500\ntotal_rss 100\ntotal_shmem 20");
    system.set("cpu,cpuacct/c/cpu.cfs_quota_us", "150000");
    CHECK(system.groups().free_memory() == 880);
    CHECK(system.groups().cores() == 2);
}

TEST_CASE("a container may have only its own part of the hierarchy mounted, and anywhere") {
    constexpr std::string_view mount = "33 22 0:29 /box/1 /sys/fs/cgroup/my\\040memory ro - cgroup cgroup rw,memory\n";
    const System inside("4:memory:/box/1/inner\n", mount);
    inside.set("my memory/inner/memory.limit_in_bytes", 300);
    CHECK(inside.groups().free_memory() == 300 * mebibyte);
    inside.set("my memory/memory.stat", "hierarchical_memory_limit 4096");
    CHECK(inside.groups().free_memory() == 4096);

    const System beside("4:memory:/box/12\n", mount);
    beside.set("my memory/memory.limit_in_bytes", 300);
    CHECK_FALSE(beside.groups().free_memory());

    const System outside("0::/../elsewhere\n", unified_mount);
    outside.set("memory.max", 300);
    CHECK_FALSE(outside.groups().free_memory());
}

TEST_CASE("files that are missing or make no sense set no limit") {
    CHECK_FALSE(ControlGroups(Scratch().path()).free_memory());
    const System system("0::/\n", "nonsense\n" + std::string(unified_mount));
    system.set("memory.max", "");
    system.set("cpu.max", "100000 0");
    CHECK_FALSE(system.groups().free_memory());
    CHECK_FALSE(system.groups().cores());
}

TEST_CASE("the default limits follow the groups, and ranks divide them") {
    const System system("0::/job\n", unified_mount);
    system.set("job/memory.max", 64);
    system.set("job/cpu.max", "50000 100000");
    const Limits defaults = detail::with_defaults({}, system.groups());
    CHECK(defaults.threads == 1);
    CHECK(defaults.memory == 32 * mebibyte);
    const Limits chosen = detail::with_defaults({.threads = 5, .memory = 100 * mebibyte}, system.groups());
    CHECK(chosen.threads == 5);
    CHECK(chosen.memory == 100 * mebibyte);

    system.set("job/cpu.max", "200000 100000");
    Neighbours ranks;
    CHECK(detail::share_of(ranks, {}, system.groups()).threads == 1);
    CHECK(detail::share_of(ranks, {}, system.groups()).memory == 16 * mebibyte);
    CHECK(detail::share_of(ranks, {.threads = 4}).threads == 4);
    ranks.is_threaded = false;
    CHECK(detail::share_of(ranks, {.threads = 4}).threads == 1);
}
