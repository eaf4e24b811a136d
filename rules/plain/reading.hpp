#pragma once

#include <precept/rules/plain/blame.hpp>
#include <precept/rules/plain/moves.hpp>
#include <precept/rules/plain/patterns.hpp>
#include <precept/rules/plain/refusal.hpp>

#include <string_view>

namespace precept::detail::plain {

/// Finds the possible moves that one text can mean. The text binds the parameters, so other moves are never tried.
class MoveReader {
public:
    Table<Reading> found;      // named only once there are several
    bool is_readable = false;  // whether the text fits some notation, legal or not

    constexpr MoveReader(Evaluator& evaluator, MoveText source) : start_(evaluator), source_(source) {
        for (const Action& action : start_.rules.actions) has_steps_ = has_steps_ || action.is_step;
        if (has_steps_) find_tails();
    }

    constexpr void read() {
        Frame frame;
        Clues clues = {frame};
        for (int index = 0; index < start_.rules.actions.size; ++index) {
            const Action& action = start_.rules.actions.data[index];
            if (action.is_step) continue;
            each_match(start_, action, source_, 0, clues, [&](int end) {
                if (!can_finish(end)) return;
                is_readable = true;
                if (source_.allows_strays) return note_stray(clues);
                if (!try_action(index, clues, end) && explains_) suspects_.consider(start_, action, clues, end);
            });
        }
    }

    /// Why `read` found nothing.
    constexpr Refusal explain() {
        explains_ = true;
        read();
        if (!closest_.message.empty()) return closest_;
        if (suspects_.reach >= 0) return suspects_.refusal;
        Refusal refusal;
        refusal.message << (is_readable && !source_.allows_strays ? "no legal move is written that way"
                                                                  : "it is not a move of this game");
        return refusal;
    }

private:
    constexpr bool can_finish(int at) const { return at == source_.size || (has_steps_ && is_tail_[at]); }

    /// Marks the places from which steps' notation can spell the rest of the text.
    constexpr void find_tails() {
        is_tail_.resize(source_.size);
        Frame frame;
        Clues clues = {frame};
        for (int at = source_.size - 1; at >= 0; --at) {
            const auto note = [&](int end) {
                is_tail_[at] = is_tail_[at] || can_finish(end);
                if (can_finish(end)) note_stray(clues);
            };
            for (const Action& step : start_.rules.actions)
                if (step.is_step) each_match(start_, step, source_, at, clues, note);
        }
        tail_stray_ = closest_;
        closest_ = {};
    }

    /// Calls `visit()` for each binding that agrees with the text and meets the precondition. Says if there was one.
    template <class Visit>
    constexpr bool each_meaning(Evaluator& evaluator, const Action& action, const Clues& clues, Visit visit) {
        bool any = false;
        const auto visit_if_meant = [&] {
            if (!claims_hold(evaluator, clues)) return false;
            any = true;
            visit();
            return false;
        };
        evaluator.search(action.parameters, evaluator.nodes + action.precondition, true, clues.frame, visit_if_meant,
                         clues.bound);
        return any;
    }

    constexpr bool try_action(int index, const Clues& clues, int end) {
        const auto choose = [&](Evaluator& after, const Binding& call, int at, Choices& choices) {
            return choose_step(after, call, at, choices);
        };
        const auto finish = [&](const Binding& binding, Line& line) {
            if (line.mark == source_.size) accept(binding, line);
            return false;
        };
        return each_meaning(start_, start_.rules.actions.data[index], clues,
                            [&] { Chain(start_).follow(index, clues.frame, end, choose, finish); });
    }

    /// Lists the ways to take a step that the text from `at` spells, and says whether some step must be taken.
    constexpr bool choose_step(Evaluator& evaluator, const Binding& call, int at, Choices& choices) {
        const Action& step = evaluator.rules.actions[call[0]];
        Frame frame;
        const bool is_due = each_call(evaluator, call, frame, [] { return true; });
        if (!is_due && (!explains_ || at == source_.size)) return false;
        Clues clues = {frame, slots_of(evaluator.rules, {step.parameters.first, call.size - 1})};
        for (int i = 1; i < call.size; ++i)
            if (evaluator.rules.place(evaluator.nodes[step.parameters.first + i - 1].type, frame[i - 1] = call[i]) < 0)
                return false;
        each_match(evaluator, step, source_, at, clues, [&](int end) {
            const auto add = [&] { add_choice(choices, frame, step.parameters.count, end); };
            if (can_finish(end) && !each_meaning(evaluator, step, clues, add) && explains_)
                suspects_.consider(evaluator, step, clues, end);
        });
        if (explains_ && is_due && choices.empty() && at == source_.size) note_unfinished(step);
        return is_due;
    }

