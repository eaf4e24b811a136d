// Compares numbers that differ from anchor to anchor, such as a count of neighbours, for all anchors at once. Both
// sides are written as one weighted sum of sets, which is then added up with a bit of each word for each anchor.
#include <precept/engine/compiler/bitboard/translator.hpp>
#include <precept/engine/compiler/circuit/counting.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr std::int64_t max_weight = 1 << 20;  // far from overflow, which has no value
constexpr int max_spread_bits = 10;           // of a number that is the same at every anchor
constexpr int max_stored_bits = 3;            // of a function of cells, each of which must be gathered cell by cell
constexpr std::int64_t max_unary_threshold = 4;

using Addends = std::vector<std::pair<std::int64_t, Wire>>;

/// Keeps "at least one so far", "at least two so far", and so on. Sums that begin alike share these gates, as those
/// along one line do.
Wire reaches_by_counting(Circuit& circuit, const Addends& addends, std::int64_t threshold) {
    Wires at_least(threshold + 1, Circuit::zero);
    at_least[0] = Circuit::ones;
    for (const auto& [weight, word] : addends)
        for (std::int64_t n = threshold; n > 0; --n)
            at_least[n] =
                circuit.bit_or(at_least[n], circuit.bit_and(at_least[std::max<std::int64_t>(n - weight, 0)], word));
    return at_least[threshold];
}

/// Adds in binary, and compares with the threshold from the lowest bit up.
Wire reaches_by_adding(Circuit& circuit, const Addends& addends, std::int64_t threshold) {
    std::vector<Wires> by_weight;
    for (const auto& [weight, word] : addends)
        for (auto bits = static_cast<Word>(weight); bits != 0; bits &= bits - 1)
            add_bitwise(circuit, by_weight, word, std::countr_zero(bits));
    Wire reaches = Circuit::ones;
    for (std::size_t power = 0; power < by_weight.size() || threshold >> power != 0; ++power) {
        Wires words = power < by_weight.size() ? by_weight[power] : Wires();
        words.resize(2, Circuit::zero);
        add_bitwise(circuit, by_weight, circuit.bit_and(words[0], words[1]), power + 1);
        const Wire digit = circuit.bit_xor(words[0], words[1]);
        reaches = (threshold >> power & 1) != 0 ? circuit.bit_and(digit, reaches) : circuit.bit_or(digit, reaches);
    }
    return reaches;
}

/// The bits at which a weighted sum of words is at least `threshold`.
Wire reaches(Circuit& circuit, Addends addends, std::int64_t threshold) {
    std::erase_if(addends, [](const auto& addend) { return addend.first == 0 || addend.second == Circuit::zero; });
    // Taking a word away is adding its complement, less one.
    std::int64_t total = 0;
    for (auto& [weight, word] : addends) {
        if (weight < 0) {
            weight = -weight;
            word = circuit.bit_not(word);
            threshold += weight;
        }
        total += weight;
    }
    if (threshold <= 0 || threshold > total) return threshold <= 0 ? Circuit::ones : Circuit::zero;
    if (threshold <= max_unary_threshold) return reaches_by_counting(circuit, addends, threshold);
    const std::int64_t too_many_missing = total - threshold + 1;
    if (too_many_missing > max_unary_threshold) return reaches_by_adding(circuit, addends, threshold);
    for (auto& [weight, word] : addends) word = circuit.bit_not(word);
    return circuit.bit_not(reaches_by_counting(circuit, addends, too_many_missing));
}

}  // namespace

std::optional<Cells> Translator::compare_sums(const Node& comparison, const Scope& scope) {
    const std::span<const Node> sides = children(rules, comparison);
    const Cells everywhere = Sets::uniform(Circuit::ones);
    Sum sum;
    if (rules.types[sides[0].type].sort != Sort::number || !add_term(sum, sides[0], 1, everywhere, scope) ||
        !add_term(sum, sides[1], -1, everywhere, scope))
        return std::nullopt;

    Cells result = Sets::uniform(Circuit::zero);
    for (int word = 0; word < grid.words(); ++word) {
        std::int64_t constant = 0;
        Addends addends;
        for (const auto& [weight, set] : sum.addends) {
            if (set[word] == Circuit::ones)
                constant += weight;
            else
                addends.emplace_back(weight, set[word]);
        }
        const auto difference_reaches = [&](int least) { return reaches(circuit, addends, least - constant); };
        result[word] = circuit.bit_not(difference_reaches(comparison.op == Op::less ? 0 : 1));
        if (comparison.op == Op::equal) result[word] = circuit.bit_and(result[word], difference_reaches(0));
    }
    return sets.both(result, sets.complement(sum.undefined));
}

