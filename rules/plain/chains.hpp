#pragma once

#include <precept/rules/model/callback.hpp>
#include <precept/rules/model/move.hpp>
#include <precept/rules/plain/effects.hpp>

namespace precept::detail::plain {

/// A move in the making: an action and the steps taken after it so far.
struct Line {
    Table<Word> position;
    Value turn = 0;  // who moves next
    bool progress = false;
    int mark = 0;     // the caller's own, such as how much of a text these steps have read
    Text fault = {};  // the rules error that cut the move short, if one did
};

/// Calls `visit()` with each binding of `call`'s action in `frame` whose precondition holds, until one returns true.
/// `call` is an action's index and its first arguments.
template <class Evaluator>
constexpr bool each_call(Evaluator& evaluator, const Binding& call, Value* frame, Callback<bool()> visit) {
    const Action& action = evaluator.rules.actions.data[call.data[0]];
    const int given = call.size - 1;
    for (int i = 0; i < given; ++i) {
        frame[i] = call.data[i + 1];
        if (evaluator.rules.place(evaluator.nodes[action.parameters.first + i].type, frame[i]) < 0) return false;
    }
    const Range rest = {action.parameters.first + given, action.parameters.count - given};
    return evaluator.each_binding(rest, action.precondition, frame, visit);
}

/// Whether some binding of an action meets its precondition.
template <class Evaluator>
constexpr bool is_applicable(Evaluator& evaluator, Value action) {
    Frame frame;
    return each_call(evaluator, Binding(&action, 1), frame, {});
}

/// Is given each move that is found, and returns true to stop the search.
using MoveVisitor = Callback<bool(const Binding&, Line&)>;

/// The ways to take one step: for each, all its arguments and then the new Line::mark.
using Choices = Table<Value>;

/// Lists every way to take a step, and says whether there is one.
struct EveryChoice {
    template <class Evaluator>
    constexpr bool operator()(Evaluator& evaluator, const Binding& call, int mark, Choices& choices) const {
        const Action& step = evaluator.rules.actions[call[0]];
        Frame frame;
        int count = 0;
        each_call(evaluator, call, frame, [&] {
            if (++count > max_moves)
                rules_error("there are more than ", max_moves, " ways to take ", evaluator.rules.text(step.name));
            choices.append(frame, step.parameters.count);
            choices.push(mark);
            return false;
        });
        return count > 0;
    }
};

/// Walks the ways in which a move can go on after its action, on a stack of its own since a chain may be long.
template <class Evaluator>
class Chain {
public:
    /// `evaluator` holds the position before the move.
    constexpr explicit Chain(Evaluator& evaluator) : start_(evaluator) {}

    /// Makes an action with the arguments in `frame`, and calls `visit(binding, line)` for each finished move until one
    /// returns true. `choose` is like EveryChoice, but may list fewer. Invariants are not checked, and a move that
    /// meets a rules error is visited as far as it came, with Line::fault set.
    template <class Choose>
    constexpr bool follow(int action, Value* frame, int mark, Choose&& choose, MoveVisitor visit) {
        const Rules& rules = start_.rules;
        Line line = {Table<Word>(start_.position, rules.position_words),
                     rules.turn_after(rules.actions.data[action], start_.mover), false, mark};
        if (take(start_, action, frame, line, choose)) return visit(binding_, line);
        start_.descend();  // so that the whole chain counts as one question
        const bool stopped = follow_forks(choose, visit);
        start_.ascend();
        return stopped;
    }

private:
    struct Fork {
        Line line;
        int step = 0;
        int binding_size = 0;
        long long words = 0;  // kept by this fork and those before it
        Choices choices = {};
        int next = 0;
    };

    template <class Choose>
    constexpr bool follow_forks(Choose& choose, MoveVisitor visit) {
        const Rules& rules = start_.rules;
        while (forks_.size > 0) {
            Fork& fork = forks_.back();
            if (fork.next == fork.choices.size) {
                --forks_.size;
                continue;
            }
            Frame arguments;
            for (int i = 0; i < rules.actions[fork.step].parameters.count; ++i)
                arguments[i] = fork.choices[fork.next++];
            Line line = fork.line;
            line.mark = fork.choices[fork.next++];
            binding_.size = fork.binding_size;
            Evaluator before(start_, line.position.data);
            if (take(before, fork.step, arguments, line, choose) && visit(binding_, line)) return true;
        }
        return false;
    }

