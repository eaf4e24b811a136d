#pragma once

#include <precept/rules/model/rules.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace precept::detail {

/// Finds objects and relations by name, ignoring case. A position may use each of a million names.
class NameIndex {
public:
    explicit NameIndex(const Rules& rules);

    std::optional<Value> object(std::string_view name) const;

    /// A predicate and a function may share a name. Gives the `preferred` kind if there is one, and else the other.
    std::optional<int> relation(std::string_view name, Relation::Kind preferred) const;

private:
    std::unordered_map<std::string, int> objects_;
    std::unordered_map<std::string, int> predicates_;  // derived ones too
    std::unordered_map<std::string, int> functions_;
};

}  // namespace precept::detail
