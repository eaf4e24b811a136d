#include <precept/engine/compiler/bitboard/grid.hpp>

#include <algorithm>
#include <tuple>

namespace precept::detail::bitboard {

Grid::Grid(const Rules& rules)
    : board_(rules.board),
      width_(rules.board.width),
      height_(rules.board.height),
      words_(std::max(rules.board.words, 1)),
      has_holes_(rules.types[Rules::cell_type].size != width_ * height_) {
    if (words_ > max_plane_words) throw Unsupported("the board has more cells than one of 26 by 26");
    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) insert(cells_, rules.member(Rules::cell_type, n));
    for (int ranks = 1 - height_; ranks < height_; ++ranks) {
        for (int files = 1 - width_; files < width_; ++files) {
            Mask& mask = reaching_.emplace_back();
            for (int rank = std::max(0, -ranks); rank < std::min(height_, height_ - ranks); ++rank)
                for (int file = std::max(0, -files); file < std::min(width_, width_ - files); ++file)
                    if (const Value cell = file + rank * width_; contains(cells_, cell + distance({files, ranks})))
                        insert(mask, cell);
            mask = both(mask, cells_);
            if (!is_empty(mask)) offsets_.push_back({files, ranks});
        }
    }
    // Nearest first, so that a long line shares the gates of the shorter ones.
    std::sort(offsets_.begin(), offsets_.end(), [](Offset a, Offset b) {
        return std::tuple(reach_of(a), a.ranks, a.files) < std::tuple(reach_of(b), b.ranks, b.files);
    });
}

const Mask& Grid::reaching(Offset offset) const {
    if (std::abs(offset.files) >= width_ || std::abs(offset.ranks) >= height_) return nowhere_;
    return reaching_[(offset.ranks + height_ - 1) * (2 * width_ - 1) + offset.files + width_ - 1];
}

Mask Grid::unbroken(Offset from, Offset to) const {
    const int direction = direction_of(to - from);
    Mask mask = cells_;
    for (; from != to; from = from + Offset{direction_files[direction], direction_ranks[direction]})
        mask = both(mask, reaching(from));
    return mask;
}

Mask Grid::both(Mask a, const Mask& b) const {
    for (int i = 0; i < words_; ++i) a[i] &= b[i];
    return a;
}

bool Grid::is_empty(const Mask& mask) const { return covers(nowhere_, mask); }

bool Grid::covers(const Mask& outer, const Mask& inner) const {
    for (int i = 0; i < words_; ++i)
        if ((inner[i] & ~outer[i]) != 0) return false;
    return true;
}

std::vector<Value> Grid::list(const Mask& mask) const {
    std::vector<Value> cells;
    for (int i = 0; i < words_; ++i)
        for (Word left = mask[i]; left != 0; left &= left - 1) cells.push_back(64 * i + std::countr_zero(left));
    return cells;
}

Cells Sets::constant(const Mask& mask) const { return within(uniform(Circuit::ones), mask); }

Cells Sets::both(Cells a, const Cells& b) const {
    for (int i = 0; i < grid_.words(); ++i) a[i] = circuit_.bit_and(a[i], b[i]);
    return a;
}

Cells Sets::either(Cells a, const Cells& b) const {
    for (int i = 0; i < grid_.words(); ++i) a[i] = circuit_.bit_or(a[i], b[i]);
    return a;
}

Cells Sets::complement(Cells a) const {
    for (int i = 0; i < grid_.words(); ++i) a[i] = circuit_.bit_not(a[i]);
    return a;
}

Cells Sets::within(Cells a, const Mask& mask) const {
    for (int i = 0; i < grid_.words(); ++i) a[i] = circuit_.mask(a[i], mask[i]);
    return a;
}

bool Sets::is_empty(const Cells& a) const {
    return std::all_of(a.begin(), a.begin() + grid_.words(), [](Wire word) { return word == Circuit::zero; });
}

Cells Sets::looking(const Cells& set, Offset offset) const {
    const int words = grid_.words();
    const int distance = grid_.distance(offset);
    if (distance == 0) return set;
    // Since what is shifted in is rubbish anyway, a complement can wait until after the shift, where it may be free.
    const bool inverted =
        std::all_of(set.begin(), set.begin() + words, [&](Wire word) { return is_complement(circuit_[word]); });
    if (inverted) return complement(looking(complement(set), offset));

    Cells shifted = uniform(Circuit::zero);
    for (int to = 0; to < words; ++to)
        for (int from = 0; from < words; ++from)
            shifted[to] = circuit_.bit_or(shifted[to], circuit_.shift(set[from], 64 * (from - to) - distance));
    return shifted;
}

Wire Sets::any(const Cells& set) const {
    Wire all = Circuit::zero;
    for (int i = 0; i < grid_.words(); ++i) all = circuit_.bit_or(all, set[i]);
    return circuit_.any(all);
}

Wire Sets::contains(const Cells& set, Value cell) const {
    return circuit_.any(circuit_.mask(set[cell / 64], Word{1} << cell % 64));
}

Wire Sets::count(const Cells& set) const {
    Wire sum = Circuit::zero;
    for (int i = 0; i < grid_.words(); ++i) sum = circuit_.add(sum, circuit_.popcount(set[i]));
    return sum;
}

Cells Sets::only(Wire cell) const {
    Cells set = uniform(Circuit::zero);
    for (int i = 0; i < grid_.words(); ++i)
        set[i] = circuit_.apply(Gate::one_hot, circuit_.subtract(cell, circuit_.number(64 * i)));
    return set;
}

Wire Sets::cell_of(const Cells& single) const {
    Wire cell = Circuit::zero;
    for (int i = 0; i < grid_.words(); ++i) {
        const Wire below = circuit_.popcount(circuit_.subtract(single[i], circuit_.number(1)));
        cell = circuit_.select(circuit_.any(single[i]), circuit_.add(below, circuit_.number(64 * i)), cell);
    }
    return cell;
}

}  // namespace precept::detail::bitboard
