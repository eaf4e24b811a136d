#pragma once

#include <precept/rules/masks/program.hpp>
#include <precept/rules/plain/moves.hpp>

#include <limits>

namespace precept::detail::masks {

/// A game's rules, with a program for each mover.
struct GroundRules {
    const Rules& rules;
    const Program* const* programs;
    int query = -1;  // the node of a further condition
};

/// Finds where the moves of one position after another lead: by masks where they can tell, and else by the plain
/// evaluator. Its members are public for the same reason as an Evaluator's.
class Expander {
public:
    Outcome outcome = {};
    Table<Word> children;  // the position after each legal move, one after another
    Text fault;            // the first rules error in a move, after which the results mean nothing

    /// An estimate of the statements that it has run, which is what Clang limits.
    long long cost = 0;

    /// The plain evaluator is stopped soon after the cost passes this, and the results then mean nothing.
    long long most_cost = std::numeric_limits<long long>::max();

    /// How many positions were left to the plain evaluator.
    int fallbacks = 0;

    /// Unless it `counts_moves`, a move with several bindings may give its child several times.
    constexpr Expander(const GroundRules& game, bool counts_moves)
        : game_(game), words_(game.rules.position_words), counts_moves_(counts_moves) {}

    constexpr void expand(const Word* position) {
        program_ = game_.programs[position[0]];
        children.size = 0;
        plain::Evaluator evaluator(game_.rules, position, plain::turn_of(position));
        evaluator.is_metered = true;
        evaluator.fault = &fault;
        if (!expand_by_masks(evaluator)) expand_plainly(evaluator);
        cost += cost_of_a_position + cost_of_a_binding * evaluator.work_done();
    }

    /// Whether the further condition holds.
    constexpr bool query_holds(const Word* position) {
        program_ = game_.programs[position[0]];
        plain::Evaluator evaluator(game_.rules, position, plain::turn_of(position));
        evaluator.is_metered = true;
        plain::Frame frame;
        const int end = run(program_->query, evaluator);
        const bool holds = end == ask_plain ? evaluator.holds(game_.query, frame) : end == accepted;
        cost += cost_of_a_position + cost_of_a_binding * evaluator.work_done();
        return holds;
    }

    /// For a finished position: whether the game would go on if the mover had a move.
    constexpr bool is_dead_end(const Word* position) {
        program_ = game_.programs[position[0]];
        plain::Evaluator evaluator(game_.rules, position, plain::turn_of(position));
        evaluator.is_metered = true;
        evaluator.has_move = true;
        const int end = run(program_->ends, evaluator);
        const bool goes_on =
            end == ask_plain ? plain::first_clause(evaluator, Clause::Kind::end, true) < 0 : end == rejected;
        cost += cost_of_a_position + cost_of_a_binding * evaluator.work_done();
        return goes_on;
    }

private:
    using Kind = Instruction::Kind;

    static constexpr int cost_of_an_instruction = 5;
    static constexpr int cost_of_a_position = 60;
    static constexpr int cost_of_a_binding = 110;
    static constexpr int cost_of_a_plain_test = 80;
    static constexpr int cost_of_a_plain_move = 600;

    constexpr void load(const Instruction& instruction, Value* frame) {
        const Value* value = program_->values + instruction.bits;
        for (Word left = instruction.mask; left != 0; left &= left - 1) frame[__builtin_ctzll(left)] = *value++;
    }

    constexpr bool evaluate(const Instruction& instruction, plain::Evaluator& evaluator) {
        plain::Frame frame;
        load(instruction, frame);
        cost += cost_of_a_plain_test;
        return evaluator.holds(instruction.index, frame);
    }

    /// Runs the program from `at` until it ends or comes to a move, and says where that is.
    constexpr int run(int at, plain::Evaluator& evaluator, Word* child = nullptr) {
        const Instruction* const code = program_->code;
        const Word* const position = evaluator.position;
        int count = 2;
        for (; at >= 0; ++count) {
            const Instruction& step = code[at];
            if (step.kind == Kind::test) {
                at = (position[step.index] & step.mask) == step.bits ? step.yes : step.no;
            } else if (step.kind == Kind::change) {
                child[step.index] = (child[step.index] & ~step.mask) | step.bits;
                at = step.yes;
            } else if (step.kind == Kind::evaluate) {
                at = evaluate(step, evaluator) ? step.yes : step.no;
            } else {
                break;
            }
        }
        cost += cost_of_an_instruction * count;
        return at;
    }

