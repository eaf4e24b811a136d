#pragma once

#include <precept/rules/model/board.hpp>
#include <precept/rules/model/node.hpp>
#include <precept/rules/model/table.hpp>

#include <cstdint>
#include <string_view>

namespace precept::detail {

/// A position is Rules::position_words of these: word 0 is the player to move, and the relations follow.
using Word = std::uint64_t;

enum class Sort : std::uint8_t { object, number, cell, direction };

/// A set of values. Its members are those of low..high that have a place. Unless it is empty, `low` is one.
struct Type {
    Range name = {};
    Sort sort = Sort::object;
    Value low = 0;
    Value high = -1;
    int size = 0;      // how many members
    int members = -1;  // in Rules::integers, `size` values in ascending order; -1 if they are all of low..high
    int places = -1;   // in Rules::integers, for each of low..high its place in a layout or -1; -1 if it is value - low
};

/// One argument of a relation. Its place in its type, times `stride`, adds to the address of the fact or number.
struct Argument {
    int type = 0;
    std::int64_t stride = 0;
};

/// A predicate, a function or a derived predicate.
///
/// Addresses count bits. A predicate's last cell argument has stride 1 and a cell's place is the cell itself, so each
/// choice of the other arguments owns one *plane*: Board::words whole words, a bit a cell. Other predicates are packed
/// bit by bit. A function stores `value - low` in `width` bits, a power of two, aligned so as not to straddle words.
/// A derived predicate has addresses of its own from 0, which only identify its facts.
struct Relation {
    enum class Kind : std::uint8_t { predicate, function, derived };

    Range name = {};
    Kind kind = Kind::predicate;
    bool timeless = false;  // stored in Rules::timeless, not in positions; if derived, its body is timeless
    Range arguments = {};   // in Rules::arguments
    std::int64_t address = 0;
    std::int64_t bits = 0;    // how many addresses it covers
    int plane_argument = -1;  // which argument is the plane's cell, if any
    int value_type = -1;      // a function's; of any sort
    int width = 1;
    int body = -1;     // a derived predicate's condition, with the arguments in the first slots
    int slots = 0;     // the frame that `body` needs
    int seen_by = -1;  // a secret's: a condition with the arguments in the first slots, and the viewer in the next
    int cycle = -1;    // shared by derived predicates that are recursive through each other; -1 if not recursive
    int form = -1;
};

/// Where a rule was written, for the errors that only play can find.
struct Origin {
    Range file = {};  // empty if it was declared in C++
    int line = 0;
};

struct Action {
    Range name = {};
    bool is_step = false;    // only `then` starts it
    bool is_chance = false;  // chance takes it, and no player
    int weight = -1;         // a chance action's: a term, which its precondition requires to be positive
    int follows = -1;        // for the step that an `:after` is made into, the action or step that it was written in
    Range parameters = {};   // variable nodes, in slots 0, 1, ...
    int slots = 0;
    int precondition = -1;
    int effect = -1;
    int leaves = -1;             // a condition on the position after the move, in which the next player is the mover
    bool merges_routes = false;  // chains of steps with one start and one result are one move
    int notation = -1;           // a `parts` node, the default filled in
    int prompt = -1;             // a step's: a `parts` node that tells the player what to do next
    Range reads = {};            // further `parts` nodes
    int seen_as = -1;            // if it is secret, a `parts` node: what is shown of it to those who do not see it
    int seen_by = -1;  // if others may see it too, a condition with the viewer in the slot after the parameters
    int writes = -1;   // the one among those that players write, if it is not the notation
    std::uint64_t openings = ~std::uint64_t{0};  // the plain::Characters that its notations might begin with
    int form = -1;
    Origin origin = {};
};

/// A rule that stands outside the actions. A `:goal` is an end rule that the mover wins.
struct Clause {
    enum class Kind : std::uint8_t { invariant, valid, end, match, best, notice, score, estimate, draw, sign };

