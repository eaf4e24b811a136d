#include <precept/engine/search/chance/layers.hpp>

#include <precept/engine/search/tables/blocks.hpp>
#include <precept/engine/search/tables/shared_table.hpp>
#include <precept/rules/model/components.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace precept::detail {
namespace {

/// Where there are more links between materials, they say too little to be worth their memory.
constexpr std::size_t most_links = std::size_t{1} << 18;

}  // namespace

/// Lists the vertices breadth first, and notes the links between their materials.
class Layers::Lister {
public:
    using Block = Blocks::Block;

    Lister(std::span<const Word> seeds, Branching& branching)
        : branching_(branching), crew_(branching.crew()), table_({branching.keying().bits()}, crew_) {
        desks_.reserve(crew_.size());
        for (int worker = 0; worker < crew_.size(); ++worker) desks_.emplace_back(table_, crew_.budget());
        deliver(desks_[0], seeds);
        for (std::vector<Block> ply = next_ply(); !ply.empty(); ply = next_ply())
            crew_.share(ply.size(), [&](Worker& worker, std::uint64_t n) { expand(worker, Block(std::move(ply[n]))); });
    }

    std::uint64_t vertices() const { return listed_; }

    Bounds widest() const {
        Bounds widest;
        for (const Desk& desk : desks_) widest = widest.widened(desk.widest);
        return widest;
    }

    /// Sorted, and perhaps with repeats. None if there are too many.
    std::vector<Link> links() const {
        std::vector<Link> links;
        for (const Desk& desk : desks_) {
            if (desk.links.size() > most_links) return {};
            for (std::size_t slot = 0; slot < desk.links.capacity(); ++slot) {
                if (!desk.links.occupied(slot)) continue;
                Word ends[2] = {};
                desk.links.read_key(slot, ends);
                links.push_back({ends[0], ends[1], desk.links.payload_as<std::uint64_t>(slot)});
            }
        }
        std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.from, link.to); });
        return links;
    }

    std::vector<Block> take_keys() { return take(&Desk::all); }

private:
    /// One worker's part of the job.
    struct alignas(64) Desk {
        Desk(SharedTable& table, Budget& budget)
            : key_words(table.shape().words()),
              queues(table, 0, budget),
              next_ply(budget),
              all(budget),
              links({128, sizeof(std::uint64_t)}, budget) {}

        void operator()(const Word* key, unsigned char*, bool is_new) {
            if (!is_new) return;
            next_ply.append(key, key_words);
            all.append(key, key_words);
        }

        std::size_t link(Word from, Word to) {
            const Word ends[2] = {from, to};
            links.make_room(1);
            return links.insert(ends, links.shape().hash(ends)).first;
        }

        std::size_t key_words;
        SharedTable::Queues queues;
        Blocks next_ply;
        Blocks all;
        KeyTable links;
        std::array<std::pair<Word, Word>, 1024> recent_links = {};  // these need not be looked up again
        Bounds widest;
    };

    void expand(Worker& worker, const Block& keys) {
        Desk& desk = desks_[worker.number()];
        branching_.branch(worker, keys, [&](const Branches& branches) {
            for (const Branches::End& end : branches.ends) desk.widest = desk.widest.widened({end.payoff, end.payoff});
            if (desk.links.size() <= most_links) note_links(desk, branches);
            deliver(desk, branches.keys);
        });
        listed_ += keys.size() / desk.key_words;
        crew_.budget().report([&] { return fmt::format("{} positions listed", listed_.load()); });
    }

    static void note_links(Desk& desk, const Branches& branches) {
        for (const Word material : branches.materials) {
            const std::size_t slot = desk.link(material, material);
            desk.links.set_payload(slot, desk.links.payload_as<std::uint64_t>(slot) + 1);
        }
        for (std::size_t child = 0; child < branches.children(); ++child) {
            const Word from = branches.materials[branches.choice_with(child).vertex];
            const Word to = branches.child_materials[child];
            auto& recent = desk.recent_links[(from + 2 * to) >> 54];
            if (recent != std::pair(from, to)) desk.link(from, to);
            recent = {from, to};
        }
    }

    void deliver(Desk& desk, std::span<const Word> keys) {
        const KeyShape shape = table_.shape();
        for (std::size_t at = 0; at < keys.size(); at += desk.key_words)
            desk.queues.add(&keys[at], shape.hash(&keys[at]), desk);
    }

    std::vector<Block> next_ply() {
        for (Desk& desk : desks_) desk.queues.flush(desk);
        return take(&Desk::next_ply);
    }

    std::vector<Block> take(Blocks Desk::* list) {
        std::vector<Block> blocks;
        for (Desk& desk : desks_) std::ranges::move((desk.*list).take(), std::back_inserter(blocks));
        return blocks;
    }

    Branching& branching_;
    Crew& crew_;
    SharedTable table_;
    std::vector<Desk> desks_;
    std::atomic<std::uint64_t> listed_ = 0;
};

