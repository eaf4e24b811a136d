#pragma once

#include <precept/engine/mirror/values/draft.hpp>

#include <span>
#include <string>
#include <string_view>

/// The `(hand)` and `(pocket)` fields of a one-line position. `held` is the field's children: a text and the function
/// that counts it, in turn. The readers throw InputError.
namespace precept::detail {

/// Takes both `2P` and `PP`, in any order.
void read_hand(Draft& draft, std::span<const Node> held, std::string_view word);

/// Takes `[PP]`, `/PP`, which some programs write as a further row, or nothing.
void read_pocket(Draft& draft, std::span<const Node> held, std::string_view word);

/// The board at the start of a word that may go on with a pocket.
std::string_view before_pocket(std::string_view word, std::size_t rows);

/// Such as `R2Pb`. Empty if nothing is held.
std::string hand_text(const Draft& draft, std::span<const Node> held);

/// Such as `[RPPb]`.
std::string pocket_text(const Draft& draft, std::span<const Node> held);

}  // namespace precept::detail
