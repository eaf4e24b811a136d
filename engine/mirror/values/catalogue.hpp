#pragma once

#include <precept/rules/model/declaration.hpp>

#include <span>
#include <string_view>

namespace precept::detail {

/// A game that is built into the library, from either spelling.
struct BundledGame {
    std::string_view name;
    const Declaration* declaration = nullptr;
    std::string_view text = {};  // of its rules file, if it has no declaration
};

/// Sorted by name. games/CMakeLists.txt generates the definition from the files beside it.
std::span<const BundledGame> bundled_games();

/// The same for the files in library/, which games can extend. Each has a text.
std::span<const BundledGame> bundled_libraries();

}  // namespace precept::detail
