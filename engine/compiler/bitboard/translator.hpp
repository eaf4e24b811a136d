#pragma once

#include <precept/engine/compiler/bitboard/constants.hpp>
#include <precept/engine/compiler/bitboard/costs.hpp>

#include <functional>
#include <map>

namespace precept::detail::bitboard {

/// A term as the program computes it. `wire` means nothing where the truth value `defined` is false.
struct Number {
    Wire wire = Circuit::zero;
    std::int64_t low = 0;  // bounds on its value
    std::int64_t high = 0;
    Wire defined = Circuit::ones;
};

/// How many bits tell the numbers from `low` to `high` apart.
inline int bits_between(std::int64_t low, std::int64_t high) {
    return static_cast<int>(std::bit_width(static_cast<Word>(high - low)));
}

/// Turns conditions and terms about one position, with one player to move, into gates.
///
/// A circuit cannot search for bindings, so variables are unrolled here, and a Scope says what each stands for
/// meanwhile. The Circuit folds constants as gates are added, so a binding that can never hold leaves nothing in the
/// kernel.
class Translator {
public:
    /// Hears one binding of some variables, and the anchors at which it satisfies the condition.
    using Visit = std::function<void(const Scope&, const Cells&)>;

    /// Hears one way in which a list of arguments can turn out, and the anchors at which it does.
    using Case = std::function<void(std::span<const Bound>, const Mask& care, const Cells& when)>;

    Translator(const Rules& rules, const Grid& grid, Circuit& circuit, Wires position, Value mover,
               TimelessSets& timeless);

    /// The anchors, among those in `scope.care`, at which a condition holds. The other bits may be anything, which
    /// spares a mask after every shift. If the condition has no anchored variable, the result is a truth value.
    Cells holds(const Node& condition, const Scope& scope);
    Wire truth(const Node& condition, const Scope& scope) { return holds(condition, scope)[0]; }

    /// A term that has no anchored variable.
    Number number(const Node& term, const Scope& scope);
    /// The truth that a number has a value, and that it is in a type or a range.
    Wire is_member(const Number& number, int type);
    Wire is_within(const Number& number, Value low, Value high);

    /// Whether a visit's anchors are only those in its scope's `care`, or may have rubbish outside it.
    enum class Edges : std::uint8_t { exact, loose };

    /// Unrolls variables. The first cell becomes the anchor, unless there is one. `condition` may be null.
    void each_binding(std::span<const Node> variables, const Node* condition, const Scope& scope, const Visit& visit,
                      Edges edges = Edges::exact);
    void each_binding(std::span<const Node> variables, Goals goals, const Scope& scope, const Visit& visit,
                      Edges edges = Edges::exact);

    /// The anchors at which all the goals hold.
    Cells all_hold(Goals goals, const Scope& scope);

    /// Splits terms into cases in which each is constant, anchored or a point. False, having visited nothing, if one
    /// depends on both the anchor and the position.
    bool each_case(std::span<const Node> terms, const Scope& scope, const Case& visit);

    /// The scope at one anchor, with the anchored variables of `slots` as constants.
    Scope at_anchor(Slots slots, Scope scope, Value anchor) const;

    /// Visits that scope for each anchor that matters.
    void each_anchor(Slots slots, const Scope& scope, const std::function<void(const Scope&, Value anchor)>& visit);

    /// The values that a point or a term can have, each with the truth that it does.
    std::vector<std::pair<Value, Wire>> cases(const Number& number);
    std::vector<std::pair<Value, Wire>> cases(const Cells& point);

    /// The address of a fact or number for each way in which constants and points can turn out. With `whole_plane`,
    /// the address of its plane.
    std::vector<std::pair<std::int64_t, Wire>> addresses(const Relation& relation, std::span<const Bound> arguments,
                                                         bool whole_plane = false);

    /// The stored number at an address.
    Number read(const Relation& function, std::int64_t address);

