// Finding and validating plans, for PDDL tasks and for games of one player.
#pragma once

// IWYU pragma: begin_exports
#include <precept/engine/planner/plan.hpp>
#include <precept/engine/planner/task.hpp>
#include <precept/engine/planner/validate.hpp>
// IWYU pragma: end_exports
