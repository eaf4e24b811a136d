#include <precept/engine/machine/machines.hpp>
#include <precept/engine/machine/playouts.hpp>
#include <precept/engine/machine/ply.hpp>
#include <precept/rules/model/error.hpp>

namespace precept::detail {
namespace {

/// Thrown through the plies of a perft whose budget is spent.
struct OutOfBudget {};

/// The action and all the arguments of the move with this code, from one lane of a batch.
Binding binding_of(const bitboard::Program& program, const bitboard::Stage& stage, const Batch& parents, int lane,
                   Word code) {
    const bitboard::Play& play = stage.plays[code >> stage.play_shift];
    const std::span<const Node> variables = bitboard::parameters(program.rules, program.rules.actions[play.action]);
    const auto cell_in = [&](int plane) {
        int word = 0;
        while (parents.column(plane + word)[lane] == 0) ++word;
        return 64 * word + std::countr_zero(parents.column(plane + word)[lane]);
    };
    const auto bits = [&](int shift, int width) {
        return static_cast<Value>(code >> shift & ((Word{1} << width) - 1));
    };

    Binding binding;
    binding.reserve(static_cast<int>(variables.size()) + 1);
    binding.push(play.action);
    int column = program.layout.carried;
    for (const Node& variable : variables.first(stage.given)) {
        const bool is_cell = bitboard::is_cell(program.rules, variable);
        binding.push(is_cell ? cell_in(column) : static_cast<Value>(parents.column(column)[lane]));
        column += is_cell ? program.grid.words() : 1;
    }
    for (const bitboard::Field& field : play.fields) {
        const auto value = static_cast<Value>(field.low + bits(field.shift, field.width));
        binding.push(field.lone_plane >= 0 ? cell_in(field.lone_plane)
                                           : value + (field.is_cell ? bits(0, stage.anchor_bits) : 0));
    }
    return binding;
}

class BitboardMachine final : public Machine {
public:
    explicit BitboardMachine(const Executable& executable)
        : executable_(executable),
          program_(executable.program),
          words_(program_.rules.position_words),
          plain_(make_plain_machine(program_.rules)),
          entering_(executable.new_batch(program_.layout.columns)),
          answers_(executable.new_batch(2)) {}

    void expand(std::span<const Word> positions, Expansion& into) override {
        if (!fits(positions)) return general().expand(positions, into);
        into.children.clear();
        into.parents.clear();
        into.outcomes.resize(positions.size() / words_);
        expansion_ = &into;
        try {
            if (!expanding_) expanding_.emplace(executable_, runner_, expanding_hooks());
            enter(positions, [&](int player, const Batch& batch) { expanding_->expand(player, batch); });
            expanding_->finish();
            if (program_.has_invariants())
                for (const std::uint32_t parent : into.parents) into.outcomes[parent] = {};
        } catch (const Trouble&) {
            expanding_.reset();
            plain_->expand(positions, into);
        } catch (...) {
            expanding_.reset();
            throw;
        }
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        if (!fits(positions)) return general().judge(positions, into);
        into.resize(positions.size() / words_);
        std::vector<std::size_t> unsure;
        try {
            enter(positions, [&](int player, const Batch& batch) {
                run_to_answers(executable_.judgement(player), batch);
                for (int lane = 0; lane < batch.size; ++lane) {
                    const Word index = batch.column(words_)[lane];
                    into[index] = bitboard::outcome_in(answers_.column(0)[lane]);
                    if (answers_.column(0)[lane] == bitboard::discarded) unsure.push_back(index);
                }
            });
        } catch (const Trouble&) {
            return plain_->judge(positions, into);
        }
        if (unsure.empty()) return;
        std::vector<Word> doubtful;
        for (const std::size_t index : unsure)
            doubtful.insert(doubtful.end(), &positions[index * words_], &positions[index * words_] + words_);
        try {
            expand(doubtful, doubts_);
        } catch (const RulesError&) {
            plain_->judge(doubtful, doubts_.outcomes);  // a position can be judged though one of its moves is at fault
        }
        for (std::size_t i = 0; i < unsure.size(); ++i) into[unsure[i]] = doubts_.outcomes[i];
    }

    Table<Successor> successors(const Word* position) override {
        if (!program_.fits(position)) return general().successors(position);
        trail_.assign(1, {});
        found_ = {};
        try {
            if (!naming_) naming_.emplace(executable_, runner_, naming_hooks());
            enter({position, words_}, [&](int player, const Batch& batch) { naming_->expand(player, batch); });
            naming_->finish();
        } catch (const Trouble&) {
            naming_.reset();
            return plain_->successors(position);
        } catch (...) {
            naming_.reset();
            throw;
        }
        name_moves(program_.rules, position, found_);
        return std::move(found_);
    }

    std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) override {
        if (depth == 0) return positions.size() / words_;
        if (!fits(positions)) return general().perft(positions, depth, budget);
        budget_ = &budget;
        leaves_ = 0;
        try {
            enter(positions, [&](int player, const Batch& batch) { walk(depth, player, batch); });
            for (int left = std::min(depth, static_cast<int>(walking_.size())); left > 0; --left) {
                const std::uint64_t counted = walking_[left - 1].finish();
                leaves_ += counted;
            }
        } catch (const OutOfBudget&) {
            walking_.clear();
        } catch (const Trouble&) {
            walking_.clear();
            // Going down a ply at a time leaves only the subtrees that have the trouble to the plain evaluator.
            return perft_by_children(depth == 1 ? *plain_ : *this, static_cast<int>(words_), positions, depth, budget);
        } catch (...) {
            walking_.clear();
            throw;
        }
        return leaves_;
    }

