#pragma once

#include "frame/command.hpp"

#include <string>
#include <vector>

namespace precept::cli {

bool is_option(const Argument& argument);

/// Without its brackets or its value: `DEPTH`, `--out`.
std::string bare_name(const Argument& argument);

/// GAME, the command's own arguments, and the common options that it takes.
std::vector<Argument> all_arguments(const Command& command);

/// The options that stand in place of a command.
std::vector<Argument> program_options();

/// As in a usage line, each with a space before it.
std::string positionals_of(const Command& command);

std::string usage_line(const Command& command);
std::string command_help(const Command& command);
std::string program_help();

}  // namespace precept::cli
