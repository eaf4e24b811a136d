#pragma once

// All that a game's header needs: the C++ spelling, in precept::spelling, and the compile-time layer.
#include <precept/rules/spelling/game.hpp>
#include <precept/rules/typed/typed.hpp>
