// Starts MPI at a thread level, as a user's program may, and prints how many threads a job that asks for two then gets.
// Usage: thread_level single|funneled|serialized main|other

#include <precept/engine/search/cluster/collective.hpp>
#include <precept/rules/model/error.hpp>

#include <mpi.h>

#include <iostream>
#include <string>
#include <thread>

namespace {

void join_and_report() {
    std::string report;
    try {
        const auto cluster = precept::Cluster::join();
        report = "threads: " + std::to_string(precept::detail::share_of(*cluster, {.threads = 2}).threads);
    } catch (const precept::InputError& error) {
        report = error.what();
    }
    std::cout << report + "\n";
}

}  // namespace

int main(int count, char** words) {
    if (count != 3) return 2;
    const std::string_view name = words[1];
    const int level = name == "single"     ? MPI_THREAD_SINGLE
                      : name == "funneled" ? MPI_THREAD_FUNNELED
                                           : MPI_THREAD_SERIALIZED;
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, level, &provided);
    if (std::string_view(words[2]) == "main")
        join_and_report();
    else
        std::thread(join_and_report).join();
    return MPI_Finalize();
}
