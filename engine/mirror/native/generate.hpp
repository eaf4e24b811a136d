#pragma once

#include <precept/engine/mirror/values/game.hpp>

#include <string>
#include <string_view>

namespace precept {

/// A C++ header that defines the type `name` as a NativePosition of this game. The name may have namespaces.
/// Throws InputError if it is no C++ name, or if the rules have no bitboard program.
std::string native_header(const Game& game, std::string_view name);

namespace detail {

/// A rule in Make's syntax, which says that `header` depends on each file that the game was read from.
std::string native_dependencies(const Game& game, const std::string& header);

}  // namespace detail
}  // namespace precept
