#include <precept/engine/search/cluster/collective.hpp>

#include <precept/engine/support/budget.hpp>

#include <algorithm>
#include <thread>

namespace precept::detail {

void add_up(Cluster& cluster, std::span<std::uint64_t> numbers) {
    std::vector<std::uint64_t> all(numbers.size() * cluster.size());
    const std::vector<Cluster::Outgoing> to(cluster.size(), numbers);
    std::vector<Cluster::Incoming> from(cluster.size());
    for (std::size_t rank = 0; rank < from.size(); ++rank) from[rank] = {&all[rank * numbers.size()], numbers.size()};
    cluster.exchange(to, from);
    std::fill(numbers.begin(), numbers.end(), 0);
    for (std::size_t i = 0; i < all.size(); ++i) numbers[i % numbers.size()] += all[i];
}

std::vector<std::uint64_t> trade(Cluster& cluster, const std::vector<std::uint64_t>& numbers) {
    std::vector<std::uint64_t> received(numbers.size());
    std::vector<Cluster::Outgoing> to;
    std::vector<Cluster::Incoming> from;
    for (std::size_t rank = 0; rank < numbers.size(); ++rank) {
        to.emplace_back(&numbers[rank], 1);
        from.emplace_back(&received[rank], 1);
    }
    cluster.exchange(to, from);
    return received;
}

std::vector<std::vector<std::uint64_t>> tell_all(Cluster& cluster, std::span<const std::uint64_t> words) {
    std::vector<std::vector<std::uint64_t>> heard;
    for (const std::uint64_t size : trade(cluster, std::vector<std::uint64_t>(cluster.size(), words.size())))
        heard.emplace_back(size);
    cluster.exchange(std::vector<Cluster::Outgoing>(cluster.size(), words),
                     std::vector<Cluster::Incoming>(heard.begin(), heard.end()));
    return heard;
}

void stream_to_first(Cluster& cluster, const std::function<void(const PartSink&)>& send, const PartSink& receive) {
    std::vector<std::uint64_t> inbox;
    // All take part in passing each part, and an empty one ends the sender's turn.
    const auto pass = [&](int sender, std::span<const std::uint64_t> part) {
        const std::uint64_t size = trade(cluster, std::vector<std::uint64_t>(cluster.size(), part.size()))[sender];
        std::vector<Cluster::Outgoing> to(cluster.size());
        std::vector<Cluster::Incoming> from(cluster.size());
        inbox.resize(cluster.rank() == 0 ? size : 0);
        to[0] = part;
        from[sender] = inbox;
        cluster.exchange(to, from);
        if (!inbox.empty()) receive(inbox);
        return size > 0;
    };
    if (cluster.rank() == 0) send(receive);
    for (int sender = 1; sender < cluster.size(); ++sender) {
        if (sender == cluster.rank())
            send([&](std::span<const std::uint64_t> part) {
                if (!part.empty()) pass(sender, part);
            });
        while (pass(sender, {})) continue;
    }
}

Stop agree(Cluster& cluster, Stop mine) {
    const auto stops = trade(cluster, std::vector(cluster.size(), static_cast<std::uint64_t>(mine)));
    return static_cast<Stop>(*std::max_element(stops.begin(), stops.end()));
}

Limits share_of(const Cluster& cluster, Limits limits, const ControlGroups& groups) {
    if (!cluster.allows_threads()) limits.threads = 1;
    if (cluster.size_here() == 1) return limits;
    const Limits whole = with_defaults(limits, groups);
    // A rank that is bound to some of the cores has its share already, so it is the machine's cores that are divided.
    const auto machine = static_cast<int>(std::thread::hardware_concurrency());
    const int cores = std::min(machine, groups.cores().value_or(machine));
    if (limits.threads <= 0) limits.threads = std::clamp(cores / cluster.size_here(), 1, whole.threads);
    if (limits.memory == 0) limits.memory = whole.memory / cluster.size_here();
    return limits;
}

}  // namespace precept::detail
