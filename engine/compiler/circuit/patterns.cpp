// A test such as "is there a line of four?" compares a union of patterns with zero. It does not matter at which bit a
// pattern is found, so each may be slid along the word. Once all start at the same place, a line read from the left and
// the same line read from the right are one pattern, and are computed once.
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <algorithm>
#include <map>

namespace precept::detail {
namespace {

constexpr std::size_t max_patterns = 64;
constexpr int max_pattern_depth = 100;

/// A wire and a distance. At bit i, the reading finds bit i + distance of the wire.
using Reading = std::pair<Wire, int>;

/// The bits of `mask` at which every reading finds a bit.
struct Pattern {
    std::vector<Reading> readings;
    Word mask = all_bits;
};

using Patterns = std::vector<Pattern>;

/// A wire as a union of patterns. What other gates read too stays whole, since it must be computed anyway.
Patterns patterns_in(const Circuit& circuit, const std::vector<int>& readers, Wire wire, int depth = 0) {
    const Circuit::Element& element = circuit[wire];
    const auto [a, b, c] = element.operands;
    Patterns whole = {{{{wire, 0}}, element.possible}};
    if (element.gate == Gate::constant) return {{{}, element.immediate}};
    if (info_of(element.gate).has(GateInfo::shifts)) return {{{{a, -leftward_shift(element)}}, element.possible}};
    const bool opens = element.gate == Gate::bit_or || element.gate == Gate::bit_and;
    if (!opens || readers[wire] > 1 || depth == max_pattern_depth) return whole;

    Patterns left = patterns_in(circuit, readers, a, depth + 1);
    const Patterns right = patterns_in(circuit, readers, b, depth + 1);
    if (element.gate == Gate::bit_or) {
        left.insert(left.end(), right.begin(), right.end());
        return left.size() > max_patterns ? whole : left;
    }
    // An intersection is distributed over a union, but not over two, which would multiply the number of patterns.
    if (left.size() > 1 && right.size() > 1) return whole;
    Patterns products;
    for (const Pattern& one : left) {
        for (Pattern other : right) {
            other.readings.insert(other.readings.end(), one.readings.begin(), one.readings.end());
            other.mask &= one.mask;
            products.push_back(std::move(other));
        }
    }
    return products;
}

/// Moves a pattern so that its lowest reading is at 0. Its mask loses nothing: it has no bit that reads off the word.
void normalise(Pattern& pattern) {
    int lowest = pattern.readings.empty() ? 0 : pattern.readings.front().second;
    for (const auto& [wire, distance] : pattern.readings) lowest = std::min(lowest, distance);
    for (auto& [wire, distance] : pattern.readings) distance -= lowest;
    pattern.mask = lowest >= 0 ? pattern.mask << lowest : pattern.mask >> -lowest;
    std::sort(pattern.readings.begin(), pattern.readings.end());
}

/// The intersection of sorted readings. If their second half is the first half moved, the first half's gates serve for
/// both, so a line of n takes about log n steps. The halves of an odd number share the middle reading, which is
/// harmless.
Wire build_readings(Circuit& target, const Wires& copies, std::span<const Reading> readings) {
    if (readings.empty()) return Circuit::ones;
    if (readings.size() == 1) return target.shift(copies[readings[0].first], -readings[0].second);
    const std::span<const Reading> earlier = readings.first((readings.size() + 1) / 2);
    const std::span<const Reading> later = readings.last(earlier.size());
    const int distance = later[0].second - earlier[0].second;
    const bool repeats =
        distance > 0 && std::equal(earlier.begin(), earlier.end(), later.begin(), [&](Reading a, Reading b) {
            return a.first == b.first && a.second + distance == b.second;
        });
    const Wire start = build_readings(target, copies, earlier);
    return target.bit_and(start, repeats ? target.shift(start, -distance)
                                         : build_readings(target, copies, readings.subspan(earlier.size())));
}

}  // namespace

Circuit merge_patterns(const Circuit& source) {
    const std::vector<int> readers = source.readers(source.outputs);
    Circuit target = with_inputs_of(source);
    target.outputs = copy_into(target, source, target.inputs(), [&](Wire wire, const Wires& copies) {
        if (!is_zero_test(source[wire])) return Circuit::none;
        Patterns patterns = patterns_in(source, readers, source[wire].operands[1]);
        std::map<std::vector<Reading>, Word> distinct;
        for (Pattern& pattern : patterns) {
            normalise(pattern);
            distinct[pattern.readings] |= pattern.mask;
        }
        // The new gates share less with the rest of the circuit, so they are used only if a third of the patterns go.
        if (3 * distinct.size() > 2 * patterns.size()) return Circuit::none;
        Wire found = Circuit::zero;
        for (const auto& [readings, mask] : distinct)
            found = target.bit_or(found, target.mask(build_readings(target, copies, readings), mask));
        return target.equal(found, Circuit::zero);
    });
    return target;
}

}  // namespace precept::detail
