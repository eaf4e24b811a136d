#include <precept/engine/compiler/circuit/passes.hpp>

#include <precept/engine/compiler/circuit/verify.hpp>

namespace precept::detail {

Circuit optimise(const Circuit& source) {
    if (verifying) verify(source, "before the passes");
    const Circuit merged = merge_patterns(source);
    if (verifying) verify(merged, "after merge_patterns");
    Circuit factored = factor_unions(merged);
    if (verifying) verify(factored, "after factor_unions");
    return factored;
}

}  // namespace precept::detail
