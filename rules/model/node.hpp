#pragma once

#include <precept/rules/model/operations.hpp>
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

/// One term, condition, effect or part of the checked rules. Its children are consecutive in Rules::nodes.
/// operation_rows.hpp says what they and its value are.
struct Node {
    Op op = Op::conjunction;
    bool timeless = false;        // reads neither the position, the mover nor the history, even through a derived fact
    bool sentence_wanted = true;  // how the `says` that gave it `sentence` wants it to come out
    Value value = 0;
    int type = -1;     // a term's type; arithmetic has Rules::number_type
    int first = 0;     // its first child
    int count = 0;     // how many children
    int written = -1;  // if it was lowered from a derived operation, the node of that, which only explanations read
    std::uint64_t free = 0;  // the slots that it reads and does not bind itself
    Range name = {};         // a variable's name with its `?`, or a text part, in Rules::letters
    int form = -1;           // where it was written, in the Syntax
    int sentence = -1;       // a `parts` node that tells a player about this condition
};

}  // namespace precept::detail
