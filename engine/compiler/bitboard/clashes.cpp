// Builds the test by which a program notices, in play, that two moves which may have one name are both legal. The
// result is trouble, so a false alarm only costs time, while a missed clash would give a wrong count of moves.

#include <precept/engine/compiler/bitboard/choices.hpp>
#include <precept/engine/compiler/bitboard/planes.hpp>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <set>

namespace precept::detail::bitboard {
namespace {

/// How many bits of the blanks' values are compared. Using fewer is safe, and only raises more false alarms.
constexpr int max_fingerprint_bits = 8;

/// Takes a chain of `and` gates apart into the wires whose bits must be set and those whose bits must be clear.
/// Constant masks are dropped.
void collect_factors(const Circuit& circuit, Wire wire, std::set<Wire>& set, std::set<Wire>& clear) {
    for (Wires pending = {wire}; !pending.empty();) {
        const Circuit::Element& element = circuit[pending.back()];
        const Wire next = pending.back();
        pending.pop_back();
        if (element.gate == Gate::bit_and || element.gate == Gate::and_not) pending.push_back(element.operands[0]);
        if (element.gate == Gate::bit_and)
            pending.push_back(element.operands[1]);
        else if (element.gate == Gate::and_not)
            clear.insert(element.operands[1]);
        else if (element.gate != Gate::constant)
            set.insert(next);
    }
}

/// Which of a position's words the legend never draws on one cell together, as with two kinds of piece.
class Exclusions {
public:
    explicit Exclusions(const Program& program) : words_(program.grid.words()) {
        const Rules& rules = program.rules;
        const Constants constants(rules, program.grid, 0);
        for (int glyph = 0; glyph < rules.legend.size; ++glyph) {
            for (const Node& fact : nodes_in(rules, rules.legend[glyph].facts)) {
                if (fact.op != Op::fact || fact.timeless || rules.relations[fact.value].plane_argument < 0) continue;
                if (const std::vector<int> planes = planes_named(rules, constants, fact, Scope(2)); planes.size() == 1)
                    for (int word = 0; word < words_; ++word) glyphs_[planes[0] + word].insert(glyph);
            }
        }
    }

    /// A word of each set that exclude each other, or none.
    std::optional<std::pair<Wire, Wire>> among(const Circuit& circuit, const std::set<Wire>& some,
                                               const std::set<Wire>& others) const {
        for (const Wire one : some)
            for (const Wire other : others)
                if (exclude(circuit[one], circuit[other])) return std::pair(one, other);
        return std::nullopt;
    }

private:
    bool exclude(const Circuit::Element& one, const Circuit::Element& other) const {
        if (one.gate != Gate::input || other.gate != Gate::input) return false;
        const auto first = glyphs_.find(static_cast<int>(one.immediate));
        const auto second = glyphs_.find(static_cast<int>(other.immediate));
        return first != glyphs_.end() && second != glyphs_.end() && (first->first - second->first) % words_ == 0 &&
               std::ranges::none_of(first->second, [&](int glyph) { return second->second.contains(glyph); });
    }

