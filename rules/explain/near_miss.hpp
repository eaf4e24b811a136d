#pragma once

#include <precept/rules/explain/clues.hpp>
#include <precept/rules/model/goal.hpp>

namespace precept::detail::plain {

/// Measures how far a refused move is from meeting a condition, to guess what its player meant.
///
/// The first fact that a precondition reads is taken as the move's subject, such as the piece that moves. A move of the
/// right subject and the right shape that is merely blocked is the nearest kind of miss.
class NearMiss {
public:
    static constexpr int blocked = 1;       // a later fact of the position fails
    static constexpr int misshapen = 10;    // something fails that would fail in any position
    static constexpr int other_case = 30;   // that something only compares names, so the rule is about another case
    static constexpr int no_subject = 100;  // the first fact of the position fails
    static constexpr int hopeless = 1'000'000;

    Evaluator& evaluator;

    constexpr explicit NearMiss(Evaluator& of) : evaluator(of) {}

    constexpr Goal part(Goal goal, int n) const { return goal.part(evaluator.nodes, n); }

    /// Whether a goal was written as alternatives. An `imply` is a disjunction too, but nobody means its premise to
    /// fail.
    constexpr bool has_alternatives(Goal goal) const {
        return goal.wanted && evaluator.rules.as_written(*goal.node).op == Op::disjunction;
    }

    constexpr bool is_met(Goal goal, Value* frame) { return evaluator.holds(*goal.node, frame) == goal.wanted; }

    constexpr bool is_word(const Node& term) const {
        return has_trait(evaluator.rules.as_written(term).op, Operation::bare);
    }

    constexpr bool compares_names(const Node& node) const {
        const Node* sides = evaluator.nodes + node.first;
        return is_comparison(node.op) && is_word(sides[0]) && is_word(sides[1]);
    }

    constexpr bool is_static(const Node& node) const { return plain::is_static(evaluator.rules, node); }

    /// Fills the frame of a derived fact's definition. False if it is recursive or an argument is outside its type.
    constexpr bool open_definition(const Node& node, Value* frame, Value* inner) {
        const Relation& relation = evaluator.rules.relations[node.value];
        for (int i = 0; i < node.count; ++i) {
            inner[i] = evaluator.value(node.first + i, frame);
            if (evaluator.rules.place(evaluator.rules.arguments[relation.arguments.first + i].type, inner[i]) < 0)
                return false;
        }
        return relation.cycle < 0;
    }

    constexpr Goal definition(Goal goal) const {
        return {evaluator.nodes, evaluator.nodes[evaluator.rules.relations[goal.node->value].body], goal.wanted};
    }

    /// 0 if the goal is met. `has_subject` says, before and after, whether some fact of the position has been met.
    constexpr int distance(Goal goal, Value* frame, bool& has_subject) {
        const Node& node = *goal.node;
        if (is_static(node)) return static_distance(goal, frame);
        if (goal.needs_all()) return distance_of_all(goal, frame, has_subject);
        if (is_met(goal, frame)) {
            has_subject = true;
            return 0;
        }
        Frame inner;
        if (goal.wanted && node.op == Op::derived && open_definition(node, frame, inner)) {
            evaluator.descend();
            const int result = distance(definition(goal), inner, has_subject);
            evaluator.ascend();
            return result;
        }
        if (has_alternatives(goal) && node.count > 0) return nearest_part(goal, frame, has_subject).distance;
        if (goal.needs_witness()) {
            const int nearest = nearest_witness(goal, frame, has_subject);
            if (nearest < hopeless) return nearest;
        }
        return has_subject ? blocked : no_subject;
    }

    struct NearestPart {
        Goal goal;
        int distance;
    };

    /// The alternative that comes nearest to holding.
    constexpr NearestPart nearest_part(Goal goal, Value* frame, bool has_subject) {
        Goal nearest = part(goal, 0);
        int least = hopeless;
        for (int i = 0; i < goal.node->count && least > blocked; ++i) {
            bool subject = has_subject;
            const int away = distance(part(goal, i), frame, subject);
            if (away >= least) continue;
            least = away;
            nearest = part(goal, i);
        }
        return {nearest, least};
    }

    /// Binds a quantifier's variables to its nearest miss.
    constexpr int nearest_witness(Goal goal, Value* frame, bool has_subject) {
        return nearest_binding(goal.variables(), goal.body(evaluator.nodes), {frame}, has_subject).distance;
    }

    struct Nearest {
        int distance;
        Slots undecided;  // the variables that have other values as near
    };

