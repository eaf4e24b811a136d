#include <precept/engine/compiler/circuit/passes.hpp>

#include <precept/engine/compiler/circuit/verify.hpp>

#include <algorithm>

namespace precept::detail {

Circuit optimise(const Circuit& source) {
    if (verifying) verify(source, "before the passes");
    const Circuit merged = merge_patterns(source);
    if (verifying) verify(merged, "after merge_patterns");
    Circuit factored = factor_unions(merged);
    if (verifying) verify(factored, "after factor_unions");
    return factored;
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
    Wire total = Circuit::zero;
    for (const Wire word : merged) total = circuit.add(total, circuit.popcount(word));
    return total;
}

}  // namespace precept::detail
