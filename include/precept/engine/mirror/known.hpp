// Where this header was in release 1.0.
#pragma once

#include <precept/engine/mirror/known/known.hpp>  // IWYU pragma: export
