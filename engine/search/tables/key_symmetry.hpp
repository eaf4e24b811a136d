#pragma once

#include <precept/engine/search/tables/key_packing.hpp>

namespace precept::detail {

/// Applies symmetries to packed keys, in which they only move bits about, unless a number is a cell or a direction.
class KeySymmetry {
public:
    /// Throws Contradiction if a map takes a key out of the packing, which no group of maps does.
    KeySymmetry(const Rules& rules, const KeyPacking& packing, std::span<const BoardMap> maps);

    /// Replaces each key by the least of its images, which is the same for all of them.
    void normalise(std::span<Word> keys) const;

    /// Replaces `into` by the number of different images that each key has, itself among them. The maps must form a
    /// group with the identity.
    void count_images(std::span<const Word> keys, std::vector<std::uint8_t>& into) const;

private:
    /// A number in the key whose value a symmetry changes.
    struct SpatialField {
        int offset;
        int bits;
        Type type;
    };

    void tabulate(int bits);

    /// Calls `visit(first, images)` for each map and each run of keys, where `first` is the index of the run's first
    /// word. It may change those keys.
    template <class Visit>
    void each_run_of_images(std::span<const Word> keys, Visit visit) const;

    void map_key(std::size_t map, const Word* key, Word* image) const;

    std::size_t words_;
    std::vector<BoardMap> maps_;
    std::vector<std::vector<int>> places_;  // by map, where each bit goes
    std::vector<SpatialField> fields_;
    std::vector<std::vector<Word>> by_byte_;  // for short keys: by map, what each value of each byte gives to the image
};

}  // namespace precept::detail
