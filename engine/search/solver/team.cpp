#include <precept/engine/search/solver/team.hpp>

#include <precept/engine/search/cluster/collective.hpp>
#include <precept/engine/search/solver/solution_words.hpp>

namespace precept::detail {

// A rank says its findings and then its news. One that is leaving says nothing.
bool Team::meet(Findings& findings, WinSearch& search) {
    std::vector<Word> said = findings.words();
    const std::size_t moves = said.size();
    search.add_news(said);
    const std::vector<std::vector<Word>> heard = tell_all(cluster_, said);
    has_broken_up_ = std::ranges::any_of(heard, &std::vector<Word>::empty);
    std::vector<std::span<const Word>> news;
    for (int rank = 0; rank < cluster_.size(); ++rank) {
        if (rank == cluster_.rank() || heard[rank].empty()) continue;
        findings.learn(std::span(heard[rank]).first(moves));
        news.push_back(std::span(heard[rank]).subspan(moves));
    }
    search.hear(news);
    return !has_broken_up_;
}

Solution Team::part(Solution solution) {
    if (is_alone()) return solution;
    if (!has_broken_up_) tell_all(cluster_, {});
    const Stop stop = agree(cluster_, solution.stop);
    add_up(cluster_, {&solution.nodes, 1});
    solution = solution_from(tell_all(cluster_, is_leader() ? words_of(solution) : std::vector<Word>())[0]).value();
    solution.stop = stop;
    return solution;
}

}  // namespace precept::detail
