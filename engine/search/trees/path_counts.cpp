#include <precept/engine/search/trees/path_counts.hpp>
#include <precept/engine/support/scramble.hpp>

namespace precept::detail {
namespace {

/// No position has 2^24 moves, so one ply's nodes are fewer than the last one's times that.
constexpr std::size_t bits_of_growth = 24;

/// Plies with fewer positions are not worth waking another thread for.
constexpr std::uint64_t smallest_shared_ply = 512;

/// `sum` need not be aligned, and has room for the result.
void add_words(void* sum, const Word* more, std::size_t words) {
    auto* bytes = static_cast<unsigned char*>(sum);
    bool carry = false;
    for (std::size_t i = 0; i < words; ++i, bytes += sizeof(Word)) {
        Word word = 0;
        std::memcpy(&word, bytes, sizeof word);
        const bool first_carry = __builtin_add_overflow(word, Word{carry}, &word);
        carry = __builtin_add_overflow(word, more[i], &word) || first_carry;
        std::memcpy(bytes, &word, sizeof word);
    }
}

}  // namespace

/// One worker's part of a ply.
struct alignas(64) PathCounts::Desk {
    Desk(SharedTable& next, std::size_t players, Budget& budget)
        : shape(next.shape()),
          width(shape.payload_bytes / sizeof(Word)),
          queues(next, width, budget),
          entry(shape.words() + width),
          slots(budget),
          keys(budget),
          positions(budget),
          children(budget),
          sums{Number(width), std::vector(4 * players, Number(width))} {}

    Word* paths() { return &entry[shape.words()]; }

    void operator()(const Word* arrived, unsigned char* payload, bool) const {
        add_words(payload, arrived + shape.words(), width);
    }

    KeyShape shape;
    std::size_t width;  // of a number
    SharedTable::Queues queues;
    std::vector<Word> entry;  // a key, then its paths
    Metered<std::size_t> slots;
    Metered<Word> keys;
    Metered<Word> positions;
    Metered<Word> children;
    Sums sums;
};

PathCounts::PathCounts(const Position& root, const Keying& keying, Crew& crew)
    : keying_(keying),
      crew_(crew),
      players_(root.game().players().size()),
      ply_(std::make_unique<SharedTable>(KeyShape{keying.bits(), sizeof(Word)}, crew)) {
    Desk desk(*ply_, players_, crew.budget());
    desk.entry = keying.key_of(words_of(root));
    desk.entry.push_back(1);
    desk.queues.add(desk.entry.data(), desk.shape.hash(desk.entry.data()), desk);
    desk.queues.flush(desk);
}

PathCounts::Sums PathCounts::advance(std::size_t bits, bool is_last) {
    const std::size_t width = (bits + bits_of_growth + 63) / 64;
    const KeyShape shape = {keying_.bits(), width * sizeof(Word), scramble(ply_->shape().salt + 1)};
    auto next = std::make_unique<SharedTable>(shape, crew_);
    std::vector<std::optional<Desk>> desks(crew_.size());
    const auto slices = ply_->slices();
    const std::size_t tasks = positions() < smallest_shared_ply ? 1 : slices.size();
    const auto add_desks = [&] {
        Sums sums = {Number(width), std::vector(4 * players_, Number(width))};
        for (const std::optional<Desk>& desk : desks) {
            if (!desk) continue;
            add_words(sums.continued.data(), desk->sums.continued.data(), width);
            for (std::size_t i = 0; i < sums.finished.size(); ++i)
                add_words(sums.finished[i].data(), desk->sums.finished[i].data(), width);
        }
        return sums;
    };
    try {
        crew_.share(tasks, [&](Worker& worker, std::uint64_t task) {
            std::optional<Desk>& desk = desks[worker.number()];
            if (!desk) desk.emplace(*next, players_, crew_.budget());
            for (std::size_t n = task; n < slices.size(); n += tasks) expand(worker, *desk, slices[n], is_last);
        });
        for (std::optional<Desk>& desk : desks)
            if (desk) desk->queues.flush(*desk);
    } catch (const Halted&) {
        partial_ply_ = add_desks().continued;
        throw;
    }
    ply_ = std::move(next);
    return add_desks();
}

/// Passes each position's number of paths on to its children, or adds it to the total for its outcome if play ends
/// there.
void PathCounts::expand(Worker& worker, Desk& desk, const SharedTable::Slice& slice, bool is_last) const {
    const KeyTable& table = ply_->shard(slice.shard);
    const std::size_t bytes = std::min(table.shape().payload_bytes, desk.shape.payload_bytes);
    const auto load_paths = [&](std::size_t n) { std::memcpy(desk.paths(), table.payload(desk.slots[n]), bytes); };
    ply_->collect(slice, desk.keys, desk.slots);
    keying_.expand(worker, desk.keys, is_last, desk.positions, [&](std::size_t first, Expansion& expansion) {
        for (std::size_t parent = 0; parent < expansion.outcomes.size(); ++parent) {
            if (!expansion.outcomes[parent].finished()) continue;
            load_paths(first + parent);
            add_words(desk.sums.finished[index_of(expansion.outcomes[parent])].data(), desk.paths(), desk.width);
        }
        const Word* key = keying_.encode(expansion.children, desk.children).data();
        for (const std::uint32_t parent : expansion.parents) {
            load_paths(first + parent);
            add_words(desk.sums.continued.data(), desk.paths(), desk.width);
            std::copy_n(key, keying_.words(), desk.entry.begin());
            desk.queues.add(desk.entry.data(), desk.shape.hash(key), desk);
            key += keying_.words();
        }
    });
}

}  // namespace precept::detail
