// The C++ half of the Python package. python/precept/_core.pyi declares what it defines.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace precept::python {

namespace py = pybind11;
using namespace py::literals;

/// For a call that takes long enough to let other Python threads run, and touches no Python object.
using Unlocked = py::call_guard<py::gil_scoped_release>;

void bind_games(py::module_& module);
void bind_jobs(py::module_& module);
void bind_batch(py::module_& module);

}  // namespace precept::python
