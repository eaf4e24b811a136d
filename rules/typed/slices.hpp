#pragma once

// A compiler limits the work of one constant evaluation, so a long job takes many. A `Job` has a `State` with
// `is_done()`, makes the `first()` one, and can `advance` one by a slice of work.
namespace precept::detail::typed {

/// A job's state after `count` slices.
template <class Job, int count>
struct Slice : Job::State {
    constexpr Slice();
};

template <class Job>
struct Slice<Job, 0> : Job::State {
    constexpr Slice() : Job::State(Job::first()) {}
};

template <class Job, int count>
inline constexpr Slice<Job, count> slice = {};

template <class Job, int count>
constexpr Slice<Job, count>::Slice() : Job::State(slice<Job, count - 1>) {
    Job::advance(*this);
}

/// The state of a job that is done, or has had `most` slices. That must be below the 900 levels to which g++ nests
/// templates.
template <class Job, int most = 800, int count = 0, bool = slice<Job, count>.is_done() || count == most>
struct Run : Run<Job, most, count + 1> {};

template <class Job, int most, int count>
struct Run<Job, most, count, true> {
    static constexpr const typename Job::State& state = slice<Job, count>;
};

}  // namespace precept::detail::typed
