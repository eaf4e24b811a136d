#include <precept/engine/support/metered.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>

namespace precept::detail {
namespace {

constexpr std::size_t smallest_mapping = std::size_t{32} << 10;
constexpr std::size_t huge_page = std::size_t{2} << 20;

/// What a block really takes: whole pages, or the heap's bookkeeping as well.
std::size_t footprint(std::size_t bytes) { return bytes < smallest_mapping ? bytes + 16 : ((bytes - 1) | 4095) + 1; }

char* map_pages(std::size_t bytes, int flags) {
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    return block == MAP_FAILED ? nullptr : static_cast<char*>(block);
}

/// Tables are probed at random, which with small pages misses the TLB every time. Huge ones must be aligned.
void* map_block(std::size_t bytes) {
    if (bytes < huge_page) return map_pages(bytes, MAP_POPULATE);
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t size = (bytes + page - 1) / page * page;
    char* const room = map_pages(size + huge_page, 0);
    if (room == nullptr) return nullptr;
    const std::size_t before = -reinterpret_cast<std::uintptr_t>(room) % huge_page;
    if (before > 0) munmap(room, before);
    munmap(room + before + size, huge_page - before);
    madvise(room + before, size, MADV_HUGEPAGE);
    return room + before;
}

}  // namespace

void* allocate_metered(Budget& budget, std::size_t bytes) {
    charge(budget, footprint(bytes));
    if (void* block = bytes < smallest_mapping ? std::malloc(bytes) : map_block(bytes)) return block;
    budget.release(footprint(bytes));
    halt_as_too_large(budget);
}

// The system's pages are zeros already.
void* allocate_zeros(Budget& budget, std::size_t bytes) {
    void* const block = allocate_metered(budget, bytes);
    return bytes < smallest_mapping ? std::memset(block, 0, bytes) : block;
}

void free_metered(Budget& budget, void* block, std::size_t bytes) noexcept {
    if (bytes < smallest_mapping)
        std::free(block);
    else
        munmap(block, bytes);
    budget.release(footprint(bytes));
}

void halt_as_too_large(Budget& budget) {
    budget.reserve(std::numeric_limits<std::size_t>::max());
    throw Halted{};
}

}  // namespace precept::detail
