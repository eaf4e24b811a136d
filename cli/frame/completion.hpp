#pragma once

#include <string>
#include <vector>

namespace precept::cli {

/// What `precept --complete WORD...` tells the scripts in cli/shells about the last word, which is still being typed.
/// The first line is `files`, `folders` or `nothing`: what the shell should offer from the disk. Each later line has a
/// word to offer, a tab, and what the word means.
std::string completions(std::vector<std::string> words);

}  // namespace precept::cli
