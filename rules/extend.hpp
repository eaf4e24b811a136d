#pragma once

// All that a game's header needs if it extends another game or a library. It is apart from declare.hpp so that other
// games do not pay for it.

#include <precept/rules/declare.hpp>

#include <precept/rules/spelling/bases.hpp>
