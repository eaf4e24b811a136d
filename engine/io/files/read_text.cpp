#include <precept/engine/io/files/files.hpp>

#include <precept/rules/model/error.hpp>

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <system_error>

namespace precept::detail {
namespace {

using namespace std::string_view_literals;

/// The bytes that some kind of file begins with.
struct Signature {
    std::string_view bytes;
    const char* meaning;
};

// UTF-32LE's mark begins with UTF-16LE's, so it comes first.
constexpr Signature byte_order_marks[] = {{"\xef\xbb\xbf"sv, "UTF-8"},
                                          {"\xff\xfe\0\0"sv, "UTF-32LE"},
                                          {"\0\0\xfe\xff"sv, "UTF-32BE"},
                                          {"\xff\xfe"sv, "UTF-16LE"},
                                          {"\xfe\xff"sv, "UTF-16BE"}};

constexpr Signature other_kinds_of_file[] = {{"\x1f\x8b"sv, "compressed with gzip"},
                                             {"PK\3\4"sv, "a zip archive or an office document"},
                                             {"%PDF-"sv, "a PDF"},
                                             {"{\\rtf"sv, "rich text (RTF)"}};

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Character next = first_character(text);
        if (!next.valid) return false;
        text.remove_prefix(next.bytes);
    }
    return true;
}

/// Our formats all begin with ASCII, so with no mark the place of the zero bytes tells the encoding.
const char* guess_encoding(std::string_view bytes) {
    std::string zeros;
    for (const char byte : bytes.substr(0, 4)) zeros += byte == 0 ? '0' : 'x';
    if (zeros == "x000") return "UTF-32LE";
    if (zeros == "000x") return "UTF-32BE";
    if (zeros == "x0x0") return "UTF-16LE";
    if (zeros == "0x0x") return "UTF-16BE";
    return is_utf8(bytes) ? "UTF-8" : "WINDOWS-1252";
}

std::string convert_to_utf8(std::string_view bytes, const char* encoding, const std::string& source) {
    if (encoding == "UTF-8"sv && is_utf8(bytes)) return std::string(bytes);
    std::string text(3 * bytes.size(), '\0');
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw InputError(fmt::format("{}: this system cannot read {}; save the file as UTF-8", source, encoding));
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    text.resize(text.size() - room);
    if (unread > 0)
        throw InputError(fmt::format("{}:{}: this is not valid {} text; save the file as UTF-8", source,
                                     1 + std::count(text.begin(), text.end(), '\n'), encoding));
    return text;
}

void normalise_line_ends(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text.resize(kept);
    // MS-DOS tools close a file with Ctrl-Z.
    if (text.ends_with('\x1a')) text.pop_back();
}

std::string read_all(std::FILE* file, std::size_t max_bytes, const SizeLimit& raised, const std::string& source) {
    ReservedOutput::refuse_as_input(fileno(file), source);
    std::string bytes;
    std::string block(std::size_t{1} << 16, '\0');
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        if (count > max_bytes - bytes.size() && raised) max_bytes = std::max(max_bytes, raised(bytes));
        if (count > max_bytes - bytes.size()) {
            const bool whole = max_bytes % (1 << 20) == 0;
            throw InputError(fmt::format("{}: larger than the limit of {} {}", source,
                                         whole ? max_bytes >> 20 : max_bytes, whole ? "MiB" : "bytes"));
        }
        bytes.append(block, 0, count);
    }
    if (std::ferror(file) != 0) fail_to_read(source, errno);
    return bytes;
}

}  // namespace

std::string source_name(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

std::string read_text(const std::string& path, std::size_t max_bytes, const SizeLimit& raised) {
    if (path.empty()) throw InputError("cannot read a file whose name is empty");
    const std::string source = source_name(path);
    if (path == "-") return decode_text(read_all(stdin, max_bytes, raised, source), source);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    if (!file) fail_to_read(source, errno);
    return decode_text(read_all(file.get(), max_bytes, raised, source), source);
}

void fail_to_read(const std::string& source, int error) {
    throw InputError(fmt::format("cannot read {}: {}", source, std::generic_category().message(error)));
}

std::string decode_text(std::string_view bytes, const std::string& source) {
    for (const Signature& kind : other_kinds_of_file)
        if (bytes.starts_with(kind.bytes))
            throw InputError(fmt::format("{}: this is {}, not plain text", source, kind.meaning));

    const char* encoding = nullptr;
    for (const Signature& mark : byte_order_marks) {
        if (!bytes.starts_with(mark.bytes)) continue;
        encoding = mark.meaning;
        bytes.remove_prefix(mark.bytes.size());
        break;
    }
    std::string text = convert_to_utf8(bytes, encoding != nullptr ? encoding : guess_encoding(bytes), source);
    if (text.find('\0') != std::string::npos) throw InputError(source + ": this is not text: it holds a NUL byte");
    normalise_line_ends(text);
    return text;
}

}  // namespace precept::detail
