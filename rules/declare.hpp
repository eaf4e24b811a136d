#pragma once

// All that a game's header needs: the C++ spelling, in precept::spelling, and the compile-time layer.

// g++ prints the chain of includes that led to a mistake's type, so this one comes first and directly.
#include <precept/rules/spelling/mistakes.hpp>

#include <precept/rules/spelling/game.hpp>
#include <precept/rules/typed/typed.hpp>

// Release 1.0 included these, and programs may rely on that.
#include <boost/hana/unpack.hpp>

#include <algorithm>
