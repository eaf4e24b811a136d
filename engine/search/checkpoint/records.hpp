// A checkpoint is a signature and then a series of records, each a list of words. A record is stored as its length, its
// words, and a checksum of all the records so far.
#pragma once

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/rules/model/rules.hpp>

#include <bit>
#include <fstream>
#include <span>
#include <vector>

namespace precept::detail {

/// Each step can be undone, so a change to any one item changes the sum.
template <class Items>
Word checksum_of(const Items& items, Word sum = 0) {
    for (const auto item : items) sum = std::rotl((sum ^ static_cast<Word>(item)) * 0x9e3779b97f4a7c15, 29);
    return scramble(sum + items.size());
}

class RecordWriter {
public:
    /// With no file it writes nothing, as on every rank but the first.
    explicit RecordWriter(OutputFile* file);

    void put(std::span<const Word> record);
    void put(std::initializer_list<Word> record) { put(std::span(record.begin(), record.size())); }

    /// A long list is put in parts, and then ended.
    void put_part(std::span<const Word> part);
    void end_list() { put({}); }

    /// Marks the end, so that a reader can tell if the file was cut between two records.
    void finish();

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

    /// Unless `is_sound`, throws an error that gives `fault` as what is wrong with the last record.
    void require(bool is_sound, std::string_view fault) const;

    std::uint64_t bytes() const { return bytes_; }

    /// A bound for any count of things that are still to be read.
    std::uint64_t words_left() const { return (bytes_ - bytes_read_) / sizeof(Word); }

private:
    void read(std::span<Word> words);

    std::string name_;
    std::ifstream file_;
    std::uint64_t bytes_ = 0;
    std::uint64_t bytes_read_ = 0;
    std::uint64_t record_start_ = 0;
    std::vector<Word> record_;
    Word checksum_ = 0;
};

}  // namespace precept::detail
