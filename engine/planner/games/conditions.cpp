// A game's conditions, as ground literals.
#include <precept/engine/planner/games/game_writer.hpp>

namespace precept::detail::planning {

bool GameWriter::for_each_instance(const Node& quantifier, const std::function<bool()>& visit) {
    const Node* body = &rules.nodes[quantifier.first + quantifier.value];
    std::optional<Goal> needed;
    if (body->op == Op::when) needed = goal_of(rules.nodes[body->first]);
    if (quantifier.op != Op::for_each) needed = goal_of(*body, quantifier.op == Op::exists);
    return fixed_.each_binding({quantifier.first, quantifier.value}, needed, frame.data(), [&] {
        spend(8);
        return visit();
    });
}

bool GameWriter::conjoin_atom(Goal goal, GroundLiterals& into) {
    spend(8);
    if (fixed_.has(*goal.node)) return fixed_.evaluator.holds(*goal.node, frame.data()) == goal.wanted;
    switch (ConditionOp(goal.node->op)) {
        case ConditionOp::equal:
        case ConditionOp::less:
        case ConditionOp::less_equal:
            return conjoin_sides(goal, into);
        case ConditionOp::stuck:
            return conjoin_stuck(goal, into);
        case ConditionOp::fact:
        case ConditionOp::derived:
        case ConditionOp::can:
        case ConditionOp::step:
        case ConditionOp::leap:
        case ConditionOp::ray:
        case ConditionOp::between:
        case ConditionOp::beside:
        case ConditionOp::cornerwise:
            return conjoin_by_arguments(goal, into);
        case ConditionOp::conjunction:
        case ConditionOp::disjunction:
        case ConditionOp::negation:
        case ConditionOp::exists:
        case ConditionOp::forall:
            break;  // these are no atoms
    }
    misplaced(goal.node->op);
}

bool GameWriter::conjoin_stuck(Goal goal, GroundLiterals& into) {
    if (is_moving_) return !goal.wanted;
    Ways moves;
    for (int action = 0; action < rules.actions.size; ++action)
        if (!rules.actions[action].is_step)
            for (GroundLiterals& way : ways_to_move({action})) moves.push_back(std::move(way));
    return goal.wanted ? conjoin_none_of(moves, into) : conjoin_one_of(std::move(moves), into);
}

bool GameWriter::conjoin_by_arguments(Goal goal, GroundLiterals& into) {
    Ways ways;
    each_tuple(*goal.node, goal.node->count, [&](GroundLiterals when, const Tuple& tuple) {
        if (conjoin_instance(goal.node->op, goal.wanted, tuple, when) && settle(when)) ways.push_back(std::move(when));
    });
    return conjoin_one_of(std::move(ways), into);
}

// A fact, a derived fact, a fact of the board or `can`, with its arguments known.
bool GameWriter::conjoin_instance(Op op, bool wanted, const Tuple& tuple, GroundLiterals& into) {
    if (std::ranges::count(tuple, no_value) > 0) return !wanted;
    if (is_geometry(op)) return plain::geometry_holds(rules, op, tuple.data() + 1) == wanted;
    if (op == Op::can)
        return wanted ? conjoin_one_of(ways_to_move(tuple), into) : conjoin_none_of(ways_to_move(tuple), into);
    if (!is_typed(tuple)) return !wanted;
    const Relation& relation = rules.relations[tuple[0]];
    if (op == Op::derived && relation.cycle < 0) return conjoin_definition(tuple, wanted, into);
    if (op == Op::fact && fixed_.has(tuple[0])) {
        const std::int64_t address = rules.address(relation, tuple.data() + 1);
        return ((fixed_.evaluator.word_at(relation, address) >> address % 64 & 1) != 0) == wanted;
    }
    into.push_back((wanted ? positive : negative)(fact_of_tuple(tuple)));
    return true;
}

Fact GameWriter::fact_of_tuple(const Tuple& tuple) {
    const auto [entry, fresh] = facts_.try_emplace(tuple);
    if (!fresh) return entry->second;
    const Relation& relation = rules.relations[tuple[0]];
    const bool derived = relation.kind == Relation::Kind::derived;
    const std::int64_t address = rules.address(relation, tuple.data() + 1);
    if (derived) recursive_facts_.push_back(tuple);
    const bool holds = !derived && (position_[address / 64] >> address % 64 & 1) != 0;
    return entry->second = add_fact({atoms.find_or_add(tuple), derived, holds});
}

// A definition that is not recursive is written out where it is used, which lets the analysis of mutexes see into it.
bool GameWriter::conjoin_definition(const Tuple& tuple, bool wanted, GroundLiterals& into) {
    const auto [entry, fresh] = definitions_.try_emplace({tuple, wanted});
    if (fresh) {
        const auto callers_frame = frame;
        auto assumptions = std::exchange(assumed_, {});  // the answer is kept, so it must not rest on them
        auto reads = std::move(read_);
        std::copy(tuple.begin() + 1, tuple.end(), frame.begin());
        GroundLiterals meaning;
        if (conjoin(goal_of(rules.nodes[rules.relations[tuple[0]].body], wanted), meaning) && settle(meaning))
            entry->second = std::move(meaning);
        frame = callers_frame;
        assumed_ = std::move(assumptions);
        read_ = std::move(reads);
    }
    if (entry->second) into.insert(into.end(), entry->second->begin(), entry->second->end());
    return entry->second.has_value();
}

bool GameWriter::conjoin_sides(Goal goal, GroundLiterals& into) {
    const Op op = goal.node->op;
    const Cases left = cases_of(rules.nodes[goal.node->first]);
    const Cases right = cases_of(rules.nodes[goal.node->first + 1]);
    Ways ways;
    Ways other_ways;
    bool is_by_facts = true;
    for (const Case& a : left) {
        for (const Case& b : right) {
            spend(16);
            std::optional<GroundLiterals> when = both(a.when, b.when);
            if (!when) continue;
            if (const Linear difference = a.value - b.value; difference.is_constant()) {
                const bool truth = plain::compare(op, constant_of(a), constant_of(b));
                (truth == goal.wanted ? ways : other_ways).push_back(std::move(*when));
                continue;
            }
            is_by_facts = false;
            if (conjoin_comparison(op, goal.wanted, a.value, b.value, *when) && settle(*when)) ways.push_back(*when);
        }
    }
    return is_by_facts ? conjoin_either(std::move(ways), other_ways, into) : conjoin_one_of(std::move(ways), into);
}

// Exactly one of the ways and the other ways holds, so it is enough to say whichever is shorter.
bool GameWriter::conjoin_either(Ways ways, const Ways& other_ways, GroundLiterals& into) {
    const bool is_one_exception = other_ways.size() == 1 && other_ways[0].size() == 1 && ways.size() > 1;
    return other_ways.empty() || is_one_exception ? conjoin_none_of(other_ways, into)
                                                  : conjoin_one_of(std::move(ways), into);
}

// Binds the parameters that a call leaves open, and gives `visit` each precondition that can hold.
void GameWriter::each_call(const Tuple& call, const std::function<void(GroundLiterals)>& visit) {
    const Action& action = rules.actions[call[0]];
    const int given = count_of(call) - 1;
    for (int i = 0; i < given; ++i)
        if (rules.place(parameters(rules, action)[i].type, call[1 + i]) < 0) return;
    const auto callers_frame = frame;
    std::copy(call.begin() + 1, call.end(), frame.begin());
    const Goal precondition = goal_of(rules.nodes[action.precondition]);
    const Range open = {action.parameters.first + given, action.parameters.count - given};
    fixed_.each_binding(open, precondition, frame.data(), [&] {
        spend(32);
        if (GroundLiterals needs; conjoin(precondition, needs) && settle(needs)) visit(std::move(needs));
        return true;
    });
    frame = callers_frame;
}

Ways GameWriter::ways_to_move(const Tuple& call) {
    if (rules.has(Clause::Kind::invariant)) throw NotGroundable{"it has invariants, and asks what moves are possible"};
    Ways ways;
    each_call(call, [&](GroundLiterals needs) { ways.push_back(std::move(needs)); });
    return ways;
}

}  // namespace precept::detail::planning
