// Two bindings with one name are one move or a rules error. Names are worked out here, once, so that the program only
// has to notice when two moves that share one are both legal.
#include <precept/engine/bitboard/choices.hpp>
#include <precept/engine/bitboard/constants.hpp>
#include <precept/rules/plain/names.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

namespace precept::detail::bitboard {
namespace {

constexpr std::size_t max_name_work = 4'000'000;

/// Spells what is known of a move's name without a position. A part that is not known is taken to tell apart the
/// arguments that it reads.
struct Speller {
    const Rules& rules;
    const Constants& constants;
    const Scope& scope;
    Value anchor;
    Text name = {};
    Slots spelt = 0;

    void spell(const Node& part) {
        const std::span<const Node> inner = children(rules, part);
        if (part.op == Op::parts) {
            for (const Node& each : inner) spell(each);
        } else if (part.op == Op::text) {
            name << rules.text(part.name);
        } else if (part.op == Op::maybe || part.op == Op::upper) {
            const int start = name.size;
            if (!inner.empty()) spell(inner[0]);
            for (int at = start; part.op == Op::upper && at < name.size; ++at) name[at] = upper(name[at]);
        } else if (part.op != Op::when) {
            const std::optional<Value> value = constants.value(part.op == Op::letter ? inner[0] : part, scope, anchor);
            if (!value) return static_cast<void>(name << '?');
            spelt |= part.free;
            part.op == Op::letter ? plain::write_letter(name, *value)
                                  : plain::write_value(name, rules, part.type, *value);
        }
    }

