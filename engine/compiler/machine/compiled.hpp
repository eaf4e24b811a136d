#pragma once

#include <precept/engine/compiler/bitboard/costs.hpp>
#include <precept/engine/compiler/machine/backend.hpp>
#include <precept/engine/compiler/machine/machine.hpp>

#include <limits>
#include <memory>
#include <optional>
#include <string>

namespace precept::detail {

class Executable;

/// One game's rules, compiled to a bitboard program. Immutable, and shared between threads.
class Compiled {
public:
    /// `rules` must outlive this and its machines. The back end is the fastest, from `fastest` on, that the rules and
    /// this processor allow. A job with more than `max_job_gates` is left to the plain evaluator.
    explicit Compiled(const Rules& rules, Backend fastest = Backend::assembler,
                      int max_job_gates = std::numeric_limits<int>::max());
    ~Compiled();

    std::unique_ptr<Machine> machine() const;

    /// The jobs of a program that takes any position, and whose codes hold all of a move's arguments. Null if there is
    /// none.
    const Executable* without_lone_planes() const;

    Backend backend() const;

    /// Why these rules have no program, or else why the first of its jobs that could not be compiled was not.
    std::optional<std::string> slow_reason() const;

    /// Compiles every job now, and not when it is first needed, so that slow_reason has the last word.
    void compile_all() const;

    /// How often its machines, all together, have handed work to the plain evaluator.
    std::uint64_t fallbacks() const;

    /// What each part of the rules adds to the program. Empty if there is none.
    std::vector<bitboard::Cost> costs() const;

    /// The program, for people to read.
    std::string listing() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace precept::detail
