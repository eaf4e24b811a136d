#pragma once

#include "frame/command.hpp"

#include <string>
#include <vector>

namespace precept::cli {

/// Reads the words after a command's name. Throws InputError, with the usage line, if they do not fit.
Call::Given read_arguments(const Command& command, const std::vector<std::string>& words);

}  // namespace precept::cli
