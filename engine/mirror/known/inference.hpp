#pragma once

#include <precept/engine/mirror/known/reasoner.hpp>
#include <precept/rules/drawing/picture.hpp>
#include <precept/rules/model/declaration.hpp>

#include <string_view>

// What the compiler works out for a Known position: the beliefs that claims state, and those that follow a move.
namespace precept::detail {

/// Beliefs, or the reason why there are none.
struct Inference {
    Beliefs beliefs = {};
    Text mistake = {};
};

/// The fact or function that a form such as `(mark x b2)` names.
constexpr std::optional<Belief> subject_of_form(const Rules& rules, const Syntax& syntax, int form, bool is_function) {
    int item = syntax.forms[form].first;
    if (item < 0)
        return is_function && syntax.text(form) == "mover" ? std::optional(Belief{Belief::turn}) : std::nullopt;
    for (int index = 0; index < rules.relations.size; ++index) {
        const Relation& relation = rules.relations[index];
        if (rules.text(relation.name) != syntax.text(item)) continue;
        if ((relation.kind == Relation::Kind::function) != is_function) continue;
        Belief subject = {index};
        int count = 0;
        for (; (item = syntax.forms[item].next) >= 0; ++count) {
            if (count == relation.arguments.count || count == Belief::max_arguments) return std::nullopt;
            const int type = rules.arguments[relation.arguments.first + count].type;
            subject.arguments[count] = plain::member_named(rules, type, syntax.text(item));
            if (subject.arguments[count] == no_value) return std::nullopt;
        }
        return count == relation.arguments.count ? std::optional(subject) : std::nullopt;
    }
    return std::nullopt;
}

/// The belief that a claim states: a fact, its negation, or an equation with a constant on the right.
constexpr std::optional<Belief> belief_of_claim(const Rules& rules, std::string_view claim) {
    if (claim == ":in-play") return Belief{Belief::in_play, {}, 1};
    const Syntax syntax = lower_spelled(claim);
    const int form = syntax.forms[0].first;
    const int head = syntax.forms[form].first;
    if (head < 0) return std::nullopt;
    const bool is_equation = syntax.text(head) == "=";
    const bool is_negation = syntax.text(head) == "not";
    const int inner = is_equation || is_negation ? syntax.forms[head].next : form;
    std::optional<Belief> belief = subject_of_form(rules, syntax, inner, is_equation);
    if (!belief) return std::nullopt;
    belief->value = is_negation ? 0 : 1;
    if (is_equation) {
        const int type = belief->relation < 0 ? Rules::player_type : rules.relations[belief->relation].value_type;
        belief->value = plain::member_named(rules, type, syntax.text(syntax.forms[inner].next));
    }
    return belief->value == no_value ? std::nullopt : belief;
}

/// `beliefs` and what the claims add, in the order given. An empty claim is a setting, and adds nothing.
constexpr Inference with_claims(const Rules& rules, Beliefs beliefs, std::initializer_list<std::string_view> claims) {
    Inference result;
    for (const std::string_view claim : claims) {
        if (claim.empty()) continue;
        const std::optional<Belief> belief = belief_of_claim(rules, claim);
        if (!belief) {
            result.mistake << claim << " is not a fact of " << rules.text(rules.name)
                           << ", a negated fact or an equation";
            return result;
        }
        if (std::find(beliefs.begin(), beliefs.end(), *belief) == beliefs.end()) beliefs.push(*belief);
    }
    result.beliefs = beliefs;
    return result;
}

/// Whether each of `claimed` follows from `beliefs`.
constexpr bool entails(const Rules& rules, const Beliefs& beliefs, const Beliefs& claimed) {
    Reasoner reasoner(rules, beliefs, 0);
    return std::all_of(claimed.begin(), claimed.end(), [&](const Belief& claim) {
        if (claim.relation == Belief::turn && rules.players == 1) return true;
        const bool is_fact = claim.relation >= 0 && rules.relations[claim.relation].kind != Relation::Kind::function;
        return is_fact ? reasoner.proves(claim, claim.value != 0) : believed(beliefs, claim) == claim.value;
    });
}

/// Works out what is known after an effect, from what is known before it.
class Progression {
public:
    bool starts_step = false;

    constexpr Progression(const Rules& rules, Reasoner& before) : rules_(rules), before_(before) {}

    /// Notes what an effect does, or only may do if it is not `certain` to happen.
    constexpr void note(const Node& effect, bool certain, Value* frame) {
        switch (EffectOp(effect.op)) {
            case EffectOp::effects:
                for (int i = 0; i < effect.count; ++i) note(before_.child(effect, i), certain, frame);
                return;
            case EffectOp::when:
                if (before_.proves(before_.child(effect, 0), false, frame)) return;
                return note(before_.child(effect, 1), certain && before_.proves(before_.child(effect, 0), true, frame),
                            frame);
            case EffectOp::for_each:
                before_.evaluator().each_binding({effect.first, effect.value}, -1, frame, [&] {
                    note(before_.child(effect, effect.value), certain, frame);
                    return false;
                });
                return;
            case EffectOp::then:
                starts_step = true;
                return;
            case EffectOp::progress:
                return;
            case EffectOp::add_fact:
            case EffectOp::delete_fact:
            case EffectOp::assign:
            case EffectOp::increase:
            case EffectOp::turn:
                return note_change(effect, certain, frame);
        }
        misplaced(effect.op);
    }

