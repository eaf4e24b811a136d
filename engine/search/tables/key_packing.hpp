#pragma once

#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/search/symmetry/stored.hpp>
#include <precept/engine/search/tables/exclusive_planes.hpp>

namespace precept::detail {

/// Thrown by a packing that trusted the legend, on meeting a position that the legend cannot draw.
struct LegendBroken {};

/// Packs the positions that can follow one start into keys with no bit to spare: none for padding, holes, the unused
/// range of a number, or facts that no effect can change. Bit 0 of a key is always set, so a table can tell it from an
/// empty slot.
class KeyPacking {
public:
    /// The keys also have room for the images of those positions under `maps`.
    KeyPacking(const Rules& rules, std::span<const Word> start, std::span<const BoardMap> maps, bool trusts_legend);

    int bits() const { return bits_; }
    std::size_t words() const { return (bits_ + 63) / 64; }
    std::size_t position_words() const { return fixed_.size(); }

    /// Where a bit of a folded position goes in the key, or -1 if it never changes.
    int place(std::int64_t address) const;

    /// Spoils `positions`. Throws LegendBroken.
    void pack(std::span<Word> positions, Word* keys) const;
    void unpack(const Word* keys, std::span<Word> positions) const;

    /// Whether `pack` could have made each of these, so that it is safe to store them and to expand their positions.
    bool are_keys(std::span<const Word> keys) const;

private:
    /// The turn or a number, if its bits could hold more than its range.
    struct Field {
        int offset = 0;  // in the key
        int bits = 0;
        Word most = 0;
    };

    /// The bits that vary in one word of a position. They are slid together in six steps, of 1, 2, 4, ... places.
    struct Lane {
        Word mask = 0;
        int offset = 0;  // in the key
        int bits = 0;
        std::array<Word, 6> slides = {};
        bool has_gaps = false;

        Lane(Word varying, int first_bit);
        Word squeeze(Word word) const;
        Word spread(Word squeezed) const;
    };

    std::vector<Word> cells_;  // a plane with every cell
    std::vector<ExclusivePlanes> exclusive_;
    std::vector<Word> fixed_;  // the bits that are set in every position
    std::vector<Lane> lanes_;  // one for each word
    std::vector<Field> fields_;
    int bits_ = 1;
};

}  // namespace precept::detail
