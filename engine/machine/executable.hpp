#pragma once

#include <precept/engine/bitboard/jobs.hpp>
#include <precept/engine/machine/batch.hpp>
#include <precept/engine/machine/compiled.hpp>
#include <precept/engine/machine/lanes.hpp>

#include <deque>
#include <functional>
#include <mutex>

namespace precept::detail {

/// Thrown when a program meets a position that only the plain evaluator can judge, such as a rules error.
struct Trouble {};

/// One of a program's circuits, ready to run.
struct Job {
    std::unique_ptr<Routine> routine;  // null if the program has no such job
    std::vector<int> reads;            // the input columns that it looks at
    bool may_trouble = false;
    std::vector<bitboard::MoveColumn> moves;  // a listing's
};

/// A program's jobs, each compiled when it is first needed. Shared between threads.
class Executable {
public:
    /// Throws Unsupported.
    Executable(const Rules& rules, Backend backend, bool trust_lone_planes = true);

    /// The same rules, compiled for the positions that Program::fits refuses. Null if that is not possible.
    const Executable* general() const;

    const Job& listing(int stage, bitboard::Listed listed) const {
        return stages_[stage].listings[static_cast<int>(listed)].get();
    }
    const Job& move(int stage, int play, bitboard::Making making) const {
        return stages_[stage].moves[play][static_cast<int>(making)].get();
    }
    const Job& judgement(int stage) const { return stages_[stage].judgement.get(); }
    const Job& two_plies(int stage) const { return stages_[stage].two_plies.get(); }
    const Job& random_move(int stage) const { return stages_[stage].random_move.get(); }

    Batch new_batch(std::size_t columns) const { return {columns, stride}; }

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
    struct StageJobs {
        std::array<LazyJob, 3> listings;
        std::deque<std::array<LazyJob, 3>> moves;
        LazyJob judgement;
        LazyJob two_plies;
        LazyJob random_move;
    };

    Job compile(const std::optional<Circuit>& circuit, int trouble_output) const;

    Backend backend_;
    std::deque<StageJobs> stages_;
    mutable std::once_flag generalising_;
    mutable std::unique_ptr<Executable> general_;
};

/// Runs jobs for one thread.
class Runner {
public:
    void run(const Job& job, const Word* in, Word* out, int lanes) {
        if (const std::size_t needed = job.routine->scratch_words(); needed > scratch_words_) {
            scratch_ = Batch(needed, 1);
            scratch_words_ = needed;
        }
        job.routine->run(in, out, lanes, scratch_.column(0));
    }

private:
    Batch scratch_{0, 1};
    std::size_t scratch_words_ = 0;
};

}  // namespace precept::detail
