#pragma once

#include <pthread.h>

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <vector>

namespace precept::detail {

/// Threads that start as tasks call for them. The system may refuse any of them, or all, and the tasks are still done:
/// by those that did start, or by whoever calls `finish`. So no task may wait for another, and none may throw.
///
/// The pools of oneTBB and cpp-httplib end the program when a thread is refused.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t most_threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    /// Queues a task. Only the thread that owns the pool calls this and the two below.
    void add(std::function<void()> task);

    /// Does on this thread the tasks that no other has begun, and waits for the rest.
    void finish();

    /// How many threads have started.
    std::size_t size() const { return threads_.size(); }

private:
    void start_thread();
    void take_tasks();
    void do_next(std::unique_lock<std::mutex>& lock) noexcept;

    std::size_t most_threads_;
    std::vector<pthread_t> threads_;

    std::mutex mutex_;
    std::condition_variable added_;
    std::condition_variable finished_;
    std::deque<std::function<void()>> waiting_;
    std::size_t unfinished_ = 0;
    bool closing_ = false;
};

}  // namespace precept::detail
