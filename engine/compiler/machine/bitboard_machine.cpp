#include <precept/engine/compiler/machine/applier.hpp>
#include <precept/engine/compiler/machine/fallback.hpp>
#include <precept/engine/compiler/machine/playouts.hpp>
#include <precept/engine/compiler/machine/tracer.hpp>
#include <precept/rules/model/error.hpp>

namespace precept::detail {
namespace {

using bitboard::AnswerOutput;

/// Thrown through the plies of a perft whose budget is spent.
struct OutOfBudget {};

class BitboardMachine final : public Machine {
public:
    explicit BitboardMachine(const Executable& executable)
        : executable_(executable),
          program_(executable.program),
          words_(program_.rules.position_words),
          plain_(executable),
          runner_(executable),
          entrance_(executable),
          tracer_(executable, runner_, entrance_),
          answers_(executable.new_batch(AnswerOutput::count)) {}

    void expand(std::span<const Word> positions, Expansion& into) override {
        if (!fits(positions)) return general().expand(positions, into);
        into.children.clear();
        into.parents.clear();
        into.weights.clear();
        into.outcomes.resize(positions.size() / words_);
        expansion_ = &into;
        cut_short_.clear();
        try {
            if (!expanding_) expanding_.emplace(executable_, runner_, expanding_hooks());
            entrance_.enter(positions, [&](int player, const LaneBatch& batch) { expanding_->expand(player, batch); });
            expanding_->finish();
            if (program_.has_invariants())
                for (const std::uint32_t parent : into.parents) into.outcomes[parent] = {};
            if (!cut_short_.empty()) look_past_the_end(positions, into.outcomes);
        } catch (const Trouble&) {
            expanding_.reset();
            fall_back().expand(positions, into);
        } catch (...) {
            expanding_.reset();
            throw;
        }
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        if (!fits(positions)) return general().judge(positions, into);
        into.resize(positions.size() / words_);
        unsure_.clear();
        try {
            entrance_.enter(positions, [&](int player, const LaneBatch& batch) {
                run_to_answers(executable_.judgement(player), batch);
                for (int lane = 0; lane < batch.size; ++lane) {
                    const Word index = batch.column(program_.layout.tag)[lane];
                    into[index] = bitboard::outcome_in(answers_.column(AnswerOutput::answer)[lane]);
                    if (!bitboard::is_settled(answers_.column(AnswerOutput::answer)[lane])) unsure_.push_back(index);
                }
            });
        } catch (const Trouble&) {
            return fall_back().judge(positions, into);
        }
        if (unsure_.empty()) return;
        doubtful_.clear();
        for (const std::size_t index : unsure_) append_position(doubtful_, positions, index, words_);
        try {
            expand(doubtful_, doubts_);
        } catch (const RulesError&) {
            // A position can be judged though one of its moves is at fault.
            fall_back().judge(doubtful_, doubts_.outcomes);
        }
        for (std::size_t i = 0; i < unsure_.size(); ++i) into[unsure_[i]] = doubts_.outcomes[i];
    }

    void mobility(std::span<const Word> positions, std::span<int> into) override {
        if (!fits(positions)) return general().mobility(positions, into);
        try {
            entrance_.enter(positions, [&](int player, const LaneBatch& batch) {
                run_to_answers(executable_.mobility(player), batch);
                for (int lane = 0; lane < batch.size; ++lane)
                    into[batch.column(program_.layout.tag)[lane]] =
                        static_cast<int>(answers_.column(AnswerOutput::answer)[lane]);
            });
        } catch (const Trouble&) {
            std::ranges::fill(into, 0);
        }
    }

    void list(std::span<const Word> positions, TreeNodes& into) override {
        if (!fits(positions)) return general().list(positions, into);
        if (!numbers_) numbers_.emplace(program_.written);
        into.moves.clear();
        try {
            tracer_.trace(positions, [&](std::uint32_t parent, std::span<const Value> binding, const LaneBatch&, int) {
                add_numbered(program_.rules, *numbers_, parent, binding, into.moves);
            });
        } catch (const Trouble&) {
            return fall_back().list(positions, into);
        }
        judge(positions, into.outcomes);
        set_kinds(program_.written, *numbers_, positions, into);
    }

