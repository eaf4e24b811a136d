#pragma once

#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/rules.hpp>

#include <string_view>
#include <vector>

namespace precept::detail {

/// A position being put together. What it refuses is an InputError with the cause, to which a reader adds the place.
/// Cells are indices into Layout::cells.
class Draft {
public:
    explicit Draft(const Position& from);

    const Game& game() const { return game_; }

    Position position() const { return position_from(game_, words_); }

    void set_turn(int player) { words_.front() = static_cast<Word>(player); }

    void clear_facts();

    /// Clears what the legend draws, and the other facts that a move can change. The rest is part of the setting-up,
    /// which a board alone leaves as it is.
    void clear_board();

    void add(const Atom& fact);
    void remove(const Atom& fact);

    /// Refuses a second value that differs from the first.
    void assign(const Atom& function, std::string_view value);

    /// Sets a `fact` node whose variable, if it has one, is `cell`.
    void set(const Node& fact, Value cell, bool truth);

    /// Gives a `function` node with constant arguments a value. Returns false if that is outside its type.
    bool set_number(const Node& function, Value number);

    Value number(const Node& function) const;

    /// Whether a condition holds when its variable, if it has one, is `cell`.
    bool holds(const Node& condition, Value cell) const;

    /// Gives an empty cell a glyph's facts.
    void put(std::size_t cell, std::string_view glyph);

    /// Gives a cell a glyph's facts in place of those that it has.
    void replace(std::size_t cell, std::string_view glyph);

    /// Takes a cell's piece away. Returns false for a stack, and where the legend cannot make a blank.
    bool lift(std::size_t cell);

    /// Refuses unless the cell is as `put` would have left it.
    void require_drawn(std::size_t cell, std::string_view glyph) const;

    /// Refuses unless every cell matches a glyph.
    void require_glyphs() const;

private:
    void clear(const Relation& relation);
    void clear_glyph(std::size_t cell);
    void write(std::int64_t address, bool truth);
    const Relation& stored_relation(const Atom& atom, Relation::Kind kind) const;

    Game game_;
    const Rules& rules_;
    const std::vector<Value>& cells_;
    std::vector<Word> words_;
    std::vector<bool> assigned_;  // by address
};

}  // namespace precept::detail
