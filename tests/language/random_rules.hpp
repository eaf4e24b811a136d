#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace language_tests {

/// Writes a small game at random. In most games, moves have distinct names and numbers stay in range. A *reckless* game
/// may raise a RulesError in play. In a *terse* game the names of moves are so short that two may be the same, either
/// always or only in some positions.
///
/// Pieces of text are gathered in braces, whose items are evaluated in order, so every compiler writes the same game.
class RandomRules {
public:
    /// A game that `has_luck` has chance, and may end with payoffs.
    explicit RandomRules(std::uint64_t seed, bool has_luck = false) : random_(seed), has_luck_(has_luck) {}

    /// Writes a game for one player.
    std::string puzzle_text() {
        is_puzzle_ = true;
        return text();
    }

    std::string text() {
        std::string rules = join({"(define (game random)\n", declarations(), start()});
        for (int i = below(3); i > 0; --i) rules += derived();
        if (chance(25)) rules += derived_function();
        if (chance(30)) rules += recursive();
        if (width_ < 6 && chance(15)) rules += recursive_in_two_cells();
        if (chance(30)) rules += step();
        for (int i = 1 + below(3); i > 0; --i) rules += action();
        for (int i = has_luck_ ? 1 + below(2) : 0; i > 0; --i) rules += chance_action(i);
        in_play_ = true;
        if (chance(35)) rules += invariant();
        for (int i = 0; i < 2 && chance(15); ++i)
            rules += join({"(:best b" + std::to_string(i), "(count (?c - cell) (own", term("player"), "?c)))\n"});
        if (chance(5)) rules += join({"(:best last", number(1), ")\n"});
        for (int i = below(3); i > 0; --i)
            rules += join({"(:end (and ", condition(2), condition(2), ")", result(), ")\n"});
        if (chance(60)) rules += join({"(:end (stuck)", result(), ")\n"});
        if (chance(30)) rules += drawing();
        if (chance(15)) rules += join({"(:sign alert", condition(1), "\"!\")\n"});
        return rules + ")\n";
    }

    /// Whether the game that `text` wrote has no cause to leave the fast path in play.
    bool is_tame() const { return !reckless_ && !terse_; }

private:
    struct Variable {
        std::string name;
        std::string type;
    };

    struct Signature {
        std::string name;
        std::vector<std::string> types;
    };

    /// Keeps variables in scope while it lives.
    struct Scope {
        std::vector<Variable>& variables;
        std::size_t size = variables.size();
        ~Scope() { variables.resize(size); }
    };

    int below(std::size_t count) { return static_cast<int>(random_() % count); }
    bool chance(int percent) { return below(100) < percent; }
    std::string digit(int low, int high) { return std::to_string(low + below(high - low + 1)); }
    std::string one_of(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }

    static std::string join(std::initializer_list<std::string> pieces) {
        std::string text;
        for (const std::string& piece : pieces) {
            const bool tight = text.empty() || text.back() == '(' || text.back() == '\n' || text.back() == ' ';
            text += (tight || piece.starts_with(')') ? "" : " ") + piece;
        }
        return text;
    }

