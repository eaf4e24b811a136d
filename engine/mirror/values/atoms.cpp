#include <precept/engine/mirror/values/atoms.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/drawing/picture.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept {

std::string Atom::text() const {
    return "(" + name + (arguments.empty() ? "" : " ") + detail::joined(arguments, " ") + ")";
}

std::string Assignment::text() const { return "(= " + function.text() + " " + value + ")"; }

namespace detail {
namespace {

std::string what_a_type_holds(const Rules& rules, int type, std::string_view misspelt) {
    const Type& of = rules.types[type];
    if (of.sort == Sort::number) return fmt::format("expected a number from {} to {}", of.low, of.high);
    if (of.sort == Sort::cell)
        return fmt::format("expected a cell of the {}x{} board", rules.board.width, rules.board.height);
    std::vector<std::string> names;
    names.reserve(of.size);
    for (int n = 0; n < of.size; ++n) names.push_back(name_of_value(rules, type, rules.member(type, n)));
    return advice(lowered(misspelt), names);
}

/// Returns no_value unless `name` is a member of `type`.
Value find_member(const GameData& game, int type, std::string_view name) {
    const Rules& rules = game.rules;
    const Sort sort = rules.types[type].sort;
    const Value value = sort == Sort::cell     ? plain::cell_named(rules, name)
                        : sort == Sort::number ? integer_in(name).value_or(no_value)
                        : sort == Sort::object ? game.names.object(name).value_or(no_value)
                                               : plain::member_named(rules, type, name);
    return rules.place(type, value) >= 0 ? value : no_value;
}

[[noreturn]] void refuse_member(const Rules& rules, int type, std::string_view name, std::string_view role) {
    throw InputError(fmt::format("{} cannot be {}; {}", quote(name), role, what_a_type_holds(rules, type, name)));
}

/// Tries each value of the argument after those that `partial` has.
void add_instances(const Rules& rules, const Word* words, Located& partial, std::vector<Located>& found) {
    const Relation& relation = rules.relations[partial.relation];
    const std::int64_t address = partial.address;
    const auto bound = static_cast<int>(partial.arguments.size());
    if (bound == relation.arguments.count) {
        if (relation.kind == Relation::Kind::function || (words[address / 64] >> address % 64 & 1) != 0)
            found.push_back(partial);
        return;
    }
    const Argument& argument = rules.arguments[relation.arguments.first + bound];
    for (int n = 0; n < rules.types[argument.type].size; ++n) {
        partial.arguments.push_back(rules.member(argument.type, n));
        partial.address = address + rules.place(argument.type, partial.arguments.back()) * argument.stride;
        add_instances(rules, words, partial, found);
        partial.arguments.pop_back();
    }
}

void mark_relations(const Rules& rules, const Node& node, std::vector<bool>& marks) {
    if (node.op == Op::fact || node.op == Op::function) marks[node.value] = true;
    for (int i = 0; node.op == Op::equal && i < node.count; ++i)
        mark_relations(rules, rules.nodes[node.first + i], marks);
}

}  // namespace

std::string name_of_value(const Rules& rules, int type, Value value) {
    return std::string(view(plain::value_name(rules, type, value)));
}

Atom atom_of(const Rules& rules, const Located& located) {
    const Relation& relation = rules.relations[located.relation];
    Atom atom{std::string(rules.text(relation.name))};
    for (int i = 0; i < relation.arguments.count; ++i)
        atom.arguments.push_back(
            name_of_value(rules, rules.arguments[relation.arguments.first + i].type, located.arguments[i]));
    return atom;
}

int relation_named(const Game& game, const std::string& name, Relation::Kind expected) {
    if (const auto index = GameData::of(game).names.relation(name, expected)) return *index;
    const Rules& rules = rules_of(game);
    std::vector<std::string> names;
    for (const Relation& relation : rules.relations)
        if (relation.kind != Relation::Kind::derived) names.emplace_back(rules.text(relation.name));
    throw InputError(fmt::format("{} has no fact or function {}; {}", rules.text(rules.name), quote(name),
                                 advice(lowered(name), names)));
}

Value value_of_name(const Game& game, int type, std::string_view name, std::string_view role) {
    const Value value = find_member(GameData::of(game), type, name);
    if (value == no_value) refuse_member(rules_of(game), type, name, role);
    return value;
}

Located locate(const Game& game, const Atom& atom, Relation::Kind expected) {
    const Rules& rules = rules_of(game);
    Located located{relation_named(game, atom.name, expected)};
    const Relation& relation = rules.relations[located.relation];
    const std::string_view name = rules.text(relation.name);
    const int count = relation.arguments.count;
    if (std::ssize(atom.arguments) != count)
        throw InputError(
            fmt::format("{} takes {} argument{}, not {}", name, count, count == 1 ? "" : "s", atom.arguments.size()));
    for (int i = 0; i < count; ++i) {
        const int type = rules.arguments[relation.arguments.first + i].type;
        located.arguments.push_back(find_member(GameData::of(game), type, atom.arguments[i]));
        if (located.arguments.back() == no_value)
            refuse_member(rules, type, atom.arguments[i], fmt::format("argument {} of {}", i + 1, name));
    }
    located.address = rules.address(relation, located.arguments.data());
    return located;
}

Value read_relation(const Position& position, int relation, const Value* arguments) {
    const Rules& rules = rules_of(position.game());
    const Relation& named = rules.relations[relation];
    if (named.kind == Relation::Kind::derived) {
        plain::Frame frame;
        std::copy_n(arguments, named.arguments.count, static_cast<Value*>(frame));
        return plain::Evaluator(rules, words_of(position).data(), position.turn()).holds(named.body, frame) ? 1 : 0;
    }
    const Word* const words = named.timeless ? rules.timeless.data : words_of(position).data();
    const std::int64_t address = rules.address(named, arguments);
    if (named.kind == Relation::Kind::function) return plain::read_number(rules, named, address, words);
    return static_cast<Value>(words[address / 64] >> address % 64 & 1);
}

std::vector<Located> instances(const Rules& rules, int relation, const Word* words) {
    Located partial{relation, {}, rules.relations[relation].address};
    std::vector<Located> found;
    add_instances(rules, words, partial, found);
    return found;
}

std::vector<bool> drawn_relations(const Rules& rules) {
    std::vector<bool> drawn(rules.relations.size);
    for (const Glyph& glyph : rules.legend) {
        if (glyph.term >= 0) mark_relations(rules, rules.nodes[glyph.term], drawn);
        for (int i = 0; i < glyph.facts.count; ++i) mark_relations(rules, rules.nodes[glyph.facts.first + i], drawn);
    }
    return drawn;
}

}  // namespace detail
}  // namespace precept
