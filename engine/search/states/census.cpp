#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/states/census.hpp>

#include <algorithm>
#include <numeric>

namespace precept::detail {
namespace {

/// Each block of a ply is one task, and is freed as soon as it is done.
constexpr std::size_t blocks_in_a_round = 8;  // for each worker

/// A game can be long and thin, and then the list of plies, with its printing, is what takes the memory.
constexpr std::size_t bytes_for_a_ply = 512;

}  // namespace

Census::Desk::Desk(SharedTable& table, int ranks, Budget& budget)
    : key_words(table.shape().words()),
      queues(table, 0, budget),
      positions(budget),
      keys(budget),
      outboxes(ranks, Block(budget)),
      next_ply(budget) {}

Census::Census(const Keying& keying, Crew& crew, Cluster& cluster, Options options)
    : keying_(keying),
      crew_(crew),
      cluster_(cluster),
      options_(std::move(options)),
      table_({keying.bits()}, crew),
      desks_(crew.size()),
      inbox_(crew.budget()) {}

Census::Census(const Position& start, const Keying& keying, Crew& crew, Cluster& cluster, Options options)
    : Census(keying, crew, cluster, std::move(options)) {
    together([&] {
        const std::vector<Word> key = keying.key_of(words_of(start));
        Desk& first = desk(crew.worker(0));
        if (is_mine(table_.shape().hash(key.data()))) deliver(first, key);
        first.queues.flush(first);
        for (Block& block : first.next_ply.take()) frontier_.push_back(std::move(block));
    });
}

void Census::advance() {
    std::optional<Budget::Respite> respite;
    if (options_.finishes_rounds) {
        together([&] {
            if (crew_.budget().spent()) throw Halted{};
        });
        respite.emplace(crew_.budget());
    }
    is_in_round_ = true;
    const std::size_t blocks = std::min(frontier_.size(), blocks_in_a_round * crew_.size());
    together([&] {
        crew_.share(blocks, [&](Worker& worker, std::uint64_t n) { expand(worker, Block(std::move(frontier_[n]))); });
    });
    for (std::size_t n = 0; n < blocks; ++n) frontier_.pop_front();
    if (cluster_.size() > 1) exchange();

    std::uint64_t left = frontier_.size();
    add_up(cluster_, {&left, 1});
    if (left == 0) finish_ply();
    is_in_round_ = false;
}

bool Census::is_mine(Word hash) const { return owner_of(hash, cluster_.size()) == cluster_.rank(); }

void Census::flush_queues() {
    for (const auto& desk : desks_)
        if (desk) desk->queues.flush(*desk);
}

Census::Desk& Census::desk(const Worker& worker) {
    auto& desk = desks_[worker.number()];
    if (!desk) desk = std::make_unique<Desk>(table_, cluster_.size(), crew_.budget());
    return *desk;
}

void Census::expand(Worker& worker, const Block& keys) {
    Desk& mine = desk(worker);
    const std::size_t next_ply = totals_.plies.size();
    const bool is_last_ply = options_.depth && next_ply > static_cast<std::size_t>(*options_.depth);
    weigh(mine, keys);
    keying_.expand(worker, keys, is_last_ply, mine.positions, [&](std::size_t first, Expansion& expansion) {
        if (options_.grade && !options_.grade->holds(expansion.children, next_ply)) throw GradeBroken{};
        const std::uint8_t* const weights = &mine.weights[first];
        std::uint64_t finished = 0;
        std::uint64_t moves = 0;
        for (std::size_t n = 0; n < expansion.outcomes.size(); ++n)
            finished += expansion.outcomes[n].finished() ? weights[n] : 0;
        for (const std::uint32_t parent : expansion.parents) moves += weights[parent];
        mine.finished += finished;
        mine.moves += moves;
        work_ += expansion.outcomes.size() + expansion.parents.size();
        deliver(mine, keying_.encode(expansion.children, mine.keys));
    });
}

void Census::weigh(Desk& desk, std::span<const Word> keys) const {
    if (options_.counts_images)
        keying_.count_positions(keys, desk.weights);
    else
        desk.weights.assign(keys.size() / keying_.words(), 1);
}

void Census::deliver(Desk& desk, std::span<const Word> keys) {
    const KeyShape shape = table_.shape();
    const std::size_t words = shape.words();
    const int rank = cluster_.rank();
    const int ranks = cluster_.size();
    for (const Word* key = keys.data(); key != keys.data() + keys.size(); key += words) {
        const Word hash = shape.hash(key);
        if (const int to = owner_of(hash, ranks); to == rank)
            desk.queues.add(key, hash, desk);
        else
            for (std::size_t word = 0; word < words; ++word) desk.outboxes[to].push_back(key[word]);
    }
}

/// Sends each rank the keys that were found for it in this round, and takes in those found for this one.
void Census::exchange() {
    std::vector<Block>& outboxes = desks_[0]->outboxes;
    together([&] {
        for (std::size_t worker = 1; worker < desks_.size(); ++worker) {
            for (std::size_t rank = 0; desks_[worker] && rank < outboxes.size(); ++rank) {
                Block& more = desks_[worker]->outboxes[rank];
                outboxes[rank].insert(outboxes[rank].end(), more.begin(), more.end());
                more.clear();
            }
        }
    });
    std::vector<std::uint64_t> sizes(outboxes.size());
    std::transform(outboxes.begin(), outboxes.end(), sizes.begin(), [](const Block& box) { return box.size(); });
    sizes = trade(cluster_, sizes);

    std::vector<Cluster::Incoming> from;
    const std::size_t total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
    together([&] { inbox_.resize(std::max(inbox_.size(), total)); });
    for (std::size_t rank = 0, at = 0; rank < sizes.size(); at += sizes[rank++])
        from.emplace_back(inbox_.data() + at, sizes[rank]);
    cluster_.exchange(std::vector<Cluster::Outgoing>(outboxes.begin(), outboxes.end()), from);
    for (Block& outbox : outboxes) outbox.clear();

    const std::size_t share = Blocks::words_in_a_block * keying_.words();
    together([&] {
        crew_.share((total + share - 1) / share, [&](Worker& worker, std::uint64_t n) {
            deliver(desk(worker), {&inbox_[n * share], std::min(share, total - n * share)});
        });
    });
}

/// Makes the positions that the threads found into the next frontier, and adds up the counts of all threads and ranks.
void Census::finish_ply() {
    std::uint64_t counts[3] = {};
    auto& [found, moves, finished] = counts;
    together([&] {
        flush_queues();
        charge(crew_.budget(), bytes_for_a_ply);
    });
    if (options_.grade) forget_ply(table_.size());
    found = take_next_ply();
    for (const auto& desk : desks_) {
        if (!desk) continue;
        moves += std::exchange(desk->moves, 0);
        finished += std::exchange(desk->finished, 0);
    }
    add_up(cluster_, counts);
    totals_.moves += moves;
    totals_.finished += finished;
    done_ = found == 0;
    if (!done_) totals_.plies.push_back(found);
}

/// A table that is given its size at once need not be copied as it grows. Plies grow ever more slowly, as a rule.
void Census::forget_ply(std::uint64_t keys) {
    const double growth = std::min(static_cast<double>(keys) / static_cast<double>(last_keys_), 2.0);
    last_keys_ = std::max<std::uint64_t>(keys, 1);
    table_.clear(static_cast<std::uint64_t>(0.9 * growth * static_cast<double>(keys)));
}

/// Adds what the threads have found to the frontier, and says how many positions that is.
std::uint64_t Census::take_next_ply() {
    std::uint64_t found = 0;
    for (const auto& desk : desks_) {
        if (!desk) continue;
        for (Block& block : desk->next_ply.take()) {
            weigh(*desk, block);
            found = std::accumulate(desk->weights.begin(), desk->weights.end(), found);
            frontier_.push_back(std::move(block));
        }
    }
    return found;
}

std::uint64_t Census::abandon_ply() {
    std::uint64_t found = take_next_ply();
    add_up(cluster_, {&found, 1});
    return found;
}

/// If the job is cut short on any rank, it is on all: none may be left waiting for another.
void Census::together(const std::function<void()>& job) {
    if (cluster_.size() == 1) return job();
    std::uint64_t troubles[3] = {};
    auto& [halted, legend_broken, grade_broken] = troubles;
    try {
        job();
    } catch (const Halted&) {
        halted = 1;
    } catch (const LegendBroken&) {
        legend_broken = 1;
    } catch (const GradeBroken&) {
        grade_broken = 1;
    }
    add_up(cluster_, troubles);
    if (halted > 0) throw Halted{};
    if (legend_broken > 0) throw LegendBroken{};
    if (grade_broken > 0) throw GradeBroken{};
}

}  // namespace precept::detail
