#include "frame/layout.hpp"
#include "study/report.hpp"
#include "study/shares.hpp"

#include <precept/engine/support/text.hpp>

#include <algorithm>

namespace precept::cli {
namespace {

constexpr std::string_view report_style = R"(
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 1100px; margin: 0 auto; padding: 16px; overflow-wrap: anywhere; }
main { display: grid; gap: 8px 48px; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); }
section > div { max-height: 420px; overflow: auto; }
h2 { margin-bottom: 0; font-size: 18px; }
p { margin-top: 0; }
table { width: 100%; border-collapse: collapse; }
td { padding: 1px 6px 1px 0; }
td.figure { text-align: right; white-space: nowrap; }
td.bar { width: 40%; }
svg { display: block; width: 100%; max-height: 420px; overflow: visible; }
svg text { fill: currentcolor; font-size: 12px; text-anchor: middle; }
.ink { fill: #2a9d85; }
.track { fill: #8883; }
.whisker { stroke: currentcolor; stroke-width: 1.5; }
.even { stroke: #888; stroke-dasharray: 2 2; }
)";

/// Every text from the rules passes through here, so none is read as markup.
std::string as_html(std::string_view text) {
    std::string html;
    for (const char letter : detail::printable(text))
        html += std::string_view("<>&\"'").find(letter) == std::string_view::npos ? std::string(1, letter)
                                                                                  : fmt::format("&#{};", int{letter});
    return html;
}

std::string html_page(const std::string& title, const std::string& summary, const std::string& sections) {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
<h1>{0}</h1>
<p>{2}</p>
<main>
{3}</main>
</html>
)",
                       as_html(title), report_style, as_html(summary), sections);
}

std::string html_section(const std::string& title, const std::string& caption, const std::string& content) {
    return fmt::format("<section><h2>{}</h2><p>{}</p><div>{}</div></section>\n", as_html(title), as_html(caption),
                       content);
}

/// A row of a table: a bar with its interval, and a dashed line at `even` if that is given.
std::string share_row(const std::string& name, const Share& share, const std::string& remark, double even = -1) {
    const std::string line =
        even < 0 ? "" : fmt::format(R"(<line class="even" x1="{0:.1f}%" x2="{0:.1f}%" y2="16"/>)", 100 * even);
    return fmt::format(
        R"(<tr><td>{}</td><td class="figure">{}</td><td class="bar"><svg height="16" role="img" aria-label="{}">)"
        R"(<rect class="track" width="100%" height="16"/><rect class="ink" width="{:.1f}%" height="16"/>{})"
        R"(<line class="whisker" x1="{:.1f}%" x2="{:.1f}%" y1="8" y2="8"/></svg></td><td class="figure">{}</td></tr>)",
        as_html(name), percent(share.mean), interval_text(share), 100 * share.mean, line, 100 * share.low,
        100 * share.high, as_html(remark));
}

std::string html_table(const std::string& rows) { return "<table>" + rows + "</table>"; }

double even_share(const Game& game) {
    return 1.0 / static_cast<double>(std::max<std::size_t>(game.players().size(), 2));
}

/// A column for each number, the first of which is at `first`.
template <class Number>
std::string column_chart(const std::vector<Number>& numbers, int first, const std::string& unit) {
    constexpr double width = 440;
    constexpr double height = 140;
    if (numbers.empty()) return {};
    const double highest = std::max(static_cast<double>(std::ranges::max(numbers)), 1.0);
    const double pitch = width / static_cast<double>(numbers.size());
    const std::size_t between_labels = numbers.size() / 10 + 1;
    std::string marks =
        fmt::format(R"(<line class="even" x2="{}"/><text x="-22" y="4">{:.0f}</text><text x="-22" y="{}">0</text>)",
                    width, highest, height);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        const double tall = height * static_cast<double>(numbers[at]) / highest;
        const double left = pitch * static_cast<double>(at);
        marks += fmt::format(
            R"(<rect class="ink" x="{:.1f}" y="{:.1f}" width="{:.2f}" height="{:.1f}"><title>ply {}: {:.4g} {}</title></rect>)",
            left, height - tall, 0.9 * pitch, tall, first + at, static_cast<double>(numbers[at]), unit);
        if (at % between_labels == 0)
            marks += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", left + pitch / 2, height + 16, first + at);
    }
    return fmt::format(R"(<svg viewBox="-44 -10 {} {}" role="img" aria-label="{} by ply">{}</svg>)", width + 60,
                       height + 32, unit, marks);
}

