#include <precept/engine/search/checkpoint/checkpoint_file.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/support/scramble.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace precept::detail {
namespace {

constexpr std::string_view signature = "Precept checkpoint\n";

/// Whatever changes the records, the words of a position or its key must raise this, and convert older files.
constexpr Word format = 1;

constexpr Word last_record = ~Word{0};

/// The words of the first record.
struct Heading {
    enum : std::uint8_t { format, job, game, position };
};

/// Each step can be undone, so a change to any one word changes the sum.
template <class Items>
Word checksum_of(const Items& items, Word sum = 0) {
    for (const auto item : items) sum = std::rotl((sum ^ static_cast<Word>(item)) * 0x9e3779b97f4a7c15, 29);
    return scramble(sum + items.size());
}

/// A length has a check of its own, since room is made for the record before its checksum can be read.
Word checked_length(Word length) { return length | scramble(length + 1) << 32; }

std::string_view bytes_of(std::span<const Word> words) {
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace

void RecordWriter::put(std::span<const Word> record) {
    if (file_ == nullptr) return;
    const Word length = checked_length(record.size());
    checksum_ = checksum_of(record, checksum_);
    file_->write(bytes_of({&length, 1}));
    file_->write(bytes_of(record));
    file_->write(bytes_of({&checksum_, 1}));
}

void RecordWriter::put_part(std::span<const Word> part) {
    if (!part.empty()) put(part);
}

RecordReader::RecordReader(const std::string& path) : name_(printable(path)), file_(path, std::ios::binary) {
    if (!file_) throw InputError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
    std::string start(signature.size(), ' ');
    file_.read(start.data(), std::ssize(start));
    if (start != signature)
        throw InputError(name_ + " is not a checkpoint, and would be overwritten; name another file");
}

void RecordReader::require(bool is_sound) const {
    if (!is_sound) throw InputError(name_ + ": the checkpoint is damaged or cut short; remove it to start again");
}

void RecordReader::read(std::span<Word> words) {
    require(file_.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size_bytes())).good());
}

std::span<const Word> RecordReader::take() {
    Word word = 0;
    read({&word, 1});
    const auto length = static_cast<std::uint32_t>(word);
    require(word == checked_length(length));
    record_.resize(length);
    read(record_);
    read({&word, 1});
    checksum_ = checksum_of(record_, checksum_);
    require(word == checksum_);
    return record_;
}

std::span<const Word> RecordReader::take(std::size_t words) {
    require(take().size() == words);
    return record_;
}

void RecordReader::take_list(std::size_t item_words, const std::function<void(std::span<const Word>)>& visit) {
    while (!take().empty()) {
        require(record_.size() % item_words == 0);
        visit(record_);
    }
}

void RecordReader::finish() {
    while (file_.peek() != std::ifstream::traits_type::eof()) take();
    require(record_ == std::vector{last_record});
}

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

std::optional<RecordReader> CheckpointFile::open_here() const {
    std::error_code absent;
    if (std::filesystem::file_size(checkpoint_.path, absent) == 0 || absent) return std::nullopt;
    RecordReader reader(checkpoint_.path);
    const std::span<const Word> heading = reader.take();
    const auto require_same = [&](std::size_t word, std::string_view other) {
        reader.require(word < heading.size());
        if (heading[word] != heading_[word])
            throw InputError(
                fmt::format("{}: the checkpoint is {}; name another file", printable(checkpoint_.path), other));
    };
    require_same(Heading::format, "from a newer Precept");
    require_same(Heading::game, "for other rules or settings");
    require_same(Heading::position, "for another position");
    require_same(Heading::job, "for another command, or for other options");
    return reader;
}

std::optional<RecordReader> CheckpointFile::open(Cluster& cluster) const {
    if (!is_wanted()) return std::nullopt;
    std::optional<RecordReader> reader = open_here();
    const Word bytes = reader ? std::filesystem::file_size(checkpoint_.path) : 0;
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
    if (is_writer_) file.emplace(checkpoint_.path).write(signature);
    RecordWriter writer(file ? &*file : nullptr);
    writer.put(heading_);
    write(writer);
    writer.put({last_record});
    if (file) file->commit();
    last_save_ = Clock::now();
    time_to_save_ = last_save_ - began;
}

}  // namespace precept::detail
