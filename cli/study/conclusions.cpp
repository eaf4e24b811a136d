#include "study/report.hpp"

#include <algorithm>

namespace precept::cli {
namespace {

double gap_between_seats(const Study& study) {
    const auto [least, most] = std::ranges::minmax(study.equals.seats, {}, &Share::mean);
    return most.mean - least.mean;
}

std::string conclusion_on_seats(const Game& game, const Study& study) {
    const std::vector<Share>& seats = study.equals.seats;
    if (seats.size() == 1)
        return seats[0].mean > 0.5 ? "The computer usually wins." : "The computer usually does not win.";
    const auto best = std::ranges::max_element(seats, {}, &Share::mean);
    const std::string& name = game.players()[best - seats.begin()];
    if (game.has_payoffs()) return "The payoffs say more of this game than the shares of wins do.";
    if (best->low > 1.0 / static_cast<double>(seats.size())) return "The game favours " + name + ".";
    return "No seat is clearly ahead.";
}

}  // namespace

const Sweep::Row* Sweep::fairest() const {
    const Row* best = nullptr;
    for (const Row& row : rows)
        if (row.study.equals.games > 0 &&
            (best == nullptr || gap_between_seats(row.study) < gap_between_seats(best->study)))
            best = &row;
    return best;
}

std::vector<std::string> conclusions(const Game& game, const Study& study) {
    if (study.equals.games == 0) return {"No game was finished."};
    std::vector<std::string> sentences = {conclusion_on_seats(game, study)};
    if (study.draws.mean == 1)
        sentences.emplace_back("Every game between equals was drawn.");
    else if (study.draws.low > 0.5)
        sentences.emplace_back("Most games are drawn.");
    if (2 * study.unfinished > study.equals.games) sentences.emplace_back("Most games do not end.");
    const std::size_t players = game.players().size();
    const double even = players == 1 ? study.equals.seats[0].high : 1.0 / static_cast<double>(players);
    if (study.skill_games > 0)
        sentences.emplace_back(study.skill.low > even ? "More effort wins more."
                                                      : "More effort does not clearly win more.");
    return sentences;
}

std::vector<Study::Use> seldom_used(const std::vector<Study::Use>& uses) {
    constexpr double share_of_the_usual = 0.1;
    double chosen = 0;
    for (const Study::Use& use : uses) chosen += static_cast<double>(use.chosen);
    // An action such as castling is rare because it is seldom possible, so it counts only if it is also turned down.
    const double usual = chosen / static_cast<double>(std::max<std::size_t>(uses.size(), 1));
    std::vector<Study::Use> seldom;
    std::ranges::copy_if(uses, std::back_inserter(seldom), [&](const Study::Use& use) {
        const auto times = static_cast<double>(use.chosen);
        return times < share_of_the_usual * usual && times <= share_of_the_usual * static_cast<double>(use.offered);
    });
    std::ranges::stable_sort(seldom, {}, &Study::Use::chosen);
    return seldom;
}

}  // namespace precept::cli
