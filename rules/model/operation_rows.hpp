// Every operation of the language, one to a row: ROW(name, signature, traits, how it is written).
//
// A signature has a letter for each argument: `n` number, `c` cell, `d` direction, `p` player, `t` any term,
// `C` condition, `V` a list of variables. After the last, `*` allows any number of it. A term's signature ends with `>`
// and the letter of its own type, where `t` is that of its `t` arguments.
// The checker needs nothing more, unless the signature is `own`.
//
// A node's children are its arguments, in order. A binder's value is how many variables it has, and they are its first
// children. The value of a node that is `of_relation` is the relation.
//
// The rows are macros so that one row gives both an enumerator and a table entry. operations.hpp makes both.
#pragma once

// clang-format off

// The core: all that a back end ever sees.

#define PRECEPT_CALCULATIONS(ROW)                                                    \
    ROW(next,            "p>p",    calculated,             "(next PLAYER)")          \
    ROW(add,             "nnn*>n", calculated | standard,  "(+ NUMBER NUMBER...)")   \
    ROW(subtract,        "nn>n",   calculated | standard,  "(- NUMBER NUMBER)")      \
    ROW(multiply,        "nnn*>n", calculated | standard,  "(* NUMBER NUMBER...)")   \
    ROW(divide,          "nn>n",   calculated | standard,  "(/ NUMBER NUMBER)")      \
    ROW(modulo,          "nn>n",   calculated,             "(mod NUMBER NUMBER)")    \
    ROW(minimum,         "nnn*>n", calculated,             "(min NUMBER NUMBER...)") \
    ROW(maximum,         "nnn*>n", calculated,             "(max NUMBER NUMBER...)") \
    ROW(cell,            "nn>c",   calculated,             "(cell FILE RANK)")       \
    ROW(file,            "c>n",    calculated,             "(file CELL)")            \
    ROW(rank,            "c>n",    calculated,             "(rank CELL)")            \
    ROW(index,           "c>n",    calculated,             "(index CELL)")

#define PRECEPT_TERMS(ROW)                                                                       \
    /* Its value. A task's number that is no Value has its digits as its name. */                \
    ROW(constant,        own,      bare,                   "")                                   \
    /* Its value is its slot in the frame of the enclosing action, definition or rule. */        \
    ROW(variable,        own,      bare,                   "")                                   \
    ROW(mover,           own,      bare | of_play,         "mover")                              \
    ROW(function,        own,      of_relation,            "")                                   \
    ROW(count,           "VC>n",   binder,                 "(count (VARIABLES) CONDITION)")      \
    ROW(sum,             "VCn>n",  binder,                 "(sum (VARIABLES) CONDITION NUMBER)") \
    ROW(choice,          "Ctt>t",  none,                   "(if CONDITION TERM TERM)")           \
    ROW(repeats,         ">n",     of_play | of_history,   "(repeats)")                          \
    ROW(quiet_plies,     ">n",     of_play | of_history,   "(quiet-plies)")                      \
    PRECEPT_CALCULATIONS(ROW)

#define PRECEPT_COMPARISONS(ROW)                                                 \
    ROW(equal,           own,      comparison | reserved,  "(= TERM TERM)")      \
    ROW(less,            "nn",     comparison | standard,  "(< NUMBER NUMBER)")  \
    ROW(less_equal,      "nn",     comparison | standard,  "(<= NUMBER NUMBER)")

#define PRECEPT_GEOMETRY(ROW)                                                              \
    ROW(step,            "cdc",    geometry,               "(step CELL DIRECTION CELL)")   \
    ROW(leap,            "cnnc",   geometry,               "(leap CELL FILES RANKS CELL)") \
    ROW(ray,             "cdc",    geometry,               "(ray CELL DIRECTION CELL)")    \
    ROW(between,         "ccc",    geometry,               "(between CELL CELL CELL)")     \
    ROW(beside,          "cc",     geometry,               "(beside CELL CELL)")           \
    ROW(cornerwise,      "cc",     geometry,               "(cornerwise CELL CELL)")

#define PRECEPT_CONDITIONS(ROW)                                                                        \
    ROW(fact,            own,      of_relation,            "")                                         \
    ROW(derived,         own,      of_relation,            "")                                         \
    ROW(conjunction,     "C*",     reserved,               "(and CONDITION...)")                       \
    ROW(disjunction,     "C*",     reserved,               "(or CONDITION...)")                        \
    ROW(negation,        "C",      reserved,               "(not CONDITION)")                          \
    ROW(exists,          "VC",     binder | reserved,      "(exists (VARIABLES) CONDITION)")           \
    ROW(forall,          "VC",     binder | reserved,      "(forall (VARIABLES) BODY)")                \
    /* Its value is the action, and its children are the first arguments. The same goes for `then`. */ \
    ROW(can,             own,      of_play,                "(can (ACTION ARGUMENT...))")               \
    ROW(stuck,           "",       of_play,                "(stuck)")                                  \
    PRECEPT_COMPARISONS(ROW)                                                                           \
    PRECEPT_GEOMETRY(ROW)

#define PRECEPT_EFFECTS(ROW)                                                                           \
    /* These four are written with the words of conditions: `and`, a fact, `not` and `forall`. */      \
    ROW(effects,         own,      none,                   "")                                         \
    ROW(add_fact,        own,      of_relation,            "")                                         \
    ROW(delete_fact,     own,      of_relation,            "")                                         \
    ROW(for_each,        own,      binder,                 "")                                         \
    ROW(assign,          own,      of_relation | standard, "(assign (FUNCTION ARGUMENT...) TERM)")     \
    ROW(increase,        own,      of_relation | standard, "(increase (FUNCTION ARGUMENT...) NUMBER)") \
    ROW(when,            own,      reserved,               "(when CONDITION EFFECT)")                  \
    ROW(turn,            "p",      of_play,                "(turn PLAYER)")                            \
    ROW(then,            own,      of_play,                "(then (STEP ARGUMENT...))")                \
    ROW(progress,        "",       of_play,                "(progress)")

