// Games at run time: loading them, their positions and moves, played matches, and JSON, FEN and records.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/pointing/pointing.hpp>
#include <precept/engine/mirror/values/game.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/mirror/values/refusal.hpp>
#include <precept/engine/mirror/values/view.hpp>
// IWYU pragma: end_exports
