#include <precept/engine/circuit/passes.hpp>
#include <precept/engine/machine/executable.hpp>

namespace precept::detail {
namespace {

/// As many lanes as keep a batch and its moves in the nearest caches.
int lanes_for(const bitboard::Program& program) {
    constexpr std::size_t words_in_cache = 8192;
    std::size_t families = 0;
    for (const bitboard::Stage& stage : program.stages) families = std::max(families, stage.families.size());
    const std::size_t columns =
        families * program.grid.words() / 4 + 3 * static_cast<std::size_t>(program.layout.columns);
    return static_cast<int>(std::clamp<std::size_t>(std::bit_floor(words_in_cache / columns), 16, 256));
}

}  // namespace

Executable::Executable(const Rules& rules, Backend backend, bool trust_lone_planes)
    : program(rules, trust_lone_planes), lanes(lanes_for(program)), stride(lanes + spare_lanes), backend_(backend) {
    using bitboard::Listed;
    using bitboard::Making;
    for (const bitboard::Stage& stage : program.stages) {
        StageJobs& jobs = stages_.emplace_back();
        for (const Listed listed : {Listed::all, Listed::doubtful, Listed::doubtful_families}) {
            jobs.listings[static_cast<int>(listed)].build = [this, &stage, listed] {
                bitboard::Listing listing = list_moves(program, stage, listed);
                Job job = compile(std::move(listing.circuit), bitboard::Listing::trouble);
                job.moves = std::move(listing.columns);
                return job;
            };
        }
        for (const bitboard::Play& play : stage.plays) {
            auto& moves = jobs.moves.emplace_back();
            for (const Making making : {Making::trusted, Making::tested, Making::verdict})
                moves[static_cast<int>(making)].build = [this, &stage, &play, making] {
                    return compile(make_move(program, stage, play, making), program.layout.trouble);
                };
        }
        jobs.judgement.build = [this, &stage] { return compile(judge_position(program, stage), 1); };
        jobs.two_plies.build = [this, &stage] { return compile(count_two_plies(program, stage), 1); };
        jobs.random_move.build = [this, &stage] {
            return compile(bitboard::random_move(program, stage), program.layout.trouble);
        };
    }
}

const Executable* Executable::general() const {
    std::call_once(generalising_, [&] {
        try {
            general_ = std::make_unique<Executable>(program.rules, backend_, false);
        } catch (const Unsupported&) {
            general_ = nullptr;
        }
    });
    return general_.get();
}

void Executable::LazyJob::build_once() const {
    const std::lock_guard lock(building);
    if (ready.load(std::memory_order_relaxed)) return;
    try {
        job = build();
    } catch (const Unsupported&) {
        throw Trouble{};
    }
    ready.store(true, std::memory_order_release);
}

Job Executable::compile(const std::optional<Circuit>& circuit, int trouble_output) const {
    Job job;
    if (!circuit) return job;
    const Circuit optimised = optimise(*circuit);
    job.may_trouble = optimised.outputs[trouble_output] != Circuit::zero;
    Kernel kernel = schedule(optimised);
    for (const Kernel::Home home : kernel.homes)
        if (home.kind == Kernel::Home::Kind::input) job.reads.push_back(home.index);
    if (backend_ == Backend::best) job.routine = assemble(kernel, stride);
    if (!job.routine) job.routine = interpret(std::move(kernel), stride);
    return job;
}

}  // namespace precept::detail
