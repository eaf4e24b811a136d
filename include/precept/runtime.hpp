// The whole runtime library, apart from <precept/known.hpp>.
#pragma once

// IWYU pragma: begin_exports
#include <precept/batch.hpp>
#include <precept/game.hpp>
#include <precept/inspect.hpp>
#include <precept/native.hpp>
#include <precept/plan.hpp>
#include <precept/search.hpp>
#include <precept/version.hpp>
// IWYU pragma: end_exports