    /// Two patterns may spell the same step, and listing it twice would double the work at each step of a chain.
    static constexpr void add_choice(Choices& choices, const Value* arguments, int count, int end) {
        for (int at = 0; at < choices.size; at += count + 1)
            if (choices[at + count] == end && std::equal(arguments, arguments + count, choices.data + at)) return;
        choices.append(arguments, count);
        choices.push(end);
    }

    constexpr void accept(const Binding& binding, Line& line) {
        if (found.size > 0 && found.back().move.binding == binding) return;
        if (found.size == max_moves) rules_error("a text can mean more than ", max_moves, " moves");
        const int broken = broken_invariant(start_, line);
        if (broken < 0)
            found.push({true, {binding, {}, static_cast<Table<Word>&&>(line.position)}, line.progress});
        else if (explains_ && closest_.kind != Refusal::Kind::invariant)
            closest_ = blame_invariant(start_, line.position.data, broken);
    }

    constexpr void note_unfinished(const Action& step) {
        if (!closest_.message.empty()) return;
        closest_.kind = Refusal::Kind::unfinished;
        closest_.rule << start_.rules.text(step.name);
        closest_.message << "the move must go on";
    }

    constexpr void note_stray(const Clues& clues) {
        if (!closest_.message.empty()) return;
        if (clues.stray_term == nullptr) {
            closest_ = tail_stray_;
            return;
        }
        const Node& term = *clues.stray_term;
        const Type& type = start_.rules.types[term.type];
        closest_.unmet.append(source_.letters + clues.stray.first, clues.stray.count);
        closest_.message = closest_.unmet;
        if (type.sort == Sort::cell || term.op == Op::file || term.op == Op::rank) {
            closest_.kind = Refusal::Kind::off_board;
            closest_.message << " is off the board";
        } else {
            closest_.message << " is outside the range from " << type.low << " to " << type.high;
        }
    }

