#include "web/seal.hpp"

#include <precept/engine/support/scramble.hpp>
#include <precept/rules/model/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <random>

namespace precept::cli {
namespace {

constexpr std::string_view sealed_prefix = "sealed ";
constexpr std::size_t digits_in_a_word = 16;

/// 0 if it is no number, which then opens no seal.
std::uint64_t from_hexadecimal(std::string_view digits) {
    std::uint64_t word = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), word, 16);
    return word;
}

}  // namespace

bool Seal::is_sealed(std::string_view word) {
    return word.starts_with(sealed_prefix) && word.size() == sealed_prefix.size() + 2 * digits_in_a_word;
}

std::string Seal::close(const LegalMove& move) const {
    const std::vector<LegalMove> moves = move.from().legal_moves();
    const std::uint64_t index = std::ranges::find(moves, move.name(), &LegalMove::name) - moves.begin();
    const std::uint64_t nonce = fresh_random_word();
    return fmt::format("{}{:016x}{:016x}", sealed_prefix, nonce, index ^ pad(nonce, move.from()));
}

LegalMove Seal::open(std::string_view word, const Position& position) const {
    word.remove_prefix(sealed_prefix.size());
    const std::uint64_t nonce = from_hexadecimal(word.substr(0, digits_in_a_word));
    const std::uint64_t index = from_hexadecimal(word.substr(digits_in_a_word)) ^ pad(nonce, position);
    std::vector<LegalMove> moves = position.legal_moves();
    if (index >= moves.size())
        throw InputError("the hidden moves of this game were made before the server was restarted; start a new game");
    return std::move(moves[index]);
}

std::uint64_t Seal::pad(std::uint64_t nonce, const Position& position) const {
    std::uint64_t mixed = detail::scramble(key_ ^ nonce);
    for (const std::uint64_t word : detail::words_of(position)) mixed = detail::scramble(mixed ^ word);
    return mixed + key_;
}

std::uint64_t fresh_random_word() {
    std::random_device device;
    return std::uint64_t{device()} << 32 | device();
}

}  // namespace precept::cli
