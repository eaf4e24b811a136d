#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/circuit/kernel.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/native/generate.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

/// A function's body, which reads `in` and writes `out`. The input `code_input` is the variable `code`.
std::string statements(const Kernel& kernel, int code_input = -1) {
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

class NativeWriter {
public:
    NativeWriter(const Game& game, std::string code_name)
        : game_(game), program_(rules_of(game), false), code_(std::move(code_name)) {}

    std::string write() {
        std::string listings;
        for (int stage = 0; stage < std::ssize(program_.stages); ++stage)
            listings += listing(stage, false) + listing(stage, true);
        const Rules& rules = program_.rules;
        return fmt::format(
            "struct {code} {{\n"
            "using Word = precept::detail::Word;\n"
            "static constexpr const char* rules = {rules};\n"
            "static constexpr std::array<Word, {words}> start = {{{start:#x}U}};\n"
            "static constexpr int players = {players}, stages = {stages}, carried_words = {carried};\n"
            "template <int stage, bool counting> struct Listing;\n"
            "static void play([[maybe_unused]] int index, [[maybe_unused]] const Word* in, [[maybe_unused]] Word code,"
            " [[maybe_unused]] Word* out) {{\n{plays}}}\n"
            "static Word outcome(int player, [[maybe_unused]] const Word* in) {{\nWord out[1] = "
            "{{}};\n{outcomes}return out[0];\n}}\n"
            "}};\n\n{listings}",
            fmt::arg("code", code_), fmt::arg("rules", literal(export_rules(game_))),
            fmt::arg("words", rules.start.size), fmt::arg("start", fmt::join(rules.start, "U, ")),
            fmt::arg("players", rules.players), fmt::arg("stages", program_.stages.size()),
            fmt::arg("carried", program_.layout.width - program_.layout.carried), fmt::arg("plays", plays()),
            fmt::arg("outcomes", outcomes()), fmt::arg("listings", listings));
    }

private:
    using Making = bitboard::Making;

    /// Octal escapes have a fixed length, so that nothing in the text can run into one or end the string.
    static std::string literal(std::string_view text) {
        std::string quoted = "\"";
        for (const char letter : text) {
            const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\' && letter != '?';
            quoted += is_plain ? std::string(1, letter) : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
            if (letter == '\n') quoted += "\"\n\"";
        }
        return quoted + '"';
    }

    std::string listing(int stage, bool counting) {
        const bitboard::Listing listing =
            list_moves(program_, program_.stages[stage], counting ? bitboard::Listed::doubtful : bitboard::Listed::all);
        const Kernel kernel = schedule(optimise(listing.circuit));
        std::string columns;
        for (const bitboard::MoveColumn& column : listing.columns) {
            const std::tuple key(stage, column.play, column.suspect ? Making::tested : Making::trusted);
            columns += fmt::format("{{{:#x}U, {}}}, ", column.code, plays_.emplace(key, plays_.size()).first->second);
        }
        return fmt::format(
            "template <> struct {}::Listing<{}, {}> {{\n"
            "static constexpr std::array<precept::detail::NativeColumn, {}> columns = {{{{{}}}}};\n"
            "{} static void list([[maybe_unused]] const Word* in, Word* out) {}}};\n\n",
            code_, stage, counting, listing.columns.size(), columns, inlining(kernel), statements(kernel));
    }

    /// A short function is worth a copy in each loop that calls it, whatever the compiler thinks.
    static std::string_view inlining(const Kernel& kernel) {
        constexpr std::size_t short_function = 200;
        return kernel.code.size() <= short_function ? "[[gnu::always_inline]]" : "";
    }

    std::string plays() const {
        std::string text = "switch (index) {\n";
        for (const auto& [key, index] : plays_) {
            const auto [stage, play, making] = key;
            const bitboard::Stage& from = program_.stages[stage];
            text += fmt::format("case {}: {}return;\n", index,
                                statements(schedule(optimise(make_move(program_, from, from.plays[play], making))),
                                           program_.layout.code));
        }
        return text + "default: __builtin_unreachable();\n}\n";
    }

    std::string outcomes() const {
        std::string text;
        for (int player = 0; player < program_.rules.players; ++player) {
            Circuit circuit = program_.over_columns();
            const bitboard::Choices choices =
                embed_choices(program_, program_.stages[player], circuit, circuit.inputs());
            const Wire doubt = circuit.bit_or(choices.trouble, circuit.mask(choices.outcome, bitboard::unless_stuck));
            circuit.outputs = {circuit.select(circuit.any(doubt), circuit.constant(bitboard::unsure), choices.outcome)};
            text += fmt::format("if (player == {}) {}", player, statements(schedule(optimise(circuit))));
        }
        return text;
    }

    const Game& game_;
    bitboard::Program program_;
    std::string code_;
    std::map<std::tuple<int, int, Making>, std::size_t> plays_;
};

bool is_qualified_name(std::string_view name) {
    const std::size_t end = std::min(name.find("::"), name.size());
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const auto fits = [&](char letter) {
        return letter == '_' || is_digit(letter) || (lower(letter) >= 'a' && lower(letter) <= 'z');
    };
    if (end == 0 || is_digit(name[0]) || !std::all_of(name.begin(), name.begin() + end, fits)) return false;
    return end == name.size() || is_qualified_name(name.substr(end + 2));
}

}  // namespace
}  // namespace precept::detail

std::string precept::native_header(const Game& game, std::string_view name) {
    if (!detail::is_qualified_name(name)) throw InputError(detail::quote(name) + " is not the name of a C++ type");
    const std::size_t split = name.rfind("::");
    const bool is_global = split == std::string_view::npos;
    const std::string type(is_global ? name : name.substr(split + 2));
    try {
        if (detail::bitboard::Questions questions(detail::rules_of(game),
                                                  detail::bitboard::Grid(detail::rules_of(game)));
            !questions.all().empty())
            throw detail::Unsupported("it asks `can` of moves that have invariants");
        if (detail::rules_of(game).has_chance) throw detail::Unsupported("it has chance");
        if (detail::rules_of(game).sifts_moves())
            throw detail::Unsupported("its rules use :best, :leaves or :routes, which compare whole moves");
        const std::string body = fmt::format("{0}using {1} = precept::NativePosition<{1}Code>;\n",
                                             detail::NativeWriter(game, type + "Code").write(), type);
        return fmt::format(
            "// Generated by Precept, for this version of it only. Do not edit.\n"
            "// NOLINTBEGIN\n#pragma once\n\n#include <precept/engine/mirror/native/native.hpp>\n\n{}// NOLINTEND\n",
            is_global ? body : fmt::format("namespace {} {{\n\n{}\n}}\n", name.substr(0, split), body));
    } catch (const detail::Unsupported& unsupported) {
        throw InputError(fmt::format("{} has no native code, because {}", game.name(), unsupported.what()));
    }
}
