#pragma once

#include <precept/engine/compiler/circuit/kernel.hpp>

#include <string>

namespace precept::detail {

/// A kernel as the body of a C++ function, which reads the array `in` and writes the array `out`. The input numbered
/// `code_input` is read from the variable `code` instead.
std::string statements(const Kernel& kernel, int code_input = -1);

}  // namespace precept::detail
