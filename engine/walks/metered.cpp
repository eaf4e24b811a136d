#include <precept/engine/walks/metered.hpp>

#include <sys/mman.h>

#include <cstdlib>
#include <limits>

namespace precept::detail {
namespace {

constexpr std::size_t smallest_mapping = std::size_t{32} << 10;
constexpr std::size_t huge_page = std::size_t{2} << 20;

/// What a block really takes: whole pages, or the heap's bookkeeping as well.
std::size_t footprint(std::size_t bytes) { return bytes < smallest_mapping ? bytes + 16 : (bytes | 4095) + 1; }

void* map_block(std::size_t bytes) {
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return nullptr;
    // Tables are probed at random, which with small pages misses the TLB every time.
    if (bytes >= huge_page) madvise(block, bytes, MADV_HUGEPAGE);
    return block;
}

}  // namespace

void* allocate_metered(Budget& budget, std::size_t bytes) {
    charge(budget, footprint(bytes));
    if (void* block = bytes < smallest_mapping ? std::malloc(bytes) : map_block(bytes)) return block;
    budget.release(footprint(bytes));
    halt_as_too_large(budget);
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
