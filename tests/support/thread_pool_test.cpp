#include <doctest/doctest.h>

#include <precept/engine/support/thread_pool.hpp>

#include <latch>
#include <vector>

using precept::detail::ThreadPool;

TEST_CASE("a pool does every task once, with threads or without") {
    for (const std::size_t threads : {0, 1, 3}) {
        ThreadPool pool(threads);
        std::vector<int> done(100);
        for (int round = 1; round <= 20; ++round) {
            for (int& times : done) pool.add([&times] { ++times; });
            pool.finish();
            CHECK(done == std::vector<int>(100, round));
        }
        CHECK(pool.size() <= threads);
    }
}

TEST_CASE("a pool starts a thread for each task that would otherwise wait") {
    ThreadPool pool(8);
    std::latch all_running(4);
    for (int i = 0; i < 3; ++i) pool.add([&] { all_running.arrive_and_wait(); });
    all_running.arrive_and_wait();
    pool.finish();
    CHECK(pool.size() == 3);
}
