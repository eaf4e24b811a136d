// A derived fact is translated once for each choice of its constants and offsets, which is called a key. Its set of
// anchors is kept, so that every use shares the same gates. A recursive fact is unfolded if that comes to an end, and
// is otherwise solved as a least fixed point.
#include <precept/engine/compiler/bitboard/translator.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr int key_fields = 4;  // for each argument
constexpr std::size_t max_unfolding_depth = 40;
constexpr std::size_t max_recursive_sets = 2000;
constexpr int max_unrolled_rounds = 10;

/// Thrown to the first call into a cycle, when unfolding its definitions does not come to an end.
struct EndlessUnfolding {
    int cycle;
};

/// The arguments that a key holds after its relation.
std::vector<Bound> arguments_in(const std::vector<int>& key) {
    std::vector<Bound> arguments;
    for (std::size_t at = 1; at < key.size(); at += key_fields)
        arguments.push_back({static_cast<Bound::Kind>(key[at]), key[at + 1], {key[at + 2], key[at + 3]}});
    return arguments;
}

/// After how many rounds a loop's variables are sure to have settled, or 0 if that is not within max_unrolled_rounds.
/// It follows the bits that may still change through one round after another. A change that only ever moves one way, as
/// along a line of cells, falls off the board after a few.
int rounds_to_settle(const Circuit& circuit, int loop, const Wires& variables, const Wires& next) {
    const Wire first = variables.front();
    std::vector<Word> unsettled(circuit.size() - first);
    const auto may_change = [&](Wire wire) { return wire < first ? 0 : unsettled[wire - first]; };
    for (const Wire variable : variables) unsettled[variable - first] = circuit[variable].possible;
    for (int round = 1; round <= max_unrolled_rounds; ++round) {
        for (Wire wire = first; wire < circuit.size(); ++wire) {
            const Circuit::Element& element = circuit[wire];
            if (element.loop != loop || element.gate == Gate::carried) continue;
            Word bits = 0;
            for (const Wire operand : circuit.needs(wire)) bits |= may_change(operand);
            if (info_of(element.gate).has(GateInfo::shifts))
                bits = evaluate(element.gate, bits, 0, 0, element.immediate);
            else if (!info_of(element.gate).has(GateInfo::bitwise))
                bits = truth(bits != 0);
            unsettled[wire - first] = bits & element.possible;
        }
        std::vector<Word> later;
        for (const Wire wire : next) later.push_back(may_change(wire));
        if (std::all_of(later.begin(), later.end(), [](Word bits) { return bits == 0; })) return round;
        for (std::size_t i = 0; i < variables.size(); ++i) unsettled[variables[i] - first] = later[i];
    }
    return 0;
}

bool passes_on(const Rules& rules, const Node& node, int cycle, int argument) {
    const std::span<const Node> parts = children(rules, node);
    if (node.op == Op::derived && rules.relations[node.value].cycle == cycle &&
        (argument >= node.count || parts[argument].op != Op::variable || parts[argument].value != argument))
        return false;
    return std::ranges::all_of(parts, [&](const Node& part) { return passes_on(rules, part, cycle, argument); });
}

/// Whether every use of a cycle's facts by each other hands this argument on as it is.
bool stays_fixed(const Rules& rules, int cycle, int argument) {
    return cycle >= 0 && std::ranges::all_of(rules.relations, [&](const Relation& relation) {
               return relation.cycle != cycle || (argument < relation.arguments.count &&
                                                  passes_on(rules, rules.nodes[relation.body], cycle, argument));
           });
}

}  // namespace

