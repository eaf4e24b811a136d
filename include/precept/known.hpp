// Crossing between the compile-time layer and run time: `decide`, `Known`, `ViewOf` and `value_of`. It is slow to
// compile.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/mirror/known/known.hpp>
#include <precept/engine/mirror/known/view_of.hpp>
#include <precept/game.hpp>
// IWYU pragma: end_exports
