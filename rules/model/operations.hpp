#pragma once

#include <precept/rules/model/operation_rows.hpp>
#include <precept/rules/model/table.hpp>

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace precept::detail {

// clang-format off
#define PRECEPT_DERIVED(ROW) PRECEPT_DERIVED_TERMS(ROW) PRECEPT_DERIVED_CONDITIONS(ROW) PRECEPT_DERIVED_EFFECTS(ROW)
#define PRECEPT_NAME(name, ...) name,
#define PRECEPT_SAME(name, ...) name = static_cast<std::uint8_t>(Op::name),

enum class Op : std::uint8_t {
    PRECEPT_TERMS(PRECEPT_NAME) PRECEPT_CONDITIONS(PRECEPT_NAME) PRECEPT_EFFECTS(PRECEPT_NAME)
    PRECEPT_PARTS(PRECEPT_NAME) PRECEPT_RESULTS(PRECEPT_NAME) PRECEPT_FIELDS(PRECEPT_NAME) PRECEPT_MARKS(PRECEPT_NAME)
    PRECEPT_DERIVED(PRECEPT_NAME) PRECEPT_ABBREVIATED_TERMS(PRECEPT_NAME) PRECEPT_ABBREVIATED_CONDITIONS(PRECEPT_NAME)
};

// Each of these is a part of Op, with the same values. Code that gives operations their meaning switches on one, as in
// `switch (TermOp(node.op))`, and has no `default`. So it stops compiling when a row is added, until it has a case.
enum class TermOp : std::uint8_t { PRECEPT_TERMS(PRECEPT_SAME) };
enum class CalculationOp : std::uint8_t { PRECEPT_CALCULATIONS(PRECEPT_SAME) };
enum class ConditionOp : std::uint8_t { PRECEPT_CONDITIONS(PRECEPT_SAME) };
enum class ComparisonOp : std::uint8_t { PRECEPT_COMPARISONS(PRECEPT_SAME) };
enum class GeometryOp : std::uint8_t { PRECEPT_GEOMETRY(PRECEPT_SAME) };
enum class EffectOp : std::uint8_t { PRECEPT_EFFECTS(PRECEPT_SAME) };
enum class PartOp : std::uint8_t { PRECEPT_PARTS(PRECEPT_SAME) };
enum class ResultOp : std::uint8_t { PRECEPT_RESULTS(PRECEPT_SAME) };
enum class FieldOp : std::uint8_t { PRECEPT_FIELDS(PRECEPT_SAME) };
enum class MarkOp : std::uint8_t { PRECEPT_MARKS(PRECEPT_SAME) };
enum class DerivedOp : std::uint8_t { PRECEPT_DERIVED(PRECEPT_SAME) };
// clang-format on

/// One row of the table, taken apart.
struct Operation {
    enum class Kind : std::uint8_t { term, condition, effect, part, result, field, mark };

    enum Trait : std::uint16_t {
        none = 0,
        bare = 1 << 0,         // a term that is one word, with no brackets
        of_relation = 1 << 1,  // reads or changes a predicate or a function
        of_play = 1 << 2,      // depends on the state of play, or changes it, whatever its children are
        of_history = 1 << 3,   // reads what went before the position
        binder = 1 << 4,       // brings variables into scope
        calculated = 1 << 5,   // a term whose value follows from its children's alone
        comparison = 1 << 6,
        geometry = 1 << 7,   // a fact of the board
        reserved = 1 << 8,   // rules cannot use its word as a name
        lowered = 1 << 9,    // derived, and so in no back end
        standard = 1 << 10,  // standard PDDL has it too, as it has all that are reserved
    };

    Op op;
    Kind kind;
    unsigned traits;
    const char* usage;
    std::string_view word;            // empty if it has none of its own
    const char* arguments = nullptr;  // the signature's letters; null if it has a checker of its own
    int arity = 0;                    // how many arguments it needs
    bool takes_more = false;          // of the letter at `arity`
    char result = 0;

    constexpr Operation(Op name, Kind of, const char* signature, unsigned flags, const char* written)
        : op(name), kind(of), traits(flags), usage(written), word(word_of(written)), arguments(signature) {
        if (signature == nullptr) return;
        while (signature[arity] != 0 && signature[arity] != '>' && signature[arity] != '*') ++arity;
        takes_more = signature[arity] == '*';
        const char* const rest = signature + arity + (takes_more ? 1 : 0);
        if (takes_more) --arity;
        if (*rest == '>') result = rest[1];
    }

    constexpr bool is(unsigned trait) const { return (traits & trait) != 0; }

private:
    static constexpr std::string_view word_of(const char* usage) {
        const char* const first = *usage == '(' ? usage + 1 : usage;
        std::size_t size = 0;
        while (first[size] != 0 && first[size] != ' ' && first[size] != ')') ++size;
        return {first, size};
    }
};

namespace rows {

using enum Operation::Kind;
using enum Operation::Trait;
inline constexpr const char* own = nullptr;

// clang-format off
#define PRECEPT_TERM(name, signature, traits, usage) {Op::name, term, signature, traits, usage},
#define PRECEPT_CONDITION(name, signature, traits, usage) {Op::name, condition, signature, traits, usage},
#define PRECEPT_EFFECT(name, signature, traits, usage) {Op::name, effect, signature, traits, usage},
#define PRECEPT_PART(name, signature, traits, usage) {Op::name, part, signature, traits, usage},
#define PRECEPT_RESULT(name, signature, traits, usage) {Op::name, result, signature, traits, usage},
#define PRECEPT_FIELD(name, signature, traits, usage) {Op::name, field, signature, traits, usage},
#define PRECEPT_MARK(name, signature, traits, usage) {Op::name, mark, signature, traits, usage},
#define PRECEPT_LOWERED_TERM(name, signature, traits, usage) PRECEPT_TERM(name, signature, (traits) | lowered, usage)
#define PRECEPT_LOWERED_CONDITION(name, signature, traits, usage) PRECEPT_CONDITION(name, signature, (traits) | lowered, usage)
#define PRECEPT_LOWERED_EFFECT(name, signature, traits, usage) PRECEPT_EFFECT(name, signature, (traits) | lowered, usage)

/// In the order of Op.
inline constexpr Operation operations[] = {
    PRECEPT_TERMS(PRECEPT_TERM) PRECEPT_CONDITIONS(PRECEPT_CONDITION) PRECEPT_EFFECTS(PRECEPT_EFFECT)
    PRECEPT_PARTS(PRECEPT_PART) PRECEPT_RESULTS(PRECEPT_RESULT) PRECEPT_FIELDS(PRECEPT_FIELD) PRECEPT_MARKS(PRECEPT_MARK)
    PRECEPT_DERIVED_TERMS(PRECEPT_LOWERED_TERM) PRECEPT_DERIVED_CONDITIONS(PRECEPT_LOWERED_CONDITION)
    PRECEPT_DERIVED_EFFECTS(PRECEPT_LOWERED_EFFECT)
    PRECEPT_ABBREVIATED_TERMS(PRECEPT_TERM) PRECEPT_ABBREVIATED_CONDITIONS(PRECEPT_CONDITION)
};
// clang-format on

}  // namespace rows

using rows::operations;

constexpr const Operation& operation(Op op) { return operations[static_cast<int>(op)]; }
constexpr bool has_trait(Op op, unsigned trait) { return (operations[static_cast<int>(op)].traits & trait) != 0; }

constexpr bool is_term(Op op) { return operations[static_cast<int>(op)].kind == Operation::Kind::term; }
constexpr bool is_comparison(Op op) { return has_trait(op, Operation::comparison); }
constexpr bool is_geometry(Op op) { return has_trait(op, Operation::geometry); }
constexpr bool binds(Op op) { return has_trait(op, Operation::binder); }

/// Ends a switch that has a case for every operation that can come to it. Getting here is a fault in Precept.
[[noreturn]] inline void misplaced(Op op) {
    Text message;
    message << "operation " << static_cast<int>(op) << ' ' << operation(op).usage << " has no meaning here" << '\0';
    throw std::logic_error(message.data);
}

}  // namespace precept::detail

#undef PRECEPT_NAME
#undef PRECEPT_SAME
#undef PRECEPT_TERM
#undef PRECEPT_CONDITION
#undef PRECEPT_EFFECT
#undef PRECEPT_PART
#undef PRECEPT_RESULT
#undef PRECEPT_FIELD
#undef PRECEPT_MARK
#undef PRECEPT_LOWERED_TERM
#undef PRECEPT_LOWERED_CONDITION
#undef PRECEPT_LOWERED_EFFECT
