#pragma once

#include <chrono>
#include <string>

namespace precept {

/// A file in which a long job keeps its state. A job that finds the file goes on from it. It saves now and then, and
/// when it ends or is stopped. It throws InputError, and leaves the file alone, if that is damaged or is another job's.
struct Checkpoint {
    std::string path = {};  ///< empty for none

    /// The time between saves. It is stretched so that saving takes at most a tenth of the job.
    std::chrono::duration<double> interval = std::chrono::seconds(60);
};

}  // namespace precept