    std::string declarations() {
        const bool large = chance(15);  // more than one word of cells
        width_ = large ? 9 + below(5) : 2 + below(4);
        height_ = large ? 8 : 1 + below(4);
        players_ = is_puzzle_ ? 1 : chance(60) ? 2 : 1 + 2 * below(2);
        has_numbers_ = chance(40);
        reckless_ = chance(25);
        terse_ = chance(30);
        has_token_ = chance(30);
        has_pointer_ = chance(30);
        stored_ = {{"own", {"player", "cell"}}, {"mark", {"cell"}}};
        if (chance(40)) stored_.push_back({"piece", {"cell", "kind"}});
        if (chance(40)) stored_.push_back({"flag", {}});
        if (chance(20)) stored_.push_back({"has", {"player", "small"}});
        if (!large && chance(5)) stored_.push_back({"link", {"cell", "cell"}});
        std::string text = chance(20) ? "(:players p0 p1 p2 :count " + std::to_string(players_) + ")\n"
                                      : "(:players" + std::string(" p0 p1 p2", 3 * players_) + ")\n";
        text += join({"(:board", std::to_string(width_), std::to_string(height_), chance(30) ? ":origin top" : "",
                      shape(), ")\n"});
        if (chance(15)) {
            stored_.push_back({"layer", {"small", "cell"}});
            text += R"((:legend (:stack ?h - small) ("o" (layer ?h ?c)) (".")))";
        }
        if (has_token_) text += "(:predicates (token ?c - cell)) (:init (token " + home_ + "))\n";
        if (has_pointer_) text += "(:functions (pointer) - cell)\n";  // left to start as the first cell
        text += "(:types kind) (:types small - (range 0 2)) (:constants k0 k1 - kind)\n(:predicates (wall ?c - cell)";
        for (const Signature& fact : stored_) {
            text += " (" + fact.name;
            for (const std::string& type : fact.types) text += " ?v - " + type;
            text += ")";
        }
        readable_ = stored_;
        readable_.push_back({"wall", {"cell"}});
        return text + (has_numbers_ ? ")\n(:functions (score ?p - player) (height ?c - cell) - small)\n" : ")\n");
    }

    /// The options of the board that say which cells it has, how they lie, and what they are called.
    std::string shape() {
        hexagonal_ = chance(20);
        return join({hexagonal_ ? ":cells hexagons" : "", chance(15) ? R"(:files "abzyxwvutsrqp")" : "",
                     chance(35)   ? ":where " + holes()
                     : chance(25) ? ":lines " + lines()
                                  : ""});
    }

    /// A few paths that wander from a1, by short leaps.
    std::string lines() {
        std::string text = "(";
        for (int paths = 2 + below(3); paths > 0; --paths) {
            text += " (a1";
            for (int left = 2 + below(width_ * height_), file = 1, rank = 1; left > 0; --left) {
                const std::pair from(file, rank);
                file = std::clamp(file - 1 + below(4), 1, width_);
                rank = std::clamp(rank - 1 + below(3), 1, height_);
                if (from != std::pair(file, rank))
                    text += join({" (cell", std::to_string(file), std::to_string(rank), ")"});
            }
            text += ")";
        }
        return text + ")";
    }

    /// A condition for the board's `:where`. Half of the time it makes a1 a hole.
    std::string holes() {
        if (chance(50)) home_ = "b1";
        return "(or (= ?c " + home_ + ") (not (or (= ?c a1) " + pattern(5) + ")))";
    }

    /// A condition on `?c` that holds for about one cell in every `period`.
    std::string pattern(int period) {
        return join({"(= (mod (+ (*", digit(1, 4), "(file ?c)) (*", digit(1, 4), "(rank ?c)))", std::to_string(period),
                     ")", digit(0, period - 1), ")"});
    }

    std::string start() {
        std::string text =
            join({"(:timeless (forall (?c - cell) (when", pattern(4), "(wall ?c))))\n(:init (own p0", home_, ")"});
        const Scope scope{scope_};
        scope_.push_back({"?c", "cell"});
        for (int i = 2 + below(4); i > 0; --i)
            text += join({" (forall (?c - cell) (when", pattern(3 + below(3)), fact(stored_), "))"});
        return text + ")\n";
    }

    /// Brings a new variable into scope, and returns its declaration.
    std::string declare(const std::string& type) {
        scope_.push_back({"?v" + std::to_string(scope_.size()), type});
        return scope_.back().name + " - " + type;
    }

    std::string any_type() { return one_of({"cell", "cell", "cell", "player", "kind", "direction", "small"}); }