    void playouts(const Word* position, std::uint64_t seed, int count, Budget& budget, Tally& into) override {
        if (!program_.fits(position)) return general().playouts(position, seed, count, budget, into);
        try {
            if (draws_own_moves(executable_))
                return playouts_in_lanes(executable_, runner_, position, seed, count, into);
        } catch (const Trouble&) {
            // Expansion can hand single batches to the plain evaluator.
            return playouts_by_expansion(*this, {position, words_}, seed, count, budget, into);
        }
        playouts_by_expansion(*this, {position, words_}, seed, count, budget, into);
    }

private:
    /// One action or step on the way to a child. Tags index these.
    struct TrailStep {
        Word before = 0;
        Binding binding = {};
    };

    bool fits(std::span<const Word> positions) const {
        for (std::size_t at = 0; at < positions.size() && !program_.lone_planes.empty(); at += words_)
            if (!program_.fits(&positions[at])) return false;
        return true;
    }

    Machine& general() {
        if (!general_ && executable_.general() != nullptr) general_ = make_bitboard_machine(*executable_.general());
        return general_ ? *general_ : *plain_;
    }

    /// Turns positions into batches with one player to move, each tagged with its index.
    template <class Take>
    void enter(std::span<const Word> positions, Take take) {
        for (int player = 0; player < program_.rules.players; ++player) {
            entering_.size = 0;
            for (std::size_t at = 0, index = 0; at < positions.size(); at += words_, ++index) {
                if (positions[at] != static_cast<Word>(player)) continue;
                for (std::size_t i = 1; i < words_; ++i) entering_.column(i)[entering_.size] = positions[at + i];
                entering_.column(words_)[entering_.size] = index;
                if (++entering_.size < executable_.lanes) continue;
                take(player, entering_);
                entering_.size = 0;
            }
            if (entering_.size > 0) take(player, entering_);
        }
    }

    Ply::Hooks expanding_hooks() {
        const auto deliver = [this](int, const Batch& children) {
            const std::size_t words = words_;
            const int count = children.size;
            const std::size_t first = expansion_->children.size();
            expansion_->children.resize(first + count * words);
            for (std::size_t i = 0; i < words; ++i) {
                const Word* column = children.column(i);
                Word* row = &expansion_->children[first + i];
                for (int lane = 0; lane < count; ++lane) row[lane * words] = column[lane];
            }
            expansion_->parents.insert(expansion_->parents.end(), children.column(words),
                                       children.column(words) + count);
        };
        const auto outcomes = [this](const Batch& positions, const Word* words) {
            Outcome* const known = expansion_->outcomes.data();
            const Word* const tags = positions.column(words_);
            for (int lane = 0, count = positions.size; lane < count; ++lane)
                known[tags[lane]] = bitboard::outcome_in(words[lane]);
        };
        return {deliver, outcomes};
    }

    Ply::Hooks naming_hooks() {
        const auto deliver = [this](int, const Batch& children) {
            for (int lane = 0; lane < children.size; ++lane) {
                Successor move;
                write_binding(children.column(words_)[lane], move.binding);
                move.position.resize(static_cast<int>(words_));
                for (int i = 0; i < move.position.size; ++i) move.position[i] = children.column(i)[lane];
                // The plain evaluator states the limit on moves in a position.
                if (found_.push(std::move(move)) == max_named_moves) throw Trouble{};
            }
        };
        const auto retag = [this](int stage, const Batch& parents, int lane, Word code) {
            trail_.push_back(
                {parents.column(words_)[lane], binding_of(program_, program_.stages[stage], parents, lane, code)});
            return Word{trail_.size() - 1};
        };
        return {deliver, {}, retag};
    }

    void write_binding(Word tag, Binding& binding) const {
        const TrailStep& step = trail_[tag];
        if (step.before != 0) write_binding(step.before, binding);
        binding.append(step.binding.data, step.binding.size);
    }

    /// Runs a job whose outputs are an answer and trouble.
    void run_to_answers(const Job& job, const Batch& positions) {
        runner_.run(job, positions.column(0), answers_.column(0), positions.size);
        if (job.may_trouble && any_nonzero(answers_.column(1), positions.size)) throw Trouble{};
    }

    /// Counts the sequences of `depth` moves from a batch, or leaves some of them waiting in the plies below.
    void walk(int depth, int player, const Batch& positions) {
        constexpr unsigned batches_between_checks = 64;
        if (++batches_walked_ % batches_between_checks == 0 && budget_->spent()) throw OutOfBudget{};
        if (depth == 2) {
            if (const Job& job = executable_.two_plies(player); job.routine) {
                run_to_answers(job, positions);
                leaves_ += sum_of(answers_.column(0), positions.size);
                return;
            }
        }
        while (std::ssize(walking_) < depth) {
            Ply::Hooks hooks;
            if (const auto below = static_cast<int>(walking_.size()); below > 0)
                hooks.deliver = [this, below](int next, const Batch& children) { walk(below, next, children); };
            walking_.emplace_back(executable_, runner_, std::move(hooks));
        }
        walking_[depth - 1].expand(player, positions);
    }

    static constexpr int max_named_moves = 500'000;

    const Executable& executable_;
    const bitboard::Program& program_;
    std::size_t words_;
    std::unique_ptr<Machine> plain_;
    std::unique_ptr<Machine> general_;
    Runner runner_;
    Batch entering_;
    Batch answers_;

    std::optional<Ply> expanding_;
    Expansion* expansion_ = nullptr;
    Expansion doubts_;

    std::optional<Ply> naming_;
    std::vector<TrailStep> trail_;
    Table<Successor> found_;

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
