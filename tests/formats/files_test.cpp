#include "positions.hpp"
#include "scratch.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/files/json.hpp>

#include <cmath>

using namespace precept::detail;
using namespace std::string_literals;
namespace fs = std::filesystem;

namespace {

std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8}) bytes += static_cast<char>(unit >> shift);
    return bytes;
}

}  // namespace

TEST_CASE("text reads the same in every common encoding") {
    const std::string clean = "(é ♞ 😀)\nb\n";
    CHECK(decode_text("\xef\xbb\xbf(é ♞ 😀)\r\nb\r\n", "f") == clean);
    CHECK(decode_text("(é ♞ 😀)\rb\r\x1a", "f") == clean);
    for (const bool big_endian : {false, true}) {
        CHECK(decode_text(utf16(u"\ufeff(é ♞ 😀)\r\nb\r\n", big_endian), "f") == clean);
        CHECK(decode_text(utf16(u"(é ♞ 😀)\nb\n", big_endian), "f") == clean);
    }
    CHECK(decode_text("\xff\xfe\0\0a\0\0\0"s, "f") == "a");
    CHECK(decode_text("caf\xe9 \x80", "f") == "café €");
    CHECK(decode_text("", "f").empty());
}

TEST_CASE("what is not text is refused with the cause") {
    CHECK_INPUT_ERROR(decode_text("\x1f\x8b\x08", "f.gz"), "f.gz: this is compressed with gzip");
    CHECK_INPUT_ERROR(decode_text("abcde\0f"s, "f"), "NUL");
    CHECK_INPUT_ERROR(decode_text(utf16(u"\ufeffa\nb", false) + "c", "f"), "f:2: this is not valid UTF-16LE");
    CHECK_INPUT_ERROR(decode_text("\xef\xbb\xbf\xff", "f"), "not valid UTF-8");
}

TEST_CASE("a file past the limit is refused, even an endless one") {
    const Scratch files;
    CHECK(read_text(files.write("five", "12345"), 5) == "12345");
    CHECK_INPUT_ERROR(read_text(files.path("five"), 4), "larger than the limit of 4 bytes");
    CHECK_INPUT_ERROR(read_text("/dev/zero", 1 << 20), "larger than the limit of 1 MiB");
}

TEST_CASE("an output file appears whole or not at all") {
    const Scratch files;
    const std::string path = files.write("out", "old");
    {
        OutputFile abandoned(path);
        abandoned.write(std::string(1 << 20, 'x'));
        CHECK(files.read("out") == "old");
    }
    CHECK(files.read("out") == "old");
    write_text(path, "new");
    CHECK(files.read("out") == "new");
    CHECK(files.count_files() == 1);
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
    const Scratch files;
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(files.write("real", "old"), private_file);
    fs::create_symlink("real", files.path("link"));
    write_text(files.path("link"), "new");
    CHECK(fs::is_symlink(files.path("link")));
    CHECK(files.read("real") == "new");
    CHECK(fs::status(files.path("real")).permissions() == private_file);
}

TEST_CASE("a failed write names the file and the cause") {
    const Scratch files;
    CHECK_INPUT_ERROR(write_text("/dev/full", "x"), "cannot write /dev/full: No space left on device");
    CHECK_INPUT_ERROR(OutputFile(files.path("no/such/folder")), "No such file or directory");
    CHECK_INPUT_ERROR(OutputFile(files.path()), "Is a directory");
    CHECK_INPUT_ERROR(OutputFile(files.path("new/")), "No such file or directory");
}

TEST_CASE("control characters are shown and not obeyed") {
    CHECK(printable("é\x1b[2J\n\xc2\x9b\xff") == "é\\x1b[2J\\x0a\\u009b\\xff");
    CHECK(printable_lines("a\tb\r\n") == "a\tb\\x0d\n");
    CHECK(printable("\xc0\x80") == "\\xc0\\x80");
    CHECK(quote(std::string(1000, 'a')) == "'" + std::string(60, 'a') + "...'");
}

TEST_CASE("JSON is written with exact counts and safe strings") {
    CHECK(Json(std::uint64_t{1} << 53).compact() == "9007199254740992");
    CHECK(Json((std::uint64_t{1} << 53) + 1).compact() == "\"9007199254740993\"");
    CHECK(Json::count("100000000000000000000").compact() == "\"100000000000000000000\"");
    CHECK(Json("a\"\\\n\x1b\xffé").compact() == R"("a\"\\\n\u001b\ufffdé")");
    CHECK(Json(std::nan("")).compact() == "null");
    CHECK(Json::object({{"b", 1}, {"a", std::vector{0.5}}}).set("b", nullptr).compact() ==
          R"({"b": null, "a": [0.5]})");
}
