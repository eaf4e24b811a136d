#include <precept/engine/support/metered.hpp>

#include <precept/engine/support/host.hpp>

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>

namespace precept::detail {
namespace {

constexpr std::size_t smallest_mapping = std::size_t{32} << 10;

/// What a block really takes: whole pages, or the heap's bookkeeping as well.
std::size_t footprint(std::size_t bytes) { return bytes < smallest_mapping ? bytes + 16 : ((bytes - 1) | 4095) + 1; }

}  // namespace

void* allocate_metered(Budget& budget, std::size_t bytes) {
    charge(budget, footprint(bytes));
    if (void* block = bytes < smallest_mapping ? std::malloc(bytes) : host::map_table(bytes)) return block;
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
    budget.halt(Stop::memory);
    throw Halted{};
}

}  // namespace precept::detail
