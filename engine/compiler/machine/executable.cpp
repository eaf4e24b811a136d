#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/machine/executable.hpp>

namespace precept::detail {
namespace {

/// As many lanes as keep a batch and its moves in the nearest caches.
int lanes_for(const bitboard::Program& program) {
    constexpr std::size_t words_in_cache = 8192;
    std::size_t families = 0;
    for (const bitboard::Stage& stage : program.stages) families = std::max(families, stage.families.size());
    const std::size_t columns =
        families * program.grid.words() / 4 + 3 * static_cast<std::size_t>(program.layout.count);
    return static_cast<int>(std::clamp<std::size_t>(std::bit_floor(words_in_cache / columns), 16, 256));
}

}  // namespace

Executable::Executable(const Rules& rules, Options chosen, SlowRecord& slow)
    : options(chosen),
      record(slow),
      program(rules, chosen.trust_lone_planes),
      lanes(lanes_for(program)),
      stride(lanes + spare_lanes) {
    for (const bitboard::Stage& stage : program.stages) define_jobs(stage, stages_.emplace_back());
}

// Only the jobs that a machine can ask for are defined, so that compile_all finds no fault with any other.
void Executable::define_jobs(const bitboard::Stage& stage, StageJobs& jobs) {
    using namespace bitboard;
    const bool starts_move = stage.step < 0;
    for (const Listed listed : {Listed::all, Listed::doubtful, Listed::doubtful_families}) {
        if (listed == Listed::doubtful_families && !(starts_move && program.has_invariants())) continue;
        define(jobs.listings[static_cast<int>(listed)], [this, &stage, listed] {
            Listing listing = list_moves(program, stage, listed);
            Job job = compile(std::move(listing.circuit), ListingOutput::trouble,
                              listing.has_destination ? ListingOutput::outcome : ListingOutput::destination);
            job.moves = std::move(listing.columns);
            return job;
        });
    }
    for (const Play& play : stage.plays) {
        PlayJobs& of_play = jobs.plays.emplace_back();
        define(of_play.effect, [this, &play] { return compile(play.effect, program.layout.trouble); });
        for (const Making making : {Making::trusted, Making::tested, Making::verdict}) {
            if (making != Making::trusted && !program.has_invariants()) continue;
            define(of_play.moves[static_cast<int>(making)], [this, &stage, &play, making] {
                return compile(make_move(program, stage, play, making), program.layout.trouble);
            });
        }
    }
    if (!starts_move) return;
    define(jobs.judgement, [this, &stage] { return compile(judge_position(program, stage), AnswerOutput::trouble); });
    if (program.rules.sifts_moves()) return define_sifting(stage, jobs);
    define(jobs.two_plies, [this, &stage] { return compile(count_two_plies(program, stage), AnswerOutput::trouble); });
    define(jobs.random_move, [this, &stage] {
        return compile(bitboard::random_move(program, stage), RandomGameColumns(program.rules.position_words).trouble);
    });
}

void Executable::define_sifting(const bitboard::Stage& stage, StageJobs& jobs) {
    using namespace bitboard;
    define(jobs.outcome_if_stuck,
           [this, &stage] { return compile(bitboard::outcome_if_stuck(program, stage), AnswerOutput::trouble); });
    if (!program.merits.empty())
        define(jobs.merits, [this, &stage] { return compile(program.merits[stage.mover], MeritOutput::trouble); });
    for (const auto& entry : program.leaves)
        if (entry.first.first == stage.mover)
            define(jobs.leaves[entry.first.second],
                   [this, &entry] { return compile(entry.second, LeavesOutput::trouble); });
}

void Executable::define(LazyJob& lazy, std::function<Job()> build) {
    defined_.push_back(&lazy);
    lazy.build = [this, build = std::move(build)] {
        try {
            return build();
        } catch (const Unsupported& unsupported) {
            record.add_reason(unsupported.what());
            return Job{};
        }
    };
}

void Executable::compile_all() const {
    for (const LazyJob* lazy : defined_) lazy->get();
}

const Executable* Executable::general() const {
    std::call_once(generalising_, [&] {
        try {
            general_ = std::make_unique<Executable>(program.rules,
                                                    Options{options.backend, options.max_job_gates, false}, record);
        } catch (const Unsupported& unsupported) {
            record.add_reason(unsupported.what());
        }
    });
    return general_.get();
}

void Executable::LazyJob::build_once() const {
    const std::lock_guard lock(building);
    if (ready.load(std::memory_order_relaxed)) return;
    job = build();
    ready.store(true, std::memory_order_release);
}

Job Executable::compile(const std::optional<Circuit>& circuit, int trouble, int unused) const {
    Job job;
    if (!circuit) return job;
    if (circuit->size() > options.max_job_gates) throw Unsupported("a part of the program would be too large");
    Circuit optimised = optimise(*circuit);
    job.may_trouble = optimised.outputs[trouble] != Circuit::zero;
    if (!job.may_trouble) optimised.outputs[trouble] = Circuit::none;
    if (unused >= 0) optimised.outputs[unused] = Circuit::none;
    Kernel kernel = schedule(optimised);
    for (const Kernel::Home home : kernel.homes)
        if (home.kind == Kernel::Home::Kind::input) job.reads.push_back(home.index);
    job.routine =
        options.backend == Backend::assembler ? assemble(kernel, stride) : interpret(std::move(kernel), stride);
    if (!job.routine) throw Unsupported("the system has stopped allowing generated code");
    return job;
}

}  // namespace precept::detail
