#pragma once

#include <precept/engine/planner/games/fixed.hpp>
#include <precept/engine/planner/ground/writer.hpp>

namespace precept::detail::planning {

/// Thrown for a game that is too large to write out, or that uses what a ground task cannot say.
struct NotGroundable {
    const char* reason;
};

/// Writes out a game for one player, from a position that is not finished, as a task whose plans are its wins.
///
/// A function with few values becomes a fact for each. One that is counted up or down, or that has many, becomes a
/// quantity. A move with steps becomes an operator for each, of which only the first costs anything.
class GameWriter final : public TaskWriter {
public:
    /// The position must outlive this.
    GameWriter(const Rules& of, const Word* position, Account& account);

    void write() override;
    const Node* goal_condition() const override;

private:
    /// What a term is worth while `when` holds. Exactly one of a term's cases holds in any state.
    struct Case {
        GroundLiterals when = {};
        Linear value = {};
    };
    using Cases = std::vector<Case>;

    /// Hears a condition, and the relation and arguments that a node names under it.
    using TupleVisitor = std::function<void(const GroundLiterals&, const Tuple&)>;

    /// A function with all its arguments.
    struct Fluent {
        int quantity = -1;
        Fact first_fact = -1;  // otherwise, that of its first value, which the others follow
    };

    // terms.cpp
    Cases cases_of(const Node& term);
    Cases cases_of_total(const Node& term);
    Cases cases_of_function(const Node& term);
    Cases cases_of_choice(const Node& condition, const std::function<Cases()>& if_so, const Cases& if_not);
    Cases calculate(Op op, Cases left, Cases right);
    Cases as_constants(const Cases& cases);
    Cases merged(Cases cases);
    Interval extent_of(const Linear& sum) const;
    void each_tuple(const Node& node, int arguments, const TupleVisitor& visit);
    const Fluent& fluent_of(const Tuple& tuple);
    Fact fact_of_value(const Tuple& tuple, Value value);
    static std::optional<GroundLiterals> both(GroundLiterals one, const GroundLiterals& other);
    static Value constant_of(const Case& known);
    void spend(std::size_t steps);

    // conditions.cpp
    bool conjoin_atom(Goal goal, GroundLiterals& into) override;
    bool for_each_instance(const Node& quantifier, const std::function<bool()>& visit) override;
    bool conjoin_stuck(Goal goal, GroundLiterals& into);
    bool conjoin_by_arguments(Goal goal, GroundLiterals& into);
    bool conjoin_instance(Op op, bool wanted, const Tuple& tuple, GroundLiterals& into);
    bool conjoin_sides(Goal goal, GroundLiterals& into);
    bool conjoin_definition(const Tuple& tuple, bool wanted, GroundLiterals& into);
    bool conjoin_either(Ways ways, const Ways& other_ways, GroundLiterals& into);
    Ways ways_to_move(const Tuple& call);
    void each_call(const Tuple& call, const std::function<void(GroundLiterals)>& visit);
    Fact fact_of_tuple(const Tuple& tuple);
    bool is_typed(const Tuple& tuple) const { return rules.address(rules.relations[tuple[0]], tuple.data() + 1) >= 0; }

    // moves.cpp
    void write_goal(const GroundLiterals& invariants);
    bool conjoin_win(const Clause& end, GroundLiterals& into);
    std::optional<GroundLiterals> needs_of_every_move(const GroundLiterals& invariants);
    void write_calls(const Tuple& call, const GroundLiterals& needs, const GroundLiterals& results);
    void write_move(const Operator& bare, const Action& action);
    void write_step(const Tuple& call);
    void add_effect(const Node& node, const GroundLiterals& condition, Operator& op, Ways& faults);
    void add_change(const Node& node, const GroundLiterals& condition, const Tuple& tuple, Operator& op, Ways& faults);
    Fact fact_of_call(const Tuple& call);

    FixedPart fixed_;
    const Word* position_;
    std::uint64_t last_step_;
    std::map<Tuple, Fluent> fluents_;
    std::map<Tuple, Fact> facts_;
    std::map<std::pair<Tuple, bool>, std::optional<GroundLiterals>> definitions_;
    std::vector<Tuple> recursive_facts_;  // whose axioms are still to be written

    // While an effect is written, the values that its precondition gives functions, and the others that it reads.
    std::map<Tuple, Value> assumed_;
    std::vector<Tuple> read_;

    bool is_moving_ = false;  // so `(stuck)` is false
    Fact busy_ = -1;          // holds in the middle of a move
    Fact unmoved_ = -1;       // holds at the start, if that breaks an invariant
    std::map<Tuple, Fact> calls_;
    std::vector<Tuple> steps_;  // the calls that are still to be written
};

}  // namespace precept::detail::planning