Cells Translator::derived(int index, std::span<const Bound> arguments, const Mask& care) {
    const Relation& relation = rules.relations[index];
    const Bound* anchor = nullptr;
    int first_point = -1;
    int moving = 0;
    for (int i = 0; i < std::ssize(arguments); ++i) {
        const Bound& bound = arguments[i];
        // A point that the recursion never moves goes into the key, so the fact is solved for that one cell.
        if (bound.kind == Bound::Kind::point && stays_fixed(rules, relation.cycle, i)) continue;
        if (bound.kind != Bound::Kind::constant)
            ++moving;
        else if (rules.place(rules.arguments[relation.arguments.first + i].type, bound.value) < 0)
            return Sets::uniform(Circuit::zero);
        if (bound.kind == Bound::Kind::anchored && anchor == nullptr) anchor = &bound;
        if (bound.kind == Bound::Kind::point && first_point < 0) first_point = i;
    }

    // Any other point would make a new key at each step of a recursion. So the body is either translated in place, or
    // the fact is found for every cell where the point may lie and then tested at the point.
    if (first_point >= 0) {
        Scope scope(relation.slots);
        std::copy(arguments.begin(), arguments.end(), scope.variables.begin());
        scope.has_anchor = anchor != nullptr;
        scope.care = care;
        const Credit credit(circuit, {Author::Kind::derived, index});
        if (moving > 1 && relation.cycle < 0) return holds(rules.nodes[relation.body], scope);

        const Cells cell = point(arguments[first_point]);
        const std::span<const Bound> moved = {scope.variables.data(), arguments.size()};
        Cells result = Sets::uniform(Circuit::zero);
        for (const Offset offset : anchor != nullptr ? grid.offsets() : std::vector<Offset>(1)) {
            const Mask& there = grid.reaching(offset);
            scope.variables[first_point] = Bound::anchored(offset);
            const Cells here = derived(index, moved, anchor != nullptr ? grid.both(care, there) : there);
            result = sets.either(result, sets.both(sets.within(sets.looking(cell, offset), there), here));
        }
        return anchor != nullptr ? result : Sets::uniform(sets.any(result));
    }

    // A key is normally moved so that its first anchored cell is the anchor, and then uses at any offset share one set.
    // A fact of several cells that is not recursive keeps the caller's anchor, so that lines from one cell share their
    // first steps.
    const bool keeps_anchor = anchor == nullptr || (moving > 1 && relation.cycle < 0);
    const Offset origin = keeps_anchor ? Offset{} : anchor->offset;
    Key key;
    key.reserve(1 + key_fields * arguments.size());
    key.push_back(index);
    for (const Bound& bound : arguments) {
        const Offset offset = bound.kind == Bound::Kind::anchored ? bound.offset - origin : Offset{};
        key.insert(key.end(), {static_cast<int>(bound.kind), bound.value, offset.files, offset.ranks});
    }
    return sets.looking(derived_set(key), origin);
}

/// The anchors at which all of a key's cells are on the board; every bit if it has none.
Mask Translator::domain(const Key& key) const {
    Mask mask;
    mask.fill(all_bits);
    for (const Bound& bound : arguments_in(key))
        if (bound.kind == Bound::Kind::anchored) mask = grid.both(mask, grid.reaching(bound.offset));
    return mask;
}

/// Translates the body of a derived fact for the arguments in a key.
Cells Translator::body_of(const Key& key) {
    const Relation& relation = rules.relations[key.front()];
    Scope scope(relation.slots);
    const std::vector<Bound> arguments = arguments_in(key);
    std::copy(arguments.begin(), arguments.end(), scope.variables.begin());
    scope.has_anchor = std::any_of(arguments.begin(), arguments.end(),
                                   [](const Bound& bound) { return bound.kind == Bound::Kind::anchored; });
    scope.care = grid.both(domain(key), grid.cells());
    const bool is_one_of_many =
        relation.cycle >= 0 && std::ranges::count(arguments, Bound::Kind::anchored, &Bound::kind) > 1;
    const Credit credit(circuit, {Author::Kind::derived, key.front(),
                                  is_one_of_many ? Author::Detour::many_fixed_points : Author::Detour::none});
    return holds(rules.nodes[relation.body], scope);
}

/// A fact that reads nothing of the position folds to a constant, which is kept for all the other circuits of the
/// program.
Cells Translator::timeless_set(const Key& key) {
    if (const auto known = timeless_.find(key); known != timeless_.end()) return sets.constant(known->second);
    const Cells set = body_of(key);
    Mask mask{};
    for (int i = 0; i < grid.words(); ++i) {
        // A set that rests on a fixed point is still computed by a loop, and so belongs to this circuit alone.
        if (!circuit.is_constant(set[i])) return derived_[key] = set;
        mask[i] = circuit[set[i]].immediate;
    }
    timeless_[key] = mask;
    return set;
}

