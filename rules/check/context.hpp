#pragma once

#include <precept/rules/check/checked.hpp>
#include <precept/rules/check/dialect.hpp>
#include <precept/rules/check/symbols.hpp>
#include <precept/rules/check/unsupported.hpp>
#include <precept/rules/model/suggest.hpp>
#include <precept/rules/model/syntax.hpp>

#include <initializer_list>
#include <string_view>

namespace precept::detail::checking {

/// A piece of a message: words or a number.
struct Piece {
    std::string_view words = {};
    int number = 0;
    bool is_number = false;

    constexpr Piece(const char* text) : words(text) {}
    constexpr Piece(std::string_view text) : words(text) {}
    constexpr Piece(int value) : number(value), is_number(true) {}
};

/// The part of the rules being checked, which decides what may be used there.
enum class Place : std::uint8_t { constant, holes, timeless, init, legend, derived, play, end, match };

struct Variable {
    /// 0 for a cell that takes the name of the first free variable; -1 for a slot that is only kept free.
    int symbol = 0;
    int type = -1;
    int meaning = -1;  // the node that it stands for, if it is only a name for a term
};

/// A derived function.
struct Definition {
    int head = -1;  // (NAME VARIABLES)
    int body = -1;
    int type = -1;
    Table<Variable> parameters = {};
    bool is_open = false;  // it is being written out
};

/// What is known of a type beyond Rules::types.
struct TypeOrigin {
    Table<int> parents;
    bool shares_range = false;  // as `a` does in `a b - (range 1 3)`
    int range = -1;             // the form of its `(range LOW HIGH)`, if it has one
};

/// An object's being declared of a type.
struct Membership {
    Value object = 0;
    int type = 0;
};

/// The state of one run of the checker. A mistake is recorded and checking goes on, with a term of type -1 or an empty
/// condition in its place, about which nothing more is said.
struct Context : Checked {
    const Syntax& syntax;
    const Dialect dialect;
    const Form* forms;
    Symbols symbols;
    Table<int> symbol_of;  // for each form
    Table<TypeOrigin> origins;
    Table<Membership> memberships;  // by object, ascending
    Table<int> object_types;        // the first that each was declared of

    Table<Definition> definitions;
    Table<int> definition_numbers;  // by symbol, from 1; empty if there are none
    Table<int> absent_players;      // the symbols of those that `:count` leaves out
    int level = -1;                 // the form of the variable in the legend's `:stack`

    Place place = Place::constant;
    Variable scope[max_variables] = {};
    int depth = 0;    // variables in scope
    int slots = 0;    // the most that there have been in this frame
    int visible = 0;  // the first variable that can be named: a derived function does not see its caller's
    int open_calls = 0;
    bool in_sentence = false;
    int work = 0;
    int mistakes = 0;  // those past max_diagnostics too

    /// All symbols are made here, so references to them stay good.
    constexpr Context(const Syntax& read, Dialect written_in)
        : syntax(read), dialect(written_in), forms(read.forms.data), symbol_of(read.forms.size) {
        // The words of fields and marks have a meaning only in their own sections.
        for (const Operation& row : operations) {
            if (row.word.empty() || row.is(Operation::bare) || row.kind >= Operation::Kind::field) continue;
            const int made = symbols.intern(row.word);
            if (!dialect.has_game_words && !row.is(Operation::reserved | Operation::standard)) continue;
            if (symbols.all.data[made].builtin == nullptr) symbols.all.data[made].builtin = &row;
        }
        for (const std::string_view type : {"number", "player", "cell", "direction", "object"}) symbols.intern(type);
        for (int i = 0; i < read.forms.size; ++i)
            if (forms[i].kind == Form::Kind::word)
                symbol_of.data[i] = symbols.intern(read.letters.data + forms[i].text.first, forms[i].text.count);
        rules.nodes.reserve(read.forms.size * 3 / 4);
    }

