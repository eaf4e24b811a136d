// Declaring a game in C++, and playing it at compile time. This needs no library, only Boost.
#pragma once

// IWYU pragma: begin_exports
#include <precept/rules/declare.hpp>
// IWYU pragma: end_exports
