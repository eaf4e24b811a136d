#include "web/seal.hpp"

#include <precept/engine/support/scramble.hpp>

#include <fmt/format.h>

#include <charconv>
#include <random>

namespace precept::cli {
namespace {

constexpr std::string_view sealed_prefix = "sealed ";
constexpr std::size_t salt_digits = 8;
constexpr std::size_t bytes_a_block = 24;

/// 0 if it is no number. The name then comes out as one that is refused.
std::uint32_t from_hexadecimal(std::string_view digits) {
    std::uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    return number;
}

unsigned char pad(std::uint64_t salt, std::size_t place) {
    return static_cast<unsigned char>(detail::scramble((salt << 32) + place + 1));
}

bool is_sealed(std::string_view word) {
    return word.starts_with(sealed_prefix) && word.size() > sealed_prefix.size() + salt_digits;
}

}  // namespace

std::string sealed(std::string_view name) {
    std::string bytes(name);
    bytes.resize((name.size() / bytes_a_block + 1) * bytes_a_block);
    const auto salt = static_cast<std::uint32_t>(fresh_random_word());
    std::string word = fmt::format("{}{:08x}", sealed_prefix, salt);
    for (std::size_t place = 0; place < bytes.size(); ++place)
        word += fmt::format("{:02x}", static_cast<unsigned char>(bytes[place]) ^ pad(salt, place));
    return word;
}

std::string unsealed(std::string_view word) {
    if (!is_sealed(word)) return std::string(word);
    const std::uint32_t salt = from_hexadecimal(word.substr(sealed_prefix.size(), salt_digits));
    const std::string_view digits = word.substr(sealed_prefix.size() + salt_digits);
    std::string name;
    for (std::size_t place = 0; 2 * place < digits.size(); ++place)
        name += static_cast<char>(from_hexadecimal(digits.substr(2 * place, 2)) ^ pad(salt, place));
    return name.substr(0, name.find('\0'));
}

std::uint64_t fresh_random_word() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

}  // namespace precept::cli
