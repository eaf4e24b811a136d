#pragma once

#include <precept/rules/masks/program.hpp>
#include <precept/rules/model/hash_index.hpp>
#include <precept/rules/plain/moves.hpp>

#include <cstdint>

namespace precept::detail::masks {

/// Writes the rules out for one mover. A program is built backwards: each function is told where play goes on after
/// the instructions that it adds, and returns where they start.
class Grounder {
public:
    constexpr Grounder(const Rules& rules, Value mover, Program& into)
        : rules_(rules), nodes_(rules.nodes.data), evaluator_(rules, nullptr, mover), program_(into) {
        evaluator_.is_metered = true;
    }

    /// `query` is the node of a further condition, or -1.
    constexpr void ground(int query) {
        plain::Frame frame;
        int invariants = accepted;
        int ends = rejected;
        for (int index = rules_.clauses.size - 1; index >= 0; --index) {
            const Clause& clause = rules_.clauses.data[index];
            if (clause.kind == Clause::Kind::invariant)
                invariants = condition(nodes_[clause.condition], true, frame, invariants, rejected);
            if (clause.kind == Clause::Kind::end)
                ends = condition(nodes_[clause.condition], true, frame, ended_by(index), ends);
        }
        const int asked = query < 0 ? rejected : condition(nodes_[query], true, frame, accepted, rejected);
        if (is_tired()) return;
        program_.invariants = invariants;
        program_.ends = ends;
        program_.query = asked;
        if (rules_.sifts_moves()) return;
        const int moves = all_moves();
        if (!is_tired()) program_.moves = moves;
        program_.name_count = has_static_names_ ? names_.size : 0;
    }

private:
    using Kind = Instruction::Kind;

    /// About half of what Clang allows in one constant evaluation, in bindings tried and nodes visited.
    static constexpr int most_work = 9'000;
    static constexpr int work_of_a_name = 4;
    static constexpr int most_depth = 40;  // of definitions and variables, since compilers limit nested calls

    /// Conditions that must all come out as `wanted`, for some variables.
    struct Goals {
        Range variables;
        const Node* parts;
        int count;
        bool wanted;
    };

    constexpr bool is_tired() const { return work_ + evaluator_.work_done() > most_work; }

    constexpr int add(const Instruction& instruction) {
        if (program_.size == Program::room) work_ = most_work + 1;
        if (work_ > most_work) return ask_plain;
        program_.code[program_.size] = instruction;
        return program_.size++;
    }

    /// An instruction that hands the plain evaluator a node or an action, with the values of its variables.
    constexpr int add_plain(Kind kind, int index, plain::Slots slots, const Value* frame, int yes, int no, int name) {
        if (program_.value_count + max_variables > Program::room) work_ = most_work + 1;
        if (work_ > most_work) return ask_plain;
        const auto first = static_cast<Word>(program_.value_count);
        for (plain::Slots left = slots; left != 0; left &= left - 1)
            program_.values[program_.value_count++] = frame[__builtin_ctzll(left)];
        return add({kind, index, slots, first, yes, no, name});
    }

    /// Tests of one word that fail alike become one test.
    constexpr int test(std::int64_t address, Word mask, Word bits, int yes, int no) {
        const int word = static_cast<int>(address / 64);
        mask <<= address % 64;
        bits <<= address % 64;
        if (yes >= 0) {
            const Instruction& next = program_.code[yes];
            if (next.kind == Kind::test && next.index == word && next.no == no && (next.mask & mask) == 0)
                return add({Kind::test, word, mask | next.mask, bits | next.bits, next.yes, no, 0});
        }
        return add({Kind::test, word, mask, bits, yes, no, 0});
    }

    /// Changes to one word that follow each other become one, in which the later has the last say.
    constexpr int change(std::int64_t address, Word mask, Word bits, int next) {
        const int word = static_cast<int>(address / 64);
        mask <<= address % 64;
        bits <<= address % 64;
        if (next >= 0) {
            const Instruction& later = program_.code[next];
            if (later.kind == Kind::change && later.index == word)
                return add({Kind::change, word, mask | later.mask, (bits & ~later.mask) | later.bits, later.yes, 0, 0});
        }
        return add({Kind::change, word, mask, bits, next, 0, 0});
    }

    constexpr bool is_static(const Node& node) const { return node.timeless || plain::is_static(rules_, node); }

