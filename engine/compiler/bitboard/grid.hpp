#pragma once

#include <precept/engine/compiler/circuit/circuit.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace precept::detail::bitboard {

inline constexpr int max_plane_words = 11;  // 26 by 26

/// A set of cells that is known when the rules are compiled.
using Mask = std::array<Word, max_plane_words>;

/// A set of cells that the program computes. A truth value is the set of all cells or of none.
using Cells = std::array<Wire, max_plane_words>;

/// Where one cell lies from another.
struct Offset {
    int files = 0;
    int ranks = 0;

    Offset operator+(Offset other) const { return {files + other.files, ranks + other.ranks}; }
    Offset operator-(Offset other) const { return {files - other.files, ranks - other.ranks}; }
    Offset operator-() const { return {-files, -ranks}; }
    bool operator==(const Offset&) const = default;
};

/// How many king's moves an offset takes.
inline int reach_of(Offset offset) { return std::max(std::abs(offset.files), std::abs(offset.ranks)); }

/// A board's shape, as masks.
class Grid {
public:
    explicit Grid(const Rules& rules);

    int words() const { return words_; }
    const Mask& cells() const { return cells_; }
    bool has_holes() const { return has_holes_; }

    /// Every offset that two cells can have.
    const std::vector<Offset>& offsets() const { return offsets_; }

    /// How many bits apart two cells at this offset are.
    int distance(Offset offset) const { return offset.files + offset.ranks * width_; }

    /// The direction in which an offset lies on a straight line, or a negative number.
    Value direction_of(Offset offset) const { return board_.direction_towards(offset.files, offset.ranks); }

    /// The cells that have a cell at `offset`.
    const Mask& reaching(Offset offset) const;

    /// The cells from which no hole lies on the straight line between the two offsets.
    Mask unbroken(Offset from, Offset to) const;

    Mask both(Mask a, const Mask& b) const;
    bool is_empty(const Mask& mask) const;
    bool covers(const Mask& outer, const Mask& inner) const;
    std::vector<Value> list(const Mask& mask) const;

    static void insert(Mask& mask, Value cell) { mask[cell / 64] |= Word{1} << cell % 64; }
    static bool contains(const Mask& mask, Value cell) { return (mask[cell / 64] >> cell % 64 & 1) != 0; }

private:
    Board board_;
    int width_;
    int height_;
    int words_;
    bool has_holes_;
    Mask cells_{};
    Mask nowhere_{};
    std::vector<Offset> offsets_;
    std::vector<Mask> reaching_;
};

/// Operations on sets of cells, as gates of a circuit.
class Sets {
public:
    Sets(Circuit& circuit, const Grid& grid) : circuit_(circuit), grid_(grid) {}

    static Cells uniform(Wire truth) {
        Cells set;
        set.fill(truth);
        return set;
    }
    Cells constant(const Mask& mask) const;
    Cells both(Cells a, const Cells& b) const;
    Cells either(Cells a, const Cells& b) const;
    Cells complement(Cells a) const;
    Cells within(Cells a, const Mask& mask) const;
    bool is_empty(const Cells& a) const;

    /// The cells whose cell at `offset` is in `set`. Cells that have no such cell get rubbish.
    Cells looking(const Cells& set, Offset offset) const;

    Wire any(const Cells& set) const;
    Wire contains(const Cells& set, Value cell) const;
    Wire count(const Cells& set) const;

    /// The set of just the cell with this number, and back.
    Cells only(Wire cell) const;
    Wire cell_of(const Cells& single) const;

private:
    Circuit& circuit_;
    const Grid& grid_;
};

}  // namespace precept::detail::bitboard
