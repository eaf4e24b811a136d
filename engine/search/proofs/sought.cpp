#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/search/proofs/sought.hpp>
#include <precept/rules/plain/evaluator.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::detail {
namespace {

/// A `:leaves` looks at the end rules, and `(stuck)` at the `:leaves`.
bool has_leaves(const Rules& rules) {
    return std::ranges::any_of(rules.actions, [](const Action& action) { return action.leaves >= 0; });
}

/// A file's own names shadow the built-in ones.
bool shadows_stuck(const Game& game) {
    const Syntax& syntax = syntax_of(game);
    const Rules& rules = rules_of(game);
    std::vector<bool> is_built_in(syntax.forms.size);
    for (const Node& node : rules.nodes)
        if (node.op == Op::stuck) is_built_in[syntax.forms[node.form].first] = true;
    for (int form = 0; form < syntax.forms.size; ++form)
        if (syntax.forms[form].kind == Form::Kind::word && syntax.text(form) == "stuck" && !is_built_in[form])
            return true;
    return false;
}

bool is_end_rule(const Syntax& syntax, int section) {
    const int head = syntax.forms[section].first;
    return head >= 0 && (syntax.text(head) == ":end" || syntax.text(head) == ":goal");
}

/// The same game, but it is won where a condition holds, and drawn everywhere else.
Game won_where(const Game& game, const std::string& condition) {
    const Syntax& syntax = syntax_of(game);
    std::string text = "(";
    for (int item = syntax.forms[syntax.forms[0].first].first; item >= 0; item = syntax.forms[item].next)
        if (!is_end_rule(syntax, item)) text += print_form(syntax, item) + '\n';
    text += fmt::format("(:end {} (wins mover)) (:end (and) (draw)))", condition);
    Game::Settings settings;
    for (const Game::Setting& setting : game.settings()) settings[setting.name] = setting.value;
    return Game::parse(text, settings, game.name() + " with a condition");
}

/// There is no move, and no end rule would hold if there were one.
std::string dead_end_condition(const Game& game) {
    Syntax syntax = syntax_of(game);
    const int never = read_apart(syntax, {"a condition that never holds", "or"}, 0);
    for (const Node& node : rules_of(game).nodes)
        if (node.op == Op::stuck) syntax.forms[node.form].first = syntax.forms[never].first;
    std::string condition = "(and (stuck)";
    for (int item = syntax.forms[syntax.forms[0].first].first; item >= 0; item = syntax.forms[item].next)
        if (is_end_rule(syntax, item))
            condition += fmt::format(" (not {})", print_form(syntax, syntax.forms[syntax.forms[item].first].next));
    return condition + ')';
}

}  // namespace

Sought::Sought(const Game& game, std::string_view condition, bool truth)
    : game_(game), asked_(check_condition(game, condition)), truth_(truth) {
    const Rules& rules = asked_->rules;
    if (asked_->query.variables.count > 0)
        throw InputError(fmt::format("nothing binds {} in the condition; bind it with exists or forall",
                                     rules.text(rules.nodes[asked_->query.variables.first].name)));
    const bool asks_stuck = std::any_of(rules.nodes.begin() + rules_of(game).nodes.size, rules.nodes.end(),
                                        [](const Node& node) { return node.op == Op::stuck; });
    // The condition may end with a comment.
    if (!asks_stuck || !has_leaves(rules))
        judge_ = won_where(game, fmt::format("({} {}\n)", truth ? "and" : "not", condition));
}

Sought::Sought(const Game& game) : game_(game) {
    if (!has_leaves(rules_of(game)) && !shadows_stuck(game)) judge_ = won_where(game, dead_end_condition(game));
}

void Sought::test(Worker& worker, std::span<const Word> positions, std::vector<bool>& into) const {
    into.clear();
    if (judge_) {
        for (const Outcome outcome : worker.expand(positions, true).outcomes)
            into.push_back(outcome.status == Status::won);
        return;
    }
    const std::size_t words = rules_of(game_).position_words;
    for (std::size_t first = 0; first < positions.size(); first += words) into.push_back(is_sought(&positions[first]));
}

bool Sought::is_sought(const Word* position) const {
    plain::Evaluator evaluator(asked_ ? asked_->rules : rules_of(game_), position, plain::turn_of(position));
    plain::Frame frame;
    if (asked_) return evaluator.holds(asked_->query.condition, frame) == truth_;
    if (!evaluator.is_stuck()) return false;
    evaluator.has_no_move = false;
    evaluator.has_move = true;
    return plain::first_clause(evaluator, Clause::Kind::end, true) < 0;
}

}  // namespace precept::detail