    Kind kind = Kind::valid;
    Range name = {};  // empty for end and match rules
    int condition = -1;
    // An end or match rule's result; a `best`'s term; the `parts` of a notice or a sign; the `highest` of a score or
    // an estimate; or what is drawn for each witness of the condition, which is then an `exists`.
    int result = -1;
    int slots = 0;
    int form = -1;
    Origin origin = {};
};

/// A line of the legend. The cell is in slot 0, and a stack's level in slot 1.
struct Glyph {
    Range text = {};     // empty when `term` is drawn instead
    int term = -1;       // a function of the cell, drawn as its value where no other glyph matches
    Range facts = {};    // `fact` nodes, and `equal` nodes of a function and a constant
    Range picture = {};  // what a page may draw in place of `text`
};

struct Setting {
    Range name = {};
    Value value = 0;
    Value standard = 0;
    Value low = 0;
    Value high = 0;
};

/// Checked rules with their settings bound: a plain value, in constant evaluation and at run time.
struct Rules {
    // Every rule set has these types first. Without a board, `cell` has no members.
    static constexpr int number_type = 0;  // any integer, so never enumerated
    static constexpr int player_type = 1;
    static constexpr int cell_type = 2;
    static constexpr int direction_type = 3;
    static constexpr int object_type = 4;

    Range name = {};
    Range title = {};  // empty if the rules give none, as for the next
    Range about = {};  // how to play
    Board board = {};
    int levels = -1;  // if the legend draws stacks, the type of their levels
    int players = 1;
    int position_words = 1;
    int init = -1;   // the effect that made `start`
    Range fen = {};  // `fen_` nodes
    int slots = 0;   // the largest frame that anything needs

    /// False for a planning task, whose facts are too many to lay out: it has addresses, but no `start` or `timeless`.
    bool dense = true;
    bool has_chance = false;
    bool has_secrets = false;
    bool has_payoffs = false;  // some end rule gives them as numbers
    bool maximises = false;    // of the metric
    int metric = -1;           // the term that judges a task's plan at its end; -1 if every action costs 1

    Table<Node> nodes;
    Table<Type> types;
    Table<Range> objects;  // their names
    Table<Relation> relations;
    Table<Argument> arguments;
    Table<Action> actions;
    Table<Clause> clauses;  // in the order written
    Table<Glyph> legend;
    Table<Setting> settings;
    Table<int> integers;
    Text letters;
    Table<Word> timeless;
    Table<Word> start;

    constexpr std::string_view text(Range range) const {
        return {letters.data + range.first, static_cast<std::size_t>(range.count)};
    }

    constexpr bool has(Clause::Kind kind) const {
        for (int i = 0; i < clauses.size; ++i)
            if (clauses.data[i].kind == kind) return true;
        return false;
    }

    /// Whether some possible moves are illegal, or are one move, in a way that shows only once they are made.
    constexpr bool sifts_moves() const {
        for (int i = 0; i < actions.size; ++i)
            if (actions.data[i].leaves >= 0 || actions.data[i].merges_routes) return true;
        return has(Clause::Kind::best);
    }

    /// The parameters that an action's effect or notation reads. Bindings that differ only in the others are one move.
    /// Each binding of a chance action adds to its weight, so there they all count.
    constexpr std::uint64_t read_slots(const Action& action) const {
        return action.is_chance ? ~std::uint64_t{0} : nodes.data[action.effect].free | nodes.data[action.notation].free;
    }
    constexpr bool is_read(const Action& action, int slot) const { return (read_slots(action) >> slot & 1) != 0; }

    /// Whose turn it is after an action, unless its effects say. Chance takes nobody's turn.
    constexpr Value turn_after(const Action& action, Value mover) const {
        return action.is_chance ? mover : (mover + 1) % players;
    }

    /// A node as its author wrote it.
    constexpr const Node& as_written(const Node& node) const {
        return node.written < 0 ? node : nodes.data[node.written];
    }

    /// The member of `type` that is `n`th in ascending order, from 0.
    constexpr Value member(int type, int n) const {
        const Type& of = types.data[type];
        return of.members < 0 ? of.low + n : integers.data[of.members + n];
    }

    /// The place of `value` in a layout by `type`, or -1 if it is not a member.
    constexpr int place(int type, Value value) const {
        const Type& of = types.data[type];
        if (value < of.low || value > of.high) return -1;
        return of.places < 0 ? value - of.low : integers.data[of.places + value - of.low];
    }

    /// The address of a fact or number, or -1 if an argument is outside its type.
    constexpr std::int64_t address(const Relation& relation, const Value* values) const {
        std::int64_t sum = relation.address;
        for (int i = 0; i < relation.arguments.count; ++i) {
            const Argument& argument = arguments.data[relation.arguments.first + i];
            const int at = place(argument.type, values[i]);
            if (at < 0) return -1;
            sum += at * argument.stride;
        }
        return sum;
    }
};

}  // namespace precept::detail
