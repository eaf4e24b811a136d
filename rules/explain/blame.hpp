#pragma once

#include <precept/rules/explain/near_miss.hpp>
#include <precept/rules/explain/refusal.hpp>
#include <precept/rules/explain/sentences.hpp>
#include <precept/rules/explain/unmet.hpp>

#include <limits>
#include <string_view>

namespace precept::detail::plain {

/// Follows a condition that fails down to the fact that is to blame, and notes the way in a Refusal.
class Blame {
public:
    constexpr Blame(Evaluator& evaluator, Refusal& refusal) : near_(evaluator), refusal_(refusal) {}

    /// The slots `guessed` were not given by the player, and print as variables until a fact bears them out. Those
    /// that are `undecided` had other values as near, and never print as values.
    constexpr void trace(const Node& condition, Value* frame, Slots guessed = 0, Slots undecided = 0) {
        outermost_ = frame;
        has_open_argument_ = guessed != 0;
        undecided_ = undecided;
        follow({near_.evaluator.nodes, condition}, frame, guessed);
        word_message();
    }

private:
    static constexpr std::string_view negation = "(not ";
    static constexpr int max_links = 3;  // that a message shows between the outermost and the innermost

    static constexpr bool is_negative(const Text& text) { return view(text).starts_with(negation); }

    static constexpr std::string_view positive(const Text& text) {
        return view(text).substr(negation.size(), text.size - negation.size() - 1);
    }

    constexpr void word_message() {
        Text& message = refusal_.message;
        const Table<Text>& trail = refusal_.trail;
        for (int i = 0; i < trail.size; ++i) {
            const bool is_detail = i > 0 && (is_negative(trail[i]) || i < trail.size - max_links);
            if (!is_detail) message << (i == 0 ? " needs " : ", which needs ") << view(trail[i]);
        }
        if (trail.empty() || !is_negative(refusal_.unmet))
            message << (trail.empty() ? " needs " : ", which needs ") << view(refusal_.unmet);
        else if (refusal_.is_evidence && trail.size > 1 && is_negative(trail[trail.size - 1]))
            message << ", but " << positive(trail[trail.size - 1]) << " holds, given " << positive(refusal_.unmet);
        else
            message << ", but " << positive(refusal_.unmet) << " holds";
    }

    constexpr void follow(Goal goal, Value* frame, Slots guessed) {
        if (!goal.wanted) guessed = 0;  // what holds and should not is a fact, whatever was guessed
        const Node& node = *goal.node;
        const Slots open = guessed | (frame == outermost_ ? undecided_ : 0);
        note_sentence(goal, frame, open);
        if (near_.is_static(node)) {
            note_inner_sentence(goal, frame, open);
            refusal_.is_never_met = true;
            const bool has_name = node.op == Op::fact || node.op == Op::derived || is_geometry(node.op);
            if (has_name || !is_named()) note(goal, frame, has_subject_ ? 0 : guessed);
        } else if (node.op == Op::derived) {
            follow_definition(goal, frame, guessed);
        } else if (goal.needs_all()) {
            follow_all(goal, frame, guessed);
        } else if (goal.is_list()) {
            follow_any(goal, frame, guessed);
        } else if (node.op == Op::exists || node.op == Op::forall) {
            follow_quantifier(goal, frame, guessed);
        } else {
            note(goal, frame, guessed);
        }
    }

    /// A later sentence replaces an earlier one, since the innermost is the most exact.
    constexpr void note_sentence(Goal goal, Value* frame, Slots open) {
        if (const Text said = sentence_of(near_.evaluator, goal, frame, open); !said.empty()) refusal_.sentence = said;
    }

    /// A condition that no position changes is blamed whole, but the part of it that fails may have a sentence.
    constexpr void note_inner_sentence(Goal goal, Value* frame, Slots open) {
        Frame inner;
        Goal culprit = conclusion_of(near_.evaluator.rules, goal);
        if (goal.node->op == Op::derived && near_.open_definition(*goal.node, frame, inner)) {
            culprit = near_.definition(goal);
            open = parameters_reading(*goal.node, open);
            frame = inner;
        }
        for (int i = 0; goal.needs_all() && i < goal.node->count && culprit.node == nullptr; ++i)
            if (!near_.is_met(near_.part(goal, i), frame)) culprit = near_.part(goal, i);
        if (culprit.node == nullptr) return;
        note_sentence(culprit, frame, open);
        note_inner_sentence(culprit, frame, open);
    }

