#include <precept/engine/compiler/circuit/circuit.hpp>

#include <algorithm>
#include <unordered_set>

namespace precept::detail {
namespace {

std::size_t hash_of(const Circuit::Element& element) {
    constexpr Word odd = 0x9e3779b97f4a7c15;
    Word hash = (element.immediate ^ element.immediate >> 31) * odd + static_cast<Word>(element.gate);
    for (const Wire operand : element.operands) hash = (hash ^ hash >> 29 ^ static_cast<Word>(operand)) * odd;
    return hash >> 32;
}

/// The bits that numbers up to `largest` can have.
Word bits_up_to(Word largest) { return largest == 0 ? 0 : all_bits >> std::countl_zero(largest); }

}  // namespace

Circuit::Circuit() {
    constant(0);
    constant(all_bits);
}

Wire Circuit::constant(Word value) {
    return intern({.is_truth = value == 0 || value == all_bits, .immediate = value, .possible = value});
}

Wire Circuit::input(Word possible) {
    inputs_.push_back(append({.gate = Gate::input, .immediate = inputs_.size(), .possible = possible}));
    return inputs_.back();
}

Wire Circuit::append(const Element& element) {
    if (size() >= max_gates) throw Unsupported("the program would be too large");
    elements_.push_back(element);
    return size() - 1;
}

Wire Circuit::intern(const Element& element) {
    const auto same = [&](Wire wire) {
        const Element& held = elements_[wire];
        return held.gate == element.gate && held.operands == element.operands && held.immediate == element.immediate;
    };
    return index_.find_or_add(static_cast<std::uint32_t>(hash_of(element)), same, [&] { return append(element); });
}

Wire Circuit::make(Gate gate, Wire a, Wire b, Wire c, Word immediate) {
    Element element{.gate = gate, .operands = {a, b, c}, .immediate = immediate};
    bool known = true;
    for (const Wire operand : element.operands) {
        if (operand == none) continue;
        known = known && is_constant(operand);
        element.loop = std::max(element.loop, elements_[operand].loop);
    }
    const auto value = [&](Wire wire) { return wire == none ? 0 : elements_[wire].immediate; };
    if (known) return constant(evaluate(gate, value(a), value(b), value(c), immediate));
    infer(element);
    return element.possible == 0 ? zero : intern(element);
}

void Circuit::infer(Element& element) const {
    const auto operand = [&](int n) -> const Element& { return elements_[std::max(element.operands[n], zero)]; };
    const Word a = operand(0).possible;
    const Word b = operand(1).possible;
    const bool both_truths = operand(0).is_truth && operand(1).is_truth;
    switch (element.gate) {
        case Gate::bit_and:
            element.possible = a & b;
            element.is_truth = both_truths;
            break;
        case Gate::bit_or:
        case Gate::bit_xor:
            element.possible = a | b;
            element.is_truth = both_truths;
            break;
        case Gate::and_not:
            element.possible = a;
            element.is_truth = both_truths;
            break;
        case Gate::shift_left:
            element.possible = a << element.immediate;
            break;
        case Gate::shift_right:
            element.possible = a >> element.immediate;
            break;
        case Gate::popcount:
            element.possible = bits_up_to(static_cast<Word>(std::popcount(a)));
            break;
        case Gate::nth_bit:
            element.possible = bits_up_to(64);
            break;
        case Gate::add:
            element.possible = (a | b) >> 62 != 0 ? all_bits : bits_up_to(a + b);
            break;
        case Gate::equal:
        case Gate::greater:
            element.is_truth = true;
            break;
        case Gate::select:
            element.possible = b | operand(2).possible;
            element.is_truth = operand(1).is_truth && operand(2).is_truth;
            break;
        // The first four can set any bit, and the rest compute nothing.
        case Gate::one_hot:
        case Gate::subtract:
        case Gate::multiply:
        case Gate::divide:
        case Gate::constant:
        case Gate::input:
        case Gate::carried:
        case Gate::result:
        case Gate::logic:
        case Gate::funnel:
        case Gate::copy:
        case Gate::output:
        case Gate::loop_while:
        case Gate::loop_end:
            break;
    }
}

std::span<const Wire> Circuit::needs(Wire wire) const {
    const Element& element = elements_[wire];
    if (element.gate == Gate::result) return loops_[elements_[element.operands[0]].loop].externals;
    return {element.operands.begin(), std::find(element.operands.begin(), element.operands.end(), none)};
}

std::vector<int> Circuit::readers(std::span<const Wire> roots) const {
    std::vector<int> count(elements_.size());
    std::vector<bool> entered(loops_.size());
    for (const Wire root : roots) ++count[root];
    for (Wire wire = size() - 1; wire >= 0; --wire) {
        if (count[wire] == 0) continue;
        const Element& element = elements_[wire];
        if (element.gate != Gate::result) {
            for (const Wire operand : needs(wire)) ++count[operand];
        } else if (const int index = elements_[element.operands[0]].loop; !entered[index]) {
            entered[index] = true;
            for (const Wires* part : {&loops_[index].initial, &loops_[index].variables, &loops_[index].next})
                for (const Wire read : *part) ++count[read];
        }
    }
    return count;
}

int Circuit::credit(int author) {
    const int earlier = authors_.back().second;
    if (authors_.back().first < size()) authors_.emplace_back(size(), author);
    authors_.back().second = author;
    return earlier;
}

void Circuit::recredit(Wire first, int old_author, int new_author) {
    for (auto run = authors_.rbegin(); run != authors_.rend() && run->first >= first; ++run)
        if (run->second == old_author) run->second = new_author;
}

int Circuit::author_of(Wire wire) const {
    return std::prev(std::ranges::upper_bound(authors_, wire, {}, &std::pair<Wire, int>::first))->second;
}

int Circuit::open_loop() {
    loops_.emplace_back();
    return static_cast<int>(loops_.size()) - 1;
}

Wire Circuit::loop_variable(int loop, Wire initial, Word possible) {
    Loop& open = loops_[loop];
    open.initial.push_back(initial);
    open.variables.push_back(
        append({.gate = Gate::carried, .loop = loop, .immediate = open.variables.size(), .possible = possible}));
    return open.variables.back();
}

Wires Circuit::close_loop(int loop, Wires next) {
    Loop& closing = loops_[loop];
    closing.next = std::move(next);
    // The walk back from the next values stops at each wire that does not depend on this loop. Those are computed
    // before it, and the innermost loop that any of them depends on is the one that this loop's results depend on.
    Wires pending = closing.next;
    pending.insert(pending.end(), closing.initial.begin(), closing.initial.end());
    std::unordered_set<Wire> seen;
    int outer = -1;
    while (!pending.empty()) {
        const Wire wire = pending.back();
        pending.pop_back();
        if (!seen.insert(wire).second) continue;
        if (elements_[wire].loop == loop) {
            for (const Wire operand : needs(wire)) pending.push_back(operand);
        } else {
            closing.externals.push_back(wire);
            outer = std::max(outer, elements_[wire].loop);
        }
    }
    std::sort(closing.externals.begin(), closing.externals.end());
    Wires results;
    for (const Wire variable : closing.variables)
        results.push_back(append({.gate = Gate::result,
                                  .loop = outer,
                                  .operands = {variable, none, none},
                                  .possible = elements_[variable].possible}));
    return results;
}

}  // namespace precept::detail
