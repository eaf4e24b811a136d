#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/rules/extending/flatten.hpp>

#include <fmt/format.h>

#include <filesystem>

#include "cli/program.hpp"
#include "helpers.hpp"
#include "scratch.hpp"

namespace language_tests {
namespace {

const std::string race_rules = R"((define (game race) (:format 1)
  (:settings (goal 5 (range 1 9)))
  (:players a b)
  (:types medal) (:constants gold silver tin - medal)
  (:predicates (lit) (spare))
  (:functions (n) (m) - (range 0 20))
  (:init (lit) (= (m) 3))
  (:derived (done) (>= (n) goal))
  (:action one :notation ("1") :reads ("i") :precondition (lit) :effect (increase (n) 1))
  (:action two :notation ("2") :effect (increase (n) 2))
  (:end (done) (wins opponent))
  (:end (stuck) (draw))))";

Game race_variant(const std::string& sections) {
    const Scratch files;
    files.write("race.pddl", race_rules);
    return Game::load(files.write("variant.pddl", game_text("(:extends \"race.pddl\")\n" + sections)));
}

Position race_with(const std::string& sections) { return race_variant(sections).start(); }

std::string race_mistakes(const std::string& sections) {
    return input_error_of([&] { race_variant(sections); });
}

TEST_CASE("an extension adds parts, and further rules for a derived fact") {
    CHECK(move_names(race_with("")) == "1 2");
    CHECK(move_names(race_with("(:action three :effect (increase (n) 3))")) == "1 2 three");
    CHECK(after(race_with("(:derived (done) (= (n) 1))"), "1").outcome() == Outcome{Status::won, 0});
    CHECK(race_variant("(:players a b c) (:remove :end done)").players().size() == 3);
    CHECK_SAYS(race_mistakes("(:action one)"), "variant.pddl:3:10: the action 'one' is already declared");
    CHECK_SAYS(race_mistakes("(:players a b) (:players c d)"), "there is already a ':players' section");
}

TEST_CASE("an extension's end rules are tried first, and one that is replaced keeps its turn") {
    CHECK(after(race_with("(:end (= (n) 6) (draw)) (:end (= (n) 6) (wins b))"), "2 2 2").outcome().status ==
          Status::drawn);
    CHECK(after(race_with("(:replace :end (done) (wins mover))"), "2 2 2").outcome() == Outcome{Status::won, 1});
    CHECK(after(race_with("(:replace :end (stuck) (wins b)) (:change :action one two :precondition (not (done)))"),
                "2 2 2")
              .outcome() == Outcome{Status::won, 0});
}

TEST_CASE("parts are removed by name, by what they say, or all of a kind") {
    CHECK(move_names(race_with("(:remove :action one)")) == "2");
    CHECK(move_names(race_with("(:action three) (:remove :action)")) == "three");
    CHECK(move_names(race_with("(:remove :action one two :notation)")) == "one two");
    CHECK(move_names(race_with("(:remove :init lit)")) == "2");
    CHECK(holds(race_with("(:remove :init (= (m) 3))"), "(and (lit) (= (m) 0))"));
    const std::string endless = "(define (game g) (:extends tictactoe) (:remove :end (line opponent)))";
    CHECK_FALSE(after(precept::Game::parse(endless).start(), "a1 b1 a2 b2 a3").outcome().finished());
    CHECK_FALSE(after(race_with("(:remove :end (done))"), "2 2 2").outcome().finished());
    CHECK(where(race_with("(:remove :objects gold tin)"), "(exists (?m - medal) (= ?m ?x))") == "silver");
    CHECK(holds(race_with("(:remove :functions m) (:replace :init)"), "(and (not (lit)) (= (n) 0))"));
}

TEST_CASE("parts are replaced whole") {
    CHECK(move_names(race_with("(:replace :action one :effect (increase (n) 4))")) == "2 one");
    CHECK(after(race_with("(:replace :derived (done) (= (n) 2))"), "2").outcome().finished());
    CHECK(race_variant("(:replace :settings (goal 12 (range 10 15)))").settings()[0].high == 15);
    CHECK(holds(race_with("(:replace :functions (n) - (range 2 20))"), "(and (= (n) 2) (= (m) 3))"));
}