    /// The parameters of a derived fact whose arguments read any of `slots`.
    constexpr Slots parameters_reading(const Node& fact, Slots slots) const {
        Slots parameters = 0;
        for (int i = 0; i < fact.count; ++i)
            if ((near_.evaluator.nodes[fact.first + i].free & slots) != 0) parameters |= Slots{1} << i;
        return parameters;
    }

    /// Whether a derived fact already stands for what is being followed.
    constexpr bool is_named() const { return !refusal_.unmet.empty(); }

    constexpr void note(Goal goal, Value* frame, Slots guessed) {
        Evaluator& evaluator = near_.evaluator;
        if (is_named()) refusal_.trail.push(refusal_.unmet);
        if (frame == outermost_ && goal.wanted) guessed |= undecided_;
        const bool is_open = has_open_argument_ && (goal.node->free & guessed) != 0;
        if (near_.compares_names(*goal.node)) guessed = ~Slots{0};  // `(not (= k k))` would say nothing
        refusal_.unmet = describe(evaluator, goal, frame, guessed);
        refusal_.missing = goal.wanted && goal.node->op == Op::fact ? goal.node->value : -1;
        refusal_.rival = !goal.wanted && goal.node->op == Op::can ? goal.node->value : -1;
        refusal_.is_open = is_open && !binds(goal.node->op);
        refusal_.cells.size = refusal_.players.size = 0;
        note_names(*goal.node, frame, guessed);
    }

    /// Lists the cells and the players that a condition names.
    constexpr void note_names(const Node& node, Value* frame, Slots open) {
        Evaluator& evaluator = near_.evaluator;
        const bool is_cell = is_term(node.op) && evaluator.rules.types[node.type].sort == Sort::cell;
        if (is_cell || (is_term(node.op) && node.type == Rules::player_type)) {
            const Value value = (node.free & open) == 0 ? evaluator.value(node, frame) : no_value;
            if (value != no_value) (is_cell ? refusal_.cells : refusal_.players).push(value);
            return;
        }
        if (binds(node.op)) open |= slots_of(evaluator.rules, {node.first, node.value});
        const Node& written = evaluator.rules.as_written(node);
        for (int i = 0; i < written.count; ++i) note_names(evaluator.nodes[written.first + i], frame, open);
    }

    constexpr void follow_definition(Goal goal, Value* frame, Slots guessed) {
        note(goal, frame, guessed);
        Frame inner;
        if (near_.open_definition(*goal.node, frame, inner))
            follow(near_.definition(goal), inner, parameters_reading(*goal.node, guessed));
    }

    /// Blames the first part that fails, except that once the subject is there a wrong shape outranks an obstacle.
    constexpr void follow_all(Goal goal, Value* frame, Slots guessed) {
        Goal culprit;
        for (int i = 0; i < goal.node->count && (culprit.node == nullptr || has_subject_); ++i) {
            const Goal part = near_.part(goal, i);
            const bool is_static = near_.is_static(*part.node);
            if (culprit.node != nullptr && !is_static) continue;
            if (!near_.is_met(part, frame)) {
                culprit = part;
                if (is_static) break;
            } else if (culprit.node == nullptr) {
                has_subject_ = has_subject_ || !is_static;
                if (!is_static || !is_comparison(part.node->op)) guessed &= ~part.node->free;
            }
        }
        if (culprit.node != nullptr) follow(culprit, frame, guessed);
    }

    /// Every part fails, and any one would have done.
    constexpr void follow_any(Goal goal, Value* frame, Slots guessed) {
        const Node& node = *goal.node;
        if (const Goal then = conclusion_of(near_.evaluator.rules, goal); then.node != nullptr)
            return follow(then, frame, guessed);
        if (node.count == 0) return note(goal, frame, guessed);
        if (node.op == Op::disjunction) {
            const auto [nearest, away] = near_.nearest_part(goal, frame, has_subject_);
            const bool stands_out = nearest.node->op != Op::fact && !is_comparison(nearest.node->op);
            if (stands_out && (!is_named() || away == NearMiss::blocked || away >= NearMiss::no_subject))
                return follow(nearest, frame, guessed);
        } else if (is_named()) {
            return follow_evidence(goal, frame);
        }
        if (!is_named()) note(goal, frame, guessed);
    }

