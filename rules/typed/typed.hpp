#pragma once

// The compile-time layer: positions are types, and the compiler checks every move.

// This comes first because g++ lists the chain of includes that led to it in each error.
#include <precept/rules/typed/errors.hpp>  // IWYU pragma: export

#include <precept/rules/typed/arrangement.hpp>  // IWYU pragma: export
#include <precept/rules/typed/planning.hpp>     // IWYU pragma: export
#include <precept/rules/typed/play.hpp>         // IWYU pragma: export
#include <precept/rules/typed/position.hpp>     // IWYU pragma: export
#include <precept/rules/typed/questions.hpp>    // IWYU pragma: export
