#pragma once

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/bitboard/plies.hpp>
#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/compiler/machine/lane_batch.hpp>
#include <precept/engine/compiler/machine/lanes.hpp>
#include <precept/engine/compiler/machine/slow_record.hpp>

#include <deque>
#include <functional>
#include <map>
#include <mutex>

namespace precept::detail {

/// Thrown when a program meets a position that only the plain evaluator can judge, such as a rules error.
struct Trouble {};

/// One of a program's circuits, ready to run.
struct Job {
    std::unique_ptr<Routine> routine;         // null if the program has no such job
    std::vector<int> reads;                   // the input columns that it looks at
    bool may_trouble = false;                 // if not, its `trouble` is never written
    std::vector<bitboard::MoveColumn> moves;  // a listing's
    int fixed_turn = -1;                      // a random move's next player, if it is always the same
    Value mover = 0;
    std::uint64_t work = 0;                            // for each lane, as work_done counts it
    std::vector<const bitboard::Question*> questions;  // those whose answers it reads
};

/// A program's jobs, each compiled when it is first needed. Shared between threads.
class Executable {
public:
    struct Options {
        Backend backend;
        int max_job_gates;
        bool trust_lone_planes = true;
        Vectors vectors = widest_vectors();
    };

    /// Throws Unsupported. A job that fails to compile later says why in `slow`.
    Executable(const Rules& rules, Options chosen, SlowRecord& slow);

    /// The same rules, compiled for the positions that Program::fits refuses. Null if that is not possible.
    const Executable* general() const;

    // These throw Trouble if the job cannot be compiled.
    const Job& listing(int stage, bitboard::Listed listed) const {
        return required(stages_[stage].listings[static_cast<int>(listed)]);
    }
    const Job& move(int stage, int play, bitboard::Making making) const {
        return required(stages_[stage].plays[play].moves[static_cast<int>(making)]);
    }
    /// Runs Play::effect, which takes arguments in place of a code.
    const Job& effect(int stage, int play) const { return required(stages_[stage].plays[play].effect); }
    const Job& judgement(int stage) const { return required(stages_[stage].judgement); }
    const Job& mobility(int player) const { return required(stages_[player].mobility); }
    const Job& outcome_if_stuck(int player) const { return required(stages_[player].outcome_if_stuck); }
    const Job& needs_sifting(int player) const { return required(stages_[player].needs_sifting); }
    const Job& merits(int mover) const { return required(stages_[mover].merits); }
    const Job& leaves(int replier, int action) const { return required(stages_[replier].leaves.at(action)); }

    // These are short cuts, which a program may lack.
    const Job& plies(int stage, int count) const { return stages_[stage].plies[count - 2].get(); }
    const Job& foresight(int stage, int play) const { return stages_[stage].plays[play].foresight.get(); }
    const Job& random_move(int stage) const { return stages_[stage].random_move.get(); }

    void compile_all() const;

    LaneBatch new_batch(std::size_t columns) const { return {columns, stride}; }

    const Options options;
    SlowRecord& record;
    const bitboard::Program program;
    const int lanes;  // in a full batch
    const int stride;

private:
    struct LazyJob {
        const Job& get() const {
            if (!ready.load(std::memory_order_acquire)) build_once();
            return job;
        }
        void build_once() const;

        std::function<Job()> build;
        mutable std::mutex building;
        mutable std::atomic<bool> ready = false;
        mutable Job job;
    };
    struct PlayJobs {
        std::array<LazyJob, 3> moves;
        LazyJob effect;
        LazyJob foresight;
    };

    struct StageJobs {
        std::array<LazyJob, 3> listings;
        std::deque<PlayJobs> plays;
        LazyJob judgement;
        LazyJob mobility;
        std::array<LazyJob, bitboard::max_plies_in_a_kernel - 1> plies;  // from two
        LazyJob random_move;
        LazyJob outcome_if_stuck;
        LazyJob needs_sifting;
        LazyJob merits;
        std::map<int, LazyJob> leaves;  // by action
    };

    static const Job& required(const LazyJob& lazy) {
        const Job& job = lazy.get();
        if (!job.routine) throw Trouble{};
        return job;
    }

    void define(LazyJob& lazy, Value mover, std::function<Job()> build);
    void define_jobs(const bitboard::Stage& stage, StageJobs& jobs);
    void define_sifting(const bitboard::Stage& stage, StageJobs& jobs);

    /// `trouble` is that output, or -1. The `unused` outputs are not written.
    Job compile(const std::optional<Circuit>& circuit, int trouble, Range unused = {}) const;
    void find_questions(Job& job) const;

    std::vector<const LazyJob*> defined_;
    std::deque<StageJobs> stages_;
    mutable std::once_flag generalising_;
    mutable std::unique_ptr<Executable> general_;
};

}  // namespace precept::detail
