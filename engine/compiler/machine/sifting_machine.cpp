#include <precept/engine/compiler/machine/fallback.hpp>
#include <precept/engine/compiler/machine/playouts.hpp>
#include <precept/engine/compiler/machine/raffle.hpp>
#include <precept/engine/compiler/machine/sieve.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// Answers from what a Sieve keeps. Positions in which no move needs sifting go straight to a bitboard machine.
class SiftingMachine final : public Machine {
public:
    explicit SiftingMachine(const Executable& executable)
        : executable_(executable),
          rules_(executable.program.written),
          words_(rules_.position_words),
          plain_(executable),
          unsifted_(make_bitboard_machine(executable)),
          sieve_(executable, *unsifted_),
          runner_(executable),
          entrance_(executable),
          answers_(executable.new_batch(bitboard::AnswerOutput::count)) {}

    void expand(std::span<const Word> positions, Expansion& into) override {
        expand_with(positions, into, [&] {
            kept_.children.clear();
            kept_.parents.clear();
            for (const Sieve::Move& move : sieve_.sift(sifted_.positions)) {
                kept_.children.insert(kept_.children.end(), sieve_.child(move).begin(), sieve_.child(move).end());
                kept_.parents.push_back(move.parent);
            }
        });
    }

    void expand_or_draw(std::span<const Word> positions, Word random, Expansion& into) override {
        if (!executable_.program.leaves.empty()) return expand(positions, into);
        if (!raffle_) raffle_.emplace(executable_);
        expand_with(positions, into, [&] { raffle_->draw(sifted_.positions, random, kept_); });
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        try {
            // `:best` and `:routes` always leave a move.
            if (executable_.program.leaves.empty()) return unsifted_->judge(positions, into);
            sift_and_judge(positions, into);
        } catch (const Trouble&) {
            plain_.use().judge(positions, into);
        }
    }

    void mobility(std::span<const Word> positions, std::span<int> into) override {
        unsifted_->mobility(positions, into);
    }

    void list(std::span<const Word> positions, TreeNodes& into) override {
        if (!numbers_) numbers_.emplace(rules_);
        into.moves.clear();
        try {
            for (const Sieve::Move& move : sift_and_judge(positions, into.outcomes))
                add_numbered(rules_, *numbers_, move.parent, sieve_.binding(move), into.moves);
        } catch (const Trouble&) {
            return plain_.use().list(positions, into);
        }
        set_kinds(rules_, *numbers_, positions, into);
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
        if (depth != 1)
            return perft_by_children(*this, rules_.position_words, positions, depth, budget, positions_at_once);
        try {
            separate(positions);
            std::uint64_t leaves = unsifted_->perft(ordinary_.positions, 1, budget);
            for (std::span<const Word> left = sifted_.positions; !left.empty() && !budget.spent();) {
                const std::size_t taken = std::min(left.size(), positions_at_once * words_);
                leaves += sieve_.sift(left.first(taken)).size();
                left = left.subspan(taken);
            }
            return leaves;
        } catch (const Trouble&) {
            return plain_.use().perft(positions, 1, budget);
        }
    }

    void playouts(const Word* position, Games games, Budget& budget, Tally& into) override {
        const auto test = [this](int action, std::span<const Word> children) { return test_leaves(action, children); };
        play_random_games(*this, executable_, runner_, position, games, budget, into,
                          executable_.program.leaves.empty() ? LeavesTest() : test);
    }

    std::uint64_t fallbacks() const override { return plain_.uses(); }

private:
    /// `keep` puts in `kept_` the children of the positions that need sifting.
    template <class Keep>
    void expand_with(std::span<const Word> positions, Expansion& into, Keep keep) {
        try {
            separate(positions);
            unsifted_->expand(ordinary_.positions, into);
            for (std::uint32_t& parent : into.parents) parent = ordinary_.indices[parent];
            outcomes_.assign(into.outcomes.begin(), into.outcomes.end());
            into.outcomes.resize(positions.size() / words_);
            for (std::size_t i = 0; i < outcomes_.size(); ++i) into.outcomes[ordinary_.indices[i]] = outcomes_[i];

            keep();
            into.children.insert(into.children.end(), kept_.children.begin(), kept_.children.end());
            for (const std::uint32_t parent : kept_.parents) into.parents.push_back(sifted_.indices[parent]);
            if (rules_.has_chance) into.weights.resize(into.parents.size());  // only a player's moves are sifted
            sieve_.judge(sifted_.positions, kept_.parents, outcomes_);
            for (std::size_t i = 0; i < outcomes_.size(); ++i) into.outcomes[sifted_.indices[i]] = outcomes_[i];
        } catch (const Trouble&) {
            plain_.use().expand(positions, into);
        }
    }

    std::span<const Sieve::Move> sift_and_judge(std::span<const Word> positions, std::vector<Outcome>& outcomes) {
        const std::span<const Sieve::Move> moves = sieve_.sift(positions);
        kept_.parents.clear();
        for (const Sieve::Move& move : moves) kept_.parents.push_back(move.parent);
        sieve_.judge(positions, kept_.parents, outcomes);
        return moves;
    }

    std::vector<bool> test_leaves(int action, std::span<const Word> children) {
        try {
            return sieve_.test_leaves(action, children);
        } catch (const Trouble&) {
            plain_.use();  // only to count the fallback
            std::vector<bool> holds;
            for (std::size_t at = 0; at < children.size(); at += words_)
                holds.push_back(leaves_hold_plainly(rules_, action, &children[at]));
            return holds;
        }
    }

    /// Parts the positions into those that have a move which must be sifted, and the rest. Throws Trouble.
    void separate(std::span<const Word> positions) {
        for (Part* part : {&ordinary_, &sifted_}) {
            part->positions.clear();
            part->indices.clear();
        }
        entrance_.enter(positions, [&](int player, const LaneBatch& batch) {
            runner_.run(executable_.needs_sifting(player), batch.column(0), answers_.column(0), batch.size);
            for (int lane = 0; lane < batch.size; ++lane) {
                const Word index = batch.column(executable_.program.layout.tag)[lane];
                Part& part = answers_.column(bitboard::AnswerOutput::answer)[lane] != 0 ? sifted_ : ordinary_;
                part.indices.push_back(static_cast<std::uint32_t>(index));
                append_position(part.positions, positions, index, words_);
            }
        });
    }

    struct Part {
        std::vector<Word> positions;
        std::vector<std::uint32_t> indices;  // of those, among all
    };

    const Executable& executable_;
    const Rules& rules_;
    std::size_t words_;
    Fallback plain_;
    std::unique_ptr<Machine> unsifted_;
    Sieve sieve_;
    std::optional<Raffle> raffle_;
    std::optional<MoveNumbers> numbers_;
    Runner runner_;
    Entrance entrance_;
    LaneBatch answers_;
    Part ordinary_;
    Part sifted_;
    Expansion kept_;
    std::vector<Outcome> outcomes_;
};

}  // namespace

std::unique_ptr<Machine> make_sifting_machine(const Executable& executable) {
    return std::make_unique<SiftingMachine>(executable);
}

}  // namespace precept::detail