    /// A term whose value is always in `type`. The newest variables are the likeliest.
    std::string term(const std::string& type) {
        if (in_play_ && chance(3)) return join({"(if", condition(0), term(type), term(type), ")"});
        if (type == "player" && in_play_ && chance(60))
            return one_of({"mover", "mover", players_ == 2 ? "opponent" : "(next mover)"});
        if (type == "cell" && in_play_ && has_pointer_ && chance(15)) return "(pointer)";
        for (std::size_t end = scope_.size(); end > 0; --end)
            if (scope_[end - 1].type == type && chance(60)) return scope_[end - 1].name;
        for (const Variable& variable : scope_)
            if (variable.type == type && type == "cell") return variable.name;
        if (type == "cell") return home_;
        if (type == "direction" && hexagonal_) return one_of({"east", "west", "northeast", "northwest", "southwest"});
        if (type == "direction")
            return one_of({"north", "east", "south", "west", "northeast", "southwest", "southeast"});
        return type == "small" ? digit(0, 2) : type == "kind" ? "k" + digit(0, 1) : "p" + digit(0, players_ - 1);
    }

    std::string fact(const std::vector<Signature>& among) {
        const Signature& chosen = among[below(among.size())];
        std::string text = "(" + chosen.name;
        for (const std::string& type : chosen.types) text += " " + term(type);
        return text + ")";
    }

    std::string number(int depth) {
        const Scope scope{scope_};
        if (depth > 0 && chance(10)) return join({"(if", condition(depth - 1), number(depth - 1), number(0), ")"});
        if (has_function_ && chance(15))
            return join({"(weight", term("cell"), chance(70) ? term("small") : number(0), ")"});
        switch (below(depth > 0 ? 7 : 4)) {
            case 0:
                return term("small");
            case 1:
                return join({one_of({"(file", "(rank", "(index"}), term("cell"), ")"});
            case 2:
            case 3:
                if (!has_numbers_) return digit(0, 4);
                return chance(70) ? join({"(score", term("player"), ")"}) : join({"(height", term("cell"), ")"});
            case 4:
                return join({one_of({"(+", "(-", "(*", "(/", "(mod", "(min", "(max"}), number(depth - 1),
                             number(depth - 1), ")"});
            default:
                if (chance(85)) return join({"(count (", declare(any_type()), ")", condition(depth - 1), ")"});
                return join({"(sum (", declare(any_type()), ")", condition(depth - 1), number(0), ")"});
        }
    }

    /// A fact of the board about two cells.
    std::string geometry(const std::string& from, const std::string& to) {
        switch (below(7)) {
            case 0:
            case 1:
                return join({one_of({"(beside", "(beside", "(cornerwise"}), from, to, ")"});
            case 2:
            case 3:
                return join({one_of({"(step", "(step", "(ray"}), from, term("direction"), to, ")"});
            case 4:
                return join({"(leap", from, chance(20) ? term("small") : digit(-2, 2), digit(-1, 1), to, ")"});
            case 5:
                return join({"(exists (?d - direction) (and (ray", from, "?d", to,
                             ") (forall (?x - cell) (imply (between", from, "?x", to, ") (not (mark ?x))))))"});
            default:
                return join({"(exists (?d - direction ?x - cell) (and (step", from, "?d ?x) (step ?x ?d", to, ")))"});
        }
    }

    /// Declares a variable, and gives a condition that usually ties it to a cell that is already in scope.
    std::pair<std::string, std::string> tied_variable(const std::string& type) {
        const std::string anchor = term("cell");
        const std::string declaration = declare(type);
        const bool tied = type == "cell" && anchor != home_ && chance(90);
        return {declaration, tied ? geometry(anchor, scope_.back().name) : "(and)"};
    }