/// Adds `weight` times a term to the sum, at the anchors in `where`. False if the term is not of a form that allows it.
bool Translator::add_term(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope) {
    if (std::abs(weight) > max_weight) return false;
    if (scope.anchored(term.free) == 0) return add_uniform(sum, number(term, scope), weight, where);
    if (add_fixed(sum, term, weight, where, scope)) return true;
    const std::span<const Node> parts = children(rules, term);
    if (term.op == Op::add || term.op == Op::subtract) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            if (!add_term(sum, parts[i], term.op == Op::subtract && i > 0 ? -weight : weight, where, scope))
                return false;
        return true;
    }
    if (term.op == Op::multiply && parts.size() == 2) {
        for (int i = 0; i < 2; ++i)
            if (const Value factor = constants.value(parts[i], scope).value_or(no_value);
                factor != no_value && factor != 0)
                return add_term(sum, parts[1 - i], weight * factor, where, scope);
    }
    if (term.op == Op::choice) {
        const Cells chosen = holds(parts[0], scope);
        return add_term(sum, parts[1], weight, sets.both(where, chosen), scope) &&
               add_term(sum, parts[2], weight, sets.both(where, sets.complement(chosen)), scope);
    }
    if (term.op == Op::function) return add_stored(sum, term, weight, where, scope);
    if (term.op != Op::count && term.op != Op::sum) return false;

    bool fits = true;
    const Visit add_binding = [&](const Scope& inner, const Cells& met) {
        const Cells here = sets.both(where, sets.both(met, known_at(inner.care, scope.care)));
        if (term.op == Op::count)
            sum.addends.emplace_back(weight, here);
        else
            fits = fits && add_term(sum, parts.back(), weight, here, inner);
    };
    each_binding(parts.first(term.value), &parts[term.value], scope, add_binding, Edges::loose);
    return fits;
}

/// A number that is the same at every anchor.
bool Translator::add_uniform(Sum& sum, const Number& value, std::int64_t weight, const Cells& where) {
    const int bits = bits_between(value.low, value.high);
    if (bits > max_spread_bits || std::abs(value.low * weight) > max_weight) return false;
    sum.undefined = sets.either(sum.undefined, sets.both(where, Sets::uniform(circuit.bit_not(value.defined))));
    sum.addends.emplace_back(value.low * weight, where);
    const Wire excess = circuit.subtract(value.wire, circuit.number(value.low));
    for (int bit = 0; bit < bits; ++bit) {
        const Wire is_set = circuit.any(circuit.mask(excess, Word{1} << bit));
        sum.addends.emplace_back(weight * (1 << bit), sets.both(where, Sets::uniform(is_set)));
    }
    return true;
}

/// A term that depends on the anchor and not on the position, as a rank does.
bool Translator::add_fixed(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope) {
    std::map<std::int64_t, Mask> by_value;
    for (const Value anchor : grid.list(scope.care)) {
        spend();
        const std::optional<Value> value = constants.value(term, scope, anchor);
        if (!value || (*value != no_value && std::abs(*value * weight) > max_weight)) return false;
        Grid::insert(by_value[*value], anchor);
    }
    if (const auto undefined = by_value.extract(no_value))
        sum.undefined = sets.either(sum.undefined, sets.within(where, undefined.mapped()));
    if (by_value.empty()) return true;
    const std::int64_t low = by_value.begin()->first;
    sum.addends.emplace_back(low * weight, where);
    for (int bit = 0; bit < bits_between(low, by_value.rbegin()->first); ++bit) {
        Cells digit = Sets::uniform(Circuit::zero);
        for (const auto& [value, anchors] : by_value)
            if (((value - low) >> bit & 1) != 0) digit = sets.either(digit, sets.constant(anchors));
        sum.addends.emplace_back(weight * (std::int64_t{1} << bit), sets.both(where, digit));
    }
    return true;
}

/// A small function of one anchored cell. Each of its bits is gathered into a plane, which all offsets then share.
bool Translator::add_stored(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope) {
    const Relation& function = rules.relations[term.value];
    const Type& type = rules.types[function.value_type];
    const int bits = bits_between(type.low, type.high);
    std::vector<Value> arguments;
    std::optional<std::pair<std::size_t, Offset>> cell;
    for (const Node& argument : children(rules, term)) {
        const Bound bound = constants.known(argument, scope);
        if (bound.kind != Bound::Kind::constant && (bound.kind != Bound::Kind::anchored || cell)) return false;
        if (bound.kind == Bound::Kind::anchored) cell.emplace(arguments.size(), bound.offset);
        arguments.push_back(bound.value);
    }
    if (!cell || bits > max_stored_bits || std::abs(type.low * weight) > max_weight) return false;

    std::vector<Cells> planes(bits, Sets::uniform(Circuit::zero));
    for (const Value each : grid.list(grid.cells())) {
        arguments[cell->first] = each;
        const std::int64_t address = rules.address(function, arguments.data());
        if (address < 0) return false;
        for (int bit = 0; bit < bits; ++bit) {
            const Wire moved = circuit.shift(word(function, address), each % 64 - static_cast<int>(address % 64) - bit);
            Wire& plane = planes[bit][each / 64];
            plane = circuit.bit_or(plane, circuit.mask(moved, Word{1} << each % 64));
        }
    }
    sum.addends.emplace_back(type.low * weight, where);
    for (int bit = 0; bit < bits; ++bit)
        sum.addends.emplace_back(weight * (1 << bit), sets.both(where, sets.looking(planes[bit], cell->second)));
    return true;
}

}  // namespace precept::detail::bitboard
