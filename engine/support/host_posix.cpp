#include <precept/engine/support/host.hpp>

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <thread>

namespace precept::detail::host {

int cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

// How much of it is in use cannot be asked.
std::size_t available_memory() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t resident_memory() {
#ifdef __APPLE__
    constexpr std::size_t unit = 1;
#else
    constexpr std::size_t unit = 1024;
#endif
    rusage usage = {};
    return getrusage(RUSAGE_SELF, &usage) == 0 ? static_cast<std::size_t>(usage.ru_maxrss) * unit : 0;
}

void* map_table(std::size_t bytes) {
    void* const block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? nullptr : block;
}

int open_unnamed_file(const char*, mode_t) { return -1; }

bool name_file(int, const char*) {
    errno = ENOTSUP;
    return false;
}

}  // namespace precept::detail::host
