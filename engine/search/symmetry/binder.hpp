#pragma once

#include <precept/engine/search/symmetry/formulas.hpp>

#include <array>
#include <functional>

namespace precept::detail {

/// Goes through the bindings of some variables with no position to hand, skipping those that a condition rules out in
/// every position. Four cells make 16 million bindings, of which a handful are castling moves.
class Binder {
public:
    using Frame = std::array<Value, max_variables>;

    /// Writes out a condition whose variables all have values.
    using Writer = std::function<Formulas::Id(const Node&, Frame&)>;

    struct Loop {
        Range variables;
        const Node* test;  // may be null
        bool wanted;
        Frame& frame;
        const std::function<void()>& visit;
        Word open = 0;  // the slots of outer variables that have no value yet
    };

    Binder(const Rules& rules, Formulas& formulas, Writer writer)
        : rules_(rules), formulas_(formulas), writer_(std::move(writer)) {}

    /// Calls `visit` with each binding in `frame`, except some for which `test` cannot come out as `wanted`.
    void each_binding(const Loop& loop);

private:
    void bind(const Loop& loop, Word unbound);
    bool might_be(const Node& node, bool wanted, Frame& frame, Word open, Word just_bound);

    const Rules& rules_;
    Formulas& formulas_;
    Writer writer_;
};

}  // namespace precept::detail
