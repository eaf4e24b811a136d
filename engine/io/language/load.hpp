#pragma once

#include <precept/engine/io/language/source.hpp>
#include <precept/rules/check/checked.hpp>
#include <precept/rules/model/syntax.hpp>

#include <span>

namespace precept::detail {

// Each of these throws an InputError that lists the mistakes found, each with its file, line and column.

/// Checks a game that is already read, or was declared in C++ and so has no `sources`.
Rules check_rules(const Syntax& syntax, std::span<const Choice> settings = {}, std::span<const Source> sources = {});

/// Reads and checks a game.
Rules load_rules(std::string_view text, std::string_view file_name, std::span<const Choice> settings = {});

/// Reads and checks a planning task in standard PDDL.
Rules load_task(const Source& domain, const Source& problem);

/// Checks `condition` against a game. The result's rules are the game's, with the same layout, and the condition's
/// nodes.
Checked check_query(const Syntax& syntax, std::span<const Choice> settings, std::string_view condition);

}  // namespace precept::detail
