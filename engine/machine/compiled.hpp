#pragma once

#include <precept/engine/machine/machine.hpp>

#include <memory>
#include <optional>
#include <string>

namespace precept::detail {

/// What executes a bitboard program.
enum class Backend {
    best,         // the fastest that this processor has
    interpreter,  // portable, vectorised by Highway
    plain,        // no program: the plain evaluator
};

/// One game's rules, compiled to a bitboard program. Immutable, and shared between threads.
class Compiled {
public:
    /// `rules` must outlive this and its machines.
    explicit Compiled(const Rules& rules, Backend backend = Backend::best);
    ~Compiled();

    std::unique_ptr<Machine> machine() const;

    /// Why these rules have no program and run on the plain evaluator, if so.
    std::optional<std::string> slow_reason() const;

    /// The program, for people to read.
    std::string listing() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace precept::detail
