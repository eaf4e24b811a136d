// Generating C++ for one game's positions, for a search of your own.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/mirror/native/generate.hpp>
#include <precept/game.hpp>
// IWYU pragma: end_exports
