#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/rules.hpp>

#include <string>
#include <string_view>
#include <vector>

// Translates between the names that users see and the numbers that rules hold.
namespace precept::detail {

/// A fact, or a function of some arguments, in numbers.
struct Located {
    int relation = 0;
    std::vector<Value> arguments = {};
    std::int64_t address = 0;
};

std::string name_of_value(const Rules& rules, int type, Value value);
Atom atom_of(const Rules& rules, const Located& located);

// These three ignore case, and throw an InputError that says what was expected. `role` is what the value is for.
// A predicate and a function may share a name, which then means the one of the `expected` kind.
int relation_named(const Game& game, const std::string& name, Relation::Kind expected);
Value value_of_name(const Game& game, int type, std::string_view name, std::string_view role);
Located locate(const Game& game, const Atom& atom, Relation::Kind expected);

/// A function's value, or 1 if a fact holds and otherwise 0. The arguments must be of their types.
Value read_relation(const Position& position, int relation, const Value* arguments);

/// The facts of a predicate that hold in `words`, or every choice of a function's arguments, in order of arguments.
std::vector<Located> instances(const Rules& rules, int relation, const Word* words);

/// For each relation, whether the legend draws it.
std::vector<bool> drawn_relations(const Rules& rules);

}  // namespace precept::detail
