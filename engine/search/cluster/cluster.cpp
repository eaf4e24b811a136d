#include <precept/engine/search/cluster/collective.hpp>
#include <precept/rules/model/error.hpp>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace precept {
namespace {

class OneProcess final : public Cluster {
public:
    int rank() const override { return 0; }
    int size() const override { return 1; }
    int size_here() const override { return 1; }
    void exchange(std::span<const Outgoing> to, std::span<const Incoming> from) override {
        std::copy(to[0].begin(), to[0].end(), from[0].begin());
    }
};

/// Starting MPI takes a good part of a second, so the launcher's variables say whether it is needed.
bool started_with_others() {
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
        if (const char* size = std::getenv(name)) return std::string_view(size) != "1";
    return false;
}

}  // namespace

Cluster& Cluster::alone() {
    static OneProcess process;
    return process;
}

std::unique_ptr<Cluster> Cluster::join() {
    if (!started_with_others()) return std::make_unique<OneProcess>();
    if (auto cluster = detail::start_mpi()) return cluster;
    throw InputError("started as one of several ranks, but this build has no MPI: configure it with -DPRECEPT_MPI=ON");
}

}  // namespace precept
