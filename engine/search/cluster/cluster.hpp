#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace precept {

/// Processes, called ranks, that share one job. Each makes the same call with the same arguments, does its part of the
/// work, and gets the whole answer. Limits apply to each rank by itself.
class Cluster {
public:
    using Outgoing = std::span<const std::uint64_t>;
    using Incoming = std::span<std::uint64_t>;

    /// This process alone.
    static Cluster& alone();

    /// The processes that `mpirun` or `srun` started with this one; or this one alone, if it was started in the
    /// ordinary way. Call it once. Throws InputError if there are several and the library was built without MPI.
    /// It does so too if MPI is running already, at a thread level that forbids calls from this thread.
    /// If an exception destroys the result, this rank leaves without saying goodbye, which fails the whole job.
    static std::unique_ptr<Cluster> join();

    virtual ~Cluster() = default;

    /// This process's number, from 0.
    virtual int rank() const = 0;
    virtual int size() const = 0;

    /// How many ranks run on this machine, this one included.
    virtual int size_here() const = 0;

    /// Whether a rank may run other threads beside the one that calls `exchange`.
    virtual bool allows_threads() const { return true; }

    /// Sends `to[r]` to each rank r, and fills `from[r]` with what r sent to this one. Every rank calls it at once, and
    /// the two ends agree on each length.
    virtual void exchange(std::span<const Outgoing> to, std::span<const Incoming> from) = 0;
};

}  // namespace precept
