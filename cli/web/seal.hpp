// Hides a move in a word that the page can keep in its line. That guards against seeing a secret by accident. It is no
// cipher, since whoever can reach the server may ask for any seat's view. So it needs no key, and a sealed move
// outlasts the server that sealed it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace precept::cli {

/// The word is different each time, and of one length for all but very long names. It has a blank, so it cannot be
/// taken for a move's name.
std::string sealed(std::string_view name);

/// The name in a sealed word. Any other word is a name already.
std::string unsealed(std::string_view word);

/// From the system, and different each time.
std::uint64_t fresh_random_word();

}  // namespace precept::cli
