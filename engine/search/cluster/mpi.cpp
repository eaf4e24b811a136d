// The only file that differs in a build with MPI.

#include <precept/engine/search/cluster/collective.hpp>

#ifdef PRECEPT_MPI

#include <precept/rules/model/error.hpp>

#include <mpi.h>

#include <algorithm>
#include <exception>

namespace precept::detail {
namespace {

/// MPI counts in ints, so longer messages go in pieces. They arrive in the order sent.
constexpr std::size_t words_in_a_message = std::size_t{1} << 27;

/// No call's result is checked: MPI's default handler ends the job on any error.
class MpiCluster final : public Cluster {
public:
    MpiCluster() {
        int running = 0;
        MPI_Initialized(&running);
        started_here_ = running == 0;
        if (started_here_)
            MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_level_);
        else
            MPI_Query_thread(&thread_level_);
        int is_main_thread = 0;
        MPI_Is_thread_main(&is_main_thread);
        if (is_main_thread == 0 && thread_level_ < MPI_THREAD_SERIALIZED)
            throw InputError(
                "only the thread that started MPI may call it: join the cluster on that thread, or start "
                "MPI with MPI_THREAD_SERIALIZED");

        MPI_Comm_dup(MPI_COMM_WORLD, &world_);
        MPI_Comm_rank(world_, &rank_);
        MPI_Comm_size(world_, &size_);

        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(world_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
        MPI_Comm_size(machine, &size_here_);
        MPI_Comm_free(&machine);
    }

    ~MpiCluster() override {
        // Finishing waits for the other ranks, and after an error they are waiting for this one.
        if (std::uncaught_exceptions() > 0) return;
        MPI_Comm_free(&world_);
        if (started_here_) MPI_Finalize();
    }

    int rank() const override { return rank_; }
    int size() const override { return size_; }
    int size_here() const override { return size_here_; }
    bool allows_threads() const override { return thread_level_ >= MPI_THREAD_FUNNELED; }

    void exchange(std::span<const Outgoing> to, std::span<const Incoming> from) override {
        std::vector<MPI_Request> requests;
        for (int other = 0; other < size_; ++other) {
            for (std::size_t at = 0; at < from[other].size(); at += words_in_a_message)
                MPI_Irecv(&from[other][at], piece(from[other].size() - at), MPI_UINT64_T, other, 0, world_,
                          &requests.emplace_back());
            for (std::size_t at = 0; at < to[other].size(); at += words_in_a_message)
                MPI_Isend(&to[other][at], piece(to[other].size() - at), MPI_UINT64_T, other, 0, world_,
                          &requests.emplace_back());
        }
        MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    }

private:
    static int piece(std::size_t words) { return static_cast<int>(std::min(words, words_in_a_message)); }

    bool started_here_ = false;
    int thread_level_ = MPI_THREAD_SINGLE;
    MPI_Comm world_ = MPI_COMM_NULL;
    int rank_ = 0;
    int size_ = 1;
    int size_here_ = 1;
};

}  // namespace

std::unique_ptr<Cluster> start_mpi() { return std::make_unique<MpiCluster>(); }

}  // namespace precept::detail

#else

std::unique_ptr<precept::Cluster> precept::detail::start_mpi() { return nullptr; }

#endif