TEST_CASE("one keyword is changed, and can build on what it was") {
    CHECK(move_names(race_with("(:change :action one :notation (\"x\"))")) == "2 x");
    const Position picky = race_with("(:change :action one two :precondition (and :inherited (= (n) 0)))");
    CHECK(move_names(picky) == "1 2");
    CHECK(move_names(after(picky, "1")).empty());
    CHECK(move_names(race_with("(:change :action one :precondition (not :inherited))")) == "2");
    CHECK(holds(after(race_with("(:change :action two :effect (and :inherited (spare)))"), "2"),
                "(and (spare) (= (n) 2))"));
    CHECK(holds(after(race_with(R"((:change :action one :reads :inherited :reads ("j")))"), "i j"), "(= (n) 2)"));
    CHECK_FALSE(static_cast<bool>(race_with(R"((:change :action one :reads ("j")))").check("i")));
}

TEST_CASE("a setting's default is changed, and it can still be chosen") {
    const Game game = race_variant("(:change :settings (goal 2))");
    CHECK(game.settings()[0].standard == 2);
    CHECK(game.with({{"goal", 9}}).settings()[0].value == 9);
    CHECK(Game::parse(export_rules(game.with({{"goal", 7}}))).settings()[0].standard == 7);
    CHECK_SAYS(race_mistakes("(:change :settings (goal 10))"), "variant.pddl:3:26: the setting 'goal' must be from");
}

TEST_CASE("an edit of what is not there is refused at its place") {
    CHECK_SAYS(race_mistakes("(:remove :action oen)"),
               "variant.pddl:3:18: there is no :action 'oen' to remove; did you mean 'one'?");
    CHECK_SAYS(race_mistakes("(:replace :derived (dome) (and))"),
               "no :derived 'dome' to replace; did you mean 'done'?");
    CHECK_SAYS(race_mistakes("(:change :settings (gaol 2))"), "no :settings 'gaol' to change; did you mean 'goal'?");
    CHECK_SAYS(race_mistakes("(:remove :end (= (n) 4))"), "to remove; expected one of (done), (stuck)");
    CHECK_SAYS(race_mistakes("(:remove :acton one)"), "did you mean ':action'?");
    CHECK_SAYS(race_mistakes("(:remove :action one :efect)"), "did you mean ':effect'?");
    CHECK_SAYS(race_mistakes("(:remove one)"), "expected a section's keyword");
    CHECK_SAYS(race_mistakes("(:change :action one)"), "write ':replace'");
    CHECK_SAYS(race_mistakes("(:change :action one :effect)"), "and then its value");
    CHECK_SAYS(race_mistakes("(:change :action two :precondition (not :inherited))"), "no inherited value");
    CHECK_SAYS(race_mistakes(repeated("(:change :action one :effect (and :inherited :inherited))", 40)), "too large");
    CHECK_SAYS(race_mistakes(repeated("(:change :action one :precondition (not :inherited))", 300)), "too deeply");
}

TEST_CASE("mistakes, rules errors and findings name the file that they are in") {
    CHECK_SAYS(race_mistakes("(:remove :predicates lit)"), "race.pddl:7:11: unknown predicate 'lit'");
    CHECK_SAYS(race_mistakes("(:change :action one :effect (and :inherited (spair)))"), "variant.pddl:3:47: unknown");
    CHECK_SAYS(input_error_of([] { start_of("(:extends chess) (:remove :derived ahead)"); }), "chess (as exported):");

    const LintReport report = lint(race_variant("(:remove :end done)\n(:valid small (< (n) 3))"));
    Names places;
    for (const Finding& finding : report.findings) places.push_back(finding.place + finding.message);
    CHECK_SAYS(detail::joined(places, " "), "variant.pddl:4:1play breaks");
    CHECK_SAYS(detail::joined(places, " "), "race.pddl:10");

    const Position overflowing = race_with("\n(:change :action one :effect (and :inherited (increase (m) 20)))");
    CHECK_THROWS_WITH_AS(overflowing.legal_moves(), doctest::Contains("variant.pddl:4"), RulesError);
    const std::string twice = race_mistakes("(:change :action one two :effect (spair))");
    CHECK_SAYS(twice, "unknown predicate 'spair'");
    CHECK(twice.find("unknown") == twice.rfind("unknown"));
}

TEST_CASE("paths start from the file that has them, and a base that is reached twice counts once") {
    const Scratch files;
    files.write("race.pddl", race_rules);
    std::filesystem::create_symlink("race.pddl", files.path("link.pddl"));
    files.write("more/three.pddl", game_text(R"((:extends "../race.pddl") (:action three))"));
    files.write("odd.pddl", game_text(R"((:extends "link.pddl") (:remove :action two))"));
    const Game game = Game::load(files.write("both.pddl", game_text(R"((:extends "more/three.pddl" "odd.pddl"))")));
    CHECK(move_names(game.start()) == "1 three");

    const Game alone = Game::parse(export_rules(game));
    CHECK(alone == game);
    CHECK(from_json(alone, to_json(after(game.start(), "1"))).position() == after(alone.start(), "1"));
    files.write("odd.pddl", game_text(R"((:extends "link.pddl") (:remove :action one))"));
    CHECK_FALSE(Game::load(files.path("both.pddl")) == game);
}

