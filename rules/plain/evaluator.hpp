#pragma once

#include <precept/rules/plain/arithmetic.hpp>
#include <precept/rules/plain/chains.hpp>
#include <precept/rules/plain/effects.hpp>
#include <precept/rules/plain/fixed_point.hpp>
#include <precept/rules/plain/search.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace precept::detail::plain {

/// What match rules know of the moves so far.
struct History {
    int repeats = 1;  // how often the position has arisen, this time included
    int quiet_plies = 0;
};

/// Evaluates terms and conditions in one position, which must not change meanwhile.
///
/// A compiler runs this too, and pays for every call and every store. That is why members are public, tables are read
/// through `data`, and bits are counted by built-ins. No arm of a `?:` may make a Table: g++ 12 frees it too early.
template <class Memory>
class BasicEvaluator {
public:
    const Rules& rules;
    const Node* nodes;
    Memory position;
    Memory timeless;
    Value mover;
    History history = {};

    // A caller who knows whether some move is possible may say so, and `stuck` need not look.
    bool has_move = false;
    bool has_no_move = false;

    bool is_looking_ahead = false;     // it is at the position after a move, for that move's `:leaves`
    const Origin* asked_at = nullptr;  // the rule being evaluated, to blame if it is too costly
    Text* fault = nullptr;             // if set, a move's rules error is kept there, since a compiler cannot catch one

    constexpr BasicEvaluator(const Rules& of, Memory facts, Memory timeless_facts, Value player)
        : rules(of), nodes(of.nodes.data), position(facts), timeless(timeless_facts), mover(player) {}

    /// `facts` may be null if only timeless nodes are read.
    constexpr BasicEvaluator(const Rules& of, Memory facts, Value player, History past = {})
        : rules(of), nodes(of.nodes.data), position(facts), timeless(of.timeless.data), mover(player), history(past) {}

    /// Looks at another position on behalf of `outer`: the mover is the same, and so are the limits on its work.
    constexpr BasicEvaluator(BasicEvaluator& outer, Memory facts)
        : rules(outer.rules),
          nodes(outer.nodes),
          position(facts),
          timeless(outer.timeless),
          mover(outer.mover),
          history(outer.history),
          is_metered(outer.is_metered),
          root_(outer.root_ != nullptr ? outer.root_ : &outer) {}

    BasicEvaluator(const BasicEvaluator&) = delete;
    BasicEvaluator& operator=(const BasicEvaluator&) = delete;
    constexpr ~BasicEvaluator() { delete recursive_; }

    /// `frame` has the values of the node's free variables, and room for those that it binds.
    constexpr bool holds(int node, Value* frame) { return node < 0 || holds(nodes[node], frame); }
    constexpr Value value(int node, Value* frame) { return value(nodes[node], frame); }

    /// Calls `visit()` with each binding of `variables` in `frame` that satisfies a condition, until one returns true.
    /// Returns whether one did. With `{}` for `visit`, it only says whether there is such a binding.
    constexpr bool each_binding(Range variables, int condition, Value* frame, Callback<bool()> visit) {
        return search(variables, condition < 0 ? nullptr : nodes + condition, true, frame, visit);
    }

    /// The same for a condition, or none, that is to come out as `wanted`. The slots `bound` keep their values.
    constexpr bool search(Range variables, const Node* condition, bool wanted, Value* frame, Callback<bool()> visit,
                          Slots bound = 0) {
        for (; condition != nullptr && condition->op == Op::negation; wanted = !wanted)
            condition = nodes + condition->first;
        const bool is_list = condition != nullptr && condition->op == (wanted ? Op::conjunction : Op::disjunction);
        const Node* parts = is_list ? nodes + condition->first : condition;
        const int count = is_list ? condition->count : condition != nullptr;
        Search<BasicEvaluator> search = {*this, variables, frame, visit, parts, count, wanted};
        return search.from(0, slots_of(rules, variables) & ~bound);
    }

    constexpr bool holds(const Node& node, Value* frame) {
        switch (ConditionOp(node.op)) {
            case ConditionOp::fact: {
                const std::int64_t address = address_of(node, frame);
                return address >= 0 && (word_at(rules.relations.data[node.value], address) >> address % 64 & 1) != 0;
            }
            case ConditionOp::derived:
                return derived_holds(node, frame);
            case ConditionOp::conjunction:
                for (int i = 0; i < node.count; ++i)
                    if (!holds(nodes[node.first + i], frame)) return false;
                return true;
            case ConditionOp::disjunction:
                for (int i = 0; i < node.count; ++i)
                    if (holds(nodes[node.first + i], frame)) return true;
                return false;
            case ConditionOp::negation:
                return !holds(nodes[node.first], frame);
            case ConditionOp::exists:
                return search({node.first, node.value}, nodes + node.first + node.value, true, frame, {});
            case ConditionOp::forall:
                return !search({node.first, node.value}, nodes + node.first + node.value, false, frame, {});
            case ConditionOp::can:
            case ConditionOp::stuck:
                return moves_allow(node, frame);
            case ConditionOp::equal:
            case ConditionOp::less:
            case ConditionOp::less_equal:
                return comparison_holds(node, frame);
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                return board_fact_holds(node, frame);
        }
        misplaced(node.op);
    }

