#pragma once

#include <precept/rules/model/node.hpp>

#include <string_view>

namespace precept::detail::checking {

/// A word with a meaning of its own at the head of a list.
struct Builtin {
    std::string_view word;
    Op op = Op::conjunction;
    std::string_view usage;

    /// For one whose arguments are all terms, a letter for each: `n` number, `c` cell, `d` direction, `p` player.
    const char* arguments = nullptr;
    char result = 0;  // likewise
};

inline constexpr Builtin builtins[] = {
    {"next", Op::next, "(next PLAYER)", "p", 'p'},
    {"+", Op::add, "(+ NUMBER NUMBER...)"},
    {"-", Op::subtract, "(- NUMBER NUMBER)"},
    {"*", Op::multiply, "(* NUMBER NUMBER...)"},
    {"/", Op::divide, "(/ NUMBER NUMBER)"},
    {"mod", Op::modulo, "(mod NUMBER NUMBER)"},
    {"count", Op::count, "(count (VARIABLES) CONDITION)"},
    {"sum", Op::sum, "(sum (VARIABLES) CONDITION NUMBER)"},
    {"cell", Op::cell, "(cell FILE RANK)", "nn", 'c'},
    {"file", Op::file, "(file CELL)", "c", 'n'},
    {"rank", Op::rank, "(rank CELL)", "c", 'n'},
    {"index", Op::index, "(index CELL)", "c", 'n'},
    {"repeats", Op::repeats, "(repeats)", "", 'n'},
    {"quiet-plies", Op::quiet_plies, "(quiet-plies)", "", 'n'},

    {"and", Op::conjunction, "(and CONDITION...)"},
    {"or", Op::disjunction, "(or CONDITION...)"},
    {"not", Op::negation, "(not CONDITION)"},
    {"imply", Op::implication, "(imply CONDITION CONDITION)"},
    {"exists", Op::exists, "(exists (VARIABLES) CONDITION)"},
    {"forall", Op::forall, "(forall (VARIABLES) BODY)"},
    {"=", Op::equal, "(= TERM TERM)"},
    {"<", Op::less, "(< NUMBER NUMBER)", "nn"},
    {"<=", Op::less_equal, "(<= NUMBER NUMBER)", "nn"},
    {">", Op::greater, "(> NUMBER NUMBER)", "nn"},
    {">=", Op::greater_equal, "(>= NUMBER NUMBER)", "nn"},
    {"step", Op::step, "(step CELL DIRECTION CELL)", "cdc"},
    {"leap", Op::leap, "(leap CELL FILES RANKS CELL)", "cnnc"},
    {"ray", Op::ray, "(ray CELL DIRECTION CELL)", "cdc"},
    {"between", Op::between, "(between CELL CELL CELL)", "ccc"},
    {"beside", Op::beside, "(beside CELL CELL)", "cc"},
    {"cornerwise", Op::cornerwise, "(cornerwise CELL CELL)", "cc"},
    {"can", Op::can, "(can (ACTION ARGUMENT...))"},
    {"stuck", Op::stuck, "(stuck)", ""},

    {"diagram", Op::effects, "(diagram \"ROW\"...)"},
    {"assign", Op::assign, "(assign (FUNCTION ARGUMENT...) TERM)"},
    {"increase", Op::increase, "(increase (FUNCTION ARGUMENT...) NUMBER)"},
    {"decrease", Op::decrease, "(decrease (FUNCTION ARGUMENT...) NUMBER)"},
    {"when", Op::when, "(when CONDITION EFFECT)"},
    {"turn", Op::turn, "(turn PLAYER)", "p"},
    {"then", Op::then, "(then (STEP ARGUMENT...))"},
    {"progress", Op::progress, "(progress)", ""},

    {"letter", Op::letter, "(letter NUMBER)", "n"},
    {"upper", Op::upper, "(upper TERM)"},
    {"maybe", Op::maybe, "(maybe PART...)"},

    {"wins", Op::wins, "(wins PLAYER)", "p"},
    {"loses", Op::loses, "(loses PLAYER)", "p"},
    {"draw", Op::draw, "(draw)", ""},
    {"highest", Op::highest, "(highest (?p - player) NUMBER)"},
};

constexpr bool is_term(Op op) { return op < Op::fact; }
constexpr bool is_condition(Op op) { return op >= Op::fact && op < Op::effects; }
constexpr bool is_effect(Op op) { return op >= Op::effects && op < Op::parts; }
constexpr bool is_result(Op op) { return op >= Op::wins && op <= Op::highest; }
constexpr bool is_connective(Op op) { return (op >= Op::conjunction && op <= Op::equal) || op == Op::when; }
constexpr bool binds(Op op) {
    return op == Op::exists || op == Op::forall || op == Op::count || op == Op::sum || op == Op::for_each ||
           op == Op::highest;
}

/// A feature of other languages that is refused by name, and the words that ask for it, each between spaces.
struct Unsupported {
    std::string_view feature;
    std::string_view words;
};

inline constexpr Unsupported unsupported[] = {
    {"chance", " :chance :random :dice :probabilistic-effects :non-deterministic chance random probabilistic oneof "},
    {"hidden information",
     " :hidden :hidden-information :private :sees :observe :sensor :contingent :partial-observability hidden sees "
     "observe unknown "},
    {"simultaneous moves", " :simultaneous :simultaneous-moves simultaneous "},
    {"durative actions",
     " :durative-action :durative-actions :duration :duration-inequalities :continuous-effects total-time "},
    {"timed initial literals", " :timed-initial-literals "},
    {"processes and events", " :process :event :time "},
    {"preferences", " :preferences preference is-violated "},
    {"trajectory constraints", " :constraints always sometime at-most-once sometime-after sometime-before "},
    {"numeric planning", " :fluents :numeric-fluents :object-fluents scale-up scale-down "},
    {"PDDL 1.2", " :vars :axiom :expansion :extends :safety in-package "},
};

/// The unsupported feature that `word` asks for, or nothing.
constexpr std::string_view unsupported_feature(std::string_view word) {
    Text spaced;
    spaced << ' ' << word << ' ';
    for (const Unsupported& entry : unsupported)
        if (entry.words.find(view(spaced)) != std::string_view::npos) return entry.feature;
    return {};
}

}  // namespace precept::detail::checking