    /// Extends `line` by one action or step. Returns whether the move ends there; otherwise leaves a fork.
    template <class Choose>
    constexpr bool take(Evaluator& before, int index, Value* frame, Line& line, Choose& choose) {
        const Rules& rules = start_.rules;
        const Action& action = rules.actions.data[index];
        binding_.reserve(binding_.size + 1 + action.parameters.count);
        binding_.push(index);
        binding_.append(frame, action.parameters.count);
        const Changes changes = changes_or_fault(before, action.effect, frame);
        if (changes.fault.size > 0)
            line.fault = changes.fault;
        else
            plain::apply(rules, changes, line.position.data, line.fault);
        if (line.fault.size > 0) return true;
        if (changes.turn != no_value) line.turn = changes.turn;
        line.progress = line.progress || changes.progress;
        if (changes.then.size > 0) {
            start_.spend(rules.position_words);
            Evaluator after(start_, line.position.data);
            Choices choices;
            if (choose(after, changes.then, line.mark, choices)) {
                const long long words = (forks_.empty() ? 0 : forks_.back().words) + line.position.size + choices.size;
                if (forks_.size == max_steps || words > max_words) {
                    line.fault << "the chain of steps through " << rules.text(rules.actions[changes.then[0]].name)
                               << " is endless, or too long: it passes " << forks_.size << " steps";
                    return true;
                }
                forks_.push({line, changes.then[0], binding_.size, words, static_cast<Choices&&>(choices)});
                return false;
            }
        }
        line.position.data[0] = static_cast<Word>(line.turn);
        return true;
    }

    Evaluator& start_;
    Binding binding_;
    Table<Fork> forks_;
};

/// The first clause of a kind whose condition comes out as `truth`, or -1.
template <class Evaluator>
constexpr int first_clause(Evaluator& evaluator, Clause::Kind kind, bool truth) {
    Frame frame;
    for (int i = 0; i < evaluator.rules.clauses.size; ++i) {
        const Clause& clause = evaluator.rules.clauses.data[i];
        if (clause.kind != kind) continue;
        evaluator.asked_at = &clause.origin;
        if (evaluator.holds(clause.condition, frame) == truth) return i;
    }
    return -1;
}

/// The first invariant that a move from the evaluator's position breaks, or -1.
template <class Evaluator>
constexpr int broken_invariant(Evaluator& before, const Line& line) {
    Evaluator after(before, line.position.data);
    return first_clause(after, Clause::Kind::invariant, false);
}

/// Sets up an evaluator of the position after a move to ask what the next player can do there. The replies' own
/// `:leaves` are not asked, so that looking ahead stops after one ply.
template <class Evaluator>
constexpr void look_at_replies(Evaluator& after, const Line& line) {
    after.mover = line.turn;
    after.is_looking_ahead = true;
    if (first_clause(after, Clause::Kind::end, true) >= 0) after.has_no_move = true;
}

/// Whether a move from the evaluator's position meets its action's `:leaves`.
template <class Evaluator>
constexpr bool leaves_what_it_must(Evaluator& before, const Action& action, const Line& line) {
    if (action.leaves < 0 || before.is_looking_ahead) return true;
    Evaluator after(before, line.position.data);
    look_at_replies(after, line);
    Frame frame;
    return after.holds(action.leaves, frame);
}

/// Whether some move that starts with `call` is possible, and if `with_leaves` also meets its `:leaves`. One with a
/// rules error counts, so that the error is raised by playing or listing that move, and not by the move before it.
template <class Evaluator>
constexpr bool is_possible(Evaluator& evaluator, const Binding& call, bool with_leaves = false) {
    const Action& action = evaluator.rules.actions.data[call.data[0]];
    with_leaves = with_leaves && action.leaves >= 0;
    const bool must_be_made = with_leaves || evaluator.rules.has(Clause::Kind::invariant);
    const auto stands = [&](const Binding&, const Line& line) {
        return line.fault.size > 0 || (broken_invariant(evaluator, line) < 0 &&
                                       (!with_leaves || leaves_what_it_must(evaluator, action, line)));
    };
    Frame frame;
    return each_call(evaluator, call, frame, [&] {
        return !must_be_made || Chain(evaluator).follow(call[0], frame, 0, EveryChoice{}, stands);
    });
}

}  // namespace precept::detail::plain
