#include <precept/engine/search/players/searchers.hpp>

#include <precept/engine/support/scramble.hpp>
#include <precept/engine/support/thread_pool.hpp>

#include <algorithm>
#include <exception>

namespace precept::detail {

void Searchers::on_each_thread(int threads, const std::function<void(int)>& search) {
    if (threads == 1) return search(0);
    std::vector<std::exception_ptr> failures(threads);
    ThreadPool pool(threads - 1);
    for (int number = 0; number < threads; ++number) {
        pool.add([&, number] {
            try {
                search(number);
            } catch (...) {
                failures[number] = std::current_exception();
            }
        });
    }
    pool.finish();
    for (const std::exception_ptr& failure : failures)
        if (failure) std::rethrow_exception(failure);
}

Searchers::Choice Searchers::choose(const Dilemma& dilemma, const Knowledge& knowledge, std::uint64_t seed,
                                    const Allowance& allowance, const Limits& limits, double effort) {
    const int threads = limits.threads;
    while (std::ssize(searchers_) < threads) searchers_.push_back({compiled_.machine()});
    // What was found with other weights is of no use.
    if (knowledge.weights != knowledge_.weights || knowledge.survey != knowledge_.survey) {
        for (Searcher& searcher : searchers_) searcher = {std::move(searcher.machine)};
        table_.reset();
        knowledge_ = knowledge;
    }

    if (knowledge_.weights) {
        constexpr double table_bytes_for_an_effort = 256;
        const double bytes =
            std::min({effort * threads * table_bytes_for_an_effort, static_cast<double>(limits.memory) / 2, 0x1p28});
        if (!table_ || 4 * static_cast<double>(table_->bytes()) < bytes) {
            for (Searcher& searcher : searchers_) searcher.alpha_beta.reset();
            table_ = std::make_unique<Transpositions>(static_cast<std::size_t>(bytes));
        }
        std::vector<AlphaBeta::Result> results(threads);
        on_each_thread(threads, [&](int number) {
            Searcher& own = searchers_[number];
            if (!own.alpha_beta)
                own.alpha_beta = std::make_unique<AlphaBeta>(rules_, *own.machine, *knowledge_.weights, *table_);
            results[number] = own.alpha_beta->choose(dilemma, scramble(seed + number), allowance);
        });
        const AlphaBeta::Result deepest = *std::ranges::max_element(results, {}, &AlphaBeta::Result::depth);
        return {deepest.child, deepest.depth == 0};
    }

    std::vector<std::vector<MonteCarlo::Finding>> findings(threads);
    on_each_thread(threads, [&](int number) {
        Searcher& own = searchers_[number];
        if (!own.monte_carlo)
            own.monte_carlo = std::make_unique<MonteCarlo>(rules_, compiled_, *own.machine, *knowledge_.survey,
                                                           limits.memory / threads);
        findings[number] = own.monte_carlo->search(dilemma, scramble(seed + number), allowance);
    });
    const std::size_t child = MonteCarlo::choice(findings);
    const auto has_no_grounds = [&](const std::vector<MonteCarlo::Finding>& found) {
        return found[child].visits == 0 && !found[child].is_proved;
    };
    return {child, std::ranges::all_of(findings, has_no_grounds)};
}

}  // namespace precept::detail
