#pragma once

#include <precept/engine/compiler/machine/executable.hpp>
#include <precept/engine/compiler/machine/machines.hpp>

namespace precept::detail {

/// A fast machine's only way to the plain evaluator, so that no use of it goes uncounted.
class Fallback {
public:
    explicit Fallback(const Executable& executable)
        : record_(executable.record), plain_(make_plain_machine(executable.program.written)) {}

    Machine& use() {
        ++uses_;
        record_.add_fallback();
        return *plain_;
    }

    std::uint64_t uses() const { return uses_; }

private:
    SlowRecord& record_;
    std::unique_ptr<Machine> plain_;
    std::uint64_t uses_ = 0;
};

}  // namespace precept::detail
