// Where this header was in release 1.0.
#pragma once

#include <precept/engine/search/walks/perft.hpp>  // IWYU pragma: export
