#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/io/language/reader.hpp>
#include <precept/engine/mirror/inspection/export.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>

#include "cli/program.hpp"
#include "helpers.hpp"

namespace language_tests {
namespace {

const std::string counter =
    "(:functions (n) - (range 0 9))\n(:action up :precondition (< (n) 5) :effect (increase (n) 1))\n";

/// The one thing that lint finds, other than that the rules are slow.
Finding only_finding(const std::string& sections, const LintOptions& options = {}) {
    std::vector<Finding> findings = lint(Game::parse(game_text(sections), {}, "test.pddl"), options).findings;
    std::erase_if(findings, [](const Finding& finding) { return finding.kind == Finding::Kind::slow; });
    REQUIRE(findings.size() == 1);
    return findings.front();
}

TEST_CASE("lint sees every position of a small game") {
    const LintReport report = lint(Game::open("tictactoe"));
    CHECK(report.findings.empty());
    CHECK(report.exhaustive);
    CHECK(report.positions == 5478);
}

TEST_CASE("lint finds an action that never fires, which is only a warning if it has not seen every position") {
    const std::string rules = counter + "(:action never :precondition (> (n) 5))";
    const Finding finding = only_finding(rules);
    CHECK(finding.message == "the action 'never' never fires");
    CHECK(finding.place == "test.pddl:4:1");
    CHECK(finding.mistake);
    CHECK_FALSE(only_finding(rules, {.effort = 4}).mistake);
    CHECK(only_finding(counter + "(:step orphan)").message == "the step 'orphan' never fires");
}

TEST_CASE("lint finds two moves with one name, unless they are the same move") {
    const Finding finding =
        only_finding(counter + R"((:action down :notation ("up") :precondition (= (n) 2) :effect (decrease (n) 1)))");
    CHECK(finding.message ==
          "two moves are named 'up' but lead to different positions: (up) and (down); give the action 'down' a "
          ":notation that tells them apart");
    CHECK(finding.moves == Names{"up", "up"});
    const std::string twin = R"((:action twin :notation ("up") :precondition (= (n) 2) :effect (increase (n) 1)))";
    const Game merging = Game::parse(game_text(counter + twin));
    const LintReport report = lint(merging);
    CHECK_FALSE(report.has_mistakes());
    REQUIRE(report.findings.size() == 1);
    CHECK(report.findings[0].kind == Finding::Kind::slow);
    CHECK(report.findings[0].moves == Names{"up", "up"});
    CHECK(merging.fallbacks() == 1);
}

TEST_CASE("lint finds the shortest way to break a valid condition") {
    const Finding finding = only_finding(counter + "(:valid small (< (n) 3))");
    CHECK(finding.message == "play breaks the valid condition 'small'");
    CHECK(finding.moves == Names{"up", "up", "up"});
}

TEST_CASE("lint's random games reach past its breadth-first search") {
    const Finding finding = only_finding(
        "(:board 5 5) (:predicates (on ?c - cell)) (:valid room (exists (?c - cell) (not (on ?c))))"
        "(:action put :parameters (?c - cell) :precondition (not (on ?c)) :effect (on ?c))",
        {.effort = 2'000});
    CHECK(finding.moves->size() == 25);
}

TEST_CASE("lint finds rules errors, cells with no glyph, and names that cannot be listed") {
    CHECK(only_finding(counter + "(:action leap :effect (increase (n) 5))").kind == Finding::Kind::rules_error);
    CHECK(only_finding(R"((:board 1 1) (:predicates (on ?c - cell)) (:legend ("X" (on ?c))))").kind ==
          Finding::Kind::no_glyph);
    CHECK(only_finding(R"((:action a :notation ("a b")))").kind == Finding::Kind::bad_name);
}

TEST_CASE("lint stops at a limit, and says so") {
    const std::atomic<bool> cancel = true;
    const LintReport report = lint(Game::open("hex"), {}, {.cancel = &cancel});
    CHECK(report.stop == Stop::cancelled);
    CHECK_FALSE(report.exhaustive);
    CHECK_FALSE(report.has_mistakes());
}

TEST_CASE("eval lists the bindings of free variables, typed by their uses") {
    const Position position = after(Game::open("tictactoe").start(), "b2 a3");
    const Evaluation marks = evaluate(position, "(MARK ?p ?c)");
    CHECK(marks.variables == Names{"?p", "?c"});
    CHECK(marks.bindings == std::vector<Names>{{"x", "b2"}, {"o", "a3"}});
    CHECK(marks.cells == Names{"a3", "b2"});
    CHECK(where(position, "(and (= ?a ?b) (mark mover ?b))") == "b2,b2");
    CHECK(where(position, "(and (exists (?c - cell) (mark o ?c)) (mark x ?c))") == "b2");
    CHECK(evaluate(position, "(exists (?c - cell) (mark x ?c))").variables.empty());
    CHECK(where(Game::open("nim", {{"heaps", 5}}).start(), "(> (size ?h) 6)") == "4 5");
}

TEST_CASE("eval points at mistakes in its condition") {
    const Position start = Game::open("hex").start();
    const auto error = [&](const char* condition) { return input_error_of([&] { evaluate(start, condition); }); };
    CHECK_SAYS(error("(stoen black ?c)"), "condition:1:2: unknown predicate 'stoen'; did you mean 'stone'?");
    CHECK_SAYS(error("(> ?n 3)"), "nothing here gives '?n' a type");
    CHECK_SAYS(error("(stone ?c ?c)"), "expected a term of type cell");
    CHECK_SAYS(error("(and) (and)"), "expected one condition");
    CHECK_SAYS(error(" "), "found nothing");
    CHECK_SAYS(error("(not (between ?a ?b ?c))"), "too many ways");
}

TEST_CASE("every bundled game prints as rules that read back the same") {
    for (const std::string& name : Game::bundled()) {
        INFO(name);
        const Game game = Game::open(name);
        const detail::Syntax& syntax = detail::syntax_of(game);
        CHECK(detail::print_form(detail::read_syntax(detail::print_syntax(syntax), name), 0) ==
              detail::print_form(syntax, 0));
        CHECK(Game::parse(export_rules(game)) == game);
    }
}

TEST_CASE("export makes chosen settings the defaults, and keeps a file's comments") {
    CHECK_SAYS(export_rules(Game::open("frog", {{"width", 5}})), "(width 5 (range 2 26))");
    const std::string text = export_rules(Game::open("mnk", {{"width", 15}, {"k", 5}}));
    CHECK(text.starts_with("; The m,n,k-game"));
    CHECK_SAYS(text, "(width 15 (range 1 26)) (height 3 (range 1 26)) (k 5 (range 1 26))");
    const Game computed = Game::parse(game_text("(:settings (a 2 (range 1 9)) (b (+ a 1) (range 1 9)))"), {{"b", 7}});
    CHECK(Game::parse(export_rules(computed)).settings()[1].value == 7);
}

TEST_CASE("lint exits 1 for a mistake, and 2 for rules that do not load") {
    CHECK(precept_run({"lint", "-"}, game_text(counter)).status == 0);
    const Run broken = precept_run({"lint", "-"}, game_text(counter + "(:valid small (< (n) 2))"));
    CHECK(broken.status == 1);
    CHECK_SAYS(broken.out, ":4:1: mistake: play breaks the valid condition 'small'\n  after up up\n");
    const Run unreadable = precept_run({"lint", "-"}, "(define (game g) (:acton a))");
    CHECK(unreadable.status == 2);
    CHECK_SAYS(unreadable.err, "did you mean ':action'?");
}

TEST_CASE("eval and export from the command line") {
    CHECK(precept_run({"eval", "reversi", "(playable mover ?c)"}).out == "true for 4 values of ?c:\nd3 c4 f5 e6\n");
    CHECK(precept_run({"eval", "reversi", "(empty d3)", "--moves", "d3"}).out == "false\n");
    CHECK_SAYS(precept_run({"eval", "nim", "(stuck)", "--json"}).out, "\"holds\": false");
    CHECK(shell_run(R"("$precept" export connect4 --set width=3 | "$precept" moves -)").out ==
          "red has 3 moves:\n1 2 3\n");
}

}  // namespace
}  // namespace language_tests
