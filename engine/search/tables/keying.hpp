#pragma once

#include <precept/engine/search/crew/crew.hpp>
#include <precept/engine/search/tables/key_symmetry.hpp>

namespace precept::detail {

/// All that decides the keys of the positions after some start, in one word that can be saved or sent.
struct KeyRecipe {
    Word word = 0;

    KeyRecipe(std::span<const BoardMap> maps, bool trusts_legend) : word(trusts_legend ? 1 : 0) {
        for (const BoardMap& map : maps) word |= Word{2} << static_cast<int>(map.symmetry());
    }
    explicit KeyRecipe(Word saved) : word(saved) {}

    bool trusts_legend() const { return word % 2 != 0; }

    std::vector<BoardMap> maps(const Rules& rules) const {
        std::vector<BoardMap> maps;
        for (int symmetry = 0; symmetry < symmetry_count; ++symmetry)
            if ((word & Word{2} << symmetry) != 0)
                if (auto map = BoardMap::of(rules, static_cast<Symmetry>(symmetry))) maps.push_back(std::move(*map));
        return maps;
    }
};

/// Gives each position that can follow a start its key. Two get the same only if they are equal, or one is the image
/// of the other under one of `maps`.
class Keying {
public:
    /// Throws Contradiction as KeySymmetry does.
    Keying(const Position& start, std::span<const BoardMap> maps, bool trusts_legend)
        : packing_(rules_of(start.game()), words_of(start), maps, trusts_legend),
          symmetry_(rules_of(start.game()), packing_, maps),
          recipe_(maps, trusts_legend) {}

    KeyRecipe recipe() const { return recipe_; }
    int bits() const { return packing_.bits(); }
    std::size_t words() const { return packing_.words(); }
    std::size_t position_words() const { return packing_.position_words(); }
    bool are_keys(std::span<const Word> keys) const { return packing_.are_keys(keys); }

    /// Spoils `positions`, and returns the part of `keys` that it filled. Throws LegendBroken.
    std::span<const Word> encode(std::span<Word> positions, Metered<Word>& keys) const {
        const std::size_t size = positions.size() / position_words() * words();
        if (keys.size() < size) keys.resize(size);
        packing_.pack(positions, keys.data());
        symmetry_.normalise({keys.data(), size});
        return {keys.data(), size};
    }

    std::vector<Word> key_of(std::span<const Word> position) const {
        std::vector<Word> copy(position.begin(), position.end());
        std::vector<Word> key(words());
        packing_.pack(copy, key.data());
        symmetry_.normalise(key);
        return key;
    }

    /// Replaces `into` by how many positions have each of `keys`.
    void count_positions(std::span<const Word> keys, std::vector<std::uint8_t>& into) const {
        symmetry_.count_images(keys, into);
    }

    /// Replaces `positions` by those of `keys`.
    void decode(std::span<const Word> keys, Metered<Word>& positions) const {
        positions.resize(keys.size() / words() * position_words());
        packing_.unpack(keys.data(), positions);
    }

    /// Expands the positions of `keys`, a batch at a time, and calls `visit(first, expansion)` for each batch, where
    /// `first` is the index of its first key. `scratch` is overwritten.
    template <class Visit>
    void expand(Worker& worker, std::span<const Word> keys, bool is_last_ply, Metered<Word>& scratch,
                Visit visit) const {
        const std::size_t total = keys.size() / words();
        for (std::size_t first = 0, count = 0; first < total; first += count) {
            count = std::min(worker.batch(), total - first);
            decode(keys.subspan(first * words(), count * words()), scratch);
            visit(first, worker.expand(scratch, is_last_ply));
        }
    }

private:
    KeyPacking packing_;
    KeySymmetry symmetry_;
    KeyRecipe recipe_;
};

/// Runs `job(keying)` with the shortest keys. If play breaks the legend, runs it again with keys that assume nothing.
template <class Job>
void with_keying(const Position& start, std::span<const BoardMap> maps, Job job, bool trusts_legend = true) {
    try {
        job(Keying(start, maps, trusts_legend));
    } catch (const LegendBroken&) {
        job(Keying(start, maps, false));
    }
}

}  // namespace precept::detail
