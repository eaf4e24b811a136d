// The order is that of a dictionary, whose letters are the bits of a key. A sample of the layer's moves decides which
// bits come first: those that moves change in one direction only, such as the top bit of a score, or the last square
// of a race. Each further bit is judged by the moves that leave all the earlier ones alone.
#include <precept/engine/search/chance/sweep_order.hpp>

#include <algorithm>
#include <array>

namespace precept::detail {
namespace {

/// A move that stays in the layer, as the bits of the key that it changes.
struct SampledMove {
    std::vector<std::pair<int, bool>> changes;  // each with its new value
    double weight = 0;
};

std::vector<SampledMove> sample_moves(std::span<const Word> keys, const Layers& layers, int layer,
                                      Branching& branching) {
    constexpr std::size_t sampled_vertices = 2048;
    constexpr std::size_t most_moves = 32768;
    const std::size_t words = branching.keying().words();
    // The hash picks them, since the order of the keys depends on the threads.
    const KeyShape shape = {branching.keying().bits()};
    std::vector<Word> sample;
    for (std::size_t at = 0; at < keys.size(); at += words)
        if (random_below(shape.hash(&keys[at]), keys.size() / words) < sampled_vertices)
            sample.insert(sample.end(), &keys[at], &keys[at] + words);

    std::vector<SampledMove> moves;
    const Word* batch = sample.data();
    branching.branch(branching.crew().worker(0), sample, [&](const Branches& branches) {
        for (std::size_t n = 0; n < branches.children() && moves.size() < most_moves; ++n) {
            if (layers.layer_of(branches.child_materials[n]) != layer) continue;
            const Branches::Choice& choice = branches.choice_with(n);
            SampledMove& move = moves.emplace_back();
            move.weight = std::abs(choice.odds);
            for (std::size_t word = 0; word < words; ++word) {
                const Word after = branches.keys[n * words + word];
                for (Word left = after ^ batch[choice.vertex * words + word]; left != 0; left &= left - 1)
                    move.changes.emplace_back(64 * word + std::countr_zero(left), (after & left & -left) != 0);
            }
        }
        batch += branches.materials.size() * words;
    });
    return moves;
}

/// A bit of the key, and the value that sorts first.
struct Letter {
    int bit = 0;
    bool first = false;
};

/// The first 64 letters. Bits that no move is seen to change come last.
std::vector<Letter> choose_letters(std::vector<SampledMove> moves, int bits) {
    constexpr double doubt = 0.5;  // the weight of the move against a bit that the sample may have missed
    std::vector<Letter> letters;
    std::vector<bool> is_chosen(bits);
    while (std::ssize(letters) < std::min(bits, 64)) {
        std::vector<std::array<double, 2>> weights(bits);  // of the moves that clear each bit, and that set it
        for (const SampledMove& move : moves)
            for (const auto& [bit, value] : move.changes) weights[bit][value ? 1 : 0] += move.weight;
        const auto merit = [&](int bit) {
            const auto [least, most] = std::minmax(weights[bit][0], weights[bit][1]);
            return is_chosen[bit] ? -1 : most / (least + doubt);
        };
        int best = 0;
        for (int bit = 1; bit < bits; ++bit)
            if (merit(bit) >= merit(best)) best = bit;
        letters.push_back({best, weights[best][1] > weights[best][0]});
        is_chosen[best] = true;
        std::erase_if(moves, [&](const SampledMove& move) {
            return std::ranges::any_of(move.changes, [&](const auto& change) { return change.first == best; });
        });
    }
    return letters;
}

/// Reads a key's letters as one number, a byte of the key at a time.
class Ranker {
public:
    Ranker(const std::vector<Letter>& letters, int bits) : by_byte_((bits + 7) / 8) {
        Word place = Word{1} << 63;
        for (const Letter letter : letters) {
            for (unsigned byte = 0; byte < 256; ++byte)
                if (((byte >> letter.bit % 8 & 1) != 0) != letter.first) by_byte_[letter.bit / 8][byte] |= place;
            place >>= 1;
        }
    }

    Word operator()(const Word* key) const {
        Word rank = 0;
        for (std::size_t n = 0; n < by_byte_.size(); ++n) rank |= by_byte_[n][key[n / 8] >> n % 8 * 8 & 0xff];
        return rank;
    }

private:
    std::vector<std::array<Word, 256>> by_byte_;
};

struct RankedKey {
    Word rank = 0;
    const Word* key = nullptr;
};

/// Halves the keys until each thread has parts of its own to sort.
void sort_by_rank(Metered<RankedKey>& keys, Crew& crew) {
    const auto parts = std::bit_ceil(static_cast<std::size_t>(crew.size()));
    const auto edge = [&](std::size_t part, std::size_t of) { return keys.data() + keys.size() * part / of; };
    for (std::size_t count = 1; count < parts; count *= 2)
        crew.share(count, [&](Worker&, std::uint64_t n) {
            std::ranges::nth_element(edge(n, count), edge(2 * n + 1, 2 * count), edge(n + 1, count), {},
                                     &RankedKey::rank);
        });
    crew.share(parts, [&](Worker&, std::uint64_t n) {
        std::ranges::sort(edge(n, parts), edge(n + 1, parts), {}, [](const RankedKey& key) { return key.rank; });
    });
}

}  // namespace

Metered<Word> in_sweep_order(Layers& layers, int layer, Branching& branching) {
    const Metered<Word> keys = layers.take_keys(layer);
    const std::size_t words = branching.keying().words();
    const int bits = branching.keying().bits();
    const Ranker rank_of(choose_letters(sample_moves(keys, layers, layer, branching), bits), bits);

    Metered<RankedKey> ranked(branching.crew().budget());
    ranked.reserve(keys.size() / words);
    for (std::size_t at = 0; at < keys.size(); at += words) ranked.push_back({rank_of(&keys[at]), &keys[at]});
    sort_by_rank(ranked, branching.crew());

    Metered<Word> sorted(branching.crew().budget());
    sorted.reserve(keys.size());
    for (const RankedKey& next : ranked)
        for (std::size_t word = 0; word < words; ++word) sorted.push_back(next.key[word]);
    return sorted;
}

}  // namespace precept::detail
