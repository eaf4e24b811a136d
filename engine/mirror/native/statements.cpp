#include <precept/engine/mirror/native/statements.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <stdexcept>

namespace precept::detail {
namespace {

std::string expression(Gate gate, const std::array<std::string, 3>& operands, int immediate) {
    const auto& [a, b, c] = operands;
    const auto evaluated = [&](std::string_view enumerator) {
        return fmt::format("evaluate(Gate::{}, {}, 0)", enumerator, fmt::join(operands, ", "));
    };
    switch (gate) {
        case Gate::bit_and:
            return a + " & " + b;
        case Gate::bit_or:
            return a + " | " + b;
        case Gate::bit_xor:
            return a + " ^ " + b;
        case Gate::and_not:
            return a + " & ~" + b;
        case Gate::shift_left:
            return fmt::format("{} << {}", a, immediate);
        case Gate::shift_right:
            return fmt::format("{} >> {}", a, immediate);
        case Gate::add:
            return a + " + " + b;
        case Gate::subtract:
            return a + " - " + b;
        case Gate::equal:
            return fmt::format("truth({} == {})", a, b);
        case Gate::popcount:
            return fmt::format("Word(std::popcount({}))", a);
        case Gate::copy:
        case Gate::output:
            return a;
        case Gate::one_hot:
            return evaluated("one_hot");
        case Gate::nth_bit:
            return evaluated("nth_bit");
        case Gate::multiply:
            return evaluated("multiply");
        case Gate::divide:
            return evaluated("divide");
        case Gate::greater:
            return evaluated("greater");
        case Gate::select:
            return evaluated("select");
        case Gate::constant:
        case Gate::input:
        case Gate::carried:
        case Gate::result:
        case Gate::logic:
        case Gate::funnel:
        case Gate::loop_while:
        case Gate::loop_end:
            break;
    }
    throw std::logic_error(fmt::format("the gate {} is not an expression", info_of(gate).name));
}

}  // namespace

std::string statements(const Kernel& kernel, int code_input) {
    const auto name = [&](int value) -> std::string {
        if (value < 0) return "0";
        const auto [kind, index] = kernel.homes[value];
        if (kind == Kernel::Home::Kind::constant) return fmt::format("Word{{{:#x}U}}", kernel.constants[index]);
        if (kind == Kernel::Home::Kind::slot) return fmt::format("r{}", index);
        return index == code_input ? "code" : fmt::format("in[{}]", index);
    };
    std::string text = "{\n    using namespace precept::detail;\n";
    for (int slot = 0; slot < kernel.slots; ++slot) text += fmt::format("    Word r{};\n", slot);
    for (const auto& [gate, target, operands, immediate] : kernel.code) {
        const auto [a, b, c] = operands;
        if (gate == Gate::loop_while)
            text += fmt::format("    while ({} != 0) {{\n", name(a));
        else if (gate == Gate::loop_end)
            text += "    }\n";
        else
            text +=
                fmt::format("    {} = {};\n", gate == Gate::output ? fmt::format("out[{}]", immediate) : name(target),
                            expression(gate, {name(a), name(b), name(c)}, immediate));
    }
    return text + "}\n";
}

}  // namespace precept::detail
