#include <precept/engine/compiler/machine/fallback.hpp>
#include <precept/engine/compiler/machine/playouts.hpp>
#include <precept/engine/compiler/machine/sieve.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// Answers every question from what a Sieve keeps.
class SiftingMachine final : public Machine {
public:
    explicit SiftingMachine(const Executable& executable)
        : rules_(executable.program.rules),
          words_(rules_.position_words),
          plain_(executable),
          unsifted_(make_bitboard_machine(executable)),
          sieve_(executable, *unsifted_) {}

    void expand(std::span<const Word> positions, Expansion& into) override {
        into.children.clear();
        into.parents.clear();
        try {
            for (const Sieve::Move& move : sieve_.sift(positions)) {
                into.children.insert(into.children.end(), sieve_.child(move).begin(), sieve_.child(move).end());
                into.parents.push_back(move.parent);
            }
            sieve_.judge(positions, into.outcomes);
        } catch (const Trouble&) {
            plain_.use().expand(positions, into);
        }
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        try {
            // `:best` and `:routes` always leave a move.
            const auto has_leaves = [](const Action& action) { return action.leaves >= 0; };
            if (std::none_of(rules_.actions.begin(), rules_.actions.end(), has_leaves))
                return unsifted_->judge(positions, into);
            sieve_.sift(positions);
            sieve_.judge(positions, into);
        } catch (const Trouble&) {
            plain_.use().judge(positions, into);
        }
    }

    void list(std::span<const Word> positions, TreeNodes& into) override {
        const MoveNumbers numbers(rules_);
        into.moves.clear();
        std::vector<Outcome> outcomes;
        try {
            for (const Sieve::Move& move : sieve_.sift(positions))
                add_numbered(rules_, numbers, move.parent, sieve_.binding(move), into.moves);
            sieve_.judge(positions, outcomes);
        } catch (const Trouble&) {
            return plain_.use().list(positions, into);
        }
        set_kinds(rules_, outcomes, into);
    }

    void apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children) override {
        try {
            unsifted_->apply(positions, moves, children);
        } catch (const Trouble&) {
            plain_.use().apply(positions, moves, children);
        }
    }

    Table<Successor> successors(const Word* position) override {
        Table<Successor> moves;
        try {
            for (const Sieve::Move& move : sieve_.sift({position, words_}))
                moves.push({Binding(sieve_.binding(move).data(), static_cast<int>(move.size)),
                            {},
                            Table<Word>(sieve_.child(move).data(), rules_.position_words)});
        } catch (const Trouble&) {
            return plain_.use().successors(position);
        }
        name_moves(rules_, position, moves);
        return moves;
    }

    std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) override {
        constexpr std::size_t positions_at_once = 128;
        return perft_by_children(*this, rules_.position_words, positions, depth, budget, positions_at_once);
    }

    void playouts(const Word* position, std::uint64_t seed, int count, Budget& budget, Tally& into) override {
        playouts_by_expansion(*this, {position, words_}, seed, count, budget, into);
    }

    std::uint64_t fallbacks() const override { return plain_.uses(); }

private:
    const Rules& rules_;
    std::size_t words_;
    Fallback plain_;
    std::unique_ptr<Machine> unsifted_;
    Sieve sieve_;
};

}  // namespace

std::unique_ptr<Machine> make_sifting_machine(const Executable& executable) {
    return std::make_unique<SiftingMachine>(executable);
}

}  // namespace precept::detail
