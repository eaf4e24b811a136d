#include "frame/layout.hpp"
#include "study/report.hpp"
#include "study/shares.hpp"

#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace precept::cli {
namespace {

using detail::Json;
using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t most_listed = 4;

/// Cuts a list into parts, of which the last may be shorter, and draws a bar as high as the mean of each.
template <class Number>
std::string sparkline(const std::vector<Number>& numbers) {
    constexpr std::array bars = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    constexpr std::size_t most_bars = 40;
    const std::size_t width = (numbers.size() + most_bars - 1) / most_bars;
    std::vector<double> heights;
    for (std::size_t first = 0; first < numbers.size(); first += width) {
        const auto part = std::span(numbers).subspan(first, std::min(width, numbers.size() - first));
        heights.push_back(std::accumulate(part.begin(), part.end(), 0.0) / static_cast<double>(part.size()));
    }
    const double highest = heights.empty() ? 1 : std::max(std::ranges::max(heights), 1e-9);
    std::string line;
    for (const double height : heights) line += bars[static_cast<std::size_t>(std::ceil(8 * height / highest))];
    return line;
}

std::vector<std::string> with_players(std::vector<std::string> row, const Game& game) {
    row.insert(row.end(), game.players().begin(), game.players().end());
    return row;
}

/// A table of the groups. If they are many it has only the first few and, with `with_last`, the last few.
std::string groups_text(const Game& game, const std::string& heading, const std::vector<Study::Group>& groups,
                        bool with_last) {
    if (groups.empty()) return {};
    TextRows rows = {with_players({heading, "games"}, game)};
    const std::size_t last = with_last ? most_listed / 2 : 0;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const bool is_listed =
            groups.size() <= most_listed + 1 || index < most_listed - last || index + last >= groups.size();
        if (!is_listed && index == most_listed - last)
            rows.push_back({fmt::format("({} more)", groups.size() - most_listed)});
        if (!is_listed) continue;
        rows.push_back({groups[index].name, grouped(groups[index].games)});
        for (const Share& seat : groups[index].seats) rows.back().push_back(percent(seat.mean));
    }
    for (std::vector<std::string>& row : rows) row.resize(rows[0].size());
    return "\n" + table("l" + std::string(rows[0].size() - 1, 'r'), rows);
}

std::string seldom_text(const std::vector<Study::Use>& uses) {
    constexpr std::size_t most_named = 10;
    const std::vector<Study::Use> seldom = seldom_used(uses);
    std::vector<std::string> names;
    for (const Study::Use& use : std::span(seldom).first(std::min(seldom.size(), most_named)))
        names.push_back(use.name + (use.offered == 0 ? " (never possible)" : ""));
    if (seldom.size() > most_named) names.push_back(fmt::format("and {} more", seldom.size() - most_named));
    return names.empty() ? "none" : detail::joined(names, ", ");
}

Json groups_json(const std::vector<Study::Group>& groups) {
    Json all = Json::array();
    for (const Study::Group& group : groups)
        all.push(with_shares(Json::object({{"name", group.name}, {"games", group.games}}), "seats", group.seats));
    return all;
}

Json uses_json(const std::vector<Study::Use>& uses) {
    Json all = Json::array();
    for (const Study::Use& use : uses)
        all.push(Json::object({{"name", use.name}, {"offered", use.offered}, {"chosen", use.chosen}}));
    return all;
}

Json balance_json(const Study& study) {
    return with_shares(Json::object({{"effort", study.effort}, {"games", study.equals.games}}), "seats",
                       study.equals.seats)
        .set("payoffs", study.payoffs)
        .set("draws", study.draws.mean)
        .set("unfinished", study.unfinished)
        .set("length", study.length);
}

}  // namespace

