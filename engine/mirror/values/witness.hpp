#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/move.hpp>

namespace precept::detail {

/// The cells that some steps of a move print, in the order written.
std::vector<Value> cells_named_in(const Rules& rules, const Binding& steps);

/// The engine's view into a LegalMove. It reads, and cannot make one.
struct Witness {
    /// A view that lasts as long as `move`.
    static Binding binding(const LegalMove& move) {
        return Binding::borrow(move.binding_.data(), static_cast<int>(move.binding_.size()));
    }
};

}  // namespace precept::detail