    /// Makes a move in `child`. Returns false if it goes on in steps, or meets a rules error.
    constexpr bool make(const Instruction& move, plain::Evaluator& before, Word* child) {
        if (move.kind == Kind::move) {
            child[0] = move.bits;
            return run(move.yes, before, child) == accepted;
        }
        cost += cost_of_a_plain_move;
        const Action& action = game_.rules.actions.data[move.index];
        plain::Frame frame;
        load(move, frame);
        plain::Changes changes = plain::changes_or_fault(before, action.effect, frame);
        if (changes.fault.size == 0) plain::apply(game_.rules, changes, child, changes.fault);
        child[0] =
            static_cast<Word>(changes.turn != no_value ? changes.turn : game_.rules.turn_after(action, before.mover));
        return changes.fault.size == 0 && changes.then.size == 0;
    }

    constexpr bool keeps_invariants(plain::Evaluator& before, const Word* child) {
        plain::Evaluator after(before, child);
        return run(program_->invariants, after) == accepted;
    }

    /// Two moves with one name are one move or a rules error, and only the plain evaluator can say which.
    constexpr bool is_name_new(int name) {
        if (program_->name_count == 0) name = 0;
        if (name >= last_named_.size) last_named_.resize(program_->name_count + 1);
        if (last_named_.data[name] == serial_) return false;
        last_named_.data[name] = serial_;
        return true;
    }

    constexpr bool expand_by_masks(plain::Evaluator& evaluator) {
        ++serial_;
        int at = run(program_->moves, evaluator);
        while (at >= 0) {
            const Instruction& move = program_->code[at];
            if (children.size + words_ > children.capacity) children.reserve(children.size + words_);
            Word* const child = children.data + children.size;
            for (int word = 1; word < words_; ++word) child[word] = evaluator.position[word];
            cost += cost_of_a_position / 2 + words_;
            if (!make(move, evaluator, child)) return false;
            if (program_->invariants == accepted || keeps_invariants(evaluator, child)) {
                if (counts_moves_ && !is_name_new(move.name)) return false;
                children.size += words_;
            }
            at = run(move.no, evaluator);
        }
        if (at == ask_plain) return false;

        evaluator.has_move = children.size > 0;
        evaluator.has_no_move = !evaluator.has_move;
        const int end = run(program_->ends, evaluator);
        if (end == rejected) {
            outcome = {evaluator.has_move ? Status::playing : Status::drawn};
        } else {
            outcome = plain::outcome_under(evaluator, game_.rules.clauses.data[clause_at(end)]);
            children.size = 0;
            cost += 3 * cost_of_a_position;
        }
        return true;
    }

    constexpr void expand_plainly(plain::Evaluator& evaluator) {
        ++fallbacks;
        children.size = 0;
        const long long most_work = (most_cost - cost) / cost_of_a_binding;
        if (counts_moves_) {
            for (const Successor& move : plain::legal_moves(evaluator, most_work))
                children.append(move.position.data, words_);
        } else {
            plain::each_legal_move(evaluator, [&](const Binding&, const plain::Line& line) {
                children.append(line.position.data, words_);
                return evaluator.work_done() > most_work;
            });
        }
        outcome = children.size > 0 ? Outcome{} : plain::outcome(evaluator);
        cost += cost_of_a_plain_move * (counts_moves_ ? 2LL : 1LL) * (1 + children.size / words_);
    }

    GroundRules game_;
    int words_;
    bool counts_moves_;
    const Program* program_ = nullptr;  // that of the position's mover
    int serial_ = 0;                    // of the position
    Table<int> last_named_;             // for each name, the serial of the last position with such a move
};

}  // namespace precept::detail::masks
