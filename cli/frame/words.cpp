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
    const std::vector<int> deciding = match.position().scores();
    std::string text;
    for (const Position::Score& score : match.position().scoreboard())
        if (!std::ranges::equal(score.values, deciding, std::equal_to()))
            text += detail::printable(score.name + ": " + each_players(match.game(), score.values)) + '\n';
    for (const Position::Notice& notice : match.notices()) text += detail::printable(notice.text) + '\n';
    return text;
}

std::string status_of(const Match& match) {
    const std::vector<int> scores = match.position().scores();
    if (scores.empty()) return detail::printable(explain(match));
    const std::string sentence = match.ending().value_or(Position::Ending{}).sentence;
    return detail::printable(describe(match) + ": " + each_players(match.game(), {scores.begin(), scores.end()}) +
                             (sentence.empty() ? "" : "; " + sentence));
}

}  // namespace precept::cli
