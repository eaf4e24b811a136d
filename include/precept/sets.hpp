// A game's moves and facts as Boost.Hana's sets and sequences, for `static_assert`. This needs no library, only Boost.
#pragma once

// IWYU pragma: begin_exports
#include <precept/rules/declare.hpp>
#include <precept/rules/sets/sets.hpp>
// IWYU pragma: end_exports
