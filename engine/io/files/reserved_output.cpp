#include <precept/engine/io/files/files.hpp>

#include <precept/rules/model/error.hpp>

#include <fmt/format.h>
#include <sys/stat.h>

#include <utility>

namespace precept::detail {
namespace {

thread_local const ReservedOutput* innermost_reservation = nullptr;

}  // namespace

ReservedOutput::ReservedOutput(std::string path, std::string option)
    : path_(std::move(path)), option_(std::move(option)), outer_(std::exchange(innermost_reservation, this)) {}

ReservedOutput::~ReservedOutput() { innermost_reservation = outer_; }

void ReservedOutput::refuse_as_input(int descriptor, const std::string& source) {
    struct stat input = {};
    // Writing to a terminal or a pipe replaces nothing.
    if (fstat(descriptor, &input) != 0 || !S_ISREG(input.st_mode)) return;
    for (const ReservedOutput* each = innermost_reservation; each != nullptr; each = each->outer_) {
        struct stat output = {};
        if (stat(each->path_.c_str(), &output) != 0) continue;
        if (output.st_dev == input.st_dev && output.st_ino == input.st_ino)
            throw InputError(fmt::format("{} {} would overwrite this job's own input, {}; choose another file",
                                         each->option_, printable(each->path_), source));
    }
}

}  // namespace precept::detail