    void distinguish(std::span<const Node> variables, Slots slots) {
        for (const Node& variable : variables)
            if ((slots & ~spelt & slot_bit(variable.value)) != 0)
                name << '\n' << constants.value(variable, scope, anchor).value_or(0);
    }
};

struct NamedMove {
    int family;
    Value anchor;
};

std::unordered_map<std::string, std::vector<NamedMove>> moves_by_name(const Program& program, const Stage& stage) {
    const Rules& rules = program.rules;
    const Constants constants(rules, program.grid, stage.mover);
    std::unordered_map<std::string, std::vector<NamedMove>> named;
    std::size_t work = 0;
    for (int index = 0; index < std::ssize(stage.families); ++index) {
        const Family& family = stage.families[index];
        const Play& play = stage.plays[family.play];

        const Action& action = rules.actions[play.action];
        Scope scope(action.slots);
        std::copy(family.arguments.begin(), family.arguments.end(), scope.variables.begin() + stage.given);
        Mask anchors{};
        for (int i = 0; i < program.grid.words(); ++i) anchors[i] = stage.choices[family.cells[i]].possible;
        for (const Value anchor : program.grid.list(anchors)) {
            Speller speller{rules, constants, scope, anchor};
            speller.spell(rules.nodes[action.notation]);
            speller.distinguish(parameters(rules, action).subspan(stage.given), rules.nodes[action.notation].free);
            std::vector<NamedMove>& same = named[std::string(view(speller.name))];
            same.push_back({index, anchor});
            work += same.size();
            if (work > max_name_work) throw Unsupported("it has too many moves that may share a name");
        }
    }
    return named;
}

void collect_factors(const Circuit& circuit, Wire wire, std::set<Wire>& set, std::set<Wire>& clear) {
    for (Wires pending = {wire}; !pending.empty();) {
        const Circuit::Element& element = circuit[pending.back()];
        const Wire next = pending.back();
        pending.pop_back();
        if (element.gate == Gate::bit_and || element.gate == Gate::and_not) pending.push_back(element.operands[0]);
        if (element.gate == Gate::bit_and)
            pending.push_back(element.operands[1]);
        else if (element.gate == Gate::and_not)
            clear.insert(element.operands[1]);
        else if (element.gate != Gate::constant)
            set.insert(next);
    }
}

/// At least the bits that two words share. What both require is left out: a rook and a queen that could make the same
/// move would be on one cell, and that test is the same for all their moves.
Wire overlap(Circuit& circuit, Wire a, Wire b) {
    std::array<std::set<Wire>, 2> set;
    std::array<std::set<Wire>, 2> clear;
    collect_factors(circuit, a, set[0], clear[0]);
    collect_factors(circuit, b, set[1], clear[1]);
    Wires differing;
    std::set_symmetric_difference(set[0].begin(), set[0].end(), set[1].begin(), set[1].end(),
                                  std::back_inserter(differing));
    const bool differ_in_one = set[0].size() == set[1].size() && differing.size() == 2 && clear[0] == clear[1];
    return differ_in_one ? circuit.bit_and(differing[0], differing[1]) : circuit.bit_and(a, b);
}

using Pairs = std::map<std::tuple<int, int, int>, Mask>;

void group_rivals(const Program& program, Stage& stage, const Pairs& pairs) {
    const auto are_rivals = [&](int first, int second) {
        const auto found = pairs.find({first, second, 0});
        for (int i = 0; found != pairs.end() && i < program.grid.words(); ++i)
            if ((stage.choices[stage.families[first].cells[i]].possible &
                 stage.choices[stage.families[second].cells[i]].possible & ~found->second[i]) != 0)
                return false;
        return found != pairs.end();
    };
    std::vector<std::vector<int>> groups(stage.families.size());
    for (int index = 0; index < std::ssize(groups); ++index) {
        groups[index] = {index};
        stage.families[index].rival_of = index;
    }
    for (const auto& [pair, anchors] : pairs) {
        const int first = std::get<0>(pair);
        const int second = std::get<1>(pair);
        std::vector<int>& group = groups[first];
        if (stage.families[first].rival_of != first || stage.families[second].rival_of != second || first == second)
            continue;
        if (!std::all_of(group.begin(), group.end(), [&](int member) { return are_rivals(member, second); })) continue;
        group.push_back(second);
        stage.families[second].rival_of = first;
    }
}

/// Where a family's name is a whole line of cells, as a column's is, tests it by doubling and takes its pairs away.
Wire two_in_a_line(Circuit& circuit, int family, Wire cells, Pairs& pairs) {
    const auto first = pairs.upper_bound({family, family, 0});
    const auto last = pairs.upper_bound({family, family, 64});
    if (std::distance(first, last) < 3) return Circuit::zero;
    const int step = std::get<2>(first->first);
    const Word possible = circuit[cells].possible;
    auto pair = first;
    for (int distance = step; distance < 64 && possible >> distance != 0; distance += step, ++pair)
        if (pair == last || std::get<2>(pair->first) != distance ||
            pair->second[0] != (possible & possible >> distance))
            return Circuit::zero;
    Wire further = circuit.shift(cells, -step);
    for (int reach = 1; reach < std::distance(first, pair); reach *= 2)
        further = circuit.bit_or(further, circuit.shift(further, -step * reach));
    pairs.erase(first, pair);
    return circuit.bit_and(cells, further);
}

}  // namespace

Wire names_clash(const Program& program, Stage& stage) {
    // For two families and the distance between their anchors, the first one's anchors at which the names are equal.
    Pairs pairs;
    for (const auto& [name, moves] : moves_by_name(program, stage)) {
        for (std::size_t second = 1; second < moves.size(); ++second) {
            for (const NamedMove& a : std::span(moves).first(second)) {
                const NamedMove& b = moves[second];
                if (a.anchor == b.anchor && stage.families[a.family].twin_of == stage.families[b.family].twin_of)
                    continue;
                Grid::insert(pairs[{a.family, b.family, b.anchor - a.anchor}], a.anchor);
            }
        }
    }
    group_rivals(program, stage, pairs);
    const Sets sets(stage.choices, program.grid);
    Cells clashes = Sets::uniform(Circuit::zero);
    for (int family = 0; family < std::ssize(stage.families) && program.grid.words() == 1; ++family)
        clashes[0] = stage.choices.bit_or(clashes[0],
                                          two_in_a_line(stage.choices, family, stage.families[family].cells[0], pairs));
    for (const auto& [pair, anchors] : pairs) {
        const auto [first, second, distance] = pair;
        Cells both = sets.looking(stage.families[second].cells, {distance, 0});
        for (int i = 0; i < program.grid.words(); ++i)
            both[i] = overlap(stage.choices, stage.families[first].cells[i], both[i]);
        clashes = sets.either(clashes, sets.within(both, anchors));
    }
    return sets.any(clashes);
}

}  // namespace precept::detail::bitboard