    /// Makes a point of a set that has at most one cell.
    Bound new_point(const Cells& cells);
    Cells point(const Bound& bound) const { return points_[bound.value]; }
    Cells point(const Node& term, const Scope& scope);

    const Rules& rules;
    const Grid& grid;
    Circuit& circuit;
    const Sets sets;
    const Constants constants;
    Wire stuck = Circuit::zero;  // what `(stuck)` is taken to be

private:
    /// The variables that are still to be bound, and the goals that wait for them.
    struct Search {
        std::vector<const Node*> variables;
        Goals goals;
        const Visit* visit = nullptr;  // null when only the union is wanted
        Edges edges = Edges::exact;
    };
    /// A number for each anchor: the total of the weights of the sets that it is in.
    struct Sum {
        std::vector<std::pair<std::int64_t, Cells>> addends;
        Cells undefined = Sets::uniform(Circuit::zero);
    };
    using Key = std::vector<int>;  // a derived fact: its relation, then each argument's Bound
    /// A cycle of recursive facts while it is being solved. `variables` has the loop's variables for each of `keys`,
    /// and `current` has the newest value of each set.
    struct FixedPoint {
        int loop = -1;
        std::map<Key, Cells> current;
        std::vector<Key> keys;
        std::vector<Cells> variables;
    };

    // conditions.cpp
    Cells at_point(int slot, const Goals& goals, const Scope& scope);
    Cells atom(const Node& node, const Scope& scope);
    Cells cell_by_cell(const Node& node, const Scope& scope);
    Cells comparison(const Node& node, const Scope& scope);
    Cells fact(const Relation& relation, std::span<const Bound> arguments);
    Cells geometry(Op op, std::span<const Bound> arguments, const Mask& care);
    Cells can(const Action& action, std::span<const Bound> arguments, const Mask& care);
    Cells known_at(const Mask& mask, const Mask& care) const;
    Wire word(const Relation& relation, std::int64_t address);

    // quantifiers.cpp
    Cells exists(std::span<const Node> variables, Goal body, Scope scope);
    Cells bind_rest(Search search, const Scope& scope, const Cells& so_far);
    Cells bind_value(const Search& search, const Node& variable, Scope scope, const Cells& so_far);
    Cells bind_cell(Search search, Scope scope, const Cells& so_far);
    std::optional<Cells> bind_beside_point(const Search& search, const Scope& scope);

    // derived.cpp
    Cells derived(int relation, std::span<const Bound> arguments, const Mask& care);
    Cells derived_set(const Key& key);
    Cells timeless_set(const Key& key);
    Cells body_of(const Key& key);
    void solve_cycle(const Key& key);
    Mask domain(const Key& key) const;

    // sums.cpp
    std::optional<Cells> compare_sums(const Node& comparison, const Scope& scope);
    bool add_term(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope);
    bool add_uniform(Sum& sum, const Number& value, std::int64_t weight, const Cells& where);
    bool add_fixed(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope);
    bool add_stored(Sum& sum, const Node& term, std::int64_t weight, const Cells& where, const Scope& scope);

    // terms.cpp
    Number total(const Node& term, const Scope& scope);
    Number function(const Node& term, const Scope& scope);
    Number of_cell(Op op, const Number& cell);
    Number arithmetic(Op op, const Number& left, const Number& right);
    Number fixed(Value value);
    void split_terms(std::span<const Node> terms, const Scope& scope, std::vector<Bound>& arguments, const Mask& care,
                     const Cells& when, const Case& visit);

    /// Counts work, and throws Unsupported once there has been too much.
    void spend(std::size_t work = 1);

    Wires position_;
    TimelessSets& timeless_;
    std::vector<Cells> points_;
    std::map<Key, Cells> derived_;
    std::vector<Key> deriving_;
    std::map<int, FixedPoint> fixed_points_;  // those being solved, by cycle
    std::size_t work_ = 0;
    int depth_ = 0;
};

}  // namespace precept::detail::bitboard
