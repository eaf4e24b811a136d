#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/engine/support/text.hpp>

#include "frame/command.hpp"
#include "frame/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace precept::cli {
namespace {

const char* finding_kind_name(Finding::Kind kind) {
    switch (kind) {
        case Finding::Kind::never_fires:
            return "never-fires";
        case Finding::Kind::shared_name:
            return "shared-name";
        case Finding::Kind::bad_name:
            return "bad-name";
        case Finding::Kind::broken_valid:
            return "broken-valid";
        case Finding::Kind::no_glyph:
            return "no-glyph";
        case Finding::Kind::rules_error:
            return "rules-error";
        case Finding::Kind::leak:
            return "leak";
        case Finding::Kind::slow:
            break;
    }
    return "slow";
}

std::string finding_text(const Finding& finding) {
    std::string text = (finding.place.empty() ? "" : finding.place + ": ") +
                       (finding.mistake ? "mistake: " : "warning: ") + finding.message + '\n';
    if (finding.moves)
        text += finding.moves->empty() ? "  at the start\n" : "  after " + detail::joined(*finding.moves, " ") + '\n';
    return text;
}

std::string costs_text(const std::vector<RuleCost>& costs) {
    constexpr double least_share_shown = 0.05;
    std::string text;
    for (const RuleCost& cost : costs) {
        if (cost.share < least_share_shown) break;
        text +=
            fmt::format("{:>4.0f}%  {}{}\n", 100 * cost.share, cost.place.empty() ? "" : cost.place + ": ", cost.rule);
        if (!cost.advice.empty()) text += "       " + cost.advice + "\n";
    }
    return text.empty() ? text : "The largest shares of the program:\n" + text;
}

std::string lint_summary(const LintReport& report) {
    const auto mistakes = static_cast<std::size_t>(std::ranges::count_if(report.findings, &Finding::mistake));
    const std::size_t warnings = report.findings.size() - mistakes;
    return (mistakes == 0 ? "No mistakes" : counted(mistakes, "mistake")) +
           (warnings == 0 ? "" : " and " + counted(warnings, "warning")) + " in " +
           counted(report.positions, "position") +
           (report.exhaustive ? ", all that play can reach\n" : ", a sample of those that play can reach\n");
}

Exit run_lint(Call& call) {
    if (call.has("--program")) {
        const std::string listing = program_listing(call.game());
        return call.answer(Json::object({{"program", listing}}), listing);
    }
    LintOptions options;
    options.effort = call.natural("--effort").value_or(options.effort);
    options.seed = call.natural("--seed").value_or(options.seed);
    const LintReport report = lint(call.game(), options, call.limits());

    Json findings = Json::array();
    std::string text;
    for (const Finding& finding : report.findings) {
        findings.push(Json::object({{"kind", finding_kind_name(finding.kind)},
                                    {"mistake", finding.mistake},
                                    {"message", finding.message},
                                    {"place", finding.place},
                                    {"moves", finding.moves}}));
        text += finding_text(finding);
    }
    Json costs = Json::array();
    for (const RuleCost& cost : report.costs)
        costs.push(
            Json::object({{"rule", cost.rule}, {"place", cost.place}, {"share", cost.share}, {"advice", cost.advice}}));
    const Exit exit = call.answer(Json::object({{"findings", findings},
                                                {"positions", report.positions},
                                                {"exhaustive", report.exhaustive},
                                                {"costs", costs}}),
                                  text + costs_text(report.costs) + lint_summary(report), report.stop);
    return exit == Exit::done && report.has_mistakes() ? Exit::no : exit;
}

const Registration lint_command({.name = "lint",
                                 .summary = "Find mistakes in a game's rules by playing it",
                                 .section = Section::design,
                                 .subject = Subject::game,
                                 .arguments = {{"--effort MOVES", "About how many moves to try (default 200000)"},
                                               {"--seed N", "For the random games (default 0)"},
                                               {"--program", "Print the bitboard program instead"}},
                                 .example = "lint my-game.pddl",
                                 .run = run_lint});

}  // namespace
}  // namespace precept::cli