Layers::Layers(std::span<const Word> seeds, Branching& branching, std::size_t smallest)
    : layers_({64, sizeof(int)}, branching.crew().budget()) {
    auto lister = std::make_unique<Lister>(seeds, branching);
    vertices_ = lister->vertices();
    widest_ = lister->widest();
    const std::vector<std::uint64_t> sizes = form_layers(lister->links(), smallest);
    std::vector<Blocks::Block> blocks = lister->take_keys();
    lister.reset();

    Crew& crew = branching.crew();
    const std::size_t words = branching.keying().words();
    for (const std::uint64_t size : sizes) keys_.emplace_back(crew.budget()).reserve(size * words);
    for (; !blocks.empty(); blocks.pop_back()) {
        if (crew.budget().spent()) throw Halted{};
        const Word* key = blocks.back().data();
        for (const Word material : branching.materials(crew.worker(0), blocks.back())) {
            Metered<Word>& keys = keys_[layer_of(material)];
            for (std::size_t word = 0; word < words; ++word) keys.push_back(*key++);
        }
    }
}

int Layers::layer_of(Word material) const {
    if (layers_.size() == 0) return 0;
    return layers_.payload_as<int>(layers_.find(&material, layers_.shape().hash(&material)));
}

/// A layer is a run of strong components of the graph of materials. Returns each one's number of vertices.
std::vector<std::uint64_t> Layers::form_layers(const std::vector<Link>& links, std::size_t smallest) {
    last_users_ = {0};
    if (links.empty()) return {vertices_};

    std::vector<std::span<const Link>> links_from;  // by material, in ascending order
    for (const Link& link : links) {
        if (links_from.empty() || links_from.back()[0].from != link.from) links_from.emplace_back(&link, 0);
        links_from.back() = {links_from.back().data(), &link + 1};
    }
    const auto successor = [&](int material, int n) {
        if (n == std::ssize(links_from[material])) return -1;
        const auto from = [](std::span<const Link> run) { return run[0].from; };
        return static_cast<int>(std::ranges::lower_bound(links_from, links_from[material][n].to, {}, from) -
                                links_from.begin());
    };
    std::vector<std::uint64_t> sizes;
    layers_.make_room(links_from.size());
    each_strong_component(static_cast<int>(links_from.size()), successor, [&](const Table<int>& materials) {
        if (sizes.empty() || sizes.back() >= smallest) sizes.push_back(0);
        for (const int material : materials) {
            const Word* const key = &links_from[material][0].from;
            layers_.set_payload(layers_.insert(key, layers_.shape().hash(key)).first,
                                static_cast<int>(sizes.size() - 1));
            for (const Link& link : links_from[material]) sizes.back() += link.vertices;
        }
    });

    last_users_.resize(sizes.size());
    for (const Link& link : links) {
        int& last = last_users_[layer_of(link.to)];
        last = std::max(last, layer_of(link.from));
    }
    return sizes;
}

}  // namespace precept::detail