    constexpr bool has_static_terms(const Node& node, int count) const {
        for (const Node *term = nodes_ + node.first, *end = term + count; term != end; ++term)
            if (!is_static(*term)) return false;
        return true;
    }

    constexpr Goals goals_of(Range variables, const Node* condition, bool wanted) const {
        for (; condition->op == Op::negation; wanted = !wanted) condition = nodes_ + condition->first;
        if (condition->op != (wanted ? Op::conjunction : Op::disjunction)) return {variables, condition, 1, wanted};
        return {variables, nodes_ + condition->first, condition->count, wanted};
    }

    /// Tries the bindings that meet some goals, in the plain evaluator's order, and then goes to `next`. Each goal is
    /// tested as soon as its variables are bound. `found(after)` adds what a binding does, and then goes to `after`.
    template <class Found>
    constexpr int each_binding(const Goals& goals, Value* frame, int next, Found found) {
        depth_ += goals.variables.count;
        const int entry = bind(goals, 0, plain::slots_of(rules_, goals.variables), frame, next, found);
        depth_ -= goals.variables.count;
        return entry;
    }

    template <class Found>
    constexpr int bind(const Goals& goals, int first, plain::Slots open, Value* frame, int next, Found& found) {
        if (++work_; is_tired()) return ask_plain;
        int goal = first;
        for (; goal < goals.count && (goals.parts[goal].free & open) == 0; ++goal)
            if (is_static(goals.parts[goal]) && evaluator_.holds(goals.parts[goal], frame) != goals.wanted) return next;
        int entry = open == 0 ? found(next) : bind_one(goals, goal, open, frame, next, found);
        while (goal-- > first)
            if (!is_static(goals.parts[goal])) entry = condition(goals.parts[goal], goals.wanted, frame, entry, next);
        return entry;
    }

    template <class Found>
    constexpr int bind_one(const Goals& goals, int goal, plain::Slots open, Value* frame, int next, Found& found) {
        const plain::Slots needed = goal < goals.count ? goals.parts[goal].free & open : open;
        const Node* variable = nodes_ + goals.variables.first;
        while ((needed >> variable->value & 1) == 0) ++variable;
        const Type& type = rules_.types.data[variable->type];
        const int slot = variable->value;
        const long long lowest = type.sort == Sort::cell ? 0 : type.low;
        for (long long base = lowest + (type.high - lowest) / 64 * 64; base >= lowest && !is_tired(); base -= 64) {
            if (type.size == 0) break;
            Word values = plain::values_between(base, type.high);
            plain::Narrowing<plain::Evaluator> narrowing = {evaluator_, static_cast<Value>(base)};
            work_ += 2;
            for (int i = goal; i < goals.count; ++i)
                if ((goals.parts[i].free >> slot & 1) != 0 && is_static(goals.parts[i]))
                    values = narrowing.keep(values, goals.parts[i], goals.wanted, {frame, open, slot});
            while (values != 0) {
                const int highest = 63 - __builtin_clzll(values);
                values ^= Word{1} << highest;
                frame[slot] = narrowing.base + highest;
                if (rules_.place(variable->type, frame[slot]) >= 0)
                    next = bind(goals, goal, open & ~(plain::Slots{1} << slot), frame, next, found);
            }
        }
        return next;
    }