std::string report_text(const Game& game, const Study& study) {
    std::string heading = fmt::format("{}: {} at an effort of {}, in {:.0f} s\n{}\n", detail::printable(game.title()),
                                      counted(study.games, "game"), grouped(study.effort), study.seconds,
                                      detail::joined(conclusions(game, study), " "));
    if (study.equals.games == 0) return heading;
    TextRows shares = {{counted(study.equals.games, "game") + " between equals", "share", "95% interval",
                        game.has_payoffs() ? "mean payoff" : ""}};
    for (std::size_t seat = 0; seat < game.players().size(); ++seat) {
        const Share& share = study.equals.seats[seat];
        shares.push_back({game.players()[seat], percent(share.mean), interval_text(share),
                          game.has_payoffs() ? fmt::format("{:+.3f}", study.payoffs[seat]) : ""});
    }
    shares.push_back({"draws", percent(study.draws.mean), interval_text(study.draws), ""});
    if (study.skill_games > 0)
        shares.push_back({"four times the effort", percent(study.skill.mean), interval_text(study.skill), ""});

    TextRows shape = {{"length", fmt::format("{:.1f} plies; nine in ten have {} to {}", study.length,
                                             study.length_at(0.05), study.length_at(0.95))},
                      {"", fmt::format("0 {} {}", sparkline(study.lengths), study.lengths.size() - 1)},
                      {"branching", fmt::format("{:.1f} moves; by ply:", study.branching)},
                      {"", fmt::format("1 {} {}", sparkline(study.branching_by_ply), study.branching_by_ply.size())},
                      {"seldom used actions", seldom_text(study.actions)}};
    if (!study.cells.empty()) shape.push_back({"seldom used cells", seldom_text(study.cells)});
    return heading + "\n" + table("lrrr", shares) + "\n" + table("ll", shape) +
           groups_text(game, "ended by", study.endings, false) +
           groups_text(game, "random first move", study.openings, true);
}

std::string report_text(const Game& game, const Sweep& sweep) {
    TextRows rows = {with_players({sweep.setting, "games"}, game)};
    rows[0].insert(rows[0].end(), {"draws", "length"});
    for (const auto& [value, study] : sweep.rows) {
        rows.push_back({std::to_string(value), grouped(study.equals.games)});
        for (const Share& seat : study.equals.seats)
            rows.back().push_back(percent(seat.mean) + " (" + interval_text(seat) + ")");
        rows.back().resize(2 + game.players().size());
        rows.back().insert(rows.back().end(), {percent(study.draws.mean), fmt::format("{:.1f}", study.length)});
    }
    const Sweep::Row* const fairest = sweep.fairest();
    return table(std::string(rows[0].size(), 'r'), rows) +
           (fairest != nullptr
                ? fmt::format("\nThe shares were most even with {} at {}.\n", sweep.setting, fairest->value)
                : "");
}

detail::Json report_json(const Game& game, const Study& study) {
    return balance_json(study)
        .set("players", game.players())
        .set("lengths", study.lengths)
        .set("branching", study.branching)
        .set("branching_by_ply", study.branching_by_ply)
        .set("openings", groups_json(study.openings))
        .set("endings", groups_json(study.endings))
        .set("actions", uses_json(study.actions))
        .set("cells", uses_json(study.cells))
        .set("skill",
             Json::object(
                 {{"games", study.skill_games}, {"share", study.skill.mean}, {"interval", interval_json(study.skill)}}))
        .set("conclusions", conclusions(game, study))
        .set("seconds", study.seconds);
}

detail::Json report_json(const Game& game, const Sweep& sweep) {
    Json rows = Json::array();
    for (const auto& [value, study] : sweep.rows) rows.push(balance_json(study).set("value", value));
    const Sweep::Row* const fairest = sweep.fairest();
    return Json::object({{"players", game.players()},
                         {"setting", sweep.setting},
                         {"sweep", rows},
                         {"fairest", fairest != nullptr ? Json(fairest->value) : Json()}});
}

}  // namespace precept::cli
