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
constexpr Value run_effect(Context& c, plain::Evaluator& outer, int effect, Word* memory) {
    Value turn = 0;
    guarded(c, c.rules.nodes.data[effect].form, [&] {
        plain::Evaluator evaluator(outer, c.rules.start.data);
        Value frame[max_variables];
        const plain::Changes changes = plain::changes_of(evaluator, effect, frame);
        plain::apply(c.rules, changes, memory);
        if (changes.turn != no_value) turn = changes.turn;
    });
    return turn;
}

/// A `:valid` condition that reads no position is one on the settings, and no position can meet it if they do not.
constexpr void check_settings_are_valid(Context& c, plain::Evaluator& evaluator, const Clause& clause) {
    if (clause.kind != Clause::Kind::valid || !c.rules.nodes.data[clause.condition].timeless) return;
    guarded(c, clause.form, [&] {
        Value frame[max_variables];
        if (evaluator.holds(clause.condition, frame)) return;
        Text values;
        for (const Setting& setting : c.rules.settings)
            values << (values.empty() ? " with " : ", ") << c.rules.text(setting.name) << '=' << setting.value;
        c.fail(clause.form, {"the condition '", c.rules.text(clause.name), "' can never hold", view(values)});
    });
}

/// Makes `beside` hold both ways along each edge of a graph.
constexpr void join_edges(Rules& rules) {
    for (int end = 0; end < rules.board.edges.count && rules.board.joined >= 0; ++end) {
        const Value* const cells = rules.integers.data + rules.board.edges.first;
        const Value pair[] = {cells[end], cells[end ^ 1]};
        const std::int64_t address = rules.address(rules.relations.data[rules.board.joined], pair);
        rules.timeless.data[address / 64] |= Word{1} << address % 64;
    }
}

/// Fills in Rules::timeless and Rules::start. Each `timeless` effect reads what those before it have set.
constexpr void make_start(Context& c, const Table<int>& timeless) {
    plain::Evaluator evaluator(c.rules, c.rules.start.data, 0);
    evaluator.descend();  // so that one limit on work covers all of this
    join_edges(c.rules);
    for (const int effect : timeless) {
        const Node& all = c.rules.nodes.data[effect];
        for (int i = 0; i < all.count; ++i)
            if (!c.child(all, i).timeless)
                c.fail(c.child(all, i).form, {"a :timeless effect cannot read facts that belong to positions"});
        if (!c.failed()) run_effect(c, evaluator, effect, c.rules.timeless.data);
    }
    for (const Clause& clause : c.rules.clauses)
        if (!c.failed()) check_settings_are_valid(c, evaluator, clause);
    if (c.failed()) return;
    const Value turn = run_effect(c, evaluator, c.rules.init, c.rules.start.data);
    c.rules.start.data[0] = static_cast<Word>(turn);
}

}  // namespace precept::detail::checking