    /// Goes to `yes` if the node comes out as `wanted`, and else to `no`.
    constexpr int condition(const Node& node, bool wanted, Value* frame, int yes, int no) {
        if (++work_; yes == no || work_ > most_work) return no;
        if (node.timeless) return evaluator_.holds(node, frame) == wanted ? yes : no;
        switch (ConditionOp(node.op)) {
            case ConditionOp::fact: {
                if (!has_static_terms(node, node.count)) break;
                if (rules_.relations.data[node.value].timeless)
                    return evaluator_.holds(node, frame) == wanted ? yes : no;
                const std::int64_t address = evaluator_.address_of(node, frame);
                return address < 0 ? (wanted ? no : yes) : test(address, 1, wanted ? 1 : 0, yes, no);
            }
            case ConditionOp::derived:
                if (!has_static_terms(node, node.count)) break;
                if (rules_.relations.data[node.value].timeless)
                    return evaluator_.holds(node, frame) == wanted ? yes : no;
                if (rules_.relations.data[node.value].cycle >= 0 || depth_ > most_depth) break;
                return definition(node, wanted, frame, yes, no);
            case ConditionOp::negation:
                return condition(nodes_[node.first], !wanted, frame, yes, no);
            case ConditionOp::conjunction:
            case ConditionOp::disjunction: {
                const bool needs_all = (node.op == Op::conjunction) == wanted;
                for (int i = node.count - 1; i >= 0; --i)
                    (needs_all ? yes : no) = condition(nodes_[node.first + i], wanted, frame, yes, no);
                return needs_all ? yes : no;
            }
            case ConditionOp::exists:
            case ConditionOp::forall: {
                const bool is_exists = node.op == Op::exists;
                const int witnessed = is_exists == wanted ? yes : no;
                const Goals goals = goals_of({node.first, node.value}, nodes_ + node.first + node.value, is_exists);
                return each_binding(goals, frame, is_exists == wanted ? no : yes, Constantly{witnessed});
            }
            case ConditionOp::equal:
                for (const int side : {0, 1})
                    if (is_stored(nodes_[node.first + side]) && is_static(nodes_[node.first + 1 - side]))
                        return equation(nodes_[node.first + side], evaluator_.value(node.first + 1 - side, frame),
                                        frame, wanted ? yes : no, wanted ? no : yes);
                [[fallthrough]];
            case ConditionOp::less:
            case ConditionOp::less_equal:
            case ConditionOp::step:
            case ConditionOp::leap:
            case ConditionOp::ray:
            case ConditionOp::between:
            case ConditionOp::beside:
            case ConditionOp::cornerwise:
                if (!has_static_terms(node, node.count)) break;
                return evaluator_.holds(node, frame) == wanted ? yes : no;
            case ConditionOp::can:
            case ConditionOp::stuck:
                break;
        }
        const int index = static_cast<int>(&node - nodes_);
        return add_plain(Kind::evaluate, index, node.free, frame, wanted ? yes : no, wanted ? no : yes, 0);
    }

    struct Constantly {
        int entry;
        constexpr int operator()(int) const { return entry; }
    };

    constexpr int definition(const Node& node, bool wanted, Value* frame, int yes, int no) {
        const Relation& relation = rules_.relations.data[node.value];
        plain::Frame inner;
        for (int i = 0; i < node.count; ++i) inner[i] = evaluator_.value(node.first + i, frame);
        if (rules_.address(relation, inner) < 0) return wanted ? no : yes;
        ++depth_;
        const int entry = condition(nodes_[relation.body], wanted, inner, yes, no);
        --depth_;
        return entry;
    }

    /// Whether a term is a number or other value whose place in a position is known.
    constexpr bool is_stored(const Node& term) const {
        return term.op == Op::function && !rules_.relations.data[term.value].timeless &&
               has_static_terms(term, term.count);
    }

    constexpr Word bits_for(const Relation& function, Value value) const {
        return static_cast<Word>(static_cast<long long>(value) - rules_.types.data[function.value_type].low);
    }

    constexpr int equation(const Node& stored, Value value, Value* frame, int yes, int no) {
        const Relation& function = rules_.relations.data[stored.value];
        const std::int64_t address = evaluator_.address_of(stored, frame);
        if (address < 0 || rules_.place(function.value_type, value) < 0) return no;
        return test(address, plain::number_mask(function), bits_for(function, value), yes, no);
    }

    /// Either the deletions of an effect, or else all that it does besides.
    constexpr int effect(const Node& node, bool deleting, Value* frame, int next) {
        if (++work_; work_ > most_work || !is_maskable_) return next;
        const Node* const children = nodes_ + node.first;
        switch (EffectOp(node.op)) {
            case EffectOp::effects:
                for (int i = node.count - 1; i >= 0; --i) next = effect(children[i], deleting, frame, next);
                return next;
            case EffectOp::when:
                if (is_static(*children) && !evaluator_.holds(*children, frame)) return next;
                return condition(*children, true, frame, effect(children[1], deleting, frame, next), next);
            case EffectOp::for_each: {
                const Node* body = children + node.value;
                const Range variables = {node.first, node.value};
                const Node* const guard = body->op == Op::when ? nodes_ + body->first : nullptr;
                const Goals goals =
                    guard != nullptr ? goals_of(variables, guard, true) : Goals{variables, nullptr, 0, true};
                const Node& made = guard != nullptr ? guard[1] : *body;
                return each_binding(goals, frame, next,
                                    [&](int after) { return effect(made, deleting, frame, after); });
            }
            case EffectOp::add_fact:
            case EffectOp::delete_fact: {
                if (deleting != (node.op == Op::delete_fact)) return next;
                if (!has_static_terms(node, node.count)) break;
                const std::int64_t address = evaluator_.address_of(node, frame);
                if (address < 0) return deleting ? next : ask_plain;
                return change(address, 1, deleting ? 0 : 1, next);
            }
            case EffectOp::assign:
            case EffectOp::turn:
                if (deleting) return next;
                if (!has_static_terms(node, node.count)) break;
                return assignment(node, frame, next);
            case EffectOp::progress:
                return next;
            case EffectOp::then:
                return ask_plain;
            case EffectOp::increase:
                break;
        }
        is_maskable_ = false;
        return next;
    }