    Evaluator& start_;
    MoveText source_;
    bool has_steps_ = false;
    Table<bool> is_tail_;
    bool explains_ = false;
    Refusal closest_;  // a reason that outranks any failed precondition
    Refusal tail_stray_;
    Suspects suspects_;
};

/// A move's text without what people add to it: blanks, `+`, `#`, `!`, `?`, and zeros for the O's of `O-O`.
constexpr Text undecorated(std::string_view text) {
    const std::size_t last = text.find_last_not_of("+#!? \t\r\n");
    text = text.substr(0, last + 1);
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    const bool has_zeros = text.starts_with("0-0");
    Text bare;
    for (const char letter : text) bare.push(has_zeros && letter == '0' ? 'O' : letter);
    return bare;
}

constexpr void list_candidates(Refusal& refusal, Table<Successor>& moves) {
    constexpr int max_shown = 8;
    for (int i = 0; i < moves.size; ++i) {
        refusal.candidates.push(moves[i].name);
        if (i < max_shown)
            refusal.message << (i == 0 ? "" : i + 1 == moves.size ? " or " : ", ") << view(moves[i].name);
    }
    if (moves.size > max_shown) refusal.message << " or " << moves.size - max_shown << " more";
}

/// Settles on one of the moves that a text can mean: the only one, or the one that prints as the text.
constexpr Reading settle(const Rules& rules, const Word* position, std::string_view text, Table<Reading>& found) {
    if (found.size == 1) return static_cast<Reading&&>(found[0]);
    Table<Successor> moves;
    for (Reading& reading : found) {
        reading.move.name = name_of(rules, position, reading.move.binding);
        moves.push(reading.move);
    }
    sort_and_merge(moves);
    for (const Successor& move : moves) {
        if (moves.size > 1 && view(move.name) != text) continue;
        return {true, move, makes_progress(rules, position, move.binding)};
    }
    Reading refused;
    refused.refusal.kind = Refusal::Kind::ambiguous;
    refused.refusal.message << "it is ambiguous, and could mean ";
    list_candidates(refused.refusal, moves);
    return refused;
}

/// Calls `use(reader)` with the strictest reading of a text that fits some notation: as it stands, then undecorated,
/// then in any case. So `bxc3` is never taken for `Bxc3`.
template <class Use>
constexpr auto with_reader(Evaluator& evaluator, std::string_view text, Use use) {
    constexpr std::size_t max_letters = std::size_t{100} * max_steps;
    MoveReader exact(evaluator, {text.data(), text.size() > max_letters ? 0 : static_cast<int>(text.size())});
    exact.read();
    if (exact.is_readable || text.size() > max_letters) return use(exact);
    const Text whole(text.data(), static_cast<int>(text.size()));
    const Text bare = undecorated(text);
    for (const MoveText source : {MoveText{bare.data, bare.size}, MoveText{whole.data, whole.size, false},
                                  MoveText{bare.data, bare.size, false}}) {
        MoveReader reader(evaluator, source);
        reader.read();
        if (reader.is_readable) return use(reader);
    }
    MoveReader strays(evaluator, {bare.data, bare.size, false, true});
    return use(strays);
}

/// The legal move that a text means, unnamed, and with no more than the kind of a refusal. Cheaper than read_move.
constexpr Reading find_move(const Rules& rules, const Word* position, std::string_view text) {
    Evaluator evaluator(rules, position, turn_of(position));
    return with_reader(evaluator, text, [&](MoveReader& reader) -> Reading {
        evaluator.has_move = reader.found.size > 0;
        if (!evaluator.has_move || first_clause(evaluator, Clause::Kind::end, true) >= 0) return {};
        return settle(rules, position, text, reader.found);
    });
}

constexpr Refusal game_over() {
    Refusal refusal = {Refusal::Kind::game_over};
    refusal.message << "the game is over";
    return refusal;
}

/// Why a text is no legal move.
constexpr Refusal explain_move(const Rules& rules, const Word* position, std::string_view text, bool is_over) {
    if (is_over) return game_over();
    Evaluator evaluator(rules, position, turn_of(position));
    Refusal refusal = with_reader(evaluator, text, [&](MoveReader& reader) {
        if (reader.found.empty()) return reader.explain();
        return settle(rules, position, text, reader.found).refusal;
    });
    if (refusal.kind != Refusal::Kind::unfinished) return refusal;
    const Text start = undecorated(text);
    Table<Successor> longer;
    for (const Successor& move : legal_moves(rules, position)) {
        const std::string_view name = view(move.name);
        if (move.name.size <= start.size || !same_text(name.substr(0, start.size), view(start), false)) continue;
        if (start.empty() || !is_digit(name[start.size - 1]) || !is_digit(name[start.size])) longer.push(move);
    }
    refusal.message << (longer.empty() ? "" : ", as in ");
    list_candidates(refusal, longer);
    return refusal;
}

/// The legal move that a text means, or why there is none.
constexpr Reading read_move(const Rules& rules, const Word* position, std::string_view text) {
    Reading reading = find_move(rules, position, text);
    if (reading.legal)
        reading.move.name = name_of(rules, position, reading.move.binding);
    else
        reading.refusal = explain_move(rules, position, text, outcome(rules, position).finished());
    return reading;
}

/// Why none of some attempts is legal, for a move that was pointed at and not written. Each is an action's index and
/// its arguments, with no_value for those left open.
constexpr Refusal explain_attempts(const Rules& rules, const Word* position, const Table<Binding>& attempts) {
    if (outcome(rules, position).finished()) return game_over();
    Evaluator evaluator(rules, position, turn_of(position));
    Suspects suspects;
    suspects.refusal.message << "it is not a move of this game";
    for (const Binding& attempt : attempts) {
        const Action& action = rules.actions[attempt[0]];
        Frame frame;
        Clues clues = {frame};
        for (int i = 1; i < attempt.size; ++i)
            if ((frame[i - 1] = attempt[i]) != no_value) clues.bound |= Slots{1} << (i - 1);
        const auto breaks_invariant = [&](const Binding&, const Line& line) {
            const int broken = broken_invariant(evaluator, line);
            if (broken >= 0) suspects.refusal = blame_invariant(evaluator, line.position.data, broken);
            return broken >= 0;
        };
        const auto follow = [&] {
            return Chain(evaluator).follow(attempt[0], frame, 0, EveryChoice{}, breaks_invariant);
        };
        if (evaluator.search(action.parameters, evaluator.nodes + action.precondition, true, frame, follow,
                             clues.bound))
            break;
        suspects.consider(evaluator, action, clues, 0);
    }
    return suspects.refusal;
}

}  // namespace precept::detail::plain