    /// Binds those `variables` that the clues leave open so as to miss the goal by least.
    constexpr Nearest nearest_binding(Range variables, Goal goal, const Clues& clues, bool has_subject = false) {
        Quest quest = {variables, goal, clues, has_subject};
        guess(quest, slots_of(evaluator.rules, variables) & ~clues.bound);
        for (int i = 0; i < quest.best.size; ++i)
            clues.frame[evaluator.nodes[variables.first + i].value] = quest.best[i];
        return {quest.least, quest.undecided};
    }

private:
    /// Bindings weighed in all. An explanation may be second best, but must not take long.
    static constexpr int max_guesses = 2'000;

    struct Quest {
        Range variables;
        Goal goal;
        const Clues& clues;
        bool has_subject;
        int least = hopeless;
        Table<Value> best = {};
        Slots undecided = 0;
    };

    constexpr int static_distance(Goal goal, Value* frame) {
        if (is_met(goal, frame)) return 0;
        return goal.node->op == Op::equal && compares_names(*goal.node) ? other_case : misshapen;
    }

    constexpr int distance_of_all(Goal goal, Value* frame, bool& has_subject) {
        int sum = 0;
        for (int i = 0; i < goal.node->count; ++i)
            if (is_static(*part(goal, i).node)) sum += static_distance(part(goal, i), frame);
        for (int i = 0; i < goal.node->count && (sum == 0 || !has_subject); ++i) {
            const int away = is_static(*part(goal, i).node) ? 0 : distance(part(goal, i), frame, has_subject);
            if (away > 0) return sum + away;
        }
        return sum;
    }

    constexpr void guess(Quest& quest, Slots open) {
        if (open == 0) return weigh(quest);
        Slots needed = 0;
        for (int i = 0; quest.goal.needs_all() && i < quest.goal.node->count && needed == 0; ++i)
            needed = part(quest.goal, i).node->free & open;
        const Node* variable = evaluator.nodes + quest.variables.first;
        while (((needed != 0 ? needed : open) >> variable->value & 1) == 0) ++variable;

        const Unknown unknown = {quest.clues.frame, open, variable->value};
        Table<Value> values = likely_values(quest, *variable, unknown, true);
        if (values.empty()) values = likely_values(quest, *variable, unknown, false);
        for (int i = 0; i < values.size && quest.least > blocked && guesses_ < max_guesses; ++i) {
            unknown.frame[unknown.slot] = values[i];
            guess(quest, open & ~(Slots{1} << unknown.slot));
        }
        ++guesses_;
    }

    /// The values that agree with the text and, if `narrowed`, with as much of the goal as can be met.
    constexpr Table<Value> likely_values(const Quest& quest, const Node& variable, const Unknown& unknown,
                                         bool narrowed) {
        const Type& type = evaluator.rules.types[variable.type];
        Table<Value> values;
        const long long first = type.sort == Sort::cell ? 0 : type.low;
        for (long long base = first; base <= type.high && base < first + max_guesses; base += 64) {
            const Word all = values_between(base, type.high);
            Narrowing<Evaluator> narrowing = {evaluator, static_cast<Value>(base), true};
            Word kept = narrowed ? narrowing.keep(all, *quest.goal.node, quest.goal.wanted, unknown) : all;
            for (; kept != 0; kept &= kept - 1) {
                const Value value = unknown.frame[unknown.slot] = narrowing.base + __builtin_ctzll(kept);
                if (evaluator.rules.place(variable.type, value) >= 0 && agrees(quest.clues, unknown))
                    values.push(value);
            }
        }
        return values;
    }

    /// Whether the claims that this variable completes hold. One about the position, such as that the move captures,
    /// may be the very mistake, so it rules nothing out.
    constexpr bool agrees(const Clues& clues, const Unknown& unknown) {
        for (const Claim& claim : clues.claims) {
            if ((claim.node->free & unknown.open) != Slots{1} << unknown.slot) continue;
            if ((is_term(claim.node->op) || is_static(*claim.node)) && !claim_holds(evaluator, claim, clues.frame))
                return false;
        }
        return true;
    }

    constexpr void weigh(Quest& quest) {
        ++guesses_;
        for (const Claim& claim : quest.clues.claims)
            if (is_static(*claim.node) && !claim_holds(evaluator, claim, quest.clues.frame)) return;
        bool has_subject = quest.has_subject;
        const int away = distance(quest.goal, quest.clues.frame, has_subject);
        if (away == 0 || away > quest.least) return;
        quest.best.resize(quest.variables.count);
        if (away < quest.least) quest.undecided = 0;
        for (int i = 0; i < quest.variables.count; ++i) {
            const int slot = evaluator.nodes[quest.variables.first + i].value;
            if (away < quest.least) quest.best[i] = quest.clues.frame[slot];
            if (quest.best[i] != quest.clues.frame[slot]) quest.undecided |= Slots{1} << slot;
        }
        quest.least = away;
    }

    int guesses_ = 0;
};

}  // namespace precept::detail::plain