/// The anchors at which the fact in a key holds.
Cells Translator::derived_set(const Key& key) {
    if (const auto known = derived_.find(key); known != derived_.end()) return known->second;
    const int cycle = rules.relations[key.front()].cycle;
    if (cycle < 0 && rules.relations[key.front()].timeless) return timeless_set(key);
    if (cycle < 0) return derived_[key] = body_of(key);

    // While a cycle is being solved, a use of one of its facts reads the value found so far. A key that is met for the
    // first time becomes a new variable of the loop, and starts empty.
    if (const auto solving = fixed_points_.find(cycle); solving != fixed_points_.end()) {
        FixedPoint& fixed = solving->second;
        if (!fixed.current.contains(key)) {
            if (fixed.keys.size() == max_recursive_sets) throw Unsupported("a recursive fact has too many cases");
            const Mask cells = domain(key);
            Cells set = Sets::uniform(Circuit::zero);
            for (int i = 0; i < grid.words(); ++i) set[i] = circuit.loop_variable(fixed.loop, Circuit::zero, cells[i]);
            fixed.keys.push_back(key);
            fixed.variables.push_back(set);
            fixed.current[key] = set;
        }
        return fixed.current[key];
    }

    // Recursion on a number that counts down simply unfolds. A loop is needed only if a key comes back to itself or the
    // unfolding goes too deep. The outermost use of the cycle then starts again, so that one loop solves all of its
    // keys.
    const auto in_cycle = [&](const Key& other) { return rules.relations[other.front()].cycle == cycle; };
    const bool is_first = std::none_of(deriving_.begin(), deriving_.end(), in_cycle);
    if (!is_first &&
        (deriving_.size() >= max_unfolding_depth || std::count(deriving_.begin(), deriving_.end(), key) > 0))
        throw EndlessUnfolding{cycle};
    const std::size_t depth = deriving_.size();
    deriving_.push_back(key);
    try {
        const Cells set = body_of(key);
        derived_[key] = set;
    } catch (const EndlessUnfolding& endless) {
        if (!is_first || endless.cycle != cycle) throw;
        deriving_.resize(depth);
        solve_cycle(key);
    }
    deriving_.resize(depth);
    return derived_[key];
}

/// Finds the least fixed point of a key and of all the keys in its cycle that it leads to. The sets start empty, and
/// their bodies are applied until nothing changes.
void Translator::solve_cycle(const Key& key) {
    const int cycle = rules.relations[key.front()].cycle;
    FixedPoint& fixed = fixed_points_[cycle];
    fixed.loop = circuit.open_loop();
    // A loop runs while its first variable is not 0. Here that variable says whether the last round changed anything.
    circuit.loop_variable(fixed.loop, Circuit::ones);
    derived_set(key);

    // Each set is built on the newest values of the others. That reaches the same fixed point in fewer rounds.
    // Translating a body may add keys, which is why this goes by index and copies the key.
    const auto run_round = [&] {
        for (std::size_t i = 0; i < fixed.keys.size(); ++i) {
            const Key each = fixed.keys[i];
            const Cells set = sets.within(body_of(each), domain(each));
            fixed.current[each] = set;
        }
    };
    run_round();
    Wires variables;
    Wires next;
    Wire changed = Circuit::zero;
    for (std::size_t i = 0; i < fixed.keys.size(); ++i) {
        for (int word = 0; word < grid.words(); ++word) {
            variables.push_back(fixed.variables[i][word]);
            next.push_back(fixed.current[fixed.keys[i]][word]);
            changed = circuit.bit_or(changed, circuit.bit_xor(variables.back(), next.back()));
        }
    }

    // If a few rounds are sure to be enough, they are written out and the open loop is abandoned. Nothing reads its
    // gates, so they are never scheduled.
    if (const int rounds = rounds_to_settle(circuit, fixed.loop, variables, next); rounds > 0) {
        for (auto& [each, set] : fixed.current) set = Sets::uniform(Circuit::zero);
        for (int round = 0; round < rounds; ++round) run_round();
    } else {
        next.insert(next.begin(), changed);
        const Wires results = circuit.close_loop(fixed.loop, next);
        auto result = results.begin() + 1;
        for (const Key& each : fixed.keys)
            for (int word = 0; word < grid.words(); ++word) fixed.current[each][word] = *result++;
    }
    derived_.merge(fixed.current);
    fixed_points_.erase(cycle);
}

}  // namespace precept::detail::bitboard
