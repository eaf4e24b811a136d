#pragma once

#include <precept/engine/search/learning/survey.hpp>
#include <precept/engine/search/thinking/allowance.hpp>
#include <precept/engine/search/thinking/referee.hpp>
#include <precept/engine/search/walks/careful_games.hpp>

namespace precept::detail {

/// Monte Carlo tree search, in which each player maximises their own share of the prize.
///
/// Results that are certain pass up the tree as proofs, so that a short win or a forced reply is never averaged away. A
/// move that adds a lasting fact, as placing a stone does, also learns from every random game that ended with that
/// fact, whenever it was added. That is known as RAVE. Where threats are common, it plays CarefulGames instead.
class MonteCarlo {
public:
    /// What is known of one of the dilemma's children, for its mover.
    struct Finding {
        double visits = 0;
        double promise = 0;  // its share of the prize, from 0 to 1
        bool is_proved = false;
        int plies = 0;  // until the result, if it is proved
        Word lot = 0;   // decides between equals
    };

    MonteCarlo(const Rules& rules, const Compiled& compiled, Machine& machine, const Survey& survey,
               std::size_t memory);

    /// Goes on from what is left of the last call's tree, until the allowance or the memory is spent or all is proved.
    std::vector<Finding> search(const Dilemma& dilemma, std::uint64_t seed, const Allowance& allowance);

    /// The child to take, by the findings of one or more searches.
    static std::size_t choice(std::span<const std::vector<Finding>> searches);

private:
    struct Branch {
        Word hash = 0;
        std::uint32_t first_child = 0;
        std::uint32_t children = 0;
        float visits = 0;
        float score = 0;  // summed over visits, for the player who moved here
        float shared_games = 0;
        float shared_score = 0;
        float weight = 0;  // if chance leads here
        int fact = -1;     // the address of the lasting fact that the move adds
        int quiet_plies = 0;
        std::uint16_t plies = 0;
        Outcome proof = {};   // `playing` until the result of best play is certain
        Outcome ending = {};  // if the game is over here
    };

    void replant(const Dilemma& dilemma);
    void add_children(std::size_t branch, const Children& children);
    void grow();
    bool open(std::size_t branch);
    void score_leaf(std::size_t leaf);
    void add_ending(const Word* position, Outcome outcome, float share);
    void widen_scale(double largest_payoff);
    void credit(std::size_t branch, std::size_t child);
    std::size_t select(std::size_t branch);
    float promise_of(const Branch& child, float prior) const;
    void try_to_prove(std::size_t branch);

    std::span<const Word> words_at(std::size_t branch) const {
        return std::span(positions_).subspan(branch * words_, words_);
    }
    int mover_at(std::size_t branch) const { return static_cast<int>(positions_[branch * words_]); }
    std::span<Branch> children_of(std::size_t branch) {
        return std::span(branches_).subspan(branches_[branch].first_child, branches_[branch].children);
    }

    const Rules& rules_;
    std::size_t words_;
    Machine& machine_;
    const Survey& survey_;
    std::size_t most_branches_;
    Referee referee_;
    Budget unlimited_;  // a batch of games is played whole, so that every round has a result
    std::uint64_t random_ = 0;
    bool is_full_ = false;
    std::unique_ptr<CarefulGames> careful_;  // if the survey says that they are worth while
    bool shares_ = false;
    double largest_payoff_;  // the largest in size that has been met

    std::vector<Branch> branches_;  // the root is first
    std::vector<Word> positions_;   // one for each branch
    std::vector<Word> past_;        // the root's

    // Of one round:
    std::vector<std::size_t> path_;
    Children children_;
    Endings endings_;
    std::vector<float> shares_of_prize_;  // by player
    std::vector<float> facts_;  // for each address, the games that ended with it and each player's score in them
};

}  // namespace precept::detail
