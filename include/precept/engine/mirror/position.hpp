// Where this header was in release 1.0.
#pragma once

#include <precept/engine/mirror/values/position.hpp>  // IWYU pragma: export
