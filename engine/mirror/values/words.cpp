// What a game's rules tell its players about a position, with the terms filled in.
#include <precept/engine/mirror/values/match.hpp>
#include <precept/rules/explain/sentences.hpp>
#include <precept/rules/explain/unmet.hpp>

namespace precept {
namespace detail {
namespace {

plain::Evaluator evaluator_of(const Position& position, plain::History history = {}) {
    return {rules_of(position.game()), words_of(position).data(), position.turn(), history};
}

/// The first sentence in the parts that make a goal hold, or else its own. Definitions are not opened, since their
/// sentences say why they fail.
Text sentence_of_met(plain::Evaluator& evaluator, Goal goal, Value* frame) {
    const auto is_met = [&](Goal part) { return evaluator.holds(*part.node, frame) == part.wanted; };
    if (!is_met(goal)) return {};
    Text inner;
    // A quantifier that has found its witness leaves it in the frame.
    if (goal.needs_witness()) inner = sentence_of_met(evaluator, goal.body(evaluator.nodes), frame);
    for (int i = 0; goal.is_list() && i < goal.node->count && inner.empty(); ++i)
        inner = sentence_of_met(evaluator, goal.part(evaluator.nodes, i), frame);
    if (!inner.empty()) return inner;
    return plain::sentence_of(evaluator, goal, frame);
}

/// The first rule of a kind that holds.
std::optional<Position::Ending> ending_by(plain::Evaluator& evaluator, Clause::Kind kind) {
    const int index = plain::first_clause(evaluator, kind, true);
    if (index < 0) return std::nullopt;
    const int condition = evaluator.rules.clauses[index].condition;
    plain::Frame frame;
    const Text sentence = sentence_of_met(evaluator, {evaluator.nodes, evaluator.nodes[condition]}, frame);
    return Position::Ending{std::string(view(plain::describe(evaluator, condition, frame))),
                            std::string(view(sentence))};
}

}  // namespace
}  // namespace detail

std::string Game::title() const {
    const detail::Rules& rules = detail::rules_of(*this);
    return std::string(rules.text(rules.title.count > 0 ? rules.title : rules.name));
}

std::string Game::about() const {
    const detail::Rules& rules = detail::rules_of(*this);
    return std::string(rules.text(rules.about));
}

std::vector<Position::Notice> Position::notices() const {
    using namespace detail;
    plain::Evaluator evaluator = evaluator_of(*this);
    if (!evaluator.rules.has(Clause::Kind::notice) || outcome().finished()) return {};
    std::vector<Position::Notice> all;
    plain::Frame frame;
    for (const Clause& clause : evaluator.rules.clauses) {
        evaluator.asked_at = &clause.origin;
        if (clause.kind != Clause::Kind::notice || !evaluator.holds(clause.condition, frame)) continue;
        const Text text = plain::spoken(evaluator, clause.result, frame);
        if (!text.empty()) all.push_back({std::string(evaluator.rules.text(clause.name)), std::string(view(text))});
    }
    return all;
}

std::vector<Position::Score> Position::scoreboard() const {
    using namespace detail;
    plain::Evaluator evaluator = evaluator_of(*this);
    std::vector<Position::Score> all;
    for (const Clause& clause : evaluator.rules.clauses) {
        if (clause.kind != Clause::Kind::score) continue;
        evaluator.asked_at = &clause.origin;
        all.push_back({std::string(evaluator.rules.text(clause.name)), {}});
        for (const Value value : plain::scores_under(evaluator, evaluator.nodes[clause.result]))
            all.back().values.push_back(value == no_value ? std::nullopt : std::optional(value));
    }
    return all;
}

std::optional<Position::Ending> Position::ending() const {
    detail::plain::Evaluator evaluator = detail::evaluator_of(*this);
    if (std::optional<Position::Ending> ended = detail::ending_by(evaluator, detail::Clause::Kind::end)) return ended;
    // A game that no rule ends is drawn once the mover is stuck.
    if (evaluator.is_stuck()) return Position::Ending{"(stuck)", game_.players()[turn()] + " has no move"};
    return std::nullopt;
}

std::optional<Position::Ending> Match::ending() const {
    if (std::optional<Position::Ending> ended = position().ending()) return ended;
    detail::plain::Evaluator evaluator = detail::evaluator_of(position(), {repeats(), counters().quiet_plies});
    return detail::ending_by(evaluator, detail::Clause::Kind::match);
}

std::vector<Position::Notice> Match::notices() const {
    std::vector<Position::Notice> all = position().notices();
    if (!all.empty() && outcome().finished()) all.clear();
    return all;
}

std::string explain(const Match& match) {
    const std::optional<Position::Ending> ending = match.ending();
    if (!ending || ending->sentence.empty()) return describe(match);
    return describe(match.game(), match.outcome()) + ": " + ending->sentence;
}

}  // namespace precept