    std::string condition(int depth) {
        const Scope scope{scope_};
        if (depth > 0 && chance(5)) {
            const std::string value = number(depth);
            declare("small");
            const std::string name = scope_.back().name;
            return join({"(let (", name, value, ") (and (<= 0", name, ") (<=", name, "2)", condition(depth - 1), "))"});
        }
        switch (below(depth > 0 ? 12 : 5)) {
            case 0:
                return join({"(not", fact(readable_), ")"});
            case 1:
                if (const std::string type = any_type(); chance(40)) return join({"(=", term(type), term(type), ")"});
                return join({one_of({"(=", "(<", "(<=", "(>", "(>="}), number(depth), number(0), ")"});
            case 2:
                if (chance(60)) return fact(readable_);
                return join(
                    {"(own", term("player"), "(cell", number(0), "(+ (rank", term("cell"), ")", digit(-1, 1), ")))"});
            case 5:
            case 6:
                return join(
                    {one_of({"(and", "(or", "(or", "(imply"}), condition(depth - 1), condition(depth - 1), ")"});
            case 7:
                return join({"(not", condition(depth - 1), ")"});
            case 8:
            case 9:
            case 10: {
                const auto [declaration, tie] = tied_variable(any_type());
                const bool exists = chance(70);
                return join({exists ? "(exists (" : "(forall (", declaration, exists ? ") (and" : ") (imply", tie,
                             condition(depth - 1), "))"});
            }
            default:
                return fact(readable_);
        }
    }

    std::string derived() {
        const Scope scope{scope_};
        Signature made = {"d" + std::to_string(readable_.size()), {}};
        std::string text = "(:derived (" + made.name;
        for (int i = below(3); i > 0; --i) text += " " + declare(made.types.emplace_back(any_type()));
        text += ") " + condition(2) + ")\n";
        readable_.push_back(made);
        return text;
    }

    std::string derived_function() {
        const Scope scope{scope_};
        std::string text =
            join({"(:derived (weight", declare("cell"), declare("small"), ") - number", number(1), ")\n"});
        has_function_ = true;
        return text;
    }

    /// A set of cells that spreads, perhaps along one direction, and perhaps by way of a second predicate.
    std::string recursive() {
        const Scope scope{scope_};
        const std::string type = one_of({"player", "player", "direction"});
        const std::string parameters = "?k - " + type + " ?c - cell)";
        const bool mutual = chance(25);
        scope_ = {{"?k", type}, {"?c", "cell"}};
        std::string text = join({"(:derived (reach", parameters, "(or (and (own", term("player"), "?c)", condition(0),
                                 ") (and", condition(1), "(exists (?b - cell) (and", geometry("?c", "?b"),
                                 mutual ? "(relay" : "(reach", "?k ?b))))))\n"});
        if (mutual)
            text += join({"(:derived (relay", parameters, "(exists (?b - cell) (and", geometry("?c", "?b"),
                          "(reach ?k ?b))))\n"});
        readable_.push_back({"reach", {type, "cell"}});
        return text;
    }

    /// A set that spreads round a second cell.
    std::string recursive_in_two_cells() {
        const Scope scope{scope_};
        scope_ = {{"?c", "cell"}};
        std::string text = join({"(:derived (round ?c ?z - cell) (and (not (= ?c ?z)) (or", fact(stored_),
                                 "(exists (?b - cell) (and", geometry("?c", "?b"), "(round ?b ?z))))))\n"});
        readable_.push_back({"round", {"cell", "cell"}});
        return text;
    }

    std::string effect(int depth) {
        const Scope scope{scope_};
        switch (below(depth > 0 ? 7 : 4)) {
            case 0:
            case 1:
                return fact(stored_);
            case 2:
            case 3:
                return join({"(not", fact(stored_), ")"});
            case 4:
                return join({"(when", condition(1), effect(depth - 1), ")"});
            default: {
                const auto [declaration, tie] = tied_variable(any_type());
                return join(
                    {"(forall (", declaration, ") (when (and", tie, condition(1), ")", effect(depth - 1), "))"});
            }
        }
    }

    /// A whole effect, which sets the turn at most once. If it starts a step, it passes `counter` as `?left`.
    std::string effects(const std::string& counter) {
        std::string text = "(and";
        for (int i = 1 + below(3); i > 0; --i) text += " " + effect(2);
        if (has_numbers_ && chance(50))
            text += join({" (when (< (score mover) 2) (increase (score mover) 1)) (when (= (score mover) 2)",
                          "(decrease (score mover)", digit(0, 2), "))"});
        if (has_numbers_ && reckless_)
            text += join({one_of({" (increase", " (assign", " (scale-up", " (scale-down"}), "(height", term("cell"),
                          ")", number(0), ")"});
        if (has_numbers_ && chance(30)) text += join({" (assign (height", term("cell"), ") (mod", number(0), "3))"});
        if (has_pointer_ && chance(30)) text += join({" (assign (pointer)", term("cell"), ")"});
        if (chance(20)) text += join({" (when", condition(1), "(turn", term("player"), "))"});
        if (has_step_ && chance(70))
            text += join({" (when", condition(0), "(then (onward", term("cell"), counter, ")))"});
        return text + ")";
    }

