#include <precept/engine/compiler/circuit/routine.hpp>

#include <algorithm>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "precept/engine/compiler/circuit/interpreter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace precept::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A column to read. A constant is one vector long, and `wrap` keeps every lane's index inside it.
struct Source {
    const Word* words = nullptr;
    std::size_t wrap = 0;
};

void execute_instruction(const Kernel::Instruction& instruction, const Source* sources, Word* target,
                         std::size_t lanes) {
    const hn::CappedTag<Word, spare_lanes> tag;
    const hn::RebindToSigned<decltype(tag)> signed_tag;
    const Source first = sources[0];
    const Source second = sources[1];
    const Source third = sources[2];
    const int immediate = instruction.immediate;

// A macro, because a lambda that returns a vector would not be compiled for this instruction set.
#define PRECEPT_EACH_VECTOR(expression)                                                   \
    for (std::size_t i = 0; i < lanes; i += hn::Lanes(tag)) {                             \
        [[maybe_unused]] const auto a = hn::LoadU(tag, first.words + (i & first.wrap));   \
        [[maybe_unused]] const auto b = hn::LoadU(tag, second.words + (i & second.wrap)); \
        [[maybe_unused]] const auto c = hn::LoadU(tag, third.words + (i & third.wrap));   \
        hn::StoreU(expression, tag, target + i);                                          \
    }                                                                                     \
    return

    switch (instruction.gate) {
        case Gate::bit_and:
            PRECEPT_EACH_VECTOR(hn::And(a, b));
        case Gate::bit_or:
            PRECEPT_EACH_VECTOR(hn::Or(a, b));
        case Gate::bit_xor:
            PRECEPT_EACH_VECTOR(hn::Xor(a, b));
        case Gate::and_not:
            PRECEPT_EACH_VECTOR(hn::AndNot(b, a));
        case Gate::shift_left:
            PRECEPT_EACH_VECTOR(hn::ShiftLeftSame(a, immediate));
        case Gate::shift_right:
            PRECEPT_EACH_VECTOR(hn::ShiftRightSame(a, immediate));
        case Gate::popcount:
            PRECEPT_EACH_VECTOR(hn::PopulationCount(a));
        case Gate::add:
            PRECEPT_EACH_VECTOR(hn::Add(a, b));
        case Gate::subtract:
            PRECEPT_EACH_VECTOR(hn::Sub(a, b));
        case Gate::equal:
            PRECEPT_EACH_VECTOR(hn::VecFromMask(tag, hn::Eq(a, b)));
        case Gate::greater:
            PRECEPT_EACH_VECTOR(hn::BitCast(
                tag, hn::VecFromMask(signed_tag, hn::Gt(hn::BitCast(signed_tag, a), hn::BitCast(signed_tag, b)))));
        case Gate::select:
            PRECEPT_EACH_VECTOR(hn::Or(hn::And(a, b), hn::AndNot(a, c)));
        case Gate::copy:
        case Gate::output:
            PRECEPT_EACH_VECTOR(a);
        // These are rare, and go one lane at a time.
        case Gate::one_hot:
        case Gate::nth_bit:
        case Gate::multiply:
        case Gate::divide:
            for (std::size_t i = 0; i < lanes; ++i)
                target[i] =
                    evaluate(instruction.gate, first.words[i & first.wrap], second.words[i & second.wrap], 0, 0);
            return;
        // Loops are run by the caller, and the rest are never in an interpreter's kernel.
        case Gate::loop_while:
        case Gate::loop_end:
        case Gate::logic:
        case Gate::funnel:
        case Gate::constant:
        case Gate::input:
        case Gate::carried:
        case Gate::result:
            return;
    }
#undef PRECEPT_EACH_VECTOR
}

void execute_kernel(const Kernel& kernel, const Word* constants, std::size_t stride, const Word* in, Word* out,
                    std::size_t lanes, Word* slots) {
    for (std::size_t at = 0; at < kernel.code.size(); ++at) {
        const Kernel::Instruction& instruction = kernel.code[at];
        Source sources[3];
        for (int i = 0; i < 3; ++i) {
            const auto [kind, index] = kernel.homes[instruction.operands[instruction.operands[i] < 0 ? 0 : i]];
            if (kind == Kernel::Home::Kind::constant)
                sources[i] = {constants + index * spare_lanes, 0};
            else
                sources[i] = {(kind == Kernel::Home::Kind::input ? in : slots) + index * stride, ~std::size_t{0}};
        }
        if (instruction.gate == Gate::loop_while || instruction.gate == Gate::loop_end) {
            const bool again = std::any_of(sources[0].words, sources[0].words + lanes, [](Word w) { return w != 0; });
            if (again == (instruction.gate == Gate::loop_end)) at = instruction.immediate;
        } else if (instruction.gate == Gate::output) {
            execute_instruction(instruction, sources, out + instruction.immediate * stride, lanes);
        } else {
            execute_instruction(instruction, sources, slots + kernel.homes[instruction.target].index * stride, lanes);
        }
    }
}

}  // namespace precept::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace precept::detail {

HWY_EXPORT(execute_kernel);

namespace {

class Interpreter final : public Routine {
public:
    Interpreter(Kernel kernel, int stride) : kernel_(std::move(kernel)), stride_(stride) {
        for (const Word constant : kernel_.constants) constants_.insert(constants_.end(), spare_lanes, constant);
    }

    void run(const Word* in, Word* out, int lanes, Word* scratch) const override {
        HWY_DYNAMIC_DISPATCH(execute_kernel)(kernel_, constants_.data(), stride_, in, out, lanes, scratch);
    }

    std::size_t scratch_words() const override { return kernel_.slots * stride_; }

private:
    Kernel kernel_;
    std::size_t stride_;
    std::vector<Word> constants_;
};

}  // namespace

std::unique_ptr<Routine> interpret(Kernel kernel, int stride) {
    return std::make_unique<Interpreter>(std::move(kernel), stride);
}

}  // namespace precept::detail
#endif
