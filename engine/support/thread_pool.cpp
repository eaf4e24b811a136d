#include <precept/engine/support/thread_pool.hpp>

namespace precept::detail {
namespace {

/// As much as a program's first thread usually has. The default for others is as little as 128 KiB on some systems.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;

}  // namespace

ThreadPool::ThreadPool(std::size_t most_threads) : most_threads_(most_threads) { threads_.reserve(most_threads); }

ThreadPool::~ThreadPool() {
    finish();
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    added_.notify_all();
    for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
}

void ThreadPool::add(std::function<void()> task) {
    std::unique_lock lock(mutex_);
    waiting_.push_back(std::move(task));
    const bool is_short_of_threads = ++unfinished_ > size();
    lock.unlock();
    added_.notify_one();
    if (is_short_of_threads && size() < most_threads_) start_thread();
}

void ThreadPool::finish() {
    std::unique_lock lock(mutex_);
    while (!waiting_.empty()) do_next(lock);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
}

void ThreadPool::start_thread() {
    const auto run = [](void* pool) -> void* {
        static_cast<ThreadPool*>(pool)->take_tasks();
        return nullptr;
    };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return;
    pthread_attr_setstacksize(&attributes, stack_bytes);
    if (pthread_t thread = {}; pthread_create(&thread, &attributes, run, this) == 0) threads_.push_back(thread);
    pthread_attr_destroy(&attributes);
}

void ThreadPool::take_tasks() {
    std::unique_lock lock(mutex_);
    while (true) {
        added_.wait(lock, [this] { return closing_ || !waiting_.empty(); });
        if (closing_) return;
        do_next(lock);
    }
}

void ThreadPool::do_next(std::unique_lock<std::mutex>& lock) noexcept {
    {
        const std::function<void()> task = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        task();
    }
    lock.lock();
    if (--unfinished_ == 0) finished_.notify_one();
}

}  // namespace precept::detail
