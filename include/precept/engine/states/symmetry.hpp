// Where this header was in release 1.0.
#pragma once

#include <precept/engine/search/symmetry/symmetry.hpp>  // IWYU pragma: export
