// Two bindings with one name are one move or a rules error. Names are worked out here, once, so that the program only
// has to notice when two moves that share one are both legal.
#include <precept/engine/bitboard/choices.hpp>
#include <precept/engine/bitboard/constants.hpp>
#include <precept/rules/plain/names.hpp>

#include <map>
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
            if (!value) return;
            spelt |= part.free;
            part.op == Op::letter ? plain::write_letter(name, *value)
                                  : plain::write_value(name, rules, part.type, *value);
        }
    }

    void distinguish(std::span<const Node> variables, Slots slots) {
        for (const Node& variable : variables)
            if ((slots & ~spelt & slot_bit(variable.value)) != 0)
                name << '\n' << *constants.value(variable, scope, anchor);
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
        // The rest of such a move's name is still to come.
        if (play.may_continue) continue;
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
            if ((work += same.size()) > max_name_work) throw Unsupported("it has too many moves that may share a name");
        }
    }
    return named;
}

}  // namespace

Wire names_clash(const Program& program, Stage& stage) {
    // For two families and the distance between their anchors, the first one's anchors at which the names are equal.
    std::map<std::tuple<int, int, int>, Mask> pairs;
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
    const Sets sets(stage.choices, program.grid);
    Cells clashes = Sets::uniform(Circuit::zero);
    for (const auto& [pair, anchors] : pairs) {
        const auto [first, second, distance] = pair;
        const Cells other = sets.looking(stage.families[second].cells, {distance, 0});
        clashes = sets.either(clashes, sets.within(sets.both(stage.families[first].cells, other), anchors));
    }
    return sets.any(clashes);
}

}  // namespace precept::detail::bitboard
