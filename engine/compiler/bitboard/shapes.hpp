// What is known of moves' names when the rules load. A part of a name that depends on the position is a *blank*, and
// the *shape* of a name has a set of possible letters at each place in a blank.
#pragma once

#include <precept/rules/model/rules.hpp>

#include <bitset>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace precept::detail::bitboard {

/// One place in a shape: a byte stands for itself, and a larger value for a set of bytes in an Alphabet.
using Letter = char32_t;
using Shape = std::u32string;
using Shapes = std::vector<Shape>;

/// The parts that a list of parts, or a `maybe`, prints one after another.
std::span<const Node> printed_parts(const Rules& rules, const Node& list);

/// The term that a part of a notation prints.
const Node& printed_term(const Rules& rules, const Node& part);

/// A text, a term, a `letter` or an `upper` as it prints when its term has `value`.
Text printed(const Rules& rules, const Node& part, Value value);

/// Every way to follow one of `shapes` by one of `more`. Throws Unsupported if there are too many.
Shapes followed_by(const Shapes& shapes, const Shapes& more);

/// Makes the shapes of blanks. Names with one shape have their blanks in the same places and print them in the same
/// way, so such names are equal only if the blanks have equal values.
class Alphabet {
public:
    explicit Alphabet(const Rules& rules);

    /// One shape for each length that a part may have. If it is a number, that lies from `low` to `high`.
    const Shapes& of_blank(const Node& part, std::int64_t low, std::int64_t high);

    /// The shapes of any part when nothing is known of its variables or conditions.
    Shapes of_any(const Node& part);

    bool may_match(Letter one, Letter other) const { return (bytes_[one] & bytes_[other]).any(); }

private:
    using Bytes = std::bitset<256>;
    /// How a blank prints, and whether this is its first place.
    using Role = std::tuple<Op, Sort, bool>;

    Letter letter_for(const Bytes& bytes, Role role);
    std::vector<std::string> examples(const Node& part, std::size_t digits) const;
    Bytes conditional_bytes(const Node& part, bool is_conditional);

    const Rules& rules_;
    std::vector<Bytes> bytes_;  // by letter
    std::map<std::pair<std::string, Role>, Letter> letters_;
    std::map<std::pair<const Node*, std::size_t>, Shapes> blanks_;
    // All that is printed under a condition shares one letter, so that ten `when`s in a row have 11 shapes, not 1,024.
    Letter conditional_ = 0;
};

/// Shapes, sharing their beginnings. Node 0 is the empty one.
struct ShapeTree {
    struct Branch {
        std::vector<std::pair<Letter, int>> next;
        std::vector<int> names;  // those that end here
    };

    void add(const Shape& shape, int name);

    std::vector<Branch> nodes = {{}};
};

}  // namespace precept::detail::bitboard