    // Reading forms. Only `symbol`, `is_word` and `length` take -1, the end of a list.

    constexpr Symbol& symbol(int form) { return symbols.all.data[form < 0 ? 0 : symbol_of.data[form]]; }
    constexpr Symbol& head(int list) { return symbol(forms[list].first); }
    constexpr int first(int list) const { return forms[list].first; }
    constexpr int next(int form) const { return forms[form].next; }
    constexpr int second(int list) const { return forms[list].first < 0 ? -1 : forms[forms[list].first].next; }
    constexpr bool is_list(int form) const { return forms[form].kind == Form::Kind::list; }
    constexpr bool is_string(int form) const { return forms[form].kind == Form::Kind::string; }
    constexpr bool is_word(int form, std::string_view word) { return symbol(form).text() == word; }
    constexpr std::string_view text(int form) const { return syntax.text(form); }

    /// The derived function that a word names, or -1.
    constexpr int definition_of(int form) const {
        return form < 0 || definition_numbers.size == 0 ? -1 : definition_numbers.data[symbol_of.data[form]] - 1;
    }

    constexpr bool is_absent_player(int form) const {
        for (const int absent : absent_players)
            if (absent == symbol_of.data[form]) return true;
        return false;
    }

    /// How many items there are from `form` to the end of its list.
    constexpr int length(int form) const {
        int count = 0;
        for (; form >= 0; form = forms[form].next) ++count;
        return count;
    }

    // Making rules.

    constexpr Range keep(std::string_view letters) {
        const Range range = {rules.letters.size, static_cast<int>(letters.size())};
        rules.letters << letters;
        return range;
    }

    constexpr Range name_of(Symbol& named) {
        if (named.name.count == 0) named.name = keep(named.text());
        return named.name;
    }

    /// A node with room for its children. They are placed before anything beneath them is made, so a child's index
    /// is above its parent's, except where lowering has copied a node.
    constexpr Node open(Op op, int form, int children, Value value = 0, int type = -1) {
        const int at = rules.nodes.size;
        if (at + children > rules.nodes.capacity) rules.nodes.reserve(at + children);
        rules.nodes.size += children;
        for (int i = 0; i < children; ++i) rules.nodes.data[at + i] = {};
        return {.op = op, .value = value, .type = type, .first = at, .count = children, .form = form};
    }

    constexpr void set(int index, const Node& node) { rules.nodes.data[index] = node; }
    constexpr const Node& child(const Node& parent, int n) const { return rules.nodes.data[parent.first + n]; }

    /// Places what `make` returns as a node with no parent.
    template <class Make>
    constexpr int root(Make make) {
        const int index = rules.nodes.push({});
        set(index, make());
        return index;
    }

    constexpr void begin_frame(Place where) {
        place = where;
        depth = slots = visible = 0;
    }

    /// Accounts for work that the size of the text does not bound. Returns whether it may be done.
    constexpr bool afford(int form, int steps) {
        if (work > max_work) return false;
        work += steps;
        if (work > max_work) fail(form, {"these rules are too costly to check: the limit is ", max_work, " steps"});
        return work <= max_work;
    }

    // Reporting mistakes.

    constexpr bool failed() const { return mistakes > 0; }

    /// Returns what stands in for the mistaken form.
    constexpr Node fail(int form, std::initializer_list<Piece> pieces) {
        constexpr std::size_t longest_piece = 300;
        if (mistakes++ < max_diagnostics) {
            Text message;
            for (const Piece& piece : pieces) {
                if (piece.is_number) message << piece.number;
                message << piece.words.substr(0, longest_piece);
            }
            diagnostics.push({form, static_cast<Text&&>(message)});
        }
        return {.form = form};
    }

    /// A mistake that does no harm, and that published tasks make.
    constexpr void slip(int form, std::initializer_list<Piece> pieces) {
        if (!dialect.is_lenient) fail(form, pieces);
    }

