#include <precept/engine/compiler/bitboard/foresight.hpp>
#include <precept/engine/compiler/bitboard/random_move.hpp>
#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/machine/executable.hpp>

#include <algorithm>
#include <set>

namespace precept::detail {
namespace {

/// As many lanes as keep a batch and its moves in the nearest caches. Steps split a batch into small ones, for which
/// the fixed cost of a job matters more than the cache does.
int lanes_for(const bitboard::Program& program) {
    const std::size_t words_in_cache = std::ssize(program.stages) > program.rules.players ? 32'768 : 8192;
    std::size_t families = 0;
    for (const bitboard::Stage& stage : program.stages) families = std::max(families, stage.families.size());
    const std::size_t columns =
        families * program.grid.words() / 4 + 3 * static_cast<std::size_t>(program.layout.count);
    return static_cast<int>(std::clamp<std::size_t>(std::bit_floor(words_in_cache / columns), 16, 256));
}

/// Its instructions, with those in loops counted twice, and what it takes to move its columns in and out.
std::uint64_t work_for_a_lane(const Kernel& kernel, std::size_t inputs) {
    constexpr std::uint64_t work_of_a_column = 12;
    std::uint64_t work = work_of_a_column * (inputs + kernel.outputs);
    int loops = 0;
    for (const Kernel::Instruction& instruction : kernel.code) {
        loops += static_cast<int>(instruction.gate == Gate::loop_while) -
                 static_cast<int>(instruction.gate == Gate::loop_end);
        work += cost_of(instruction.gate) * (loops > 0 ? 2ULL : 1ULL);
    }
    return work;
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
    const bool starts_move = stage.step < 0 && !stage.is_past_the_end;
    for (const Listed listed : {Listed::all, Listed::doubtful, Listed::doubtful_families}) {
        if (listed == Listed::doubtful_families && !(starts_move && program.has_invariants())) continue;
        define(jobs.listings[static_cast<int>(listed)], stage.mover, [this, &stage, listed] {
            Listing listing = list_moves(program, stage, listed);
            Job job = compile(std::move(listing.circuit), ListingOutput::trouble,
                              {listing.has_destination ? ListingOutput::outcome : ListingOutput::destination, 1});
            job.moves = std::move(listing.columns);
            return job;
        });
    }
    const Range answers = {program.layout.answers, program.layout.width - program.layout.answers};
    for (const Play& play : stage.plays) {
        PlayJobs& of_play = jobs.plays.emplace_back();
        define(of_play.effect, stage.mover,
               [this, &play, answers] { return compile(play.effect, program.layout.trouble, answers); });
        if (starts_move && program.rules.players <= 2)
            define(of_play.foresight, stage.mover, [this, &stage, &play] {
                return compile(foresee(program, stage, play), ForesightColumns(program.rules.position_words).trouble);
            });
        for (const Making making : {Making::trusted, Making::tested, Making::verdict}) {
            if (making != Making::trusted && !program.has_invariants()) continue;
            define(of_play.moves[static_cast<int>(making)], stage.mover, [this, &stage, &play, making, answers] {
                return compile(make_move(program, stage, play, making), program.layout.trouble, answers);
            });
        }
    }
    if (!starts_move) return;
    define(jobs.judgement, stage.mover,
           [this, &stage] { return compile(judge_position(program, stage), AnswerOutput::trouble); });
    define(jobs.mobility, stage.mover,
           [this, &stage] { return compile(count_starts(program, stage), AnswerOutput::trouble); });
    for (int count = 2; count <= max_plies_in_a_kernel && !program.rules.sifts_moves(); ++count)
        define(jobs.plies[count - 2], stage.mover,
               [this, &stage, count] { return compile(count_plies(program, stage, count), AnswerOutput::trouble); });
    define(jobs.random_move, stage.mover, [this, &stage] {
        const std::optional<Circuit> circuit = bitboard::random_move(program, stage.mover);
        Job job = compile(circuit, -1);
        if (circuit && circuit->is_constant(circuit->outputs[0]))
            job.fixed_turn = static_cast<int>((*circuit)[circuit->outputs[0]].immediate);
        return job;
    });
    if (program.rules.sifts_moves()) define_sifting(stage, jobs);
}

void Executable::define_sifting(const bitboard::Stage& stage, StageJobs& jobs) {
    using namespace bitboard;
    define(jobs.outcome_if_stuck, stage.mover,
           [this, &stage] { return compile(bitboard::outcome_if_stuck(program, stage), AnswerOutput::trouble); });
    define(jobs.needs_sifting, stage.mover,
           [this, &stage] { return compile(bitboard::needs_sifting(program, stage), AnswerOutput::trouble); });
    if (!program.merits.empty())
        define(jobs.merits, stage.mover,
               [this, &stage] { return compile(program.merits[stage.mover], MeritOutput::trouble); });
    for (const auto& entry : program.leaves)
        if (entry.first.first == stage.mover)
            define(jobs.leaves[entry.first.second], stage.mover,
                   [this, &entry] { return compile(entry.second, LeavesOutput::trouble); });
}

void Executable::define(LazyJob& lazy, Value mover, std::function<Job()> build) {
    defined_.push_back(&lazy);
    lazy.build = [this, mover, build = std::move(build)] {
        try {
            Job job = build();
            job.mover = mover;
            find_questions(job);
            return job;
        } catch (const Unsupported& unsupported) {
            record.add_reason(unsupported.what());
            return Job{};
        }
    };
}

// The answers are worked out afresh from the whole position. So a job reads that from its batch, in place of them.
void Executable::find_questions(Job& job) const {
    std::set<int> reads(job.reads.begin(), job.reads.end());
    for (const bitboard::Question& question : program.questions.all()) {
        const auto is_answer = [&](int column) {
            return column >= question.first_column && column < question.first_column + question.columns;
        };
        if (std::erase_if(reads, is_answer) > 0) job.questions.push_back(&question);
    }
    if (job.questions.empty()) return;
    for (int column = 0; column < program.rules.position_words; ++column) reads.insert(column);
    job.reads.assign(reads.begin(), reads.end());
}

void Executable::compile_all() const {
    for (const LazyJob* lazy : defined_) lazy->get();
}

const Executable* Executable::general() const {
    std::call_once(generalising_, [&] {
        try {
            Options untrusting = options;
            untrusting.trust_lone_planes = false;
            general_ = std::make_unique<Executable>(program.written, untrusting, record);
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

Job Executable::compile(const std::optional<Circuit>& circuit, int trouble, Range unused) const {
    Job job;
    if (!circuit) return job;
    if (circuit->size() > options.max_job_gates) throw Unsupported("a part of the program would be too large");
    Circuit optimised = optimise(*circuit);
    job.may_trouble = trouble >= 0 && optimised.outputs[trouble] != Circuit::zero;
    if (trouble >= 0 && !job.may_trouble) optimised.outputs[trouble] = Circuit::none;
    std::fill_n(optimised.outputs.begin() + unused.first, unused.count, Circuit::none);
    Kernel kernel = schedule(optimised);
    for (const Kernel::Home home : kernel.homes)
        if (home.kind == Kernel::Home::Kind::input) job.reads.push_back(home.index);
    job.work = work_for_a_lane(kernel, job.reads.size());
    job.routine = options.backend == Backend::assembler ? assemble(kernel, stride, options.vectors)
                                                        : interpret(std::move(kernel), stride);
    if (!job.routine) throw Unsupported("the system has stopped allowing generated code");
    return job;
}

}  // namespace precept::detail