    constexpr Value value(const Node& node, Value* frame) {
        if (node.op == Op::variable) return frame[node.value];
        return node.op == Op::constant ? node.value : node.op == Op::mover ? mover : computed(node, frame);
    }

    /// Whether the precondition of some chance action holds. Then no player may move.
    constexpr bool is_chance_due() {
        if (chance_is_due_ < 0) {
            bool is_due = false;
            for (Value action = 0; action < rules.actions.size && !is_due; ++action)
                is_due = rules.actions.data[action].is_chance && is_applicable(*this, action);
            chance_is_due_ = is_due ? 1 : 0;
        }
        return chance_is_due_ != 0;
    }

    /// Whether a move from this position may begin with the action, its precondition aside.
    constexpr bool may_start(const Action& action) {
        return !action.is_step && (!rules.has_chance || action.is_chance || !is_chance_due());
    }

    /// Whether no move is possible.
    constexpr bool is_stuck() {
        if (has_no_move) return true;
        for (Value action = 0; action < rules.actions.size && !has_move; ++action)
            has_move = may_start(rules.actions.data[action]) && is_possible(*this, Binding(&action, 1), true);
        return has_no_move = !has_move;
    }

    /// The address of the fact or number that a node names, or -1 if an argument is outside its type.
    constexpr std::int64_t address_of(const Node& node, Value* frame) {
        const Relation& relation = rules.relations.data[node.value];
        std::int64_t address = relation.address;
        const Argument* argument = rules.arguments.data + relation.arguments.first;
        for (const Node *term = nodes + node.first, *end = term + relation.arguments.count; term != end; ++term) {
            const int place =
                rules.place(argument->type, term->op == Op::variable ? frame[term->value] : value(*term, frame));
            if (place < 0) return -1;
            address += place * argument++->stride;
        }
        return address;
    }

    constexpr Word word_at(const Relation& relation, std::int64_t address) const {
        return relation.timeless ? timeless[address / 64] : position[address / 64];
    }

    /// Whether work and stack are accounted for, so that no rules can hang or crash a program. A compiler has limits of
    /// its own, and hot code spares it the next three calls.
    bool is_metered = !__builtin_is_constant_evaluated();

    constexpr void spend(int work) {
        root().work_ += work;
        if (root().work_ > max_work) give_up();
    }
    constexpr void descend() {
        BasicEvaluator& account = root();
        if (account.depth_ == 0) account.earlier_work_ += std::exchange(account.work_, 0);
        ++account.depth_;
        ++account.work_;
        if (account.depth_ > max_depth || account.work_ > max_work) give_up();
    }
    constexpr void ascend() { --root().depth_; }

    /// How many bindings it has tried in all.
    constexpr long long work_done() const { return earlier_work_ + work_; }

private:
    constexpr BasicEvaluator& root() { return root_ != nullptr ? *root_ : *this; }

    [[noreturn]] void give_up() {
        const bool is_too_deep = root().depth_ > max_depth;
        const Origin* const origin = asked_at != nullptr ? asked_at : root().asked_at;
        rules_error(view(place_of(rules, origin != nullptr ? *origin : Origin{})),
                    "the rules are too costly to evaluate: one question ",
                    is_too_deep ? "nests definitions and variables more than " : "tries more than ",
                    is_too_deep ? max_depth : max_work, is_too_deep ? " deep" : " bindings");
    }

    constexpr bool derived_holds(const Node& node, Value* frame) {
        const Relation& relation = rules.relations.data[node.value];
        Frame inner;
        for (int i = 0; i < node.count; ++i) {
            // A variable is a member of its own type, which saves looking.
            const Node& term = nodes[node.first + i];
            const int type = rules.arguments.data[relation.arguments.first + i].type;
            inner[i] = term.op == Op::variable ? frame[term.value] : value(term, frame);
            if ((term.op != Op::variable || term.type != type) && rules.place(type, inner[i]) < 0) return false;
        }
        if (is_metered) descend();
        const bool truth = relation.cycle < 0 ? holds(nodes[relation.body], inner) : recursive_holds(relation, inner);
        if (is_metered) ascend();
        return truth;
    }

