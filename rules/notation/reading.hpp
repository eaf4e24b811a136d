#pragma once

#include <precept/rules/explain/blame.hpp>
#include <precept/rules/explain/refusal.hpp>
#include <precept/rules/notation/openings.hpp>
#include <precept/rules/notation/patterns.hpp>
#include <precept/rules/notation/typography.hpp>
#include <precept/rules/plain/moves.hpp>

#include <string_view>

namespace precept::detail::plain {

/// A longer text is no move.
inline constexpr std::size_t max_move_letters = std::size_t{100} * max_steps;

/// A possible move that a text can mean.
struct Meaning {
    Binding binding = {};
    Table<Word> position = {};  // empty for no move
    bool progress = false;
};

/// Finds the possible moves that one text can mean. The text binds the parameters, so other moves are never tried.
class MoveReader {
public:
    Table<Meaning> found;
    bool is_readable = false;  // whether the text fits some notation, legal or not

    constexpr MoveReader(Evaluator& evaluator, MoveText source) : start_(evaluator), source_(source) {
        const Table<Action>& actions = start_.rules.actions;
        for (int i = 0; i < actions.size && is_tail_.size == 0; ++i)
            if (actions.data[i].is_step) find_tails();
    }

    constexpr void read() {
        Frame frame;
        Clues clues = {frame};
        Exhausted exhausted;
        const Characters openings =
            source_.allows_strays ? ~Characters{0} : openings_for(source_.letters, source_.size);
        for (int index = 0; index < start_.rules.actions.size; ++index) {
            const Action& action = start_.rules.actions.data[index];
            if (action.is_step || (action.openings & openings) == 0) continue;
            start_.asked_at = &action.origin;
            each_match(start_, action, source_, 0, clues, [&](int end) {
                if (!can_finish(end)) return;
                is_readable = true;
                if (source_.allows_strays) return note_stray(clues);
                if (!start_.may_start(action)) {
                    if (reasons_ != nullptr) reasons_->convict(blame_chance(start_));
                } else if (reasons_ != nullptr) {
                    if (!try_action(index, clues, end)) reasons_->consider(start_, action, clues, end);
                } else if (!exhausted.is(index, clues, end)) {
                    passed_over_ = 0;
                    try_action(index, clues, end);
                    if (passed_over_ == 0) exhausted.keep(index, clues, end);
                }
            });
        }
    }

    /// Whether the text fits some notation. Unlike `read`, this needs no position.
    constexpr bool fits() {
        Frame frame;
        Clues clues = {frame};
        for (const Action& action : start_.rules.actions)
            if (!action.is_step && !is_readable)
                each_match(start_, action, source_, 0, clues, [&](int end) { is_readable |= can_finish(end); });
        return is_readable;
    }

    /// Why `read` found nothing.
    constexpr Refusal explain() {
        BestReason reasons;
        reasons_ = &reasons;
        read();
        if (source_.allows_strays && is_readable && !is_tail_.empty()) find_tails();
        reasons_ = nullptr;
        if (reasons.refusal.message.empty())
            reasons.refusal.message << (is_readable ? "no legal move is written that way"
                                                    : "it is not a move of this game");
        return reasons.refusal;
    }

private:
    /// The latest match for which every binding was followed, whatever the text claimed. Several of an action's
    /// notations often give the same arguments, as for `e4` in chess, and then the later ones can find nothing new.
    struct Exhausted {
        int action = -1;
        int end = 0;
        Slots bound = 0;
        Frame frame;

        constexpr void keep(int index, const Clues& clues, int at) {
            action = index;
            end = at;
            bound = clues.bound;
            for (Slots left = bound; left != 0; left &= left - 1)
                frame[__builtin_ctzll(left)] = clues.frame[__builtin_ctzll(left)];
        }

        constexpr bool is(int index, const Clues& clues, int at) const {
            if (index != action || at != end || clues.bound != bound) return false;
            for (Slots left = bound; left != 0; left &= left - 1)
                if (frame[__builtin_ctzll(left)] != clues.frame[__builtin_ctzll(left)]) return false;
            return true;
        }
    };

    constexpr bool can_finish(int at) const { return at == source_.size || (at < is_tail_.size && is_tail_[at]); }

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
    }

    /// Calls `visit()` for each binding that agrees with the text and meets the precondition. Says if there was one.
    constexpr bool each_meaning(Evaluator& evaluator, const Action& action, const Clues& clues,
                                Callback<void()> visit) {
        bool any = false;
        const auto visit_if_meant = [&] {
            if (!claims_hold(evaluator, clues)) {
                ++passed_over_;
                return false;
            }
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
            if (line.fault.size > 0)
                raise_fault(start_, binding, line.fault);
            else if (line.mark == source_.size)
                accept(binding, line);
            return false;
        };
        return each_meaning(start_, start_.rules.actions.data[index], clues,
                            [&] { Chain(start_).follow(index, clues.frame, end, choose, finish); });
    }

