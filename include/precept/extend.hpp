// Declaring a game in C++ that extends other games or libraries. This needs no library, only Boost.
#pragma once

// IWYU pragma: begin_exports
#include <precept/rules/extend.hpp>
// IWYU pragma: end_exports