    constexpr bool recursive_holds(const Relation& relation, const Value* arguments) {
        if (recursive_ == nullptr) recursive_ = new FixedPoint;
        return recursive_->holds(relation, rules.address(relation, arguments), arguments,
                                 [this](const Relation& defined, Value* frame) { return holds(defined.body, frame); });
    }

    constexpr bool comparison_holds(const Node& node, Value* frame) {
        const Node* sides = nodes + node.first;
        // A planning task's numbers are fractions, which only its memory can compare.
        if constexpr (requires { position.compares(node, frame); })
            if (rules.types.data[sides[0].type].sort == Sort::number) return position.compares(node, frame);
        const Value left = sides[0].op == Op::variable ? frame[sides[0].value] : value(sides[0], frame);
        const Value right = sides[1].op == Op::constant ? sides[1].value : value(sides[1], frame);
        return compare(node.op, left, right);
    }

    constexpr bool board_fact_holds(const Node& node, Value* frame) {
        Value arguments[4];
        Value* argument = arguments;
        for (const Node *term = nodes + node.first, *end = term + node.count; term != end; ++term) {
            *argument = term->op == Op::variable ? frame[term->value] : value(*term, frame);
            if (*argument++ == no_value) return false;
        }
        return geometry_holds(rules, node.op, arguments);
    }

    /// Answers `can` and `stuck`.
    constexpr bool moves_allow(const Node& node, Value* frame) {
        if constexpr (std::is_same_v<Memory, const Word*>) {
            if (node.op == Op::stuck) return is_stuck();
            Binding call;
            call.push(node.value);
            for (int i = 0; i < node.count; ++i) call.push(value(nodes[node.first + i], frame));
            descend();
            const bool possible = is_possible(*this, call);
            ascend();
            return possible;
        } else {
            rules_error("a planning task cannot ask `can` or `stuck`");
        }
    }

    constexpr Value computed(const Node& node, Value* frame) {
        switch (TermOp(node.op)) {
            case TermOp::constant:
            case TermOp::variable:
            case TermOp::mover:
                return value(node, frame);
            case TermOp::function: {
                const Relation& function = rules.relations.data[node.value];
                const std::int64_t address = address_of(node, frame);
                if (address < 0) return no_value;
                return read_number(rules, function, address, function.timeless ? timeless : position);
            }
            case TermOp::count:
            case TermOp::sum:
                return total(node, frame);
            case TermOp::choice:
                return value(nodes[node.first + (holds(nodes[node.first], frame) ? 1 : 2)], frame);
            case TermOp::repeats:
                return history.repeats;
            case TermOp::quiet_plies:
                return history.quiet_plies;
            case TermOp::next:
            case TermOp::add:
            case TermOp::subtract:
            case TermOp::multiply:
            case TermOp::divide:
            case TermOp::minimum:
            case TermOp::maximum:
            case TermOp::modulo:
            case TermOp::cell:
            case TermOp::file:
            case TermOp::rank:
            case TermOp::index: {
                Value result = value(nodes[node.first], frame);
                if (node.count == 1) return calculate(rules, node.op, result);
                for (int i = 1; i < node.count && result != no_value; ++i)
                    result = calculate(rules, node.op, result, value(nodes[node.first + i], frame));
                return result;
            }
        }
        misplaced(node.op);
    }

    constexpr Value total(const Node& node, Value* frame) {
        const Node* condition = nodes + node.first + node.value;
        Value sum = 0;
        search({node.first, node.value}, condition, true, frame, [&] {
            sum = node.op == Op::count ? sum + 1 : calculate(rules, Op::add, sum, value(condition[1], frame));
            return false;
        });
        return sum;
    }

    BasicEvaluator* root_ = nullptr;   // who keeps the account of work, if not this one
    FixedPoint* recursive_ = nullptr;  // owned, and made on first use; std::unique_ptr is not constexpr in C++20
    int work_ = 0;
    long long earlier_work_ = 0;
    int depth_ = 0;
    signed char chance_is_due_ = -1;  // until it is asked
};

/// The evaluator of positions that are laid out in words.
using Evaluator = BasicEvaluator<const Word*>;

/// Whether a node comes out the same in all positions with one mover, so that it can be evaluated without any.
constexpr bool is_static(const Rules& rules, const Node& node) {
    if (node.timeless || node.op == Op::mover) return true;
    if (has_trait(node.op, Operation::of_play)) return false;
    if (has_trait(node.op, Operation::of_relation) && !rules.relations.data[node.value].timeless) return false;
    for (int i = 0; i < node.count; ++i)
        if (!is_static(rules, rules.nodes.data[node.first + i])) return false;
    return true;
}

/// The player to move.
constexpr Value turn_of(const Word* position) { return static_cast<Value>(position[0]); }

}  // namespace precept::detail::plain
