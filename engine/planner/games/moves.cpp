// A game's moves and ends, as operators and a goal.
#include <precept/engine/planner/games/game_writer.hpp>

namespace precept::detail::planning {
namespace {

constexpr std::uint64_t most_steps = 400'000'000;  // a few seconds

/// An operator is written once for each value of the functions that its effect reads, up to so many times.
constexpr int most_variants = 400;

/// Whether the one player wins whenever an end rule holds.
bool is_sure_win(const Rules& rules, const Clause& end) {
    return rules.nodes[end.result].op == Op::wins || rules.nodes[end.result].op == Op::highest;
}

}  // namespace

GameWriter::GameWriter(const Rules& of, const Word* position, Account& account)
    : TaskWriter(of, account), fixed_(of, position), position_(position), last_step_(account.steps() + most_steps) {}

const Node* GameWriter::goal_condition() const {
    const Node* found = nullptr;
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::end) continue;
        const Op result = rules.nodes[clause.result].op;
        if (result == Op::loses || result == Op::draw) continue;
        if (found != nullptr) return nullptr;
        found = &rules.nodes[clause.condition];
    }
    return found;
}

// An invariant is about the position after a move. Here a move may break one, but nothing can follow, not even a win.
void GameWriter::write() {
    if (rules.has(Clause::Kind::best) ||
        std::ranges::any_of(rules.actions, [](const Action& a) { return a.leaves >= 0; }))
        throw NotGroundable{"it has :best or :leaves"};
    GroundLiterals invariants;
    for (const Clause& clause : rules.clauses)
        if (clause.kind == Clause::Kind::invariant && !conjoin(goal_of(rules.nodes[clause.condition]), invariants))
            task.unsolvable = true;
    task.unsolvable = task.unsolvable || !settle(invariants);
    if (task.unsolvable) return;
    busy_ = add_fact({});
    unmoved_ = add_fact({.initial = plain::first_clause(fixed_.evaluator, Clause::Kind::invariant, false) >= 0});

    write_goal(invariants);
    if (const std::optional<GroundLiterals> needs = needs_of_every_move(invariants))
        for (int action = 0; action < rules.actions.size; ++action)
            if (!rules.actions[action].is_step) write_calls({action}, *needs, {negative(unmoved_)});
    while (!steps_.empty())
        for (const Tuple& call : std::exchange(steps_, {})) write_step(call);
    while (!recursive_facts_.empty()) {
        for (const Tuple& tuple : std::exchange(recursive_facts_, {})) {
            std::copy(tuple.begin() + 1, tuple.end(), frame.begin());
            add_axioms(facts_[tuple], alternatives(goal_of(rules.nodes[rules.relations[tuple[0]].body])));
        }
    }
}

bool GameWriter::conjoin_win(const Clause& end, GroundLiterals& into) {
    const Node& result = rules.nodes[end.result];
    if (result.op == Op::loses || result.op == Op::draw || !conjoin(goal_of(rules.nodes[end.condition]), into))
        return false;
    if (result.op != Op::pays) return true;
    frame[rules.nodes[result.first].value] = 0;
    Ways ways;
    for (Case& payoff : cases_of(rules.nodes[result.first + 1]))
        if (conjoin_comparison(Op::less, true, {}, payoff.value, payoff.when) && settle(payoff.when))
            ways.push_back(std::move(payoff.when));
    return conjoin_one_of(std::move(ways), into);
}

// The first end rule that holds decides the game, so a win needs each earlier one that may not win to fail.
void GameWriter::write_goal(const GroundLiterals& invariants) {
    Ways wins;
    std::vector<Goal> earlier;
    for (const Clause& end : rules.clauses) {
        if (end.kind != Clause::Kind::end) continue;
        GroundLiterals way;
        if (conjoin_win(end, way) && std::ranges::all_of(earlier, [&](Goal goal) { return conjoin(goal, way); }) &&
            settle(way))
            wins.push_back(std::move(way));
        if (!is_sure_win(rules, end)) earlier.push_back(goal_of(rules.nodes[end.condition], false));
    }
    task.goal = invariants;
    task.goal.push_back(negative(busy_));
    task.unsolvable = !conjoin_one_of(std::move(wins), task.goal) || !settle(task.goal);
}

// Moving on from a win need not be forbidden, since a plan is cut off at its first.
std::optional<GroundLiterals> GameWriter::needs_of_every_move(const GroundLiterals& invariants) {
    GroundLiterals needs;
    conjoin_one_of(task.facts[unmoved_].initial ? Ways{invariants, {positive(unmoved_)}} : Ways{invariants}, needs);
    is_moving_ = true;
    const bool can_go_on = std::ranges::all_of(rules.clauses, [&](const Clause& end) {
        return end.kind != Clause::Kind::end || is_sure_win(rules, end) ||
               conjoin(goal_of(rules.nodes[end.condition], false), needs);
    });
    is_moving_ = false;
    if (!can_go_on || !settle(needs)) return std::nullopt;
    if (needs.size() > 2) {  // rather than repeat them in every operator
        const Fact all = add_fact({.derived = true});
        add_axioms(all, {std::exchange(needs, {positive(all)})});
    }
    needs.push_back(negative(busy_));
    return needs;
}

void GameWriter::write_calls(const Tuple& call, const GroundLiterals& needs, const GroundLiterals& results) {
    const Action& action = rules.actions[call[0]];
    each_call(call, [&](const GroundLiterals& own_needs) {
        Tuple tuple = {rules.relations.size + call[0]};
        tuple.insert(tuple.end(), frame.begin(), frame.begin() + action.parameters.count);
        if (const auto precondition = both(own_needs, needs))
            write_move({atoms.find_or_add(tuple), action.is_step ? 0 : 1, *precondition, {{{}, results}}}, action);
    });
}