    int words_;
    std::map<int, std::set<int>> glyphs_;  // for each column, those that have it
};

/// A word that has at least the bits that `a` and `b` share. If they differ in only one factor each, their common
/// factors are left out. For example, a rook and a queen can make the same move only if they stand on one cell, and
/// that one test serves for all of their moves.
Wire overlap(Circuit& circuit, const Exclusions& exclusions, Wire a, Wire b) {
    std::array<std::set<Wire>, 2> set;
    std::array<std::set<Wire>, 2> clear;
    collect_factors(circuit, a, set[0], clear[0]);
    collect_factors(circuit, b, set[1], clear[1]);
    if (const auto kinds = exclusions.among(circuit, set[0], set[1]))
        return circuit.bit_and(kinds->first, kinds->second);
    Wires differing;
    std::set_symmetric_difference(set[0].begin(), set[0].end(), set[1].begin(), set[1].end(),
                                  std::back_inserter(differing));
    const bool differ_in_one = set[0].size() == set[1].size() && differing.size() == 2 && clear[0] == clear[1];
    return differ_in_one ? circuit.bit_and(differing[0], differing[1]) : circuit.bit_and(a, b);
}

using Pairs = Namesakes::Pairs;

/// Groups the families whose moves have the same name at every anchor that they can share. If two of them are legal at
/// one anchor, the position is trouble anyway. So a group's sets can be joined and counted with one popcount.
void group_rivals(const Program& program, Stage& stage, const Pairs& pairs) {
    const auto are_rivals = [&](int first, int second) {
        const auto found = pairs.find({first, second, 0});
        for (int i = 0; found != pairs.end() && i < program.grid.words(); ++i)
            if ((stage.choices[stage.families[first].cells[i]].possible &
                 stage.choices[stage.families[second].cells[i]].possible & ~found->second[i]) != 0)
                return false;
        return found != pairs.end();
    };
    std::vector<std::vector<int>> groups(stage.families.size());
    for (int index = 0; index < std::ssize(groups); ++index) {
        groups[index] = {index};
        stage.families[index].rival_of = index;
    }
    for (const auto& [pair, anchors] : pairs) {
        const int first = std::get<0>(pair);
        const int second = std::get<1>(pair);
        if (second >= std::ssize(groups)) continue;  // this set is only a part of a family
        std::vector<int>& group = groups[first];
        if (stage.families[first].rival_of != first || stage.families[second].rival_of != second || first == second)
            continue;
        if (!std::all_of(group.begin(), group.end(), [&](int member) { return are_rivals(member, second); })) continue;
        group.push_back(second);
        stage.families[second].rival_of = first;
    }
}

/// Handles a family in which all the cells of a line have one name, as the cells of a column do in Connect Four.
/// Testing each distance would take a shift for each, so this finds two cells in a line by doubling, and removes those
/// distances from `pairs`. It gives 0 and removes nothing if the pairs are not of that form.
Wire two_in_a_line(Circuit& circuit, int family, Wire cells, Pairs& pairs) {
    const auto first = pairs.upper_bound({family, family, 0});
    const auto last = pairs.upper_bound({family, family, 64});
    if (std::distance(first, last) < 3) return Circuit::zero;
    const int step = std::get<2>(first->first);
    const Word possible = circuit[cells].possible;
    auto pair = first;
    for (int distance = step; distance < 64 && possible >> distance != 0; distance += step, ++pair)
        if (pair == last || std::get<2>(pair->first) != distance ||
            pair->second[0] != (possible & possible >> distance))
            return Circuit::zero;
    Wire further = circuit.shift(cells, -step);
    for (int reach = 1; reach < std::distance(first, pair); reach *= 2)
        further = circuit.bit_or(further, circuit.shift(further, -step * reach));
    pairs.erase(first, pair);
    return circuit.bit_and(cells, further);
}

/// Not 0 if two legal moves whose names have one shape may have equal blanks. Comparing every pair would be quadratic.
/// Instead each legal move marks the bit that a fingerprint of its blanks selects, and a bit that is marked twice is a
/// clash.
Wire blanks_coincide(const Sets& sets, Circuit& circuit, const Namesakes& namesakes, const Namesakes::Alike& alike) {
    const std::vector<Blank>& first = alike.begin()->first;
    std::vector<int> bits(first.size());  // 0 for a blank that is the same in all
    for (std::size_t i = 0; i < first.size(); ++i)
        for (const auto& [blanks, anchors] : alike)
            if (blanks[i] != first[i]) bits[i] = std::max({bits[i], blanks[i].bits, first[i].bits});
    const int kept_bits = std::min(std::accumulate(bits.begin(), bits.end(), 0), max_fingerprint_bits);

    Wires marked(((1 << kept_bits) + 63) / 64, Circuit::zero);
    Wire twice = Circuit::zero;
    for (const auto& [blanks, anchors] : alike) {
        Cells legal = Sets::uniform(Circuit::zero);
        for (const auto& [set, mask] : anchors) legal = sets.either(legal, sets.within(namesakes.sets[set], mask));
        Wire fingerprint = Circuit::zero;
        for (std::size_t i = 0; i < blanks.size(); ++i)
            if (bits[i] > 0) fingerprint = circuit.add(circuit.shift(fingerprint, bits[i]), blanks[i].value);
        fingerprint = circuit.mask(fingerprint, (Word{1} << kept_bits) - 1);
        for (int word = 0; word < std::ssize(marked); ++word) {
            const Wire bit = circuit.apply(Gate::one_hot, circuit.subtract(fingerprint, circuit.number(64 * word)));
            const Wire mark = circuit.bit_and(bit, sets.any(legal));
            twice = circuit.bit_or(twice, circuit.bit_and(marked[word], mark));
            marked[word] = circuit.bit_or(marked[word], mark);
        }
    }
    return twice;
}

}  // namespace

Wire names_clash(const Program& program, Stage& stage, Namesakes namesakes) {
    Circuit& circuit = stage.choices;
    Pairs& pairs = namesakes.pairs;
    group_rivals(program, stage, pairs);

    const Sets sets(circuit, program.grid);
    Cells clashes = Sets::uniform(Circuit::zero);
    for (int set = 0; set < std::ssize(namesakes.sets) && program.grid.words() == 1; ++set)
        clashes[0] = circuit.bit_or(clashes[0], two_in_a_line(circuit, set, namesakes.sets[set][0], pairs));
    for (const Namesakes::Alike& alike : namesakes.alike)
        clashes[0] = circuit.bit_or(clashes[0], blanks_coincide(sets, circuit, namesakes, alike));
    // Each remaining pair is tested directly, by shifting the second set onto the anchors of the first.
    const Exclusions exclusions(program);
    std::map<Wire, Word> masks;
    for (const auto& [pair, anchors] : pairs) {
        const auto [first, second, distance] = pair;
        const Cells both = sets.looking(namesakes.sets[second], {distance, 0});
        for (int i = 0; i < program.grid.words(); ++i)
            if (anchors[i] != 0) masks[overlap(circuit, exclusions, namesakes.sets[first][i], both[i])] |= anchors[i];
    }
    for (const auto& [word, anchors] : masks) clashes[0] = circuit.bit_or(clashes[0], circuit.mask(word, anchors));
    return sets.any(clashes);
}

}  // namespace precept::detail::bitboard