TEST_CASE("two bases may remove the same part, but the game may not remove it again") {
    const Scratch files;
    files.write("race.pddl", race_rules);
    files.write("a.pddl", game_text(R"((:extends "race.pddl") (:remove :action two) (:remove :end))"));
    files.write("b.pddl", game_text(R"((:extends "race.pddl") (:remove :action two) (:remove :end stuck))"));
    const auto both = [&](const std::string& more) {
        return Game::load(files.write("both.pddl", game_text(R"((:extends "a.pddl" "b.pddl"))" + more)));
    };
    CHECK(move_names(both("").start()) == "1");
    CHECK_SAYS(input_error_of([&] { both("(:remove :action two)"); }), "there is no :action 'two' to remove");
}

TEST_CASE("every bundled game can be extended, and adding nothing changes nothing") {
    for (const std::string& name : Game::bundled())
        CHECK_MESSAGE(Game::parse(fmt::format("(define (game {0}) (:extends {0}))", name)) == Game::open(name), name);
}

TEST_CASE("sections that extending knows nothing of are edited by name and by keyword") {
    detail::Syntax syntax = detail::read_syntax(
        R"((define (game base) (:hint a 1) (:hint b 2 :tone (loud)) (:hint c 3) (:derived (f ?x) - t 1))
           (define (game variant) (:remove :hint a) (:change :hint b :tone (not :inherited)) (:replace :hint c 4)
             (:replace :derived (f ?y) - t 2) (:hint d 5)))",
        "both");
    CHECK(detail::flatten(syntax, detail::extending::Forms{syntax}.from(syntax.forms[0].first)).empty());
    CHECK(detail::print_form(syntax, syntax.forms[0].first) ==
          "(define (game variant) (:hint b 2 :tone (not (loud))) (:hint c 4) (:hint d 5) (:derived (f ?y) - t 2))");
}

TEST_CASE("a base that is missing, in a cycle or no game is refused at its place") {
    const Scratch files;
    const auto error = [&](const std::string& bases) {
        return input_error_of([&] { Game::load(files.write("a.pddl", game_text("(:extends " + bases + ")"))); });
    };
    files.write("back.pddl", game_text("\n(:extends \"a.pddl\")"));
    CHECK_SAYS(error("\"back.pddl\""), "back.pddl:3:11: these files extend each other in a cycle");
    CHECK_SAYS(error("\"./a.pddl\""), "a.pddl:2:11: these files extend each other in a cycle");
    CHECK_SAYS(error("\"bakc.pddl\""), "a.pddl:2:11: cannot read");
    CHECK_SAYS(error("\"bakc.pddl\""), "did you mean 'back.pddl'?");
    CHECK_SAYS(error("ches"), "a.pddl:2:11: no bundled game or library is named 'ches'; did you mean 'chess'?");
    CHECK_SAYS(error("\"chess\""), "leave out the quotes");
    CHECK_SAYS(error("back.pddl"), "a path goes in quotes");
    files.write("domain.pddl", "(define (domain d))");
    CHECK_SAYS(error("\"domain.pddl\""), "domain.pddl:1:1: expected (define (game NAME)");
    files.write("later.pddl", game_text("(:format 2)"));
    CHECK_SAYS(error("\"later.pddl\") (:format 1"), "later.pddl:2:10: these rules are in format 2");
}

TEST_CASE("text reads no files, standard input reads from the current folder, and --out spares a base") {
    CHECK_SAYS(input_error_of([] { start_of("(:extends \"games/nim.pddl\")"); }), "can extend only bundled games");
    CHECK(precept_run({"moves", "-"}, game_text("(:extends \"games/nim.pddl\")")).status == 0);

    const Scratch files;
    const std::string base = files.write("race.pddl", race_rules);
    const std::string variant = files.write("variant.pddl", game_text("(:extends \"race.pddl\")"));
    CHECK(precept_run({"export", variant, "--out", base}).status == 2);
    CHECK(files.read("race.pddl") == race_rules);
}

}  // namespace
}  // namespace language_tests
