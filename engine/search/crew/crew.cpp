#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/crew/crew.hpp>

#include <algorithm>
#include <exception>
#include <thread>

namespace precept::detail {
namespace {

constexpr std::size_t memory_for_a_worker = std::size_t{16} << 20;
constexpr std::size_t words_in_a_batch = std::size_t{48} << 10;
constexpr std::size_t largest_batch = 512;
constexpr std::size_t largest_slow_batch = 8;  // the plain evaluator gains nothing from more, and --time must be heard

/// An allowance for a thread's stack and its machine, whose program and scratch memory grow with the position.
std::size_t machine_bytes(const Rules& rules) { return std::clamp<std::size_t>(rules.position_words / 3, 1, 8) << 20; }

/// One call of Crew::share.
struct Shift {
    Crew& crew;
    std::uint64_t count;
    const std::function<void(Worker&, std::uint64_t)>& task;
    std::atomic<std::uint64_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure = {};

    void work(int number) noexcept {
        try {
            for (std::uint64_t n = next++; n < count && !failed; n = next++) {
                if (crew.budget().spent()) throw Halted{};
                task(crew.worker(number), n);
            }
        } catch (...) {
            fail();
        }
    }

    void fail() noexcept {
        if (!failed.exchange(true)) failure = std::current_exception();
    }
};

std::size_t crew_size(const Budget& budget) {
    return std::clamp<std::size_t>(budget.memory() / memory_for_a_worker, 1, useful_threads(budget.threads()));
}

}  // namespace

Worker::Worker(const Game& game, Budget& budget, int number)
    : budget_(budget), number_(number), slow_(compiled_of(game).backend() == Backend::plain) {
    charge(budget, machine_bytes(rules_of(game)));
    machine_ = compiled_of(game).machine();
}

Expansion& Worker::expand(std::span<const Word> positions, bool is_last_ply) {
    if (budget_.spent()) throw Halted{};
    if (is_last_ply) {
        expansion_.children.clear();
        expansion_.parents.clear();
        machine_->judge(positions, expansion_.outcomes);
    } else {
        machine_->expand(positions, expansion_);
    }

    const std::size_t words_a_parent = (expansion_.children.size() + positions.size()) / expansion_.outcomes.size();
    const std::size_t most = std::min(2 * batch_, slow_ ? largest_slow_batch : largest_batch);
    batch_ = std::clamp<std::size_t>(words_in_a_batch / words_a_parent, 1, most);

    const std::size_t held = expansion_.children.capacity() * sizeof(Word) + expansion_.parents.capacity() * 4;
    if (held > charged_) charge(budget_, held - charged_);
    charged_ = std::max(charged_, held);
    return expansion_;
}

Crew::Crew(Game game, Budget& budget)
    : game_(std::move(game)), budget_(budget), workers_(crew_size(budget)), pool_(workers_.size() - 1) {}

Worker& Crew::worker(int number) {
    if (!workers_[number]) workers_[number] = std::make_unique<Worker>(game_, budget_, number);
    return *workers_[number];
}

void Crew::share(std::uint64_t count, const std::function<void(Worker&, std::uint64_t)>& task) {
    Shift shift{*this, count, task};
    const auto threads = static_cast<int>(std::min<std::uint64_t>(count, size()));
    try {
        for (int number = 1; number < threads; ++number) pool_.add([&shift, number] { shift.work(number); });
    } catch (const std::bad_alloc&) {
        shift.fail();
    }
    shift.work(0);
    pool_.finish();
    if (shift.failure) std::rethrow_exception(shift.failure);
}

int useful_threads(int wanted) {
    // Counting the cores reads a file, which takes longer than a small job does.
    return wanted <= 2 ? wanted : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 2, wanted);
}

void check_depth(int depth) {
    if (depth < 0) throw InputError("a depth cannot be negative, and this is " + std::to_string(depth));
}

}  // namespace precept::detail
