// Looking into a game's rules: lint, evaluating a condition, and exporting a rules file.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/mirror/inspection/evaluate.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/game.hpp>
// IWYU pragma: end_exports
