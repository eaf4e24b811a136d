#include <precept/engine/planner/search/beam.hpp>
#include <precept/engine/planner/store/interned.hpp>

#include <fmt/core.h>

namespace precept::detail::planning {
namespace {

/// One breadth-first pass. Positions are numbered as they are found, so each ply is a run of numbers.
class Beam {
public:
    Beam(Machine& machine, std::span<const Word> start, Account& account, std::uint64_t& expanded)
        : machine_(machine),
          account_(account),
          expanded_(expanded),
          words_(start.size()),
          positions_(account.budget(), count_of(start)),
          parents_(account.budget(), 1),
          ply_(account.budget()) {
        arrive(start.data(), -1);
    }

    /// Whether the pass passed over any position, so that its failure proves nothing.
    bool left_some_out = false;

    /// Returns a won position's number, or -1. Gives up once it has found `most_positions`.
    int run(std::size_t width, int most_positions) {
        for (int first = 0, plies = 0; first < positions_.size(); ++plies) {
            account_.budget().report([&] { return fmt::format("{} positions, {} plies deep", expanded_, plies); });
            // A narrow beam could otherwise wander through a large game for ever.
            if (static_cast<std::size_t>(plies) > width && left_some_out) break;
            if (positions_.size() >= most_positions) {
                left_some_out = true;
                break;
            }
            ply_.clear();
            for (; first < positions_.size(); ++first) ply_.push_back({first});
            if (ply_.size() > width) {
                if (const int won = expand_ply([&](Candidate& parent, const Word*) { ++parent.moves; }); won >= 0)
                    return won;
                keep_liveliest(width);
            }
            if (const int won = expand_ply([&](Candidate& parent, const Word* child) { arrive(child, parent.number); });
                won >= 0)
                return won;
        }
        return -1;
    }

    std::vector<std::string> moves_to(int number) {
        std::vector<std::string> moves;
        for (; *parents_[number] >= 0; number = *parents_[number]) {
            const Table<Successor> successors = machine_.successors(positions_[*parents_[number]]);
            const Successor* move = std::find_if(successors.begin(), successors.end(), [&](const Successor& successor) {
                return std::equal(successor.position.begin(), successor.position.end(), positions_[number]);
            });
            moves.emplace_back(view(move->name));
        }
        std::reverse(moves.begin(), moves.end());
        return moves;
    }

private:
    static constexpr std::size_t batch_size = 256;

    struct Candidate {
        int number = 0;
        int moves = 0;
    };

    void arrive(const Word* position, int parent) {
        if (positions_.insert(position).second) parents_.add(&parent);
    }

    /// Visits each move from the current ply. Stops at a position that is won, and returns its number; otherwise -1.
    int expand_ply(auto visit) {
        for (std::size_t first = 0; first < ply_.size(); first += batch_size) {
            const auto parents = std::span(ply_).subspan(first, std::min(batch_size, ply_.size() - first));
            batch_.clear();
            for (const Candidate& parent : parents)
                batch_.insert(batch_.end(), positions_[parent.number], positions_[parent.number] + words_);
            machine_.expand(batch_, expansion_);
            expanded_ += parents.size();
            if (account_.budget().spent()) throw Halted{};
            for (std::size_t i = 0; i < parents.size(); ++i)
                if (expansion_.outcomes[i].status == Status::won) return parents[i].number;
            for (std::size_t i = 0; i < expansion_.parents.size(); ++i)
                visit(parents[expansion_.parents[i]], &expansion_.children[i * words_]);
        }
        return -1;
    }

    // Ties fall at random, and differently at each width, so that no pass repeats the last one's mistake.
    void keep_liveliest(std::size_t width) {
        const auto rank = [&](const Candidate& one) { return std::pair(one.moves, mix(width, one.number)); };
        std::sort(ply_.begin(), ply_.end(), [&](const Candidate& a, const Candidate& b) { return rank(a) > rank(b); });
        left_some_out = left_some_out || ply_[width].moves > 0;
        ply_.resize(width);
    }

    Machine& machine_;
    Account& account_;
    std::uint64_t& expanded_;
    std::size_t words_;
    StateSet positions_;
    Rows<int> parents_;
    Metered<Candidate> ply_;
    std::vector<Word> batch_;
    Expansion expansion_;
};

}  // namespace

std::optional<std::vector<std::string>> beam_search(Machine& machine, std::span<const Word> start, bool shortest,
                                                    Account& account, std::uint64_t& expanded) {
    constexpr int any_number = std::numeric_limits<int>::max();
    constexpr int small_game = 200'000;  // positions
    constexpr std::size_t narrowest = 256;
    for (int pass = 0;; ++pass) {
        Beam beam(machine, start, account, expanded);
        const int won = pass == 0 ? beam.run(any_number, shortest ? any_number : small_game)
                                  : beam.run(narrowest << 2 * (pass - 1), any_number);
        if (won >= 0) return beam.moves_to(won);
        if (!beam.left_some_out) return std::nullopt;
    }
}

}  // namespace precept::detail::planning