    /// One part of a terse name.
    std::string name_part(const std::string& variable, const std::string& type) {
        switch (below(8)) {
            case 0:
                return join({"(when", condition(0), variable, ")"});
            case 1:
                return type == "cell" ? join({one_of({"(index", "(file", "(rank"}), variable, ")"}) : number(0);
            case 2:
                if (type == "cell" && has_numbers_) return "(height " + variable + ")";
                return join({"(letter", number(1), ")"});
            case 3:
                return type == "cell" ? join({"(count (?n - cell) (and", geometry(variable, "?n"), "(mark ?n)))"}) : "";
            default:
                return variable;
        }
    }

    std::string step() {
        const Scope scope{scope_};
        has_step_ = in_play_ = true;
        scope_ = {{"?from", "cell"}, {"?to", "cell"}};
        return join({"(:step onward :parameters (?from - cell ?left - (range 1 2) ?to - cell) :notation (",
                     terse_ ? name_part("?to", "cell") : "\">\" ?to", ")\n  :precondition (and",
                     geometry("?from", "?to"), fact(stored_), ")\n  :effect", effects("(- ?left 1)"), ")\n"});
    }

    std::string action() {
        const Scope scope{scope_};
        in_play_ = true;
        const std::string name = "a" + std::to_string(actions_);
        std::string parameters;
        std::string notation = reckless_ && chance(50) ? "\"a\"" : '"' + name + '"';
        if (terse_) notation = chance(70) ? "" : "\"a\"";
        std::string precondition = "(and";
        const bool moves_token = has_token_ && (terse_ || chance(50));
        if (moves_token) {
            parameters = declare("cell");
            const auto [declaration, tie] = tied_variable("cell");
            parameters += " " + declaration;
            precondition += " (token ?v0) (or (= ?v0 ?v1) " + tie + ")";
            notation += terse_ ? one_of({" ?v0", " ?v1", " ?v0 ?v1"}) : " \",\" ?v0 \",\" ?v1";
        }
        for (int i = 0, count = below(moves_token ? 2 : 4); i < count; ++i) {
            const auto [declaration, tie] = tied_variable(moves_token || i > 1 ? one_of({"kind", "small"})
                                                          : i == 0             ? "cell"
                                                                               : any_type());
            parameters += " " + declaration;
            if (terse_)
                notation += " " + name_part(scope_.back().name, scope_.back().type);
            else if (!reckless_ || chance(70))
                notation += " \",\" " + scope_.back().name;
            precondition += " " + (i == 0 && !moves_token && (width_ > 5 || chance(50)) ? "(own mover ?v0)" : tie);
        }
        if (actions_ > 0 && chance(15)) precondition += " (not (can (a" + digit(0, actions_ - 1) + ")))";
        if (has_step_ && chance(15)) precondition += " (can (onward " + term("cell") + "))";
        ++actions_;
        const std::string sifting = join({has_step_ && chance(30) ? ":routes merged" : "", chance(10) ? leaves() : ""});
        return join({"(:action", name, sifting, ":parameters (", parameters, ") :notation (", notation,
                     !scope_.empty() && chance(50) ? ") :writes (\"w\" (maybe \"" + name + "\") (maybe ?v0)" : "",
                     ")\n  :precondition", precondition, "(or", condition(2), chance(70) ? condition(1) : "",
                     "))\n  :effect", moves_token ? "(and (not (token ?v0)) (token ?v1)" : "(and",
                     terse_ && chance(40) ? "" : effects("2"), ")",
                     !has_step_ && chance(20) ? ":after " + effect(2) : "", ")\n"});
    }

