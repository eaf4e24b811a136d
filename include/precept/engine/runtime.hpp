// Where this header was in release 1.0.
#pragma once

#include <precept/runtime.hpp>  // IWYU pragma: export
