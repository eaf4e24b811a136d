// Where this header was in release 1.0.
#pragma once

#include <precept/engine/mirror/formats/positions.hpp>  // IWYU pragma: export