    constexpr Node expected(int form, std::string_view what) {
        if (is_string(form)) return fail(form, {"expected ", what, ", but found a string"});
        if (!is_list(form)) return fail(form, {"expected ", what, ", but found '", text(form), "'"});
        if (first(form) < 0) return fail(form, {"expected ", what, ", but found ()"});
        if (head(form).size == 0) return fail(form, {"expected ", what, ", but found a list"});
        return fail(form, {"expected ", what, ", but found (", head(form).text(), " ...)"});
    }

    /// Whether `list` has exactly `count` items after its head.
    constexpr bool takes(int list, int count, std::string_view usage) {
        const int found = length(second(list));
        if (found != count)
            fail(list, {"'", head(list).text(), "' takes ", count, count == 1 ? " argument" : " arguments", ", not ",
                        found, ": ", usage});
        return found == count;
    }

    constexpr Node refuse(int form, std::string_view word, std::string_view feature) {
        for (const ForeignFeature& entry : unsupported)
            if (dialect.has_game_words && entry.feature == feature && entry.in_a_game != nullptr)
                return fail(form, {"'", word, "' needs ", feature, ", which a game writes as ", entry.in_a_game});
        return fail(form, {"'", word, "' needs ", feature, ", which Precept does not support"});
    }

    /// Reports a word that is not a `what`. It may be meant as one of `others`, or as a symbol that `fits`.
    template <class Fits>
    constexpr Node unknown(int form, std::string_view what, Fits fits, const Table<std::string_view>& others = {}) {
        if (mistakes >= max_diagnostics) return fail(form, {});
        Suggestion suggestion = {text(form)};
        for (const Symbol& known : symbols.all)
            if (fits(known)) suggestion.consider(known.text());
        for (const std::string_view other : others) suggestion.consider(other);
        return unknown(form, what, suggestion.best);
    }

    constexpr Node unknown(int form, std::string_view what, std::string_view meant) {
        const std::string_view word = text(form);
        const std::string_view feature = unsupported_feature(word);
        if (!feature.empty()) return refuse(form, word, feature);
        if (meant.empty() || meant == word) return fail(form, {"unknown ", what, " '", word, "'"});
        return fail(form, {"unknown ", what, " '", word, "'; did you mean '", meant, "'?"});
    }

    /// Reports an item that is none of `words`.
    template <class Words = std::initializer_list<std::string_view>>
    constexpr void not_among(int form, std::string_view what, const Words& words) {
        Suggestion suggestion = {text(form)};
        Text list;
        for (const std::string_view word : words) {
            suggestion.consider(word);
            list << (list.empty() ? "" : ", ") << word;
        }
        if (symbol(form).size > 0 && (!suggestion.best.empty() || !unsupported_feature(text(form)).empty())) {
            unknown(form, what, suggestion.best);
            return;
        }
        Text wanted;
        expected(form, view(wanted << (words.end() - words.begin() > 1 ? "one of " : "") << view(list)));
    }

    /// Whether `form` can be the name of something new. PDDL allows a number; in a game that would hide the number.
    constexpr bool is_name(int form, std::string_view what) {
        const Symbol& word = symbol(form);
        if (word.kind == Symbol::Kind::name && word.letters[0] == '-') {
            fail(form, {"a name cannot start with '-'; before a type, write '- ", word.text().substr(1), "'"});
            return false;
        }
        if (word.kind == Symbol::Kind::name || (dialect.is_lenient && word.kind >= Symbol::Kind::number)) return true;
        expected(form, what);
        return false;
    }
};

/// Whether `form` is the second of two words.
constexpr bool is_second_option(Context& c, int form, std::string_view usual, std::string_view other) {
    if (!c.is_word(form, usual) && !c.is_word(form, other)) c.not_among(form, "option", {usual, other});
    return c.is_word(form, other);
}

}  // namespace precept::detail::checking
