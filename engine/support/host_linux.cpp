#include <precept/engine/support/host.hpp>

#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

namespace precept::detail::host {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

char* map_pages(std::size_t bytes, int flags) {
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return block == MAP_FAILED ? nullptr : static_cast<char*>(block);
}

std::string path_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

int cores() {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
    return static_cast<int>(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN)));
}

std::size_t available_memory() {
    std::size_t bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
    std::ifstream system("/proc/meminfo");
    for (std::string word; system >> word;)
        if (std::size_t kibibytes = 0; word == "MemAvailable:" && system >> kibibytes) bytes = kibibytes * 1024;
    return bytes;
}

std::size_t resident_memory() {
    char text[128] = {};
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    const bool readable = read(file, text, sizeof text - 1) > 0;
    close(file);
    const std::size_t second_field = std::string_view(text).find(' ');
    if (!readable || second_field == std::string_view::npos) return 0;
    return std::strtoull(text + second_field, nullptr, 10) * page_size();
}

// With small pages, every probe of a large table would miss the TLB. Huge ones must be aligned.
void* map_table(std::size_t bytes) {
    if (bytes < huge_page) return map_pages(bytes, MAP_POPULATE);
    const std::size_t size = (bytes + page_size() - 1) / page_size() * page_size();
    char* const room = map_pages(size + huge_page, 0);
    if (room == nullptr) return nullptr;
    const std::size_t before = -reinterpret_cast<std::uintptr_t>(room) % huge_page;
    if (before > 0) munmap(room, before);
    munmap(room + before + size, huge_page - before);
    madvise(room + before, size, MADV_HUGEPAGE);
    return room + before;
}

int open_unnamed_file(const char* folder, mode_t mode) {
    const int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0 || access(path_of(descriptor).c_str(), F_OK) == 0) return descriptor;
    close(descriptor);  // without /proc it could never be named
    return -1;
}

bool name_file(int descriptor, const char* path) {
    return linkat(AT_FDCWD, path_of(descriptor).c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace precept::detail::host