    void apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children) override {
        try {
            if (!applier_) applier_.emplace(executable_, runner_);
            applier_->apply(positions, moves, children);
        } catch (const Trouble&) {
            fall_back().apply(positions, moves, children);
        }
    }

    Table<Successor> successors(const Word* position) override {
        if (!program_.fits(position)) return general().successors(position);
        Table<Successor> moves;
        const auto add = [&](std::uint32_t, std::span<const Value> binding, const LaneBatch& children, int lane) {
            Table<Word> child(static_cast<int>(words_));
            for (int i = 0; i < child.size; ++i) child[i] = children.column(i)[lane];
            // The plain evaluator states the limit on moves in a position.
            if (moves.size == max_named_moves) throw Trouble{};
            moves.push({Binding(binding.data(), static_cast<int>(binding.size())), {}, std::move(child)});
        };
        try {
            tracer_.trace({position, words_}, add);
        } catch (const Trouble&) {
            return fall_back().successors(position);
        }
        name_moves(program_.written, position, moves);
        return moves;
    }

    std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) override {
        if (depth == 0) return positions.size() / words_;
        if (!fits(positions)) return general().perft(positions, depth, budget);
        budget_ = &budget;
        leaves_ = 0;
        try {
            entrance_.enter(positions, [&](int player, const LaneBatch& batch) { walk(depth, player, batch); });
            for (int left = std::min(depth, static_cast<int>(walking_.size())); left > 0; --left) {
                const std::uint64_t counted = walking_[left - 1].finish();  // which may itself add to leaves_
                leaves_ += counted;
            }
        } catch (const OutOfBudget&) {
            return abandon_walk();
        } catch (const Trouble&) {
            const std::uint64_t counted = abandon_walk();
            // Going down a ply at a time leaves only the subtrees that have the trouble to the plain evaluator.
            Machine& below = depth == 1 ? fall_back() : *this;
            const std::uint64_t again = perft_by_children(below, static_cast<int>(words_), positions, depth, budget);
            return budget.stop() == Stop::complete ? again : std::max(counted, again);
        } catch (...) {
            walking_.clear();
            throw;
        }
        return leaves_;
    }

    void playouts(const Word* position, Games games, Budget& budget, Tally& into) override {
        if (!program_.fits(position)) return general().playouts(position, games, budget, into);
        play_random_games(*this, executable_, runner_, position, games, budget, into);
    }

    std::uint64_t fallbacks() const override { return plain_.uses() + (general_ ? general_->fallbacks() : 0); }

private:
    /// Where the rules sift their moves, a sifting machine asks this one for the moves before sifting. The plain
    /// evaluator would sift them, so the trouble is passed up to that machine.
    Machine& fall_back() {
        if (program_.rules.sifts_moves()) throw Trouble{};
        return plain_.use();
    }

    bool fits(std::span<const Word> positions) const {
        for (std::size_t at = 0; at < positions.size() && !program_.lone_planes.empty(); at += words_)
            if (!program_.fits(&positions[at])) return false;
        return true;
    }

    Machine& general() {
        if (!general_ && executable_.general() != nullptr) general_ = make_bitboard_machine(*executable_.general());
        return general_ ? *general_ : fall_back();
    }

    Ply::Hooks expanding_hooks() {
        const auto deliver = [this](int, const LaneBatch& children) {
            const std::size_t words = words_;
            const int count = children.size;
            const std::size_t first = expansion_->children.size();
            expansion_->children.resize(first + count * words);
            for (std::size_t i = 0; i < words; ++i) {
                const Word* column = children.column(i);
                Word* row = &expansion_->children[first + i];
                for (int lane = 0; lane < count; ++lane) row[lane * words] = column[lane];
            }
            expansion_->parents.insert(expansion_->parents.end(), children.column(program_.layout.tag),
                                       children.column(program_.layout.tag) + count);
            if (const int weight = program_.layout.weight; weight >= 0)
                expansion_->weights.insert(expansion_->weights.end(), children.column(weight),
                                           children.column(weight) + count);
        };
        const auto outcomes = [this](const LaneBatch& positions, const Word* words) {
            Outcome* const known = expansion_->outcomes.data();
            const Word* const tags = positions.column(program_.layout.tag);
            for (int lane = 0, count = positions.size; lane < count; ++lane) {
                known[tags[lane]] = bitboard::outcome_in(words[lane]);
                if (!bitboard::is_settled(words[lane])) cut_short_.push_back(tags[lane]);
            }
        };
        return {deliver, outcomes};
    }

