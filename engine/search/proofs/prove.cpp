#include <precept/engine/search/proofs/prove.hpp>
#include <precept/engine/search/proofs/sought.hpp>
#include <precept/engine/search/states/census.hpp>
#include <precept/engine/search/states/short_cuts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace precept {
namespace detail {
namespace {

using Key = std::vector<Word>;
using Ply = std::deque<Blocks::Block>;

/// Keeps the least of the keys that threads offer, so that the answer does not depend on their timing.
class LeastKey {
public:
    void offer(std::span<const Word> key) {
        const std::lock_guard lock(mutex_);
        if (least_.empty() || std::ranges::lexicographical_compare(key, least_)) least_.assign(key.begin(), key.end());
    }

    /// Empty if none was offered.
    const Key& least() const { return least_; }

private:
    std::mutex mutex_;
    Key least_;
};

/// Lists positions as `states` does, and tests each ply whole before it follows any of its moves.
class Prover {
public:
    Prover(const Position& start, const Sought& sought, const ProofOptions& options, Budget& budget)
        : start_(start),
          sought_(sought),
          depth_(options.depth),
          budget_(budget),
          crew_(start.game(), budget),
          judges_(sought.judge().value_or(start.game()), budget) {}

    /// In the result, `holds` says whether a sought position was found.
    Proof run() {
        result_.stop = until_halted(budget_, [&] {
            if (search(small_listing)) return;
            find_short_cuts();
            try {
                search(std::nullopt);
            } catch (const GradeBroken&) {
                how_.grade.reset();
                search(std::nullopt);
            }
        });
        return result_;
    }

private:
    /// A symmetry must keep the condition as well as the game.
    void find_short_cuts() {
        how_.grade = guess_grade(start_);
        if (!sought_.judge()) return;
        maps_ = symmetries_of_start(start_, budget_, Cluster::alone());
        if (maps_.empty()) return;
        const auto judged =
            symmetries_of_start(position_from(*sought_.judge(), words_of(start_)), budget_, Cluster::alone());
        std::erase_if(maps_, [&](const BoardMap& map) {
            return std::ranges::count(judged, map.symmetry(), &BoardMap::symmetry) == 0;
        });
    }

    /// Returns false if it gave up after `most` positions.
    bool search(std::optional<std::uint64_t> most) {
        with_keying(start_, maps_, [&](const Keying& keying) {
            Key found;
            std::uint64_t positions = 0;
            const bool is_complete = each_ply(keying, [&](int ply, const Census& census) {
                found = least_sought(keying, census.frontier());
                positions += census.totals().plies.back();
                if (ply >= result_.depth || !found.empty()) {
                    result_.positions = positions;
                    result_.depth = ply;
                }
                return found.empty() && ply != depth_ && positions <= most.value_or(positions);
            });
            if (!found.empty() || is_complete || result_.depth == depth_) result_.holds = !found.empty();
            if (!found.empty()) result_.moves = moves_to(keying, found, result_.depth);
        });
        return result_.holds.has_value();
    }

    /// Calls `visit(ply, census)` when each ply has been listed, until it returns false. Returns whether it never did.
    template <class Visit>
    bool each_ply(const Keying& keying, Visit visit) {
        Census census(start_, keying, crew_, Cluster::alone(), how_);
        for (std::size_t ply = 0; !census.done(); ++ply) {
            if (!visit(static_cast<int>(ply), census)) return false;
            while (!census.done() && census.totals().plies.size() == ply + 1) {
                census.advance();
                budget_.report([&] { return fmt::format("ply {}, after {} positions", ply, result_.positions); });
            }
        }
        return true;
    }

    Key least_sought(const Keying& keying, const Ply& ply) {
        LeastKey found;
        const std::size_t words = keying.words();
        judges_.share(ply.size(), [&](Worker& worker, std::uint64_t block) {
            Metered<Word> positions(budget_);
            std::vector<bool> is_sought;
            for (std::span<const Word> left = ply[block]; !left.empty();) {
                if (budget_.spent()) throw Halted{};
                const std::span<const Word> keys = left.first(std::min(worker.batch() * words, left.size()));
                keying.decode(keys, positions);
                sought_.test(worker, positions, is_sought);
                for (std::size_t n = 0; n < is_sought.size(); ++n)
                    if (is_sought[n]) found.offer(keys.subspan(n * words, words));
                left = left.subspan(keys.size());
            }
        });
        return found.least();
    }

    Key least_parent(const Keying& keying, const Ply& ply, const Key& child) {
        LeastKey found;
        const std::size_t words = keying.words();
        crew_.share(ply.size(), [&](Worker& worker, std::uint64_t block) {
            Metered<Word> positions(budget_);
            Metered<Word> scratch(budget_);
            keying.expand(worker, ply[block], false, positions, [&](std::size_t first, Expansion& expansion) {
                const std::span<const Word> keys = keying.encode(expansion.children, scratch);
                for (std::size_t n = 0; n < expansion.parents.size(); ++n)
                    if (std::equal(child.begin(), child.end(), &keys[n * words]))
                        found.offer({&ply[block][(first + expansion.parents[n]) * words], words});
            });
        });
        return found.least();
    }

    /// The search keeps no parents, so that a proof which holds costs no more than a count. To find a way to the key
    /// that it ended at, this lists the earlier plies again, and goes back through them.
    std::vector<std::string> moves_to(const Keying& keying, const Key& last, int length) {
        std::vector<Ply> plies;
        each_ply(keying, [&](int ply, const Census& census) {
            plies.push_back(census.frontier());
            return ply + 1 < length;
        });
        std::vector<Key> keys(length, last);
        for (int ply = length - 1; ply > 0; --ply) keys[ply - 1] = least_parent(keying, plies[ply], keys[ply]);

        std::vector<std::string> names;
        Position position = start_;
        for (const Key& key : keys) {
            const std::vector<LegalMove> moves = position.legal_moves();
            const auto move = std::ranges::find_if(
                moves, [&](const LegalMove& tried) { return keying.key_of(words_of(tried.apply())) == key; });
            if (move == moves.end()) throw std::logic_error("no move leads to the next position of a proof");
            names.push_back(move->name());
            position = move->apply();
        }
        return names;
    }

    const Position& start_;
    const Sought& sought_;
    std::optional<int> depth_;
    Budget& budget_;
    Crew crew_;
    Crew judges_;
    Census::Options how_ = {.counts_images = true};
    std::vector<BoardMap> maps_;
    Proof result_;
};

/// `holds_if_found` says what a sought position does for the claim.
template <class... Question>
Proof seek(const Position& start, bool holds_if_found, const ProofOptions& options, const Limits& limits,
           const Question&... question) {
    check_depth(options.depth.value_or(0));
    Budget budget(limits);
    const Sought sought(start.game(), question...);
    Proof proof = Prover(start, sought, options, budget).run();
    if (proof.holds) proof.holds = *proof.holds == holds_if_found;
    proof.seconds = budget.seconds();
    return proof;
}

}  // namespace
}  // namespace detail

Proof prove(const Position& position, std::string_view condition, const ProofOptions& options, const Limits& limits) {
    return detail::seek(position, false, options, limits, condition, false);
}

Proof prove_reachable(const Position& position, std::string_view condition, const ProofOptions& options,
                      const Limits& limits) {
    return detail::seek(position, true, options, limits, condition, true);
}

Proof prove_never_stuck(const Position& position, const ProofOptions& options, const Limits& limits) {
    return detail::seek(position, false, options, limits);
}

}  // namespace precept
