#include <precept/engine/compiler/bitboard/random_move.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/compiler/machine/executable.hpp>
#include <precept/engine/compiler/machine/machines.hpp>
#include <precept/rules/model/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace precept::detail {
namespace {

/// PRECEPT_BACKEND can hold a process to a slower back end, to compare them or to do without generated code.
void obey_environment(Executable::Options& options) {
    const char* const setting = std::getenv("PRECEPT_BACKEND");
    const std::string_view name = setting == nullptr ? "" : setting;
    if (name == "avx2") options.vectors = Vectors::avx2;
    if (name == "avx2" || name.empty()) return;
    for (const Backend backend : {Backend::assembler, Backend::interpreter, Backend::plain}) {
        if (name != name_of(backend)) continue;
        options.backend = std::max(options.backend, backend);
        return;
    }
    throw InputError(fmt::format("PRECEPT_BACKEND is '{}'; it can be assembler, avx2, interpreter or plain", name));
}

}  // namespace

struct Compiled::Parts {
    const Rules& rules;
    SlowRecord record = {};
    std::optional<Executable> executable = {};
};

Compiled::Compiled(const Rules& rules, Backend fastest, int max_job_gates) : parts_(new Parts{rules}) {
    Executable::Options options = {fastest, max_job_gates, !rules.sifts_moves()};
    obey_environment(options);
    if (options.backend == Backend::assembler && !can_assemble()) options.backend = Backend::interpreter;
    try {
        if (options.backend == Backend::plain) throw Unsupported("the plain evaluator was asked for");
        parts_->executable.emplace(rules, options, parts_->record);
    } catch (const Unsupported& unsupported) {
        parts_->record.add_reason(unsupported.what());
    }
}

Compiled::~Compiled() = default;

std::unique_ptr<Machine> Compiled::machine() const {
    if (!parts_->executable) return make_plain_machine(parts_->rules);
    return (parts_->rules.sifts_moves() ? make_sifting_machine : make_bitboard_machine)(*parts_->executable);
}

const Executable* Compiled::without_lone_planes() const {
    if (!parts_->executable) return nullptr;
    return parts_->executable->program.lone_planes.empty() ? &*parts_->executable : parts_->executable->general();
}

Backend Compiled::backend() const { return parts_->executable ? parts_->executable->options.backend : Backend::plain; }

std::optional<std::string> Compiled::slow_reason() const { return parts_->record.reason(); }

void Compiled::compile_all() const {
    if (parts_->executable) parts_->executable->compile_all();
}

std::uint64_t Compiled::fallbacks() const { return parts_->record.fallbacks(); }

std::vector<bitboard::Cost> Compiled::costs() const {
    if (!parts_->executable) return {};
    // The step that answers a question is no part of the rules as written, so its cost goes to the action asked about.
    const bitboard::Program& program = parts_->executable->program;
    std::vector<bitboard::Cost> all = costs_of(program);
    for (auto& [author, instructions] : all)
        if (author.kind <= bitboard::Author::Kind::names && author.index >= program.written.actions.size)
            author.index = program.rules.nodes[program.rules.actions[author.index].precondition].value;
    return all;
}

std::string Compiled::listing() const {
    if (!parts_->executable) return fmt::format("no program: {}\n", *slow_reason());
    const bitboard::Program& program = parts_->executable->program;
    const Rules& rules = program.rules;
    std::string text;
    const auto print = [&](const std::string& title, const std::optional<Circuit>& circuit) {
        if (!circuit) return;
        const Kernel kernel = schedule(optimise(*circuit));
        text += fmt::format("{}: {} instructions\n{}", title, kernel.code.size(), to_string(kernel));
    };
    for (const bitboard::Stage& stage : program.stages) {
        if (stage.is_past_the_end) continue;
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
        for (int plies = 2; plies <= bitboard::max_plies_in_a_kernel && !rules.sifts_moves(); ++plies)
            print(fmt::format("{}, {} plies", who, plies), count_plies(program, stage, plies));
        print(who + ", random move", random_move(program, stage.mover));
    }
    return text;
}

}  // namespace precept::detail
