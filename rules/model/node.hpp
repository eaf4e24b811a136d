#pragma once

#include <precept/rules/model/table.hpp>

#include <cstdint>
#include <limits>

namespace precept::detail {

/// What a term stands for: a number, an object's index, a direction's index, or a cell's `file + width * rank`,
/// both counted from 0. Players are the first objects.
using Value = int;

/// The value of a term that has none, such as a cell off the board or a division by zero. Arithmetic passes it on,
/// and every fact and comparison about it is false.
inline constexpr Value no_value = std::numeric_limits<Value>::min();

/// Variables in scope at once: one bit each in Node::free.
inline constexpr int max_variables = 64;

/// Each comment gives a node's `value`, then its children.
enum class Op : std::uint8_t {
    // Terms.
    constant,  // the value; settings and constant arithmetic are already folded
    variable,  // its slot in the frame of the enclosing action, definition or rule
    mover,
    opponent,
    next,      // ; player
    function,  // relation; arguments
    add,       // ; two or more
    subtract,  // ; two. (- x) is (- 0 x)
    multiply,  // ; two or more
    divide,    // ; two. Rounds towards zero
    modulo,    // ; two. Takes the sign of the divisor
    count,     // number of variables; variables, condition
    sum,       // number of variables; variables, condition, term
    cell,      // ; file, rank
    file,      // ; cell
    rank,      // ; cell
    index,     // ; cell
    repeats,
    quiet_plies,

    // Conditions.
    fact,         // relation; arguments
    derived,      // relation; arguments
    conjunction,  // ; any number
    disjunction,  // ; any number
    negation,     // ; condition
    implication,  // ; condition, condition
    exists,       // number of variables; variables, condition
    forall,       // number of variables; variables, condition
    equal,        // ; two terms, as for the next four
    less,
    less_equal,
    greater,
    greater_equal,
    step,        // ; from, direction, to
    leap,        // ; from, files, ranks, to
    ray,         // ; from, direction, to
    between,     // ; from, middle, to
    beside,      // ; cell, cell
    cornerwise,  // ; cell, cell
    can,         // action; its first arguments
    stuck,

    // Effects.
    effects,      // ; any number. A diagram is lowered to these
    add_fact,     // relation; arguments
    delete_fact,  // relation; arguments
    assign,       // relation; arguments, term, as for the next two
    increase,
    decrease,
    when,      // ; condition, effect. In notation: condition, parts
    for_each,  // number of variables; variables, effect
    turn,      // ; player
    then,      // action; its first arguments
    progress,

    // Notation. A term is a part too, and prints by its type.
    parts,   // ; any number
    text,    // the node's name is the text
    letter,  // ; number
    upper,   // ; term
    maybe,   // ; alternatives. Prints the first, and reads any one or none

    // Results.
    wins,   // ; player
    loses,  // ; player
    draw,
    highest,  // 1; variable, term

    // Fields of a one-line position.
    fen_board,
    fen_turn,   // ; one text for each player
    fen_flags,  // ; text and fact, in turn
    fen_cell,   // ; a fact of the cell in slot 0, the condition under which loading keeps it
    fen_quiet_plies,
    fen_move_number,
};

/// One term, condition, effect or part of the checked rules. Its children are consecutive in Rules::nodes.
struct Node {
    Op op = Op::conjunction;
    bool timeless = false;  // reads neither the position, the mover nor the history, even through a derived fact
    Value value = 0;
    int type = -1;           // a term's type; arithmetic has Rules::number_type
    int first = 0;           // its first child
    int count = 0;           // how many children
    std::uint64_t free = 0;  // the slots that it reads and does not bind itself
    Range name = {};         // a variable's name with its `?`, or a text part, in Rules::letters
    int form = -1;           // where it was written, in the Syntax
};

}  // namespace precept::detail
