#include <precept/batch.hpp>
#include <precept/version.hpp>

#include "binding.hpp"

namespace precept::python {
namespace {

template <class... Arguments>
void raise_error(const char* name, const std::exception& error, const Arguments&... arguments) {
    const py::object type = py::module_::import("precept.errors").attr(name);
    // A message may quote a file that is not valid UTF-8.
    const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(type.ptr(), type(message, arguments...).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
void translate_error(std::exception_ptr thrown) {
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const Refused& error) {
        const Refusal& why = error.refusal();
        raise_error("Refused", error, detail::refusal_kind_name(why.kind), why.move, why.reason, why.condition,
                    why.candidates, why.number);
    } catch (const IllegalAction& error) {
        raise_error("IllegalAction", error, error.game());
    } catch (const RulesError& error) {
        raise_error("RulesError", error);
    } catch (const InputError& error) {
        raise_error("InputError", error);
    }
}

}  // namespace
}  // namespace precept::python

PYBIND11_MODULE(_core, module) {
    module.doc() = "The engine. Use it through the package `precept`.";
    module.attr("__version__") = PRECEPT_VERSION_STRING;
    pybind11::register_local_exception_translator(precept::python::translate_error);
    precept::python::bind_games(module);
    precept::python::bind_jobs(module);
    precept::python::bind_batch(module);
}