// If no binding of a step is possible, the move ends there. That is an operator too, with no name.
void GameWriter::write_step(const Tuple& call) {
    const Fact due = calls_[call];
    const GroundLiterals done = {negative(busy_), negative(due)};
    write_calls(call, {positive(due)}, done);
    Ways ways;
    each_call(call, [&](GroundLiterals needs) { ways.push_back(std::move(needs)); });
    if (Operator end = {-1, 0, {positive(due)}, {{{}, done}}}; conjoin_none_of(ways, end.precondition))
        add_operator(std::move(end), true);
}

Fact GameWriter::fact_of_call(const Tuple& call) {
    const auto [entry, fresh] = calls_.try_emplace(call);
    if (!fresh) return entry->second;
    steps_.push_back(call);
    return entry->second = add_fact({});
}

// Operators without conditional effects suit the heuristics best. So where the effect reads functions, there is one for
// each choice of their values, if those are few.
void GameWriter::write_move(const Operator& bare, const Action& action) {
    for (const GroundLiteral literal : bare.precondition) {
        const int atom = task.facts[fact_of(literal)].atom;
        if (atom < 0 || is_negative(literal) || rules.relations[atoms[atom][0]].kind != Relation::Kind::function)
            continue;
        const std::span<const int> valued = atoms[atom];
        assumed_[{valued.begin(), valued.end() - 1}] = valued.back();
    }
    const std::function<void(const Operator&, int)> write_variants = [&](const Operator& so_far, int variants) {
        Operator op = so_far;
        Ways faults;
        read_.clear();
        add_effect(rules.nodes[action.effect], {}, op, faults);
        make_set(read_);
        double needed = variants;
        for (const Tuple& tuple : read_) needed *= rules.types[rules.relations[tuple[0]].value_type].size;
        if (read_.empty() || needed > most_variants) {
            spend(256);
            if (conjoin_none_of(faults, op.precondition)) add_operator(std::move(op), true);
            return;
        }
        const Tuple tuple = read_[0];
        const int type = rules.relations[tuple[0]].value_type;
        for (int n = 0; n < rules.types[type].size; ++n) {
            op = so_far;
            op.precondition.push_back(positive(fact_of_value(tuple, assumed_[tuple] = rules.member(type, n))));
            write_variants(op, variants * rules.types[type].size);
        }
        assumed_.erase(tuple);
    };
    write_variants(bare, 1);
    assumed_.clear();
}

// `faults` gets the conditions under which the effect would be a rules error.
void GameWriter::add_effect(const Node& node, const GroundLiterals& condition, Operator& op, Ways& faults) {
    const std::span<const Node> parts = children(rules, node);
    switch (EffectOp(node.op)) {
        case EffectOp::effects:
            for (const Node& part : parts) add_effect(part, condition, op, faults);
            return;
        case EffectOp::for_each:
            for_each_instance(node, [&] {
                add_effect(parts.back(), condition, op, faults);
                return true;
            });
            return;
        case EffectOp::when:
            if (GroundLiterals narrowed = condition; conjoin(goal_of(parts[0]), narrowed) && settle(narrowed))
                add_effect(parts[1], narrowed, op, faults);
            return;
        case EffectOp::add_fact:
        case EffectOp::delete_fact:
        case EffectOp::assign:
        case EffectOp::increase:
        case EffectOp::then: {
            const int arguments = node.op == Op::then ? node.count : rules.relations[node.value].arguments.count;
            return each_tuple(node, arguments, [&](const GroundLiterals& when, const Tuple& tuple) {
                if (const auto narrowed = both(condition, when)) add_change(node, *narrowed, tuple, op, faults);
            });
        }
        case EffectOp::turn:
        case EffectOp::progress:
            return;  // there is one player, and plans ignore match rules
    }
    misplaced(node.op);
}

void GameWriter::add_change(const Node& node, const GroundLiterals& condition, const Tuple& tuple, Operator& op,
                            Ways& faults) {
    if (node.op == Op::then) return op.effects.push_back({condition, {positive(busy_), positive(fact_of_call(tuple))}});
    if (!is_typed(tuple)) {
        if (node.op != Op::delete_fact) faults.push_back(condition);
        return;
    }
    if (node.op == Op::add_fact || node.op == Op::delete_fact)
        return op.effects.push_back(
            {condition, {(node.op == Op::add_fact ? positive : negative)(fact_of_tuple(tuple))}});

    const Fluent fluent = fluent_of(tuple);
    const int type = rules.relations[node.value].value_type;
    const Cases values = cases_of(children(rules, node).back());
    for (const Case& value : fluent.quantity < 0 ? as_constants(values) : values) {
        const std::optional<GroundLiterals> when = both(condition, value.when);
        if (!when) continue;
        if (fluent.quantity >= 0) {
            op.effects.push_back({*when, {}, {{fluent.quantity, value.value, node.op == Op::assign}}});
        } else if (rules.place(type, constant_of(value)) < 0) {
            faults.push_back(*when);
        } else {
            GroundLiterals results = {positive(fact_of_value(tuple, constant_of(value)))};
            if (const auto old = assumed_.find(tuple); old != assumed_.end())
                results.push_back(negative(fact_of_value(tuple, old->second)));
            else
                for (int n = 0; n < rules.types[type].size; ++n) results.push_back(negative(fluent.first_fact + n));
            spend(16 + results.size());
            op.effects.push_back({*when, std::move(results)});
        }
    }
}

}  // namespace precept::detail::planning
