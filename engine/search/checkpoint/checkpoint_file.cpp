#include <precept/engine/search/checkpoint/checkpoint_file.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/search/cluster/collective.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace precept::detail {
namespace {

/// A change to the records, to the words of a position or to its key must raise this, and convert older files.
constexpr Word format = 1;

/// The words of the first record.
struct Heading {
    enum : std::uint8_t { format, job, game, position };
};

}  // namespace

CheckpointFile::CheckpointFile(Checkpoint checkpoint, const std::string& job, const Position& position,
                               const Cluster& cluster)
    : checkpoint_(std::move(checkpoint)), is_writer_(cluster.rank() == 0) {
    if (!is_wanted()) return;
    std::error_code ignored;
    if (checkpoint_.path == "-" || std::filesystem::is_other(checkpoint_.path, ignored))
        throw InputError(printable(checkpoint_.path) + " cannot be a checkpoint, which must be an ordinary file");
    if (is_writer_) require_writable(checkpoint_.path);
    heading_ = {format, checksum_of(job), checksum_of(GameData::of(position.game()).identity()),
                checksum_of(words_of(position))};
}

void CheckpointFile::refuse(std::string_view state, std::string_view remedy) const {
    throw InputError(fmt::format("{}: the checkpoint is {}; {}", printable(checkpoint_.path), state, remedy));
}

std::optional<RecordReader> CheckpointFile::open_here() const {
    std::error_code absent;
    if (std::filesystem::file_size(checkpoint_.path, absent) == 0 || absent) return std::nullopt;
    RecordReader reader(checkpoint_.path);
    const std::span<const Word> heading = reader.take();
    const auto require_same = [&](std::size_t word, std::string_view other) {
        reader.require(word < heading.size(), "has the wrong length");
        if (heading[word] != heading_[word]) refuse(other, "name another file");
    };
    require_same(Heading::format, "from a newer Precept");
    require_same(Heading::game, "for other rules or settings");
    require_same(Heading::position, "for another position");
    require_same(Heading::job, "for another command, or for other options");
    return reader;
}

std::optional<RecordReader> CheckpointFile::open(Cluster& cluster) {
    if (!is_wanted()) return std::nullopt;
    std::optional<RecordReader> reader = open_here();
    was_read_ = reader.has_value();
    const Word bytes = reader ? reader->bytes() : 0;
    for (const Word elsewhere : trade(cluster, std::vector(cluster.size(), bytes)))
        if (elsewhere != bytes)
            throw InputError(printable(checkpoint_.path) + ": the ranks do not all see the same checkpoint");
    return reader;
}

bool CheckpointFile::is_due() const {
    if (!is_wanted() || !is_writer_) return false;
    const Clock::duration waited = Clock::now() - last_save_;
    return waited >= checkpoint_.interval && waited >= 9 * time_to_save_;
}

void CheckpointFile::save(const std::function<void(RecordWriter&)>& write) {
    if (!is_wanted()) return;
    const Clock::time_point began = Clock::now();
    std::optional<OutputFile> file;
    if (is_writer_) file.emplace(checkpoint_.path);
    RecordWriter writer(file ? &*file : nullptr);
    writer.put(heading_);
    write(writer);
    writer.finish();
    if (file) file->commit();
    last_save_ = Clock::now();
    time_to_save_ = last_save_ - began;
}

}  // namespace precept::detail
