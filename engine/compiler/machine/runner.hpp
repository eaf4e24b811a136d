#pragma once

#include <precept/engine/compiler/machine/executable.hpp>
#include <precept/engine/support/work.hpp>

namespace precept::detail {

class Oracle;

/// Runs jobs for one thread.
class Runner {
public:
    explicit Runner(const Executable& executable);
    ~Runner();

    /// Throws Trouble if the job has questions that only the plain evaluator can answer.
    void run(const Job& job, const Word* in, Word* out, int lanes) {
        if (!job.questions.empty()) in = with_answers(job, in, lanes);
        if (const std::size_t needed = job.routine->scratch_words(); needed > scratch_words_) {
            scratch_ = LaneBatch(needed, 1);
            scratch_words_ = needed;
        }
        constexpr std::uint64_t work_of_a_call = 40 * work_of_a_nanosecond;
        work_done += work_of_a_call + job.work * (lanes + 3);  // a vector that is not full costs as much as one that is
        job.routine->run(in, out, lanes, scratch_.column(0));
    }

private:
    const Word* with_answers(const Job& job, const Word* in, int lanes);

    const Executable& executable_;
    std::unique_ptr<Oracle> oracle_;
    LaneBatch scratch_{0, 1};
    std::size_t scratch_words_ = 0;
};

}  // namespace precept::detail
