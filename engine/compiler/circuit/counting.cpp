#include <precept/engine/compiler/circuit/counting.hpp>

#include <algorithm>

namespace precept::detail {

void add_bitwise(Circuit& circuit, std::vector<Wires>& by_weight, Wire word, std::size_t power) {
    for (; word != Circuit::zero; ++power) {
        by_weight.resize(std::max(by_weight.size(), power + 1));
        Wires& words = by_weight[power];
        if (words.size() < 2) return words.push_back(word);
        const Wire differ = circuit.bit_xor(words[0], words[1]);
        const Wire carry = circuit.bit_or(circuit.bit_and(words[0], words[1]), circuit.bit_and(differ, word));
        words = {circuit.bit_xor(differ, word)};
        word = carry;
    }
}

Wire count_bits(Circuit& circuit, std::span<const Wire> words) {
    constexpr std::size_t look_back = 200;
    Wires merged;
    for (const Wire word : words) {
        const auto fits = [&](Wire other) { return (circuit[other].possible & circuit[word].possible) == 0; };
        const auto found = std::find_if(merged.end() - static_cast<std::ptrdiff_t>(std::min(look_back, merged.size())),
                                        merged.end(), fits);
        if (found == merged.end())
            merged.push_back(word);
        else
            *found = circuit.bit_or(*found, word);
    }
    // Adding a word to two others, bit by bit, costs less than counting it.
    constexpr std::size_t least_worth_adding = 8;
    std::vector<Wires> by_weight = {merged};
    if (merged.size() >= least_worth_adding) {
        by_weight.clear();
        for (const Wire word : merged) add_bitwise(circuit, by_weight, word, 0);
    }
    Wire total = Circuit::zero;
    for (int power = 0; power < std::ssize(by_weight); ++power)
        for (const Wire word : by_weight[power])
            total = circuit.add(total, circuit.shift(circuit.popcount(word), power));
    return total;
}

}  // namespace precept::detail
