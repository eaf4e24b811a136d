#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/checkpoint/contradiction.hpp>
#include <precept/engine/search/checkpoint/records.hpp>
#include <precept/engine/search/cluster/cluster.hpp>

#include <optional>

namespace precept::detail {

/// One job's Checkpoint. Its first record says which job wrote it.
class CheckpointFile {
public:
    /// `job` tells this job from others on the same position. Throws InputError if the file cannot be written.
    CheckpointFile(Checkpoint checkpoint, const std::string& job, const Position& position, const Cluster& cluster);

    bool is_wanted() const { return !checkpoint_.path.empty(); }

    /// What was saved, if anything. Every rank calls this at once, and each reads the file for itself.
    std::optional<RecordReader> open(Cluster& cluster);

    bool is_due() const;

    /// Replaces the file in one step, so that a kill leaves either the old state or the new.
    void save(const std::function<void(RecordWriter&)>& write);

    /// Runs the job. If that goes on from the file and meets a Contradiction, throws an InputError that names the file.
    template <class Job>
    auto run(const Job& job) const {
        try {
            return job();
        } catch (const Contradiction& contradiction) {
            if (was_read_) refuse(std::string("damaged: ") + contradiction.what(), "remove the file to start again");
            throw;
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    std::optional<RecordReader> open_here() const;
    [[noreturn]] void refuse(std::string_view state, std::string_view remedy) const;

    Checkpoint checkpoint_;
    bool is_writer_;
    bool was_read_ = false;
    std::vector<Word> heading_;
    Clock::time_point last_save_ = Clock::now();
    Clock::duration time_to_save_ = {};
};

}  // namespace precept::detail
