#include <precept/engine/compiler/machine/runner.hpp>

#include <precept/engine/compiler/machine/tracer.hpp>

#include <algorithm>

namespace precept::detail {

/// Answers a job's questions by making the moves that they ask about. Those moves may have questions too, so it has a
/// runner of its own. The checker allows no cycle through `can`, so that comes to an end.
class Oracle {
public:
    explicit Oracle(const Executable& executable)
        : executable_(executable),
          program_(executable.program),
          runner_(executable),
          entrance_(executable),
          tracer_(executable, runner_, entrance_),
          positions_(executable.new_batch(program_.layout.count)) {}

    /// The job's inputs with the answers filled in, which last until the next call.
    const Word* answer(const Job& job, const Word* in, int lanes) {
        const auto stride = static_cast<std::size_t>(executable_.stride);
        if (const auto columns =
                static_cast<std::size_t>(std::max(program_.layout.width, std::ranges::max(job.reads) + 1));
            columns > columns_) {
            inputs_ = executable_.new_batch(columns);
            columns_ = columns;
        }
        for (const int column : job.reads) std::copy_n(in + column * stride, lanes, inputs_.column(column));
        positions_.size = lanes;
        for (int column = 1; column < program_.rules.position_words; ++column)
            std::copy_n(in + column * stride, lanes, positions_.column(column));
        for (const bitboard::Question* question : job.questions) fill_in(*question, job.mover);
        return inputs_.column(0);
    }

private:
    void fill_in(const bitboard::Question& question, Value mover) {
        const Rules& rules = program_.rules;
        std::fill_n(inputs_.column(question.first_column), question.columns * executable_.stride, 0);
        const auto note = [&](std::uint32_t lane, std::span<const Value> binding, const LaneBatch&, int) {
            const std::int64_t address = rules.address(rules.relations[question.relation], binding.data() + 1);
            inputs_.column(address / 64)[lane] |= Word{1} << address % 64;
        };
        tracer_.trace_from(program_.stage_asking(mover, question), positions_, note);
    }

    const Executable& executable_;
    const bitboard::Program& program_;
    Runner runner_;
    Entrance entrance_;
    Tracer tracer_;
    LaneBatch positions_;
    LaneBatch inputs_{0, 1};
    std::size_t columns_ = 0;
};

Runner::Runner(const Executable& executable) : executable_(executable) {}
Runner::~Runner() = default;

const Word* Runner::with_answers(const Job& job, const Word* in, int lanes) {
    if (!oracle_) oracle_ = std::make_unique<Oracle>(executable_);
    return oracle_->answer(job, in, lanes);
}

}  // namespace precept::detail
