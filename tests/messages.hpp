#pragma once

#include <precept/rules/model/error.hpp>

#include <doctest/doctest.h>

#include <string>

/// The message of the InputError that `run` throws, or nothing.
std::string input_error_of(auto run) {
    try {
        run();
    } catch (const precept::InputError& error) {
        return error.what();
    }
    return "";
}

/// Checks that `part` is somewhere in `text`.
#define CHECK_SAYS(text, part) \
    CHECK(doctest::String(std::string(text).c_str()) == doctest::Contains(std::string(part).c_str()))