    /// Lists the ways to take a step that the text from `at` spells, and says whether some step must be taken.
    constexpr bool choose_step(Evaluator& evaluator, const Binding& call, int at, Choices& choices) {
        const Action& step = evaluator.rules.actions[call[0]];
        Frame frame;
        const bool is_due = each_call(evaluator, call, frame, {});
        if (!is_due && (reasons_ == nullptr || at == source_.size)) return false;
        Clues clues = {frame, slots_of(evaluator.rules, {step.parameters.first, call.size - 1})};
        for (int i = 1; i < call.size; ++i) {
            if (evaluator.rules.place(evaluator.nodes[step.parameters.first + i - 1].type, call[i]) < 0) return false;
            frame[i - 1] = call[i];
        }
        each_match(evaluator, step, source_, at, clues, [&](int end) {
            const auto add = [&] { add_choice(choices, frame, step.parameters.count, end); };
            if (can_finish(end) && !each_meaning(evaluator, step, clues, add) && reasons_ != nullptr)
                reasons_->consider(evaluator, step, clues, end);
        });
        if (reasons_ != nullptr && is_due && choices.empty() && at == source_.size)
            reasons_->convict(unfinished(evaluator, step, clues));
        return is_due;
    }

    /// Two patterns may spell the same step, and listing it twice would double the work at each step of a chain.
    static constexpr void add_choice(Choices& choices, const Value* arguments, int count, int end) {
        for (int at = 0; at < choices.size; at += count + 1)
            if (choices[at + count] == end && same_items(arguments, choices.data + at, count)) return;
        choices.append(arguments, count);
        choices.push(end);
    }

    constexpr void accept(const Binding& binding, Line& line) {
        if (found.size > 0 && found.back().binding == binding) return;
        if (found.size == max_moves) rules_error("a text can mean more than ", max_moves, " moves");
        const bool wants_reason = reasons_ != nullptr && reasons_->refusal.kind != Refusal::Kind::invariant;
        if (umpire_.allows(binding, line, wants_reason ? &reasons_->refusal : nullptr))
            found.push({binding, static_cast<Table<Word>&&>(line.position), line.progress});
        else if (wants_reason)
            reasons_->convict(reasons_->refusal);
    }

    constexpr void note_stray(const Clues& clues) {
        if (reasons_ != nullptr && clues.stray_term != nullptr && reasons_->refusal.message.empty())
            reasons_->convict(
                blame_stray(start_.rules, *clues.stray_term,
                            {source_.letters + clues.stray.first, static_cast<std::size_t>(clues.stray.count)}));
    }

    Evaluator& start_;
    Umpire umpire_{start_};
    MoveText source_;
    Table<bool> is_tail_;            // empty in a game without steps
    int passed_over_ = 0;            // bindings that met a precondition, but not what the text claims
    BestReason* reasons_ = nullptr;  // set only while explaining
};

constexpr void list_candidates(Refusal& refusal, const Table<Successor>& moves) {
    constexpr int max_shown = 8;
    for (int i = 0; i < moves.size; ++i) {
        refusal.candidates.push(moves[i].name);
        if (i < max_shown)
            refusal.message << (i == 0 ? "" : i + 1 == moves.size ? " or " : ", ") << view(moves[i].name);
    }
    if (moves.size > max_shown) refusal.message << " or " << moves.size - max_shown << " more";
}

constexpr Refusal ambiguous_between(const Table<Successor>& moves) {
    Refusal refusal = {Refusal::Kind::ambiguous};
    refusal.message << "it is ambiguous, and could mean ";
    list_candidates(refusal, moves);
    return refusal;
}

/// The distinct moves that a text can mean, by name. One that prints as the text itself excludes the others.
constexpr Table<Successor> distinct(const Rules& rules, const Word* position, std::string_view text,
                                    const Table<Meaning>& found, Text* fault = nullptr) {
    Table<Successor> moves;
    for (const Meaning& meaning : found)
        moves.push({meaning.binding, name_of(rules, position, meaning.binding), meaning.position});
    sort_and_merge(rules, moves, fault);
    for (const Successor& move : moves)
        if (view(move.name) == text) return {&move, 1};
    merge_routes(rules, moves);
    return moves;
}

/// Calls `use(reader)` with the strictest reading of a text that fits some notation: in its own case, then in any case
/// as moves print, then in any case at all. So `bxc3` is never taken for `Bxc3`, nor `B1C4` for a bishop's move. Each
/// is tried as the text stands and then with less and less of its end, since a `+` or `=` may be part of the move.
template <class Use>
constexpr auto with_reader(Evaluator& evaluator, std::string_view text, Use use) {
    MoveReader exact(evaluator, {text.data(), text.size() > max_move_letters ? 0 : static_cast<int>(text.size())});
    exact.read();
    if (exact.is_readable || text.size() > max_move_letters) return use(exact);
    const Text typed = retyped(evaluator.rules, text);
    const Text bare = undecorated(evaluator.rules, text);
    const std::string_view forms[] = {text, view(typed), without_last(view(typed), "!?"), unannotated(view(typed)),
                                      view(bare)};
    for (int strictness = 2; strictness >= 0; --strictness) {
        for (int i = strictness == 2 ? 1 : 0; i < std::ssize(forms); ++i) {
            if (i > 0 && forms[i] == forms[i - 1]) continue;
            MoveReader reader(evaluator, {.letters = forms[i].data(),
                                          .size = static_cast<int>(forms[i].size()),
                                          .exact_case = strictness == 2,
                                          .only_printed = strictness == 1});
            reader.read();
            if (reader.is_readable) return use(reader);
        }
    }
    MoveReader strays(evaluator, {bare.data, bare.size, false, true});
    return use(strays);
}

