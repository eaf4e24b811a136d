#pragma once

#include <cstdint>
#include <string_view>

namespace precept {

/// What runs a game's rules, fastest first.
enum class Backend : std::uint8_t {
    assembler,    ///< its bitboard program, as machine code written when the rules load
    interpreter,  ///< the same program, one instruction at a time over many positions
    plain,        ///< no program: the plain evaluator reads the rules as written
};

constexpr std::string_view name_of(Backend backend) {
    return backend == Backend::assembler ? "assembler" : backend == Backend::interpreter ? "interpreter" : "plain";
}

}  // namespace precept
