#include <precept/engine/search/tables/shared_table.hpp>

namespace precept::detail {
namespace {

constexpr std::size_t fewest_shards = 32;
constexpr std::size_t most_shards = 4096;  // the bits of a hash above these choose a rank

}  // namespace

SharedTable::SharedTable(KeyShape shape, const Crew& crew) : shape_(shape) {
    const std::size_t count = std::clamp(std::bit_ceil(std::size_t{8} * crew.size()), fewest_shards, most_shards);
    shards_.reserve(count);
    for (std::size_t shard = 0; shard < count; ++shard)
        shards_.emplace_back(KeyTable(shape, crew.budget(), 32 + shard % 16));
}

void SharedTable::clear(std::uint64_t expected) {
    for (Shard& shard : shards_) shard.table.clear(expected / shards_.size());
}

std::uint64_t SharedTable::size() const {
    std::uint64_t total = 0;
    for (const Shard& shard : shards_) total += shard.table.size();
    return total;
}

std::vector<SharedTable::Slice> SharedTable::slices() const {
    std::vector<Slice> slices;
    for (std::size_t index = 0; index < shards(); ++index)
        for (std::size_t first = 0; first < shard(index).capacity(); first += slots_in_a_slice)
            slices.push_back({index, first, std::min(first + slots_in_a_slice, shard(index).capacity())});
    return slices;
}

void SharedTable::collect(const Slice& slice, Metered<Word>& keys, Metered<std::size_t>& slots) const {
    const KeyTable& table = shard(slice.shard);
    slots.clear();
    for (std::size_t slot = slice.first; slot < slice.last; ++slot)
        if (table.occupied(slot)) slots.push_back(slot);
    keys.resize(slots.size() * shape_.words());
    for (std::size_t i = 0; i < slots.size(); ++i) table.read_key(slots[i], &keys[i * shape_.words()]);
}

}  // namespace precept::detail
