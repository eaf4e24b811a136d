#pragma once

#include "frame/command.hpp"

#include <string>
#include <vector>

namespace precept::cli {

/// Runs the command that `words` name, and turns whatever it throws into a message and an exit status.
Exit run_program(std::vector<std::string> words);

}  // namespace precept::cli