/// A legal move by the route that legal_moves gives for it.
constexpr Successor listed_route(const Rules& rules, const Word* position, const Successor& move) {
    if (!rules.actions[move.binding[0]].merges_routes) return move;
    for (const Successor& listed : legal_moves(rules, position))
        if (RouteOrder{rules}.is_one_move(route_of(listed), route_of(move))) return listed;
    return move;
}

/// The legal move that a text means, if any. It gives neither a name nor a reason, so it costs less than read_move.
/// `fault` is as in an Evaluator.
constexpr Meaning find_move(const Rules& rules, const Word* position, std::string_view text, Text* fault = nullptr) {
    Evaluator evaluator(rules, position, turn_of(position));
    evaluator.fault = fault;
    return with_reader(evaluator, text, [&](MoveReader& reader) -> Meaning {
        evaluator.has_move = reader.found.size > 0;
        if (!evaluator.has_move || first_clause(evaluator, Clause::Kind::end, true) >= 0) return {};
        if (reader.found.size == 1 && !rules.actions.data[reader.found.data[0].binding.data[0]].merges_routes)
            return static_cast<Meaning&&>(reader.found.data[0]);
        const Table<Successor> moves = distinct(rules, position, text, reader.found, fault);
        if (moves.size > 1) return {};
        const Successor move = listed_route(rules, position, moves[0]);
        return {move.binding, move.position, makes_progress(rules, position, move.binding)};
    });
}

constexpr Refusal game_over() {
    Refusal refusal = {Refusal::Kind::game_over};
    refusal.message << "the game is over";
    return refusal;
}

/// The legal moves, or none if listing them meets a rules error, which is no fault of the move being explained.
constexpr Table<Successor> moves_to_suggest(const Rules& rules, const Word* position) {
    try {
        return legal_moves(rules, position);
    } catch (const RulesError&) {
        return {};
    }
}

/// Why a text is no legal move.
constexpr Refusal explain_move(const Rules& rules, const Word* position, std::string_view text, bool is_over) {
    if (is_over) return game_over();
    Evaluator evaluator(rules, position, turn_of(position));
    Refusal refusal = with_reader(evaluator, text, [&](MoveReader& reader) {
        if (reader.found.empty()) return reader.explain();
        return ambiguous_between(distinct(rules, position, text, reader.found));
    });
    if (refusal.kind != Refusal::Kind::unfinished) return refusal;
    const Text start = undecorated(rules, text);
    Table<Successor> longer;
    for (const Successor& move : moves_to_suggest(rules, position)) {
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
    Meaning move = find_move(rules, position, text);
    if (move.position.empty())
        return {false, {}, false, explain_move(rules, position, text, outcome(rules, position).finished())};
    Text name = name_of(rules, position, move.binding);
    return {
        true,
        {static_cast<Binding&&>(move.binding), static_cast<Text&&>(name), static_cast<Table<Word>&&>(move.position)},
        move.progress};
}

/// Why a move that was given by its arguments is not legal. `attempt` is an action's index and its arguments, with
/// no_value for those left open.
constexpr Refusal explain_attempt(const Rules& rules, const Word* position, const Binding& attempt) {
    if (outcome(rules, position).finished()) return game_over();
    Evaluator evaluator(rules, position, turn_of(position));
    const Action& action = rules.actions[attempt[0]];
    if (!action.is_step && !evaluator.may_start(action)) return blame_chance(evaluator);
    Frame frame;
    Clues clues = {frame};
    for (int i = 1; i < attempt.size; ++i) {
        frame[i - 1] = attempt[i];
        if (attempt[i] != no_value) clues.bound |= Slots{1} << (i - 1);
    }
    BestReason reasons;
    reasons.refusal.message << "it is not a move of this game";
    Umpire umpire(evaluator);
    const auto is_refused = [&](const Binding& binding, const Line& line) {
        if (line.fault.size > 0) raise_fault(evaluator, binding, line.fault);
        return !umpire.allows(binding, line, &reasons.refusal);
    };
    const auto follow = [&] { return Chain(evaluator).follow(attempt[0], frame, 0, EveryChoice{}, is_refused); };
    if (!evaluator.search(action.parameters, evaluator.nodes + action.precondition, true, frame, follow, clues.bound))
        reasons.consider(evaluator, action, clues, 0);
    return reasons.refusal;
}

}  // namespace precept::detail::plain