    /// A conjunction holds and should not. Shows its last part that has a witness of its own, or else its first fact.
    constexpr void follow_evidence(Goal goal, Value* frame) {
        Goal evidence;
        for (int i = 0; i < goal.node->count; ++i) {
            const Goal part = near_.part(goal, i);
            if (part.wanted || near_.is_static(*part.node)) continue;
            const Goal body = part.node->op == Op::derived ? near_.definition(part) : Goal{};
            const bool has_witness = body.node != nullptr && !body.wanted && body.node->op != Op::forall;
            if (has_witness || (evidence.node == nullptr && part.node->op == Op::fact)) evidence = part;
        }
        if (evidence.node == nullptr) return;
        refusal_.is_evidence = true;
        follow(evidence, frame, 0);
    }

    constexpr void follow_quantifier(Goal goal, Value* frame, Slots guessed) {
        Evaluator& evaluator = near_.evaluator;
        const Range variables = goal.variables();
        const Goal body = goal.body(evaluator.nodes);
        if (!goal.needs_witness()) {
            evaluator.search(variables, body.node, !body.wanted, frame, [] { return true; });
            note_passed_cell(body, slots_of(evaluator.rules, variables), frame);
            follow(body, frame, guessed);
        } else if (near_.nearest_witness(goal, frame, has_subject_) < NearMiss::hopeless) {
            follow(body, frame, guessed | slots_of(evaluator.rules, variables));
        } else if (!is_named()) {
            note(goal, frame, guessed);
        }
    }

    /// Notes the cell that a quantifier has found at fault, if its body confines that cell to a line.
    constexpr void note_passed_cell(Goal body, Slots quantified, Value* frame) {
        for (int i = 0; body.is_list() && i < body.node->count; ++i) {
            const Node& part = *near_.part(body, i).node;
            if (part.op != Op::between && part.op != Op::ray) continue;
            const Node& cell = near_.evaluator.nodes[part.first + (part.op == Op::between ? 1 : 2)];
            if (cell.op == Op::variable && (cell.free & quantified) != 0) refusal_.passed = frame[cell.value];
        }
    }

    NearMiss near_;
    Refusal& refusal_;
    const Value* outermost_ = nullptr;
    Slots undecided_ = 0;
    bool has_open_argument_ = false;
    bool has_subject_ = false;
};

/// Says how a move from the evaluator's position breaks an invariant.
constexpr Refusal blame_invariant(Evaluator& before, const Word* position, int clause) {
    const Clause& invariant = before.rules.clauses[clause];
    Refusal refusal = {Refusal::Kind::invariant};
    refusal.rule << before.rules.text(invariant.name);
    refusal.message << "it breaks " << view(refusal.rule) << ": that";
    Evaluator after(before, position);
    Frame frame;
    Blame(after, refusal).trace(after.nodes[invariant.condition], frame);
    return refusal;
}

/// Says what a move from the evaluator's position fails to leave.
constexpr Refusal blame_leaves(Evaluator& before, const Action& action, const Line& line) {
    Refusal refusal = {Refusal::Kind::invariant};
    refusal.rule << before.rules.text(action.name);
    refusal.message << "the position after " << view(refusal.rule);
    Evaluator after(before, line.position.data);
    look_at_replies(after, line);
    Frame frame;
    Blame(after, refusal).trace(after.nodes[action.leaves], frame);
    return refusal;
}

/// Says by which `:best` a move falls short, given its merits and those of the best.
constexpr Refusal blame_merits(Evaluator& before, const Table<Value>& merits, const Table<Value>& best) {
    Refusal refusal = {Refusal::Kind::invariant};
    int n = 0;
    for (const Clause& clause : before.rules.clauses) {
        if (clause.kind != Clause::Kind::best) continue;
        if (const int place = n++; merits[place] == best[place]) continue;
        refusal.rule << before.rules.text(clause.name);
        refusal.message << "another move does better by " << view(refusal.rule);
        refusal.sentence = sentence_of(before, clause);
        break;
    }
    return refusal;
}

/// Says that no player may move until chance has.
constexpr Refusal blame_chance(Evaluator& evaluator) {
    const Rules& rules = evaluator.rules;
    Value due = 0;
    while (!rules.actions[due].is_chance || !is_applicable(evaluator, due)) ++due;
    Refusal refusal = {Refusal::Kind::precondition};
    refusal.rule << rules.text(rules.actions[due].name);
    refusal.unmet << "(not (can (" << view(refusal.rule) << ")))";
    refusal.sentence << "chance must first decide the " << view(refusal.rule);
    refusal.message = refusal.sentence;
    return refusal;
}

/// Tests the moves of one position against the rules that apply once a move is made.
class Umpire {
public:
    constexpr explicit Umpire(Evaluator& before) : before_(before) {}

