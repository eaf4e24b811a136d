// Where this header was in release 1.0.
#pragma once

#include <precept/engine/search/solver/solve.hpp>  // IWYU pragma: export
