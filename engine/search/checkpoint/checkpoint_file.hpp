#pragma once

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/search/checkpoint/checkpoint.hpp>
#include <precept/engine/search/cluster/cluster.hpp>
#include <precept/rules/model/rules.hpp>

#include <fstream>

// A checkpoint is a series of records, each a list of words. A record is stored as its length, its words, and a
// checksum of all the file so far. The first says which job wrote the file.

namespace precept::detail {

class RecordWriter {
public:
    /// With no file it writes nothing, as on every rank but the first.
    explicit RecordWriter(OutputFile* file) : file_(file) {}

    void put(std::span<const Word> record);
    void put(std::initializer_list<Word> record) { put(std::span(record.begin(), record.size())); }

    /// A long list is put in parts, and then ended.
    void put_part(std::span<const Word> part);
    void end_list() { put({}); }

private:
    OutputFile* file_;
    Word checksum_ = 0;
};

/// Throws InputError where the file is not as it was written.
class RecordReader {
public:
    explicit RecordReader(const std::string& path);

    /// The result lasts until the next call.
    std::span<const Word> take();
    std::span<const Word> take(std::size_t words);

    /// Visits each part of a list whose items have so many words.
    void take_list(std::size_t item_words, const std::function<void(std::span<const Word>)>& visit);

    /// Checks all that has not been read.
    void finish();

    /// Throws unless something holds that does in every sound file.
    void require(bool is_sound) const;

private:
    void read(std::span<Word> words);

    std::string name_;
    std::ifstream file_;
    std::vector<Word> record_;
    Word checksum_ = 0;
};

/// One job's Checkpoint.
class CheckpointFile {
public:
    /// `job` tells this job from others on the same position. Throws InputError if the file cannot be written.
    CheckpointFile(Checkpoint checkpoint, const std::string& job, const Position& position, const Cluster& cluster);

    bool is_wanted() const { return !checkpoint_.path.empty(); }

    /// What was saved, if anything. Every rank calls this at once, and each reads the file for itself.
    std::optional<RecordReader> open(Cluster& cluster) const;

    bool is_due() const;

    /// Replaces the file in one step, so that a kill leaves either the old state or the new.
    void save(const std::function<void(RecordWriter&)>& write);

private:
    using Clock = std::chrono::steady_clock;

    std::optional<RecordReader> open_here() const;

    Checkpoint checkpoint_;
    bool is_writer_;
    std::vector<Word> heading_;
    Clock::time_point last_save_ = Clock::now();
    Clock::duration time_to_save_ = {};
};

}  // namespace precept::detail