    /// Whether a move is legal, the end rules aside. If it is not and `why` is given, fills that in.
    constexpr bool allows(const Binding& binding, const Line& line, Refusal* why) {
        const Action& action = before_.rules.actions.data[binding.data[0]];
        if (const int broken = broken_invariant(before_, line); broken >= 0) {
            if (why != nullptr) *why = blame_invariant(before_, line.position.data, broken);
            return false;
        }
        if (!leaves_what_it_must(before_, action, line)) {
            if (why != nullptr) *why = blame_leaves(before_, action, line);
            return false;
        }
        if (best_.size == 0) best_ = best_merits(before_);
        if (best_.size == 0 || merits_of(before_, line) == best_) return true;
        if (why != nullptr) *why = blame_merits(before_, merits_of(before_, line), best_);
        return false;
    }

private:
    Evaluator& before_;
    Table<Value> best_;
};

/// Says that a text names a value that `term` cannot have.
constexpr Refusal blame_stray(const Rules& rules, const Node& term, std::string_view written) {
    const Type& type = rules.types[term.type];
    Refusal refusal;
    refusal.unmet << written;
    if (type.sort == Sort::cell || term.op == Op::file || term.op == Op::rank) {
        refusal.kind = Refusal::Kind::off_board;
        refusal.message << written << " is off the board";
    } else {
        refusal.message << written << " is outside the range from " << type.low << " to " << type.high;
    }
    return refusal;
}

/// `clues` have the arguments that the step was given.
constexpr Refusal unfinished(Evaluator& evaluator, const Action& step, const Clues& clues) {
    const Rules& rules = evaluator.rules;
    Refusal refusal = {Refusal::Kind::unfinished};
    refusal.rule << rules.text(step.name);
    refusal.prompt = spoken(evaluator, step.prompt, clues.frame, slots_of(rules, step.parameters) & ~clues.bound);
    refusal.message << "the move must go on" << (refusal.prompt.empty() ? "" : ": ") << view(refusal.prompt);
    return refusal;
}

/// Keeps the best explanation among the actions that a player may have meant.
struct BestReason {
    Refusal refusal = {};
    int reach = -1;  // how much of the text the best one accounts for
    int distance = NearMiss::hopeless;

    /// Takes a reason that outranks any failed precondition.
    constexpr void convict(const Refusal& reason) {
        refusal = reason;
        reach = std::numeric_limits<int>::max();
    }

    constexpr void consider(Evaluator& evaluator, const Action& action, const Clues& clues, int end) {
        if (end < reach || (end == reach && distance <= NearMiss::blocked)) return;
        NearMiss near(evaluator);
        const Node& precondition = evaluator.nodes[action.precondition];
        const auto [away, undecided] = near.nearest_binding(action.parameters, {evaluator.nodes, precondition}, clues);
        if (away >= (end == reach ? distance : NearMiss::hopeless)) return;
        reach = end;
        distance = away;
        refusal = {Refusal::Kind::precondition};
        refusal.rule << evaluator.rules.text(action.name);
        refusal.message = refusal.rule;
        refusal.position.append(evaluator.position, evaluator.rules.position_words);
        refusal.attempt.push(static_cast<Value>(&action - evaluator.rules.actions.data));
        for (int i = 0; i < action.parameters.count; ++i)
            refusal.attempt.push((undecided >> i & 1) == 0 ? clues.frame[i] : no_value);
        Blame(evaluator, refusal)
            .trace(precondition, clues.frame, slots_of(evaluator.rules, action.parameters) & ~clues.bound, undecided);
    }
};

}  // namespace precept::detail::plain