    /// Whatever may be a rules error is left to the plain evaluator, which words it.
    constexpr int assignment(const Node& node, Value* frame, int next) {
        const Value value = evaluator_.value(node.first + node.count - 1, frame);
        const bool is_turn = node.op == Op::turn;
        const std::int64_t address = is_turn ? 0 : evaluator_.address_of(node, frame);
        const Relation* const function = is_turn ? nullptr : rules_.relations.data + node.value;
        if (address < 0 || rules_.place(is_turn ? Rules::player_type : function->value_type, value) < 0)
            return ask_plain;
        for (const std::int64_t other : assigned_) is_maskable_ = is_maskable_ && other != address;
        work_ += assigned_.push(address) / 16;
        if (is_turn) return change(0, ~Word{0}, static_cast<Word>(value), next);
        return change(address, plain::number_mask(*function), bits_for(*function, value), next);
    }

    constexpr int name_number(const Action& action, Value* frame) {
        has_static_names_ = has_static_names_ && is_static(nodes_[action.notation]);
        if (!has_static_names_) return 0;
        work_ += work_of_a_name;
        Text name;
        plain::write_part(name, evaluator_, nodes_[action.notation], frame);
        std::uint32_t hash = 0;
        for (const char letter : name) hash = hash * 37 + static_cast<unsigned char>(letter);
        return name_index_.find_or_add(
            hash, [&](int other) { return names_.data[other] == name; }, [&] { return names_.push(name); });
    }

    constexpr int move(int index, Value* frame, int next) {
        const Action& action = rules_.actions.data[index];
        const int name = name_number(action, frame);
        is_maskable_ = true;
        assigned_.size = 0;
        int entry = accepted;
        if (action.effect >= 0)
            for (const bool deleting : {false, true}) entry = effect(nodes_[action.effect], deleting, frame, entry);
        if (!is_maskable_)
            return add_plain(Kind::plain_move, index, plain::slots_of(rules_, action.parameters), frame, 0, next, name);
        return add(
            {Kind::move, 0, 0, static_cast<Word>(rules_.turn_after(action, evaluator_.mover)), entry, next, name});
    }

    /// Calls `found(action, frame, after)` for the bindings of either chance's actions or the players'.
    template <class Found>
    constexpr int each_action(bool of_chance, int next, Found found) {
        plain::Frame frame;
        for (int index = rules_.actions.size - 1; index >= 0; --index) {
            const Action& action = rules_.actions.data[index];
            if (action.is_step || action.is_chance != of_chance) continue;
            const Goals goals = goals_of(action.parameters, nodes_ + action.precondition, true);
            next = each_binding(goals, frame, next, [&](int after) { return found(index, frame, after); });
        }
        return next;
    }

    /// No player may move while chance is due.
    constexpr int all_moves() {
        const auto make = [&](int action, Value* frame, int after) { return move(action, frame, after); };
        const int chosen = each_action(false, accepted, make);
        const int drawn = each_action(true, accepted, make);
        return each_action(true, chosen, [&](int, Value*, int) { return drawn; });
    }

    const Rules& rules_;
    const Node* nodes_;
    plain::Evaluator evaluator_;  // has no position, and is asked only what needs none
    Program& program_;
    int work_ = 0;
    int depth_ = 0;

    bool has_static_names_ = true;
    Table<Text> names_;
    HashIndex<> name_index_;

    // Of the move being written.
    bool is_maskable_ = true;
    Table<std::int64_t> assigned_;
};

/// The program for one mover.
struct Grounded : Program {
    constexpr Grounded(const Rules& rules, Value mover, int asked) { Grounder(rules, mover, *this).ground(asked); }
};

}  // namespace precept::detail::masks