    /// Corrects the outcome of each game that was cut short, if none of the moves that it had left is possible.
    void look_past_the_end(std::span<const Word> positions, std::vector<Outcome>& outcomes) {
        std::vector<Word> ended;
        for (const Word index : cut_short_) append_position(ended, positions, index, words_);
        std::vector<std::optional<Outcome>> if_stuck(cut_short_.size());
        const int tag = program_.layout.tag;
        const auto has_move = [&](int, const LaneBatch& children) {
            for (int lane = 0; lane < children.size; ++lane) if_stuck[children.column(tag)[lane]].reset();
        };
        const auto has_outcome = [&](const LaneBatch& batch, const Word* words) {
            for (int lane = 0; lane < batch.size; ++lane)
                if_stuck[batch.column(tag)[lane]] = bitboard::outcome_in(words[lane]);
        };
        Ply ply(executable_, runner_, {has_move, has_outcome});
        entrance_.enter(ended, [&](int player, const LaneBatch& batch) {
            ply.expand(program_.stages[player].past_the_end, batch);
        });
        ply.finish();
        for (std::size_t i = 0; i < if_stuck.size(); ++i)
            outcomes[cut_short_[i]] = if_stuck[i].value_or(outcomes[cut_short_[i]]);
    }

    /// Runs a job whose outputs are an answer and trouble.
    void run_to_answers(const Job& job, const LaneBatch& positions) {
        runner_.run(job, positions.column(0), answers_.column(0), positions.size);
        if (job.may_trouble && any_nonzero(answers_.column(AnswerOutput::trouble), positions.size)) throw Trouble{};
    }

    /// Counts the sequences of `depth` moves from a batch, or leaves some of them waiting in the plies below.
    void walk(int depth, int player, const LaneBatch& positions) {
        constexpr unsigned batches_between_checks = 64;
        if (++batches_walked_ % batches_between_checks == 0 && budget_->spent()) throw OutOfBudget{};
        if (depth >= 2 && depth <= bitboard::max_plies_in_a_kernel) {
            if (const Job& job = executable_.plies(player, depth); job.routine) {
                if (budget_->spent()) throw OutOfBudget{};  // such a batch can take milliseconds
                run_to_answers(job, positions);
                leaves_ += sum_of(answers_.column(AnswerOutput::answer), positions.size);
                return;
            }
        }
        while (std::ssize(walking_) < depth) {
            Ply::Hooks hooks;
            if (const auto below = static_cast<int>(walking_.size()); below > 0)
                hooks.deliver = [this, below](int next, const LaneBatch& children) { walk(below, next, children); };
            walking_.emplace_back(executable_, runner_, std::move(hooks));
        }
        walking_[depth - 1].expand(player, positions);
    }

    /// Returns the leaves that the walk had counted.
    std::uint64_t abandon_walk() {
        for (const Ply& ply : walking_) leaves_ += ply.counted();
        walking_.clear();
        return leaves_;
    }

    static constexpr int max_named_moves = 500'000;

    const Executable& executable_;
    const bitboard::Program& program_;
    std::size_t words_;
    Fallback plain_;
    std::unique_ptr<Machine> general_;
    Runner runner_;
    Entrance entrance_;
    Tracer tracer_;
    std::optional<Applier> applier_;
    LaneBatch answers_;

    std::optional<Ply> expanding_;
    Expansion* expansion_ = nullptr;
    std::vector<Word> cut_short_;  // those of its positions whose outcomes are `unless_stuck`
    std::optional<MoveNumbers> numbers_;
    std::vector<std::size_t> unsure_;  // the positions that only their moves can judge
    std::vector<Word> doubtful_;
    Expansion doubts_;

    std::deque<Ply> walking_;  // by the plies left, from 1

    Budget* budget_ = nullptr;
    std::uint64_t leaves_ = 0;
    unsigned batches_walked_ = 0;
};

}  // namespace

std::unique_ptr<Machine> make_bitboard_machine(const Executable& executable) {
    return std::make_unique<BitboardMachine>(executable);
}

}  // namespace precept::detail
