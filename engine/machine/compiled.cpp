#include <precept/engine/circuit/passes.hpp>
#include <precept/engine/machine/compiled.hpp>
#include <precept/engine/machine/executable.hpp>
#include <precept/engine/machine/machines.hpp>

#include <fmt/format.h>

namespace precept::detail {

struct Compiled::Parts {
    const Rules& rules;
    std::optional<Executable> executable = {};
    std::optional<std::string> slow_reason = {};
};

Compiled::Compiled(const Rules& rules, Backend backend) : parts_(new Parts{rules}) {
    try {
        if (backend == Backend::plain) throw Unsupported("the plain evaluator was asked for");
        parts_->executable.emplace(rules, backend);
    } catch (const Unsupported& unsupported) {
        parts_->slow_reason = unsupported.what();
    }
}

Compiled::~Compiled() = default;

std::unique_ptr<Machine> Compiled::machine() const {
    return parts_->executable ? make_bitboard_machine(*parts_->executable) : make_plain_machine(parts_->rules);
}

std::optional<std::string> Compiled::slow_reason() const { return parts_->slow_reason; }

std::string Compiled::listing() const {
    if (!parts_->executable) return fmt::format("no program: {}\n", *parts_->slow_reason);
    const bitboard::Program& program = parts_->executable->program;
    const Rules& rules = program.rules;
    std::string text;
    const auto print = [&](const std::string& title, const std::optional<Circuit>& circuit) {
        if (!circuit) return;
        const Kernel kernel = schedule(optimise(*circuit));
        text += fmt::format("{}: {} instructions\n{}", title, kernel.code.size(), to_string(kernel));
    };
    for (const bitboard::Stage& stage : program.stages) {
        std::string who(rules.text(rules.objects[stage.mover]));
        if (stage.step >= 0) who += fmt::format(" in step {}", rules.text(rules.actions[stage.step].name));
        print(fmt::format("{}, moves of {} families", who, stage.families.size()),
              list_moves(program, stage, bitboard::Listed::all).circuit);
        print(who + ", count of moves", list_moves(program, stage, bitboard::Listed::doubtful).circuit);
        for (const bitboard::Play& play : stage.plays)
            print(fmt::format("{}, effect of {}", who, rules.text(rules.actions[play.action].name)),
                  make_move(program, stage, play, bitboard::Making::trusted));
        if (stage.step >= 0) continue;
        if (program.has_invariants()) {
            print(who + ", count of moves where no invariant is at risk",
                  list_moves(program, stage, bitboard::Listed::doubtful_families).circuit);
            print(who + ", invariants", program.violations[stage.mover]);
        }
        print(who + ", two plies", count_two_plies(program, stage));
        print(who + ", random move", random_move(program, stage));
    }
    return text;
}

}  // namespace precept::detail
