#pragma once

#include <precept/rules/model/rules.hpp>

#include <cstddef>
#include <span>

namespace precept::detail {

/// The nodes in a range of Rules::nodes. Hot code that runs in constant evaluation indexes the table instead, since a
/// compiler's evaluator pays for every call.
constexpr std::span<const Node> nodes_in(const Rules& rules, Range range) {
    return {rules.nodes.data + range.first, static_cast<std::size_t>(range.count)};
}

constexpr std::span<const Node> children(const Rules& rules, const Node& node) {
    return nodes_in(rules, {node.first, node.count});
}

/// An action's variable nodes, in the order of their slots.
constexpr std::span<const Node> parameters(const Rules& rules, const Action& action) {
    return nodes_in(rules, action.parameters);
}

}  // namespace precept::detail
