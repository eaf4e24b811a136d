#pragma once

#include <precept/engine/mirror/values/position.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace precept::cli {

/// Hides a move in a word that the page can keep in its line, and that only this server can read. It guards against
/// seeing a secret by accident. It is no cipher, since whoever can reach the server may ask for any seat's view.
class Seal {
public:
    explicit Seal(std::uint64_t key) : key_(key) {}

    /// No move's name looks like this, since it has a blank.
    static bool is_sealed(std::string_view word);

    /// Different each time, and always of one length.
    std::string close(const LegalMove& move) const;

    /// Throws InputError if the word was not made with this key, for this position.
    LegalMove open(std::string_view word, const Position& position) const;

private:
    std::uint64_t pad(std::uint64_t nonce, const Position& position) const;

    std::uint64_t key_;
};

/// From the system, and different each time.
std::uint64_t fresh_random_word();

}  // namespace precept::cli
