// Where this header was in release 1.0.
#pragma once

#include <precept/engine/mirror/values/game.hpp>  // IWYU pragma: export
