#include <precept/engine/search/checkpoint/records.hpp>

#include <precept/engine/io/files/files.hpp>
#include <precept/rules/model/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

namespace precept::detail {
namespace {

constexpr std::string_view signature = "Precept checkpoint\n";
constexpr Word last_record = ~Word{0};

/// A length has a check of its own, since room is made for the record before its checksum can be read.
Word checked_length(Word length) { return length | scramble(length + 1) << 32; }

std::string_view bytes_of(std::span<const Word> words) {
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

}  // namespace

RecordWriter::RecordWriter(OutputFile* file) : file_(file) {
    if (file_ != nullptr) file_->write(signature);
}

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

void RecordWriter::finish() { put({last_record}); }

RecordReader::RecordReader(const std::string& path)
    : name_(printable(path)), file_(path, std::ios::binary | std::ios::ate) {
    if (!file_) fail_to_read(name_, errno);
    bytes_ = static_cast<std::uint64_t>(file_.tellg());
    bytes_read_ = std::min<std::uint64_t>(bytes_, signature.size());
    std::string start(bytes_read_, ' ');
    if (!file_.seekg(0).read(start.data(), std::ssize(start))) fail_to_read(name_, errno);
    if (start != signature)
        throw InputError(name_ + " is not a checkpoint, and would be overwritten; name another file");
}

void RecordReader::require(bool is_sound, std::string_view fault) const {
    if (is_sound) return;
    throw InputError(
        fmt::format("{}: the checkpoint is damaged: the record at byte {} {}; remove the file to start again", name_,
                    record_start_, fault));
}

void RecordReader::read(std::span<Word> words) {
    file_.read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size_bytes()));
    require(!file_.eof(), "is cut short");
    if (!file_) fail_to_read(name_, errno);
    bytes_read_ += words.size_bytes();
}

std::span<const Word> RecordReader::take() {
    record_start_ = bytes_read_;
    Word word = 0;
    read({&word, 1});
    const auto length = static_cast<std::uint32_t>(word);
    require(word == checked_length(length), "has no valid length");
    require(length < words_left(), "is cut short");
    record_.resize(length);
    read(record_);
    read({&word, 1});
    checksum_ = checksum_of(record_, checksum_);
    require(word == checksum_, "fails its checksum");
    return record_;
}

std::span<const Word> RecordReader::take(std::size_t words) {
    require(take().size() == words, "has the wrong length");
    return record_;
}

void RecordReader::take_list(std::size_t item_words, const std::function<void(std::span<const Word>)>& visit) {
    while (!take().empty()) {
        require(record_.size() % item_words == 0, "has the wrong length");
        visit(record_);
    }
}

void RecordReader::finish() {
    while (bytes_read_ < bytes_ || record_ != std::vector{last_record}) take();
}

}  // namespace precept::detail
