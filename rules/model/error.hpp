#pragma once

#include <stdexcept>

namespace precept {

/// Bad input: a file, a position, a setting or a name. The message gives the place and the cause.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Rules that turn out wrong in play, such as an effect that takes a number out of its range.
class RulesError : public InputError {
public:
    using InputError::InputError;
};

}  // namespace precept