/// The board, with each cell as dark as it is used.
std::string heat_map(const Layout& layout, const std::vector<Study::Use>& cells) {
    constexpr int side = 30;
    const auto most =
        static_cast<double>(std::max<std::uint64_t>(std::ranges::max(cells, {}, &Study::Use::chosen).chosen, 1));
    std::string marks;
    int right = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const Layout::Cell& cell = layout.cells[index];
        const int x = side * cell.column + (layout.hexagons ? side * cell.row / 2 : 0);
        right = std::max(right, x + side);
        marks += fmt::format(
            R"svg(<g transform="translate({} {})"><title>{}: {}</title><rect class="track" width="29" height="29"/>)svg"
            R"(<rect class="ink" width="29" height="29" opacity="{:.2f}"/><text x="14.5" y="19">{}</text></g>)",
            x, side * cell.row, as_html(cell.name), counted(cells[index].chosen, "move"),
            static_cast<double>(cells[index].chosen) / most, as_html(cell.name));
    }
    return fmt::format(R"(<svg viewBox="0 0 {} {}" width="{}" role="img" aria-label="the use of each cell">{}</svg>)",
                       right, side * layout.rows.size(), right, marks);
}

std::string seats_section(const Game& game, const Study& study) {
    std::string rows;
    for (std::size_t seat = 0; seat < game.players().size(); ++seat) {
        const std::string payoff = game.has_payoffs() ? fmt::format("payoff {:+.3f}", study.payoffs[seat]) : "";
        rows += share_row(game.players()[seat], study.equals.seats[seat], payoff, even_share(game));
    }
    rows += share_row("draws", study.draws, "");
    if (study.skill_games > 0)
        rows += share_row("four times the effort", study.skill, counted(study.skill_games, "game"), even_share(game));
    return html_section("Shares of the points",
                        "From " + counted(study.equals.games, "game") +
                            " between equals. A line across a bar is its 95% confidence interval.",
                        html_table(rows));
}

std::string groups_section(const Game& game, const std::string& title, const std::string& caption,
                           const std::vector<Study::Group>& groups) {
    std::string rows;
    for (const Study::Group& group : groups)
        rows += share_row(group.name, group.seats[0], counted(group.games, "game"), even_share(game));
    return groups.empty() ? ""
                          : html_section(title, caption + " The bars are the share of " + game.players()[0] + ".",
                                         html_table(rows));
}

std::string actions_section(const Study& study) {
    std::string rows;
    for (const Study::Use& use : study.actions)
        rows += share_row(use.name, Share::of(static_cast<double>(use.chosen), use.offered),
                          use.offered == 0 ? "never possible" : counted(use.chosen, "time"));
    return html_section("Actions", "How often each was chosen, of the times when it could be.", html_table(rows));
}

}  // namespace

std::string report_page(const Game& game, const Study& study) {
    const std::string summary =
        fmt::format("{} The computer played {} at an effort of {}.", detail::joined(conclusions(game, study), " "),
                    counted(study.games, "game"), grouped(study.effort));
    const std::string lengths = fmt::format("The mean is {:.1f} plies, and nine games in ten have {} to {}.",
                                            study.length, study.length_at(0.05), study.length_at(0.95));
    std::string sections =
        seats_section(game, study) +
        groups_section(game, "Endings", "By the rule that ended the game.", study.endings) +
        html_section("Length", lengths, column_chart(study.lengths, 0, "games")) +
        html_section("Branching", fmt::format("A player has {:.1f} moves on average.", study.branching),
                     column_chart(study.branching_by_ply, 1, "moves")) +
        groups_section(game, "First moves", "From games whose first move was random.", study.openings) +
        actions_section(study);
    if (!study.cells.empty())
        sections += html_section("Cells", "The more moves named a cell, the stronger its colour.",
                                 heat_map(game.layout(), study.cells));
    return html_page("A study of " + game.title(), summary, sections);
}

std::string report_page(const Game& game, const Sweep& sweep) {
    const auto section_of = [&](const std::string& title, const auto& share_in, double even) {
        std::string rows;
        for (const auto& [value, study] : sweep.rows)
            rows += share_row(fmt::format("{} {}", sweep.setting, value), share_in(study),
                              counted(study.equals.games, "game"), even);
        return html_section(title, "", html_table(rows));
    };
    std::string sections;
    for (std::size_t seat = 0; seat < game.players().size(); ++seat) {
        const auto share_in = [&](const Study& study) {
            return seat < study.equals.seats.size() ? study.equals.seats[seat] : Share{};
        };
        sections += section_of("The share of " + game.players()[seat], share_in, even_share(game));
    }
    sections += section_of("Draws", [](const Study& study) { return study.draws; }, -1);
    const Sweep::Row* const fairest = sweep.fairest();
    const std::string summary =
        fairest != nullptr ? fmt::format("The shares were most even with {} at {}. ", sweep.setting, fairest->value)
                           : "";
    return html_page(game.title() + ", by " + sweep.setting,
                     summary + "A line across a bar is its 95% confidence interval.", sections);
}

}  // namespace precept::cli
