#pragma once

#include <string>

namespace precept::cli {

/// The page precept(1) in roff, made from the registered commands.
std::string man_page();

}  // namespace precept::cli
