#pragma once

#include <precept/engine/search/checkpoint/checkpoint_file.hpp>

#include <iterator>
#include <sstream>

/// What the checkpoints of `solve`, and of `count_states` with no options, call their jobs.
inline constexpr const char* solve_job = "solve";
inline constexpr const char* states_job = "states to depth -1";

/// Writes a checkpoint with the right heading and checksums, whatever it holds. `records` has a line of decimal words
/// for each record.
inline void forge_checkpoint(const std::string& path, const char* job, const precept::Position& start,
                             const std::string& records) {
    using namespace precept::detail;
    CheckpointFile({path}, job, start, precept::Cluster::alone()).save([&](RecordWriter& file) {
        std::istringstream lines(records);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream words(line);
            file.put(std::vector(std::istream_iterator<Word>(words), std::istream_iterator<Word>()));
        }
    });
}
