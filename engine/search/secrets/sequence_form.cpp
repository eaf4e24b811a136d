#include <precept/engine/search/secrets/sequence_form.hpp>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/values/sighting.hpp>
#include <precept/engine/search/secrets/strategy_parts.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/plain/moves.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace precept::detail {

/// Goes through the tree depth first, keeping what each player remembers of the way down.
class SequenceForm::Walk {
public:
    Walk(const Game& game, Budget& budget, SequenceForm& form)
        : game_(game), rules_(rules_of(game)), machine_(compiled_of(game).machine()), budget_(budget), form_(form) {
        for (int player = 0; player < rules_.players; ++player) {
            Seat& seat = seats_.emplace_back(Seat{empty_recollection(player)});
            sighting_of(rules_, rules_.start.data, player).add_to(seat.recollection);
        }
        const Table<Successor> moves = machine_->successors(rules_.start.data);
        moves.empty() ? add_end(rules_.start.data, 1) : visit(rules_.start.data, moves, 1);
    }

private:
    struct Seat {
        std::string recollection;
        std::vector<std::string> seen = {};
        int sequence = 0;
    };

    void visit(const Word* position, const Table<Successor>& moves, double luck) {
        if (budget_.spent()) throw Halted{};
        budget_.report([&] { return fmt::format("{} information sets", form_.sets_.size()); });
        if (played_.size() == longest_history)
            throw InputError(fmt::format(
                "{} can go on for ever, or for more than {} plies, so its information sets cannot be listed",
                game_.name(), longest_history));
        const Word total = total_weight(moves);
        Seat& mover = seats_[plain::turn_of(position)];
        const int earlier = mover.sequence;
        const int first = total > 0 ? 0 : first_sequence(plain::turn_of(position), moves);
        for (int index = 0; index < moves.size; ++index) {
            if (total == 0) mover.sequence = first + index;
            const double odds = total == 0 ? 1 : static_cast<double>(moves[index].weight) / static_cast<double>(total);
            follow(position, moves[index], luck * odds);
        }
        mover.sequence = earlier;
    }

    void follow(const Word* position, const Successor& move, double luck) {
        const Table<Successor> replies = machine_->successors(move.position.data);
        if (replies.empty()) return add_end(move.position.data, luck);
        std::vector<std::size_t> remembered;
        for (int player = 0; player < rules_.players; ++player) {
            Sighting sighting = sighting_of(rules_, position, move.binding, move.position.data, player);
            remembered.push_back(seats_[player].recollection.size());
            sighting.add_to(seats_[player].recollection);
            seats_[player].seen.push_back(std::move(sighting.move));
        }
        played_.emplace_back(view(move.name));
        visit(move.position.data, replies, luck);
        played_.pop_back();
        for (int player = 0; player < rules_.players; ++player) {
            seats_[player].recollection.resize(remembered[player]);
            seats_[player].seen.pop_back();
        }
    }

    void add_end(const Word* position, double luck) {
        const Table<Value> payoffs = plain::payoffs(rules_, position, plain::outcome(rules_, position));
        if (std::accumulate(payoffs.begin(), payoffs.end(), std::int64_t{0}) != 0) form_.is_zero_sum_ = false;
        for (int player = 0; player < rules_.players; ++player) {
            form_.end_sequences_.push_back(seats_[player].sequence);
            form_.end_payoffs_.push_back(luck * payoffs[player]);
        }
    }

    /// The first sequence of the mover's information set, which is added if it is new.
    int first_sequence(int player, const Table<Successor>& moves) {
        constexpr std::size_t bytes_a_name = 80;  // with the numbers that a solver keeps for a sequence
        const Seat& seat = seats_[player];
        std::vector<std::string> names;
        for (const Successor& move : moves) names.emplace_back(view(move.name));
        const auto [entry, is_new] = form_.sets_.try_emplace(seat.recollection);
        if (is_new) {
            charge(budget_, 2 * seat.recollection.size() + bytes_a_name * (4 + names.size() + 2 * played_.size()));
            entry->second = {player, played_, seat.seen, std::move(names)};
            firsts_[&entry->second] = form_.sequences(player);
            form_.choices_[player].push_back({&*entry, seat.sequence, form_.sequences(player), moves.size});
        } else if (entry->second.moves != names) {
            throw InputError(fmt::format("{} cannot tell {} from {}, and yet has other legal moves after each",
                                         game_.players()[player], quote(joined(entry->second.example, " ")),
                                         quote(joined(played_, " "))));
        }
        return firsts_[&entry->second];
    }

    const Game& game_;
    const Rules& rules_;
    std::unique_ptr<Machine> machine_;
    Budget& budget_;
    SequenceForm& form_;
    std::vector<Seat> seats_;
    std::vector<std::string> played_;
    std::unordered_map<const InformationSet*, int> firsts_;
};

SequenceForm::SequenceForm(const Game& game, Budget& budget)
    : choices_(game.players().size()), end_sequences_(budget), end_payoffs_(budget) {
    const Walk walk(game, budget, *this);
}

int SequenceForm::sequences(int player) const {
    return choices_[player].empty() ? 1 : choices_[player].back().first + choices_[player].back().count;
}

void SequenceForm::realise(int player, const Numbers& odds, Numbers& plan) const {
    plan.resize(odds.size());
    plan[0] = 1;
    for (const Choice& choice : choices_[player])
        for (int sequence = choice.first; sequence < choice.first + choice.count; ++sequence)
            plan[sequence] = plan[choice.parent] * odds[sequence];
}

void SequenceForm::payoffs_against(int player, std::span<const Numbers> plans, Numbers& payoffs) const {
    const int count = players();
    payoffs.assign(sequences(player), 0);
    for (std::size_t end = 0; end < end_payoffs_.size(); end += count) {
        double payoff = end_payoffs_[end + player];
        for (int other = 0; other < count; ++other)
            if (other != player) payoff *= plans[other][end_sequences_[end + other]];
        payoffs[end_sequences_[end + player]] += payoff;
    }
}

double SequenceForm::best_response(int player, Numbers payoffs, Numbers& odds) const {
    odds.assign(payoffs.size(), 0);
    for (const Choice& choice : std::views::reverse(choices_[player])) {
        const auto best =
            std::max_element(payoffs.begin() + choice.first, payoffs.begin() + choice.first + choice.count);
        odds[best - payoffs.begin()] = 1;
        payoffs[choice.parent] += *best;
    }
    return payoffs[0];
}

}  // namespace precept::detail
