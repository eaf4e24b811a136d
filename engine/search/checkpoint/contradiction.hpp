#pragma once

#include <stdexcept>

namespace precept::detail {

/// Thrown when what a job holds as known turns out to be false. Short of a fault in Precept, that takes a checkpoint
/// whose checksums are right and whose contents are wrong.
class Contradiction : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

}  // namespace precept::detail
