#pragma once

#include <precept/rules/plain/evaluator.hpp>

#include <span>
#include <vector>

namespace precept::detail {

/// Tells which terms and conditions may rest on what a player does not see. It looks only at which facts are hidden,
/// which the player knows, so its answers give nothing away. It may take for hidden what is not.
class Blindfold {
public:
    /// `seen` is a mask of a position's bits, as in a Sighting, and must outlive this.
    Blindfold(const Rules& rules, std::span<const Word> seen);

    /// Whether the node may read anything hidden, whatever its variables stand for.
    bool hides(const Node& node) const;

    /// The same for the values in `frame`.
    bool hides(const Node& node, plain::Evaluator& evaluator, Value* frame) const;

private:
    bool is_seen(std::int64_t address) const { return (seen_[address / 64] >> address % 64 & 1) != 0; }

    const Rules& rules_;
    std::span<const Word> seen_;
    std::vector<bool> is_partly_hidden_;  // by relation
    bool hides_anything_ = false;
};

}  // namespace precept::detail
