#pragma once

#include <precept/rules/model/goal.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace precept::detail::planning {

/// The part of a position that no move of a game for one can change. That is more than what the rules call timeless,
/// since a map is often given in `:init`.
class FixedPart {
public:
    FixedPart(const Rules& rules, const Word* position);

    bool has(int relation) const { return !changes_[relation]; }
    bool has(const Node& node) const { return node.timeless || !varies_[&node - rules_.nodes.data]; }

    /// Whether some move adds to a function.
    bool is_increased(int relation) const { return is_increased_[relation]; }

    /// Binds variables in every way for which the fixed parts of `needed` hold, until `visit` returns false.
    bool each_binding(Range variables, std::optional<Goal> needed, Value* frame, const std::function<bool()>& visit);

    /// Reads the position.
    plain::Evaluator evaluator;

private:
    void note_changes(const Node& effect);
    bool mark(const Node& node);
    void collect_fixed_parts(const Node& condition, bool wanted, std::vector<Node>& into) const;

    const Rules& rules_;
    std::vector<bool> changes_;  // by relation, as is the next
    std::vector<bool> is_increased_;
    std::vector<bool> varies_;  // by node
    std::map<std::pair<const Node*, bool>, std::vector<Node>> fixed_parts_;
};

}  // namespace precept::detail::planning