    /// Chance is due only where one cell is marked, and mostly takes the mark away. A terse one may give several
    /// bindings one name.
    std::string chance_action(int number) {
        const Scope scope{scope_};
        in_play_ = true;
        const std::string name = "luck" + std::to_string(number);
        const std::string parameters = join({declare("small"), chance(50) ? declare("cell") : ""});
        const bool has_cell = scope_.back().type == "cell";
        const std::string weight = one_of({"1", "(+ ?v0 1)", "?v0", "(count (?c - cell) (own mover ?c))",
                                           has_cell ? "(file ?v1)" : "(if (own mover (cell 1 1)) 3 1)"});
        const bool had_step = std::exchange(has_step_, false);
        const std::string changes = terse_ && chance(50) ? "" : effects("2");
        has_step_ = had_step;
        return join({"(:chance", name, ":parameters (", parameters, ") :notation (\"" + name + "\"",
                     changes.empty() ? ""
                     : has_cell      ? "\",\" ?v0 \",\" ?v1"
                                     : "\",\" ?v0",
                     ") :weight", weight, "\n  :precondition (and (mark " + home_ + ")",
                     has_cell ? "(own mover ?v1)" : "", "(or", condition(1), condition(1),
                     "))\n  :effect (and (not (mark " + home_ + "))", changes, ")",
                     !changes.empty() && chance(20) ? ":after " + effect(1) : "", ")\n"});
    }

    /// A `:leaves` condition, which may use none of the action's parameters.
    std::string leaves() {
        const std::vector<Variable> parameters = std::exchange(scope_, {});
        std::string text =
            join({":leaves (or", condition(1), one_of({"(stuck)", "(not (stuck))", "(not (stuck))"}), ")"});
        scope_ = parameters;
        return text;
    }

    /// Half of the invariants are like check in chess: none of the mover's marked cells may be attacked.
    std::string invariant() {
        if (chance(50)) return join({"(:invariant kept (or", condition(2), condition(1), "))\n"});
        return join({"(:invariant safe (not (exists (?a ?b - cell) (and (own mover ?a)",
                     one_of({"(mark ?a)", "(wall ?a)"}), geometry("?b", "?a"),
                     one_of({"(own (next mover) ?b)", "(mark ?b)"}), "))))\n"});
    }

    std::string drawing() {
        const Scope scope{scope_};
        const std::string head = join(
            {"(:draw marks (", declare("cell"), declare("cell"), ") (and", geometry("?v0", "?v1"), condition(0), ")"});
        const std::string owner = term("player");
        if (chance(25)) return join({head, "(hand", owner, number(0), "?v0))\n"});
        if (chance(25)) return join({head, "(store ?v0", owner, "))\n"});
        return join(
            {head, chance(50) ? "(line ?v0 ?v1" : "(side ?v0 " + term("direction"), chance(50) ? owner : "", "))\n"});
    }

    std::string result() {
        const Scope scope{scope_};
        if (chance(20)) return "(draw)";
        if (chance(70)) return join({one_of({"(wins", "(loses"}), term("player"), ")"});
        return join({has_luck_ ? "(pays" : "(highest", "(?p - player) (count (", declare("cell"), ") (or (own ?p ?v0)",
                     condition(0), ")))"});
    }

    std::mt19937_64 random_;
    bool is_puzzle_ = false;
    bool has_luck_;
    int width_ = 0;
    int height_ = 0;
    int players_ = 0;
    int actions_ = 0;
    bool hexagonal_ = false;
    bool has_numbers_ = false;
    bool reckless_ = false;
    bool terse_ = false;
    bool has_token_ = false;     // a piece that is never duplicated
    bool has_pointer_ = false;   // a function whose value is a cell
    bool has_function_ = false;  // a derived one
    bool has_step_ = false;
    std::string home_ = "a1";  // a cell that is no hole
    bool in_play_ = false;     // `mover` may be used
    std::vector<Signature> stored_;
    std::vector<Signature> readable_;
    std::vector<Variable> scope_;
};

}  // namespace language_tests
