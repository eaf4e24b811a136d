#pragma once

#include <precept/rules/check/context.hpp>
#include <precept/rules/plain/evaluator.hpp>

/// The parts of the rules that are run while they are checked.
namespace precept::detail::checking {

/// Calls `run`, and reports at `form` what the evaluator finds wrong. In a compiler, that stops the build instead.
template <class Run>
constexpr void guarded(Context& c, int form, Run run) {
    try {
        run();
    } catch (const RulesError& error) {
        c.fail(form, {error.what()});
    }
}

/// Applies an effect on the empty position to `memory`, and returns whom it gives the turn to.
constexpr Value run_effect(Context& c, int effect, Word* memory) {
    Value turn = 0;
    guarded(c, c.rules.nodes.data[effect].form, [&] {
        plain::Evaluator evaluator(c.rules, c.rules.start.data, 0);
        Value frame[max_variables];
        const plain::Changes changes = plain::changes_of(evaluator, effect, frame);
        plain::apply(c.rules, changes, memory);
        if (changes.turn != no_value) turn = changes.turn;
    });
    return turn;
}

/// Each `:timeless` section reads what those before it have set.
constexpr void make_timeless(Context& c, const Table<int>& effects) {
    for (const int effect : effects) {
        const Node& all = c.rules.nodes.data[effect];
        for (int i = 0; i < all.count; ++i)
            if (!c.child(all, i).timeless)
                c.fail(c.child(all, i).form, {"a :timeless effect cannot read facts that belong to positions"});
        if (!c.failed()) run_effect(c, effect, c.rules.timeless.data);
    }
}

constexpr void make_start(Context& c) {
    const Value turn = run_effect(c, c.rules.init, c.rules.start.data);
    c.rules.start.data[0] = static_cast<Word>(turn);
}

/// A `:valid` condition that reads no position is one on the settings, and no position can meet it if they do not.
constexpr void check_settings_are_valid(Context& c) {
    for (const Clause& clause : c.rules.clauses) {
        if (clause.kind != Clause::Kind::valid || !c.rules.nodes.data[clause.condition].timeless) continue;
        guarded(c, clause.form, [&] {
            Value frame[max_variables];
            if (plain::Evaluator(c.rules, c.rules.start.data, 0).holds(clause.condition, frame)) return;
            Text values;
            for (const Setting& setting : c.rules.settings)
                values << (values.empty() ? " with " : ", ") << c.rules.text(setting.name) << '=' << setting.value;
            c.fail(clause.form, {"the condition '", c.rules.text(clause.name), "' can never hold", view(values)});
        });
    }
}

}  // namespace precept::detail::checking
