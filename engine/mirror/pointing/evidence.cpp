#include <precept/engine/mirror/pointing/evidence.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/model/goal.hpp>
#include <precept/rules/plain/moves.hpp>

#include <set>

namespace precept::detail {
namespace {

/// Gathers the cells of the facts that hold, and of the values that are compared, in every witness of a condition. What
/// holds of all cells, or of none, singles out no cell.
class Evidence {
public:
    explicit Evidence(plain::Evaluator& evaluator) : evaluator_(evaluator), rules_(evaluator.rules) {}

    /// Definitions wait in a list, since a recursive one may be as deep as the board is large.
    void gather(int condition) {
        constexpr std::size_t most_definitions_opened = 20'000;
        plain::Frame frame;
        visit({evaluator_.nodes, rules_.nodes[condition]}, frame);
        while (!unopened_.empty() && met_.size() < most_definitions_opened) {
            const std::vector<Value> fact = std::move(unopened_.back());
            unopened_.pop_back();
            std::copy(fact.begin() + 1, fact.end(), frame + 0);
            visit({evaluator_.nodes, rules_.nodes[rules_.relations[fact[0]].body]}, frame);
        }
    }

    bool has(Value cell) const { return cells_.contains(cell); }

private:
    void visit(Goal goal, Value* frame) {
        const Node& node = *goal.node;
        if (node.timeless || evaluator_.holds(node, frame) != goal.wanted) return;
        if (goal.is_list()) {
            for (int i = 0; i < node.count; ++i) visit(goal.part(evaluator_.nodes, i), frame);
        } else if (goal.needs_witness()) {
            const Goal body = goal.body(evaluator_.nodes);
            evaluator_.search(goal.variables(), body.node, body.wanted, frame, [&] {
                visit(body, frame);
                return false;
            });
        } else if (has_trait(node.op, Operation::comparison)) {
            for (const Node& side : children(rules_, node))
                if (side.op == Op::function && !side.timeless) note_cells(side, frame);
        } else if (goal.wanted && node.op == Op::fact) {
            note_cells(node, frame);
        } else if (goal.wanted && node.op == Op::derived) {
            std::vector<Value> fact = {node.value};
            for (const Node& term : children(rules_, node)) fact.push_back(evaluator_.value(term, frame));
            if (met_.insert(fact).second) unopened_.push_back(fact);
        }
    }

    void note_cells(const Node& atom, Value* frame) {
        for (const Node& term : children(rules_, atom))
            if (rules_.types[term.type].sort == Sort::cell) cells_.insert(evaluator_.value(term, frame));
    }

    plain::Evaluator& evaluator_;
    const Rules& rules_;
    std::set<std::vector<Value>> met_;  // derived facts, each as its relation and its arguments
    std::vector<std::vector<Value>> unopened_;
    std::set<Value> cells_;
};

}  // namespace

std::vector<std::string> telling_cells(const Position& position) {
    const GameData& data = GameData::of(position.game());
    plain::Evaluator evaluator(data.rules, words_of(position).data(), position.turn());
    Evidence evidence(evaluator);
    const int end = plain::first_clause(evaluator, Clause::Kind::end, true);
    if (end >= 0) evidence.gather(data.rules.clauses[end].condition);
    for (const Clause& clause : data.rules.clauses)
        if (end < 0 && clause.kind == Clause::Kind::notice) evidence.gather(clause.condition);
    std::vector<std::string> names;
    for (std::size_t cell = 0; cell < data.cells.size(); ++cell)
        if (evidence.has(data.cells[cell])) names.push_back(data.layout.cells[cell].name);
    return names;
}

}  // namespace precept::detail
