#include <precept/engine/mirror/values/position.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept {
namespace detail {
namespace {

/// The facts that hold in a position, or all the functions that it stores, with their arguments.
std::vector<Located> stored(const Position& position, Relation::Kind kind) {
    const Rules& rules = rules_of(position.game());
    std::vector<Located> all;
    for (int index = 0; index < rules.relations.size; ++index) {
        if (rules.relations[index].kind != kind || rules.relations[index].timeless) continue;
        for (Located& located : instances(rules, index, words_of(position).data())) all.push_back(std::move(located));
    }
    return all;
}

}  // namespace

std::span<const Word> words_of(const Position& position) { return position.words_; }

Position position_from(const Game& game, std::span<const Word> words) { return {game, words}; }

}  // namespace detail

Outcome Position::outcome() const { return detail::plain::outcome(detail::rules_of(game_), words_.data()); }

NodeKind Position::kind() const {
    if (outcome().finished()) return NodeKind::end;
    return detail::plain::is_chance_due(detail::rules_of(game_), words_.data()) ? NodeKind::chance : NodeKind::decision;
}

std::vector<double> Position::payoffs() const {
    const Outcome ended = outcome();
    if (!ended.finished()) return {};
    const auto each = detail::plain::payoffs(detail::rules_of(game_), words_.data(), ended);
    return {each.begin(), each.end()};
}

std::vector<int> Position::scores() const {
    const auto each = detail::plain::scores(detail::rules_of(game_), words_.data());
    return {each.begin(), each.end()};
}

std::vector<Atom> Position::facts() const {
    std::vector<Atom> atoms;
    for (const detail::Located& fact : detail::stored(*this, detail::Relation::Kind::predicate))
        atoms.push_back(detail::atom_of(detail::rules_of(game_), fact));
    return atoms;
}

std::vector<Assignment> Position::values() const {
    using namespace detail;
    const Rules& rules = rules_of(game_);
    std::vector<Assignment> assignments;
    for (const Located& term : stored(*this, Relation::Kind::function)) {
        const Relation& function = rules.relations[term.relation];
        const Value value = plain::read_number(rules, function, term.address, words_);
        assignments.push_back({atom_of(rules, term), name_of_value(rules, function.value_type, value)});
    }
    return assignments;
}

bool Position::holds(const Atom& fact) const {
    const detail::Rules& rules = detail::rules_of(game_);
    const detail::Located located = detail::locate(game_, fact, detail::Relation::Kind::predicate);
    if (rules.relations[located.relation].kind == detail::Relation::Kind::function)
        throw InputError(detail::quote(fact.name) + " is a function, not a fact");
    return detail::read_relation(*this, located.relation, located.arguments.data()) != 0;
}

std::vector<std::string> Position::faults() const {
    using namespace detail;
    const Rules& rules = rules_of(game_);
    plain::Evaluator evaluator(rules, words_.data(), turn());
    plain::Frame frame;
    std::vector<std::string> names;
    for (const Clause& clause : rules.clauses)
        if (clause.kind == Clause::Kind::valid && !evaluator.holds(clause.condition, frame))
            names.emplace_back(rules.text(clause.name));
    return names;
}

std::size_t Position::hash() const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof words_.front()});
}

}  // namespace precept