    /// What still holds of `beliefs`, and what is new. Derived facts, and that the game goes on, must be found again.
    constexpr Beliefs after(const Beliefs& beliefs, Value mover) const {
        Beliefs known;
        for (const Belief& belief : beliefs)
            if (belief.relation >= 0 && rules_.relations[belief.relation].kind != Relation::Kind::derived)
                known.push(belief);
        known.push({Belief::turn, {}, (mover + 1) % rules_.players});
        for (const bool deleting : {true, false})
            for (const Step& step : steps_)
                if ((step.op == Op::delete_fact) == deleting) take(step, known);
        return known;
    }

private:
    /// A change to one subject, or to any of its relation's. Its value is no_value if that is not settled.
    struct Step {
        Op op = Op::add_fact;
        Belief change = {};
        bool certain = false;
        bool anywhere = false;
    };

    constexpr void note_change(const Node& effect, bool certain, Value* frame) {
        const std::optional<Belief> subject =
            effect.op == Op::turn ? Belief{Belief::turn} : before_.subject(effect, frame);
        Belief change = subject.value_or(Belief{effect.value});
        change.value = effect.op == Op::add_fact ? 1 : 0;
        if (effect.op != Op::add_fact && effect.op != Op::delete_fact) {
            const Node& term = before_.child(effect, effect.count - 1);
            change.value = before_.is_settled(term, frame) ? before_.evaluator().value(term, frame) : no_value;
        }
        steps_.push({effect.op, change, certain && subject, !subject});
    }

    constexpr void take(const Step& step, Beliefs& known) const {
        Belief change = step.change;
        if (step.op == Op::increase) {
            const std::optional<Value> old = believed(known, change);
            const bool follows = step.certain && old && change.value != no_value;
            change.value = follows ? plain::calculate(rules_, Op::add, *old, change.value) : no_value;
        }
        const auto is_in_doubt = [&](const Belief& belief) {
            const bool is_touched = step.anywhere ? belief.relation == change.relation : belief.has_subject_of(change);
            return is_touched && belief.value != change.value;
        };
        known.size = static_cast<int>(std::remove_if(known.begin(), known.end(), is_in_doubt) - known.begin());
        const bool exists =
            change.relation < 0 || rules_.address(rules_.relations[change.relation], change.arguments) >= 0;
        if (step.certain && exists && change.value != no_value && !believed(known, change)) known.push(change);
    }

    const Rules& rules_;
    Reasoner& before_;
    Table<Step> steps_;
};

/// Why the beliefs do not settle a condition, naming the first part of it that is in doubt.
constexpr Inference unsettled(Reasoner& reasoner, int condition, Value* frame) {
    const Node& whole = reasoner.evaluator().nodes[condition];
    for (int i = 0; whole.op == Op::conjunction && i < whole.count; ++i)
        if (!reasoner.proves(reasoner.child(whole, i), true, frame)) return unsettled(reasoner, whole.first + i, frame);
    Inference result;
    result.mistake << "it needs " << view(plain::describe(reasoner.evaluator(), condition, frame));
    return result;
}

constexpr Inference unsettled(std::string_view reason) {
    Inference result;
    result.mistake << reason;
    return result;
}

/// What is known after a move, given as an action's index and its arguments, if `beliefs` settle that it is legal.
constexpr Inference after_move(const Rules& rules, const Beliefs& beliefs, std::span<const Value> binding) {
    if (std::find(binding.begin(), binding.end(), no_value) != binding.end())
        return unsettled("it is not a move of this game");
    const std::optional<Value> mover = rules.players == 1 ? 0 : believed(beliefs, {Belief::turn});
    if (!mover) return unsettled("it needs mover to be known");
    const Action& action = rules.actions[binding[0]];
    if (action.leaves >= 0 || rules.has(Clause::Kind::best)) return unsettled("its legality depends on other moves");
    if (rules.has_chance) return unsettled("its legality depends on whether chance is due");
    plain::Frame frame;
    for (int i = 0; i < action.parameters.count; ++i) frame[i] = binding[i + 1];

    Reasoner before(rules, beliefs, *mover);
    if (!before.proves(rules.nodes[action.precondition], true, frame))
        return unsettled(before, action.precondition, frame);
    Progression progression(rules, before);
    progression.note(rules.nodes[action.effect], true, frame);
    if (progression.starts_step) return unsettled("it may go on in further steps");

    Inference result = {progression.after(beliefs, *mover)};
    Reasoner after(rules, result.beliefs, *mover);
    before.has_move = true;
    for (const Clause& clause : rules.clauses) {
        const Node& condition = rules.nodes[clause.condition];
        if (clause.kind == Clause::Kind::invariant && !after.proves(condition, true, frame))
            return unsettled(after, clause.condition, frame);
        if (clause.kind == Clause::Kind::end && !believed(beliefs, {Belief::in_play}) &&
            !before.proves(condition, false, frame))
            return unsettled("it needs in_play, as the game may be over");
    }
    return {result.beliefs};
}

}  // namespace precept::detail
