#include "helpers.hpp"

#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/mirror/inspection/export.hpp>

#include <set>

namespace language_tests {
namespace {

struct Mistake {
    const char* sections;
    const char* says;
};

const std::string sound_start =
    "(:players x o) (:board 3 3) (:types kind) (:constants pawn - kind)"
    "(:predicates (mark ?p - player ?c - cell) (lit)) (:functions (score ?p - player) - (range 0 9))\n";

void check_mistakes(const std::string& start, std::initializer_list<Mistake> mistakes) {
    REQUIRE(mistakes_in(start).empty());
    for (const Mistake& mistake : mistakes) {
        INFO(std::string(mistake.sections));
        const std::string message = mistakes_in(start + mistake.sections);
        CHECK_SAYS(message, mistake.says);
        CHECK_MESSAGE(message.find("test.pddl:") == message.rfind("test.pddl:"), "one mistake, one message: ", message);
    }
}

TEST_CASE("several mistakes come in one run, in the order of the file, each with its line and a caret") {
    CHECK(mistakes_in(sound_start + "(:end (mrak x a1) (draw))\n(:derived (d) (mark a1 a1))") ==
          "test.pddl:3:8: unknown predicate 'mrak'; did you mean 'mark'?\n"
          "  3 | (:end (mrak x a1) (draw))\n"
          "    |        ^\n"
          "test.pddl:4:21: expected a term of type player, but 'a1' has type cell\n"
          "  4 | (:derived (d) (mark a1 a1)))\n"
          "    |                     ^");
}

TEST_CASE("a misspelt section or a constant's type does not hide the mistakes after it") {
    const std::string message =
        mistakes_in("(:predicats (p)) (:constants k - knd) (:action a :effect (and (p) (q k)))");
    CHECK_SAYS(message, "unknown section ':predicats'");
    CHECK_SAYS(message, "unknown type 'knd'");
    CHECK_SAYS(message, "unknown predicate 'q'");
    CHECK(message.find("predicate 'p'") == std::string::npos);
}

TEST_CASE("a misspelt name of any kind gets a suggestion") {
    check_mistakes(sound_start, {
                                    {"(:acton a)", "unknown section ':acton'; did you mean ':action'?"},
                                    {"(:action a :efect (lit))", "did you mean ':effect'?"},
                                    {"(:action a :parameters (?c - cel))", "unknown type 'cel'; did you mean 'cell'?"},
                                    {"(:action a :parameters (?from - cell) :effect (mark x ?form))",
                                     "unbound variable '?form'; did you mean '?from'?"},
                                    {"(:valid v (mark movr a1))", "did you mean 'mover'?"},
                                    {"(:valid v (= pwan pawn))", "did you mean 'pawn'?"},
                                    {"(:valid v (step a1 nroth a2))", "did you mean 'north'?"},
                                    {"(:valid v (besides a1 a2))", "did you mean 'beside'?"},
                                    {"(:valid v (= (scor x) 1))", "did you mean 'score'?"},
                                    {"(:action pass) (:valid v (can (pas)))", "did you mean 'pass'?"},
                                    {"(:end (lit) (win x))", "did you mean 'wins'?"},
                                    {"(:fen (trun))", "did you mean 'turn'?"},
                                    {"(:requirements :strip)", "did you mean ':strips'?"},
                                });
}

TEST_CASE("terms, conditions and effects are checked") {
    check_mistakes(sound_start,
                   {
                       {"(:valid v (mark x))", "'mark' takes 2 arguments, not 1: (mark player cell)"},
                       {"(:valid v (step a1 a2))", "(step CELL DIRECTION CELL)"},
                       {"(:valid v (not (lit) (lit)))", "'not' takes 1 argument, not 2"},
                       {"(:valid v (mark pawn a1))", "expected a term of type player, but 'pawn' has type kind"},
                       {"(:valid v (exists (?k - kind) (= ?k x)))", "type kind, but 'x' has type player"},
                       {"(:valid v (< a1 2))", "type number, but 'a1' has type cell"},
                       {"(:valid v (mark x d4))", "'d4' is not a cell of this 3x3 board"},
                       {"(:valid v (mark x ?c))", "unbound variable '?c'"},
                       {"(:valid v (mark (mover) a1))", "write it without brackets"},
                       {"(:valid v lit)", "expected a condition in brackets"},
                       {"(:valid v (score x))", "expected a condition, but found (score ...)"},
                       {"(:valid v (= (lit) 1))", "expected a term, but found (lit ...)"},
                       {"(:valid v (= 1.5 1))", "expected a whole number"},
                       {"(:valid v (= 99999999999 1))", "too large"},
                       {"(:valid v (= (* 99999 99999) 1))", "too large"},
                       {"(:valid v (exists (?c ?c - cell) (lit)))", "'?c' is listed twice"},
                       {"(:valid v (exists (?n - number) (lit)))", "'number' has no bounds"},
                       {"(:action a :parameters (?c -cell))", "write '- cell'"},
                       {"(:action a :effect (or (lit) (lit)))", "expected an effect, but found (or ...)"},
                       {"(:action a :effect (= (score x) 1))", "write (assign"},
                       {"(:action a :precondition (lit) (lit))", "join several conditions or effects with (and ...)"},
                       {"(:action a :effect (lit) :effect (lit))", "already has ':effect'"},
                       {"(:action a :precondition :effect (lit))", "expected a list after ':precondition'"},
                       {"(:action a :effect (then (a)))", "'then' starts only a :step"},
                       {"(:action a) (:valid v (can (a 1)))", "takes at most 0"},
                       {"(:derived (d) (lit)) (:action a :effect (d))", "'d' is derived"},
                       {"(:timeless (lit)) (:action a :effect (not (lit)))", "'lit' is set in :timeless"},
                       {"(:timeless (when (mark x a1) (lit)))", "cannot read facts that belong to positions"},
                       {"(:init (= (score x) 10))", "out of its range"},
                       {"(:end (lit) (highest (?c - cell) 1))", "one variable of type player"},
                       {"(:goal (lit))", "a :goal is for one player"},
                   });
}

TEST_CASE("some words belong only in some places") {
    check_mistakes(sound_start, {
                                    {"(:derived (d) (mark mover a1))", "a derived predicate cannot use 'mover'"},
                                    {"(:action a) (:derived (d) (can (a)))", "a derived predicate cannot use 'can'"},
                                    {"(:init (mark opponent a1))", "no meaning before play starts"},
                                    {"(:action a :precondition (stuck))", "'stuck' may be used only in an :end rule"},
                                    {"(:match (stuck) (draw))", "'stuck' may be used only in an :end rule"},
                                    {"(:end (> (repeats) 2) (draw))", "only a :match rule"},
                                    {"(:action a :effect (diagram))", "only in :init or :timeless"},
                                });
}

TEST_CASE("cycles that have no meaning are refused by name") {
    check_mistakes(
        sound_start,
        {
            {"(:derived (d) (not (d)))", "'d' depends on itself through a negation"},
            {"(:derived (d) (e)) (:derived (e) (imply (d) (lit)))", "not stratified (by way of d, e)"},
            {"(:derived (d ?c - cell) (> (count (?b - cell) (d ?b)) 1))", "through a count or sum"},
            {"(:action a :precondition (can (b))) (:action b :precondition (can (a)))", "a cycle through 'can'"},
            {"(:action a) (:invariant i (can (a)))", "the invariants"},
            {"(:action a :effect (then (s))) (:step s :precondition (can (a))) (:invariant i (lit))",
             "a cycle through 'can'"},
        });
    CHECK(mistakes_in(sound_start + "(:derived (d) (not (not (d))))").empty());
    CHECK(mistakes_in(sound_start + "(:action a :effect (then (s))) (:step s :precondition (not (can (a))))").empty());
}

TEST_CASE("declarations are checked") {
    check_mistakes(
        "", {
                {"(:format 2) (:future)", "format 2"},
                {"(:players a a)", "'a' is already declared"},
                {"(:players)", "at least one player"},
                {"(:players a) (:players b)", "already a ':players' section"},
                {"(:players a b c) (:end (stuck) (wins opponent))", "exactly two players"},
                {"(:predicates (p) (p))", "'p' is already declared"},
                {"(:predicates (not ?x))", "'not' is reserved"},
                {"(:action a) (:action a)", "'a' is already declared"},
                {"(:predicates (p ?c - cell))", "needs a (:board WIDTH HEIGHT)"},
                {"(:functions (f))", "the type of its values"},
                {"(:functions (f) - (range 1 0))", "no members"},
                {"(:types n - (range 1 3)) (:constants a - n)", "no constant can be declared"},
                {"(:types corner - cell)", "only declared types of objects"},
                {"(:settings (n 9 (range 1 3)))", "'n' must be from 1 to 3, not 9"},
                {"(:settings (n 2))", "expected (NAME DEFAULT (range LOW HIGH))"},
                {"(:settings (n 3 (range 1 9))) (:valid even (= (mod n 2) 0))", "'even' can never hold with n=3"},
                {"(:board (/ 1 0) 3)", "no division by zero"},
                {"(:board 3 3 :origin up)", "one of bottom, top"},
                {"(:board 3 3 :where (> (file ?c) 3))", "no cells"},
                {"(:derived (d ?n - (range 1 2)) (and)) (:derived (d ?p - player) (and))", "in an earlier rule"},
                {"(:domain d)", "does not belong in a game"},
            });
}

TEST_CASE("legends, diagrams and one-line positions are checked") {
    check_mistakes(
        sound_start,
        {
            {R"((:legend ("XXX" (mark x ?c))))", "a glyph is one or two characters"},
            {R"((:legend ("X" (mark mover ?c))))", "a legend cannot use 'mover'"},
            {R"((:legend (".") (".")))", "already has '.'"},
            {R"((:legend ("X" (not (mark x ?c)))))", "expected a fact about the cell"},
            {R"((:legend ("X" (lit))))", "expected a fact about the cell"},
            {R"((:init (diagram "..." "..." "...")))", "needs a :board and a :legend"},
            {R"((:legend (".")) (:init (diagram "..." "...")))", "has 2 rows, but the board has 3"},
            {R"((:legend (".")) (:init (diagram "..." ".." "...")))", "has 2 glyphs, but rank 2 has 3 cells"},
            {R"((:legend (".")) (:init (diagram "..." ".Z." "...")))", "no glyph 'Z'"},
            {R"((:fen (turn "w")))", "a text for each player"},
            {R"((:fen (cell (lit))))", "a changing fact about the cell"},
        });
}

TEST_CASE("what is not supported is refused by name") {
    check_mistakes(sound_start, {
                                    {"(:dice roll)", "a game writes as a (:chance NAME ...) section"},
                                    {"(:action a :effect (assign (score x) (random 1 6)))", "needs chance"},
                                    {"(:hidden mark)", "needs hidden information"},
                                    {"(:simultaneous)", "needs simultaneous moves"},
                                    {"(:durative-action a)", "needs durative actions"},
                                });
}

TEST_CASE("a file that is not one game says what it is") {
    const auto error = [](const char* text) { return input_error_of([&] { detail::load_rules(text, "test.pddl"); }); };
    CHECK(error("; nothing") == "test.pddl: there are no rules here: expected (define ...)");
    CHECK_SAYS(error("(defin (game g))"), "did you mean 'define'?");
    CHECK_SAYS(error("(define (game))"), "expected (game NAME)");
    CHECK_SAYS(error("(define (game g)) (define (game h))"), "a further game");
    CHECK_SAYS(error("(define (domain d))"), "part of a planning task");
}

TEST_CASE("a wrong setting is named, with what is allowed") {
    CHECK(input_error_of([] { Game::open("mnk", {{"widht", 4}}); }) ==
          "unknown setting 'widht'; did you mean 'width'?");
    CHECK(input_error_of([] { Game::open("mnk", {{"colour", 4}}); }) ==
          "unknown setting 'colour': mnk has width, height, k");
    CHECK(input_error_of([] { Game::open("mnk", {{"K", 0}}); }) == "the setting 'k' must be from 1 to 26, not 0");
}

TEST_CASE("the checker's limits are refused by name") {
    CHECK_SAYS(mistakes_in("(:board 1 1) (:predicates (p ?c - cell)) (:legend (\"x\"" + repeated("(p ?c)", 65) + "))"),
               "too many facts for a glyph");
    CHECK_SAYS(mistakes_in("(:board 27 3)"), "width must be from 1 to 26");
    CHECK_SAYS(mistakes_in("(:board 3 100)"), "height must be from 1 to 99");
    CHECK_SAYS(mistakes_in("(:players " + numbered("p", 65, " ") + ")"), "too many players");
    CHECK(mistakes_in("(:types " + numbered("t", 10'000, " ") + ")").empty());
    CHECK_SAYS(mistakes_in("(:types " + numbered("t", 10'001, " ") + ")"), "too many types");
    CHECK_SAYS(mistakes_in("(:types n - (range 0 2000000000))"), "a range must lie between");
    CHECK_SAYS(mistakes_in("(:action a :parameters (?n - (range 0 1000000)))"), "too many values");
    CHECK_SAYS(mistakes_in("(:action a :parameters (" + numbered("?v", 65, " ") + "))"), "too many variables");
    CHECK_SAYS(mistakes_in("(:predicates (p " + numbered("?v", 65, " ") + "))"), "too many arguments");
    CHECK_SAYS(mistakes_in("(:board 26 26) (:predicates (p ?a ?b ?c - cell))"), "too many facts");
    CHECK_SAYS(mistakes_in("(:board 26 26) (:predicates (p " + numbered("?v", 20, " ") + "- cell))"), "too many facts");
    CHECK(mistakes_in("(:board 26 99) (:action a :parameters (" + numbered("?v", 64, " ") + "))").empty());
}

TEST_CASE("a long chain of definitions is refused, and does not overflow the stack") {
    std::string chain = "(:derived (d100000) (and))";
    for (int i = 0; i < 100'000; ++i)
        chain += "(:derived (d" + std::to_string(i) + ") (d" + std::to_string(i + 1) + "))\n";
    CHECK_SAYS(mistakes_in(chain), "nested too deeply");
}

// Checking goes on past a mistake, so each later use must put up with a declaration that failed.
TEST_CASE("a bundled game with any one type misspelt is refused") {
    std::size_t tried = 0;
    for (const std::string& name : Game::bundled()) {
        detail::Syntax syntax = detail::read_syntax(export_rules(Game::open(name)), name);
        const detail::Range misspelt = {syntax.letters.size, 3};
        syntax.letters << "zzz";
        std::set<std::string_view> seen;
        std::string_view section;
        for (int form = 0; form < syntax.forms.size; ++form) {
            if (syntax.text(form).starts_with(':')) section = syntax.text(form);
            // A word that follows a dash in `:types` declares a type.
            if (syntax.text(form) != "-" || syntax.forms[form].kind != detail::Form::Kind::word || section == ":types")
                continue;
            detail::Form& type = syntax.forms[syntax.forms[form].next];
            if (type.kind == detail::Form::Kind::word && !seen.insert(syntax.text(syntax.forms[form].next)).second)
                continue;
            const detail::Form sound = type;
            type = {.kind = detail::Form::Kind::word, .text = misspelt, .next = sound.next};
            INFO(name, ", line ", sound.line);
            CHECK_SAYS(input_error_of([&] { detail::check_rules(syntax); }), "'zzz'");
            type = sound;
            ++tried;
        }
    }
    CHECK(tried > Game::bundled().size());
}

TEST_CASE("a hand of a function whose declaration is wrong gives one message") {
    check_mistakes("(:players x o)", {{"(:functions (held) - rnage) (:fen (hand (\"P\" (held))))", "unknown type"}});
}

TEST_CASE("a flood of mistakes is cut short") {
    const std::string message = mistakes_in(repeated("(:init (missing))\n", 10'000));
    CHECK(message.ends_with("There may be more mistakes."));
    CHECK(message.size() < 5'000);
}

}  // namespace
}  // namespace language_tests
