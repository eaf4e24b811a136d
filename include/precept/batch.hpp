// Many games stepped together by action numbers, with masks and observations, for a training loop.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/mirror/batch/batch.hpp>
#include <precept/game.hpp>
// IWYU pragma: end_exports
