#pragma once

#include <hwy/targets.h>

#include <precept/engine/compiler/circuit/passes.hpp>
#include <precept/engine/compiler/machine/lane_batch.hpp>

#include <random>

namespace circuits {

using namespace precept::detail;

inline std::size_t length(const Circuit& circuit) { return schedule(circuit).code.size() - circuit.outputs.size(); }

/// A routine's outputs, by lane, for inputs given by lane.
inline std::vector<std::vector<Word>> run(const Routine& routine, int stride, std::size_t outputs,
                                          const std::vector<std::vector<Word>>& lanes) {
    LaneBatch in(lanes.front().size(), stride);
    LaneBatch out(outputs, stride);
    LaneBatch scratch(routine.scratch_words(), 1);
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
        for (std::size_t i = 0; i < lanes[lane].size(); ++i) in.column(i)[lane] = lanes[lane][i];
    routine.run(in.column(0), out.column(0), static_cast<int>(lanes.size()), scratch.column(0));
    std::vector<std::vector<Word>> results(lanes.size());
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
        for (std::size_t i = 0; i < outputs; ++i) results[lane].push_back(out.column(i)[lane]);
    return results;
}

inline std::vector<std::vector<Word>> run(const Circuit& circuit, const std::vector<std::vector<Word>>& lanes) {
    const int stride = static_cast<int>(lanes.size()) + spare_lanes;
    return run(*interpret(schedule(circuit), stride), stride, circuit.outputs.size(), lanes);
}

/// Inputs that are sparse, dense and in between, within the bits that each may have.
inline std::vector<std::vector<Word>> random_inputs(const Circuit& circuit, int count, unsigned seed = 1) {
    std::mt19937_64 random(seed);
    std::vector<std::vector<Word>> lanes(count);
    for (std::vector<Word>& lane : lanes) {
        for (const Wire input : circuit.inputs()) {
            Word word = random();
            for (Word thinning = random() % 5; thinning > 0; --thinning) word &= random();
            lane.push_back((random() % 6 == 0 ? ~word : word) & circuit[input].possible);
        }
    }
    return lanes;
}

/// Calls `test()` with Highway held to each instruction set that this processor has, the scalar one included.
template <class Test>
void for_each_vector_width(Test test) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        test();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace circuits
