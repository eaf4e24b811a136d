#include <precept/engine/mirror/inspection/rule_costs.hpp>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/io/language/report.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <map>

namespace precept::detail {
namespace {

using bitboard::Author;

RuleCost rule_of(const Game& game, Author author) {
    const Rules& rules = rules_of(game);
    if (author.kind == Author::Kind::derived) {
        const Relation& fact = rules.relations[author.index];
        return {"the fact " + quote(rules.text(fact.name)), place_of_form(game, fact.form)};
    }
    if (author.kind == Author::Kind::clause) {
        const Clause& clause = rules.clauses[author.index];
        return {clause.name.count == 0 ? "an end rule" : "the rule " + quote(rules.text(clause.name)),
                place_of_form(game, clause.form)};
    }
    const Action& action = rules.actions[author.index];
    const char* const part = author.kind == Author::Kind::names    ? "telling apart the names of moves such as "
                             : author.kind == Author::Kind::effect ? "the effect of "
                                                                   : "the precondition of ";
    return {part + quote(rules.text(action.name)), place_of_form(game, action.form)};
}

std::string_view advice_on(Author::Detour detour) {
    switch (detour) {
        case Author::Detour::none:
            break;
        case Author::Detour::cell_by_cell:
            return "It is worked out for one cell after another. Facts about a cell are cheaper than large numbers on "
                   "it, and `step` or `leap` is cheaper than a cell that is computed.";
        case Author::Detour::every_offset:
            return "One of its cells may lie anywhere from another. Tie them with `step`, `leap`, `ray`, `between` or "
                   "`beside`, or choose the second in a step of its own.";
        case Author::Detour::many_fixed_points:
            return "It is solved once for each place where its second cell can be. A recursive fact of one cell, read "
                   "after the move by `:after` or an invariant, is solved once.";
    }
    return {};
}

}  // namespace

std::vector<RuleCost> rule_costs(const Game& game) {
    std::map<Author, std::map<Author::Detour, double>> by_rule;
    double total = 0;
    for (const auto& [author, instructions] : compiled_of(game).costs()) {
        by_rule[{author.kind, author.index}][author.detour] += instructions;
        total += instructions;
    }
    std::vector<RuleCost> costs;
    for (const auto& [author, by_detour] : by_rule) {
        double own = 0;
        for (const auto& [detour, instructions] : by_detour) own += instructions;
        if (own == 0) continue;
        RuleCost& cost = costs.emplace_back(rule_of(game, author));
        cost.share = own / total;
        for (const auto& [detour, instructions] : by_detour)
            if (2 * instructions > own) cost.advice = advice_on(detour);
    }
    std::ranges::stable_sort(costs, std::greater(), &RuleCost::share);
    return costs;
}

std::string place_of_form(const Game& game, int form) {
    const std::vector<Source> sources = sources_of(game);
    if (form < 0 || sources.empty()) return {};
    const Form& place = syntax_of(game).forms[form];
    return place_in(sources[place.source], place.line, place.column);
}

}  // namespace precept::detail
