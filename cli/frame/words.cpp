#include "frame/words.hpp"

#include "frame/layout.hpp"

#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace precept::cli {
namespace {

std::string each_players(const Game& game, const std::vector<std::optional<int>>& values) {
    std::vector<std::string> each;
    for (std::size_t player = 0; player < values.size(); ++player) {
        const std::optional<int> value = values[player];
        each.push_back((values.size() > 1 ? game.players()[player] + " " : "") +
                       (value ? std::to_string(*value) : "none"));
    }
    return detail::joined(each, ", ");
}

}  // namespace

std::string about_lines(const Game& game) {
    const std::string about = game.about();
    const std::vector<std::string_view> words = detail::words_in(about);
    return wrapped({words.begin(), words.end()});
}

std::string standing_lines(const Match& match) {
    std::vector<Position::Score> scores = match.position().scoreboard();
    const std::vector<int> deciding = match.position().scores();
    const Position::Score final_score = {"final score", {deciding.begin(), deciding.end()}};
    const auto is_final = [&](const Position::Score& score) { return score.values == final_score.values; };
    if (!deciding.empty() && std::none_of(scores.begin(), scores.end(), is_final)) scores.push_back(final_score);

    std::string text;
    for (const Position::Score& score : scores)
        text += detail::printable(score.name + ": " + each_players(match.game(), score.values)) + '\n';
    for (const Position::Notice& notice : match.notices()) text += detail::printable(notice.text) + '\n';
    return text;
}

std::string payoff_line(const View& view) {
    if (!view.game().has_payoffs() || view.payoffs().empty()) return "";
    std::vector<std::optional<int>> payoffs;
    for (const double payoff : view.payoffs()) payoffs.emplace_back(static_cast<int>(payoff));
    return detail::printable("payoffs: " + each_players(view.game(), payoffs)) + '\n';
}

}  // namespace precept::cli
