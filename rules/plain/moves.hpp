#pragma once

#include <precept/rules/model/algorithms.hpp>
#include <precept/rules/model/move.hpp>
#include <precept/rules/model/outcome.hpp>
#include <precept/rules/plain/evaluator.hpp>
#include <precept/rules/plain/routes.hpp>

#include <limits>

namespace precept::detail::plain {

/// Appends a part of a move's notation.
constexpr void write_part(Text& text, Evaluator& evaluator, const Node& part, Value* frame) {
    const Node* children = evaluator.nodes + part.first;
    if (is_term(part.op)) return write_value(text, evaluator.rules, part.type, evaluator.value(part, frame));
    switch (PartOp(part.op)) {
        case PartOp::parts:
            for (int i = 0; i < part.count; ++i) write_part(text, evaluator, children[i], frame);
            return;
        case PartOp::conditional:
            if (evaluator.holds(*children, frame)) write_part(text, evaluator, children[1], frame);
            return;
        case PartOp::maybe:
            return write_part(text, evaluator, *children, frame);
        case PartOp::text:
            text << evaluator.rules.text(part.name);
            return;
        case PartOp::letter:
            return write_letter(text, evaluator.value(*children, frame));
        case PartOp::upper: {
            int at = text.size;
            for (write_part(text, evaluator, *children, frame); at < text.size; ++at) text[at] = upper(text[at]);
            return;
        }
    }
    misplaced(part.op);
}

/// Calls `visit(evaluator, action, frame)` for a move's action and each of its steps, in the position that it reads.
template <class Visit>
constexpr void replay(const Rules& rules, const Word* position, const Binding& binding, Visit visit) {
    const Value mover = turn_of(position);
    Table<Word> later;
    for (int at = 0; at < binding.size;) {
        const Action& action = rules.actions.data[binding.data[at++]];
        Frame frame;
        for (int i = 0; i < action.parameters.count; ++i) frame[i] = binding.data[at++];
        Evaluator evaluator(rules, later.size > 0 ? later.data : position, mover);
        visit(evaluator, action, frame);
        if (at == binding.size) return;
        const Changes changes = changes_of(evaluator, action.effect, frame);
        if (later.size == 0) later.append(position, rules.position_words);
        plain::apply(rules, changes, later.data);
    }
}

/// How a move from `position` is printed.
constexpr Text name_of(const Rules& rules, const Word* position, const Binding& binding) {
    // Effects are dear to replay, and no notation reads those that lead only to silent steps, as an `:after` does.
    int printed = 0;
    for (int at = 0; at < binding.size;) {
        const Action& action = rules.actions.data[binding.data[at]];
        at += 1 + action.parameters.count;
        if (rules.nodes.data[action.notation].count > 0) printed = at;
    }
    Text name;
    name.reserve(8);
    replay(rules, position, Binding::borrow(binding.data, printed),
           [&](Evaluator& evaluator, const Action& action, Value* frame) {
               write_part(name, evaluator, evaluator.nodes[action.notation], frame);
           });
    return name;
}

/// The weight of a chance outcome from `position`, or 0 for a player's move.
constexpr std::uint64_t weight_of(const Rules& rules, const Word* position, const Binding& binding) {
    const Action& action = rules.actions.data[binding.data[0]];
    if (!action.is_chance) return 0;
    Frame frame;
    for (int i = 0; i < action.parameters.count; ++i) frame[i] = binding.data[i + 1];
    return static_cast<std::uint64_t>(Evaluator(rules, position, turn_of(position)).value(action.weight, frame));
}

/// The position after a move that is known to be legal.
constexpr Table<Word> position_after(const Rules& rules, const Word* position, const Binding& binding) {
    Table<Word> after(position, rules.position_words);
    Value turn = rules.turn_after(rules.actions.data[binding.data[0]], turn_of(position));
    replay(rules, position, binding, [&](Evaluator& evaluator, const Action& action, Value* frame) {
        const Changes changes = changes_of(evaluator, action.effect, frame);
        plain::apply(rules, changes, after.data);
        if (changes.turn != no_value) turn = changes.turn;
    });
    after[0] = static_cast<Word>(turn);
    return after;
}

/// Whether a move from `position` resets `(quiet-plies)`.
constexpr bool makes_progress(const Rules& rules, const Word* position, const Binding& binding) {
    bool progress = false;
    replay(rules, position, binding, [&](Evaluator& evaluator, const Action& action, Value* frame) {
        progress = progress || changes_of(evaluator, action.effect, frame).progress;
    });
    return progress;
}

/// Reports the rules error that cut a move short, naming the action or step at fault, its line, and the move so far.
constexpr void raise_fault(Evaluator& before, const Binding& binding, const Text& fault) {
    constexpr std::size_t longest_name = 80;
    const Rules& rules = before.rules;
    int last = 0;
    for (int at = 0; at < binding.size; at += 1 + rules.actions[binding[at]].parameters.count) last = binding[at];
    const Text name = name_of(rules, before.position, binding);
    Text message = place_of(rules, rules.actions[last].origin);
    message << view(action_title(rules, rules.actions[last])) << " fails in the move '"
            << view(name).substr(0, longest_name) << (view(name).size() > longest_name ? "...': " : "': ");
    report_error(message << view(fault), before.fault);
}

/// The action or step at which two bindings first differ.
constexpr const Action& parting_action(const Rules& rules, const Binding& one, const Binding& other) {
    const int same = shared_prefix(one.data, other.data, one.size < other.size ? one.size : other.size);
    int index = other[0];
    for (int at = 0; at <= same && at < other.size; at += 1 + rules.actions[index].parameters.count) index = other[at];
    return rules.actions[index];
}

/// Says that two moves have one name and different results, and how to mend that.
constexpr Text shared_name_text(const Rules& rules, const Successor& one, const Successor& other) {
    Text text;
    return text << "two moves are named '" << view(one.name)
                << "' but lead to different positions: " << view(calls_text(rules, one.binding)) << " and "
                << view(calls_text(rules, other.binding)) << "; give "
                << view(action_title(rules, parting_action(rules, one.binding, other.binding)))
                << " a :notation that tells them apart";
}

/// Sorts moves by name, and keeps one of those that share a name, with all their weight. They must lead to the same
/// position. `fault` is as in an Evaluator.
constexpr void sort_and_merge(const Rules& rules, Table<Successor>& moves, Text* fault = nullptr) {
    if (moves.size < 2) return;
    sort_table(moves, [](const Successor& a, const Successor& b) {
        const int order = view(a.name).compare(view(b.name));
        return order != 0 ? order < 0 : precedes(a.binding, b.binding);
    });
    int kept = 1;
    for (int i = 1; i < moves.size; ++i) {
        if (moves[i].name != moves[kept - 1].name) {
            if (i != kept) moves[kept] = static_cast<Successor&&>(moves[i]);
            ++kept;
        } else if (moves[i].position != moves[kept - 1].position) {
            const Action& action = parting_action(rules, moves[kept - 1].binding, moves[i].binding);
            Text message = place_of(rules, action.origin);
            report_error(message << view(shared_name_text(rules, moves[kept - 1], moves[i])), fault);
        } else {
            moves[kept - 1].weight += moves[i].weight;
        }
    }
    moves.size = kept;
}

/// A player's score under a `highest` or a `pays` result.
constexpr Value score_under(Evaluator& evaluator, const Node& result, Value player) {
    Frame frame;
    frame[evaluator.nodes[result.first].value] = player;
    return evaluator.value(result.first + 1, frame);
}

constexpr Table<Value> scores_under(Evaluator& evaluator, const Node& result) {
    Table<Value> scores;
    for (Value player = 0; player < evaluator.rules.players; ++player)
        scores.push(score_under(evaluator, result, player));
    return scores;
}

constexpr Outcome outcome_under(Evaluator& evaluator, const Clause& clause) {
    const Node& result = evaluator.nodes[clause.result];
    switch (ResultOp(result.op)) {
        case ResultOp::draw:
            return {Status::drawn};
        case ResultOp::highest:
        case ResultOp::pays: {
            const Table<Value> scores = scores_under(evaluator, result);
            if (result.op == Op::pays && occurrences(scores, no_value) > 0)
                rules_error(view(place_of(evaluator.rules, clause.origin)), "a payoff has no value");
            if (result.op == Op::pays && scores.size == 1)
                return {scores[0] > 0 ? Status::won : scores[0] < 0 ? Status::lost : Status::drawn};
            int best = 0;
            for (int player = 1; player < scores.size; ++player)
                if (scores[player] > scores[best]) best = player;
            if (occurrences(scores, scores[best]) > 1) return {Status::drawn};
            return {Status::won, static_cast<std::uint8_t>(best)};
        }
        case ResultOp::wins:
        case ResultOp::loses:
            break;
    }
    Frame frame = {};
    const Value player = evaluator.value(result.first, frame);
    if (player < 0 || player >= evaluator.rules.players)
        rules_error(view(place_of(evaluator.rules, clause.origin)), "a result names no player");
    if (result.op == Op::wins) return {Status::won, static_cast<std::uint8_t>(player)};
    if (evaluator.rules.players == 2) return {Status::won, static_cast<std::uint8_t>(1 - player)};
    return {Status::lost, static_cast<std::uint8_t>(player)};
}

/// How the evaluator's position stands under the end rules.
constexpr Outcome outcome(Evaluator& evaluator) {
    const int end = first_clause(evaluator, Clause::Kind::end, true);
    if (end >= 0) return outcome_under(evaluator, evaluator.rules.clauses[end]);
    return {evaluator.is_stuck() ? Status::drawn : Status::playing};
}

constexpr Outcome outcome(const Rules& rules, const Word* position) {
    Evaluator evaluator(rules, position, turn_of(position));
    return outcome(evaluator);
}

/// How a played game stands: under the end rules, and failing those the match rules.
constexpr Outcome match_outcome(Evaluator& evaluator) {
    const Outcome ended = outcome(evaluator);
    const int rule = ended.finished() ? -1 : first_clause(evaluator, Clause::Kind::match, true);
    return rule < 0 ? ended : outcome_under(evaluator, evaluator.rules.clauses[rule]);
}

constexpr Outcome match_outcome(const Rules& rules, const Word* position, History history) {
    Evaluator evaluator(rules, position, turn_of(position), history);
    return match_outcome(evaluator);
}

/// Each player's score if the game has ended by `highest` or `pays`; otherwise empty.
constexpr Table<Value> scores(const Rules& rules, const Word* position) {
    Evaluator evaluator(rules, position, turn_of(position));
    const int end = first_clause(evaluator, Clause::Kind::end, true);
    if (end < 0 || !binds(rules.nodes[rules.clauses[end].result].op)) return {};
    return scores_under(evaluator, rules.nodes[rules.clauses[end].result]);
}

/// Writes what a game that has ended with this outcome pays each player.
template <class Number>
constexpr void find_payoffs(const Rules& rules, const Word* position, Outcome ended, Number* into) {
    for (Value player = 0; player < rules.players; ++player) into[player] = static_cast<Number>(ended.payoff(player));
    if (!rules.has_payoffs) return;
    Evaluator evaluator(rules, position, turn_of(position));
    const int end = first_clause(evaluator, Clause::Kind::end, true);
    if (end < 0 || rules.nodes[rules.clauses[end].result].op != Op::pays) return;
    for (Value player = 0; player < rules.players; ++player)
        into[player] = static_cast<Number>(score_under(evaluator, rules.nodes[rules.clauses[end].result], player));
}

constexpr Table<Value> payoffs(const Rules& rules, const Word* position, Outcome ended) {
    Table<Value> each(rules.players);
    find_payoffs(rules, position, ended, each.data);
    return each;
}

constexpr bool is_chance_due(const Rules& rules, const Word* position) {
    return rules.has_chance && Evaluator(rules, position, turn_of(position)).is_chance_due();
}

/// The first `valid` condition that a position breaks, as an index in Rules::clauses, or -1.
constexpr int broken_validity(const Rules& rules, const Word* position) {
    Evaluator evaluator(rules, position, turn_of(position));
    return first_clause(evaluator, Clause::Kind::valid, false);
}

/// Calls `visit(binding, line)` for each move that is legal but for the end rules and `:best`, and that starts with an
/// action whose precondition holds for the arguments in `frame`. Stops if one returns true, or at a rules error.
constexpr bool each_candidate_from(Evaluator& evaluator, int index, Value* frame, MoveVisitor visit) {
    return Chain(evaluator).follow(index, frame, 0, EveryChoice{}, [&](const Binding& binding, Line& line) {
        if (line.fault.size > 0) {
            raise_fault(evaluator, binding, line.fault);
            return true;
        }
        return broken_invariant(evaluator, line) < 0 &&
               leaves_what_it_must(evaluator, evaluator.rules.actions.data[index], line) && visit(binding, line);
    });
}

/// Calls `visit(action, frame)` for each binding that a move can start with, until one returns true.
constexpr bool each_start(Evaluator& evaluator, Callback<bool(int, Value*)> visit) {
    Frame frame;
    for (int index = 0; index < evaluator.rules.actions.size; ++index) {
        const Action& action = evaluator.rules.actions.data[index];
        evaluator.asked_at = &action.origin;
        if (evaluator.may_start(action) &&
            evaluator.each_binding(action.parameters, action.precondition, frame, [&] { return visit(index, frame); }))
            return true;
    }
    return false;
}

/// Calls `visit(binding, line)` for each move that is legal but for the end rules and `:best`, until one returns true.
constexpr void each_candidate(Evaluator& evaluator, MoveVisitor visit) {
    each_start(evaluator,
               [&](int action, Value* frame) { return each_candidate_from(evaluator, action, frame, visit); });
}

/// What a move scores by each `:best`, in order. A term that has no value scores lowest, as no_value does.
constexpr Table<Value> merits_of(Evaluator& before, const Line& line) {
    Evaluator after(before, line.position.data);
    Table<Value> merits;
    Frame frame;
    for (const Clause& clause : before.rules.clauses)
        if (clause.kind == Clause::Kind::best) merits.push(after.value(clause.result, frame));
    return merits;
}

/// The merits that a move from the evaluator's position needs. A later `:best` only breaks the ties of those before it.
/// Chance needs none.
constexpr Table<Value> best_merits(Evaluator& evaluator) {
    Table<Value> best;
    if (!evaluator.rules.has(Clause::Kind::best) || evaluator.is_chance_due()) return best;
    each_candidate(evaluator, [&](const Binding&, Line& line) {
        const Table<Value> merits = merits_of(evaluator, line);
        if (precedes(best, merits)) best = merits;
        return false;
    });
    return best;
}

/// Calls `visit(binding, line)` for each legal move until one returns true. Bindings that share a name are not merged,
/// and nor are routes.
constexpr void each_legal_move(Evaluator& evaluator, MoveVisitor visit) {
    if (first_clause(evaluator, Clause::Kind::end, true) >= 0) return;
    const Table<Value> best = best_merits(evaluator);
    each_candidate(evaluator, [&](const Binding& binding, Line& line) {
        return (best.empty() || merits_of(evaluator, line) == best) && visit(binding, line);
    });
}

constexpr void each_legal_move(const Rules& rules, const Word* position, MoveVisitor visit) {
    Evaluator evaluator(rules, position, turn_of(position));
    each_legal_move(evaluator, visit);
}

/// A position's legal moves, sorted by name. Some are missing once the evaluator has done more than `most_work`.
constexpr Table<Successor> legal_moves(Evaluator& evaluator,
                                       long long most_work = std::numeric_limits<long long>::max()) {
    const Rules& rules = evaluator.rules;
    const Word* const position = evaluator.position;
    Table<Successor> moves;
    long long words = 0;
    each_legal_move(evaluator, [&](const Binding& binding, Line& line) {
        words += binding.size + line.position.size;
        if (moves.size == max_moves || words > max_words)
            rules_error("a position has too many legal moves: more than ", moves.size);
        moves.push({binding, name_of(rules, position, binding), static_cast<Table<Word>&&>(line.position),
                    weight_of(rules, position, binding)});
        return evaluator.work_done() > most_work;
    });
    sort_and_merge(rules, moves, evaluator.fault);
    merge_routes(rules, moves);
    return moves;
}

constexpr Table<Successor> legal_moves(const Rules& rules, const Word* position) {
    Evaluator evaluator(rules, position, turn_of(position));
    return legal_moves(evaluator);
}

}  // namespace precept::detail::plain
