#pragma once

#include <precept/rules/model/rules.hpp>

#include <string_view>

namespace precept::detail {

/// A value chosen for a setting, in place of its default. The name's case is ignored.
struct Choice {
    std::string_view name;
    Value value = 0;
};

/// One mistake in the rules.
struct Diagnostic {
    int form = -1;  // where, in the Syntax; -1 for a mistake in the chosen settings
    Text message;
};

/// A further condition that is asked of a game's positions.
struct Query {
    int condition = -1;
    Range variables = {};  // its free variables, as nodes, in slots 0, 1, ...
};

/// What the checker makes of a Syntax. The rules are usable only if there are no diagnostics.
struct Checked {
    Rules rules;
    Query query;
    Table<Diagnostic> diagnostics;
};

}  // namespace precept::detail