// The parts of a move's notation. A term is a part too, and prints by its type.
#define PRECEPT_PARTS(ROW)                                                             \
    ROW(parts,           own,      none,                   "")                         \
    /* The node's name is the text. */                                                 \
    ROW(text,            own,      none,                   "")                         \
    ROW(letter,          "n",      none,                   "(letter NUMBER)")          \
    ROW(upper,           "t",      none,                   "(upper TERM)")             \
    ROW(maybe,           own,      none,                   "(maybe PART...)")          \
    /* Its children are the condition and one `parts`. */                              \
    ROW(conditional,     own,      none,                   "(when CONDITION PART...)")

#define PRECEPT_RESULTS(ROW)                                                                 \
    ROW(wins,            "p",      none,                   "(wins PLAYER)")                  \
    ROW(loses,           "p",      none,                   "(loses PLAYER)")                 \
    ROW(draw,            "",       none,                   "(draw)")                         \
    ROW(highest,         own,      binder,                 "(highest (?p - player) NUMBER)") \
    ROW(pays,            own,      binder,                 "(pays (?p - player) NUMBER)")

// The fields of a one-line position.
#define PRECEPT_FIELDS(ROW)                                                                \
    ROW(fen_board,       own,      of_play,                "(board)")                      \
    ROW(fen_turn,        own,      of_play,                "(turn \"TEXT\"...)")           \
    /* Its children are a text and a fact, in turn. */                                     \
    ROW(fen_flags,       own,      of_play,                "(flags (\"TEXT\" FACT)...)")   \
    ROW(fen_cell,        own,      of_play,                "(cell FACT :if CONDITION)")    \
    ROW(fen_cells,       own,      of_play,                "(cells FACT)")                 \
    ROW(fen_number,      own,      of_play,                "(number FUNCTION)")            \
    /* A text that only stands between other fields. It is the node's one child. */        \
    ROW(fen_text,        own,      of_play,                "")                             \
    /* The children of these two are a text and a function, in turn. */                    \
    ROW(fen_hand,        own,      of_play,                "(hand (\"TEXT\" N)...)")       \
    ROW(fen_pocket,      own,      of_play,                "(pocket (\"TEXT\" N)...)")     \
    /* Its children are three texts for each player: a letter, a man and a king. */        \
    ROW(fen_pdn,         own,      of_play,                "(pdn (\"W\" \"w\" \"W\")...)") \
    ROW(fen_quiet_plies, own,      of_play,                "(quiet-plies)")                \
    ROW(fen_move_number, own,      of_play,                "(move-number)")

// What `:draw` can draw. The player, where it may be left out, gives the colour.
#define PRECEPT_MARKS(ROW)                                                                   \
    ROW(mark_line,       "ccp*",   none,                   "(line CELL CELL [PLAYER])")      \
    ROW(mark_side,       "cdp*",   none,                   "(side CELL DIRECTION [PLAYER])") \
    ROW(mark_store,      "cp",     none,                   "(store CELL PLAYER)")            \
    ROW(mark_hand,       own,      none,                   "(hand PLAYER COUNT PART...)")    \
    ROW(mark_pile,       "cnp",    none,                   "(pile CELL COUNT PLAYER)")       \
    ROW(mark_note,       own,      none,                   "(note CELL PART...)")            \
    ROW(mark_card,       own,      none,                   "(card PART [PLAYER])")           \
    ROW(mark_die,        "np*",    none,                   "(die NUMBER [PLAYER])")          \
    ROW(mark_nothing,    "",       none,                   "(nothing)")

// Derived operations, which rules/check/lowering.hpp rewrites in terms of the core.

#define PRECEPT_DERIVED_TERMS(ROW)                                       \
    ROW(opponent,        own,      bare | of_play,         "opponent")   \
    ROW(negative,        "n>n",    calculated | standard,  "(- NUMBER)")

#define PRECEPT_DERIVED_CONDITIONS(ROW)                                                   \
    ROW(implication,     "CC",     reserved,               "(imply CONDITION CONDITION)") \
    ROW(greater,         "nn",     comparison | standard,  "(> NUMBER NUMBER)")           \
    ROW(greater_equal,   "nn",     comparison | standard,  "(>= NUMBER NUMBER)")

#define PRECEPT_DERIVED_EFFECTS(ROW)                                                                     \
    ROW(decrease,        own,      of_relation | standard, "(decrease (FUNCTION ARGUMENT...) NUMBER)")   \
    ROW(scale_up,        own,      of_relation | standard, "(scale-up (FUNCTION ARGUMENT...) NUMBER)")   \
    ROW(scale_down,      own,      of_relation | standard, "(scale-down (FUNCTION ARGUMENT...) NUMBER)") \
    ROW(diagram,         own,      none,                   "(diagram \"ROW\"...)")

// Abbreviations, which the checker writes out as it reads them. See rules/check/abbreviations.hpp.

#define PRECEPT_ABBREVIATED_TERMS(ROW)                                                \
    ROW(let,             own,      none,                   "(let (?x TERM...) BODY)") \
    /* A use of a derived function. The node's name is the function's. */             \
    ROW(call,            own,      none,                   "")

#define PRECEPT_ABBREVIATED_CONDITIONS(ROW)                                            \
    ROW(says,            own,      none,                   "(says CONDITION PART...)")

// clang-format on
