#include <precept/engine/search/learning/evaluation.hpp>

#include <precept/engine/support/work.hpp>
#include <precept/rules/plain/moves.hpp>

#include <bit>
#include <numeric>

namespace precept::detail {
namespace {

/// The first player's estimate, less the other's. One with no value counts as 0.
double lead_by(const Rules& rules, const Node& estimate, const Word* position) {
    plain::Evaluator evaluator(rules, position, plain::turn_of(position));
    double lead = 0;
    for (Value player = 0; player < rules.players; ++player)
        if (const Value value = plain::score_under(evaluator, estimate, player); value != no_value)
            lead += player == 0 ? value : -value;
    count_nanoseconds(100 + 20 * evaluator.work_done());
    return lead;
}

}  // namespace

void turn_each_way(const Rules& rules, std::span<const Word> positions, std::vector<Word>& turned) {
    turned.clear();
    for (int player = 0; player < rules.players; ++player) {
        turned.insert(turned.end(), positions.begin(), positions.end());
        for (std::size_t at = player * positions.size(); at < turned.size(); at += rules.position_words)
            turned[at] = player;
    }
}

Weights::Weights(const Rules& rules, Machine& machine, const Survey& survey)
    : features(std::make_shared<Features>(rules, survey)),
      of_patterns(features->weights),
      of_terms(features->quantities) {
    const auto words = static_cast<std::size_t>(rules.position_words);
    const std::size_t count = survey.positions.size() / words;
    // An estimate is believed from the start, with a weight that makes its usual lead a clear advantage.
    for (const Clause& clause : rules.clauses) {
        if (clause.kind != Clause::Kind::estimate) continue;
        estimates.push_back(&rules.nodes[clause.result]);
        double squares = 0;
        for (std::size_t at = 0; at < count; ++at)
            squares += std::pow(lead_by(rules, *estimates.back(), &survey.positions[at * words]), 2);
        of_terms.push_back(0.5 / std::max(1.0, std::sqrt(squares / static_cast<double>(count))));
    }

    // Where both players always have the same moves, as in Hex, counting them would only take time.
    std::vector<Word> turned;
    turn_each_way(rules, survey.positions, turned);
    std::vector<int> moves(count * rules.players);
    machine.mobility(turned, moves);
    std::size_t differing = 0;
    for (std::size_t at = 0; at < count; ++at)
        differing += moves[at] != (rules.players == 1 ? moves[0] : moves[count + at]) ? 1 : 0;
    has_mobility = 4 * differing > count;
    of_terms.resize(of_terms.size() + static_cast<std::size_t>(rules.players) * (has_mobility ? 2 : 1));
}

Appraiser::Appraiser(const Rules& rules, Machine& machine, const Weights& weights)
    : rules_(rules),
      machine_(machine),
      weights_(weights),
      features_(*weights.features),
      position_(rules.position_words),
      keys_(features_.uses.size()),
      states_(keys_.size()),
      changes_of_key_(keys_.size()),
      patterns_(features_.tuples.size()),
      worths_(patterns_.size()),
      terms_(weights.of_terms.size()) {
    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) change_state(rules.member(Rules::cell_type, n));
}

void Appraiser::refresh() {
    sum_of_patterns_ = {};
    for (std::size_t index = 0; index < patterns_.size(); ++index) {
        const Features::Tuple tuple = features_.tuples[index];
        for (int turn = 0; turn < 2; ++turn) {
            worths_[index][turn] = weights_.of_patterns[tuple.own + patterns_[index]][turn] +
                                   (tuple.shared < 0 ? 0 : weights_.of_patterns[tuple.shared + patterns_[index]][turn]);
            sum_of_patterns_[turn] += worths_[index][turn];
        }
    }
    count_nanoseconds(3 * patterns_.size());
}

void Appraiser::change_state(int cell) {
    const int state = features_.state_of(keys_[cell]);
    const int old = std::exchange(states_[cell], state);
    if (state == old) return;
    if (old > 0) --terms_[old - 1];
    if (state > 0) ++terms_[state - 1];
    const Weights::Pair* const weights = weights_.of_patterns.data();
    Weights::Pair gain = {};
    for (const Features::Use use : features_.uses[cell]) {
        const int pattern = patterns_[use.tuple] += (state - old) * use.scale;
        const Features::Tuple tuple = features_.tuples[use.tuple];
        Weights::Pair worth = weights[tuple.own + pattern];
        for (int turn = 0; turn < 2; ++turn) {
            if (tuple.shared >= 0) worth[turn] += weights[tuple.shared + pattern][turn];
            gain[turn] += worth[turn] - worths_[use.tuple][turn];
        }
        worths_[use.tuple] = worth;
    }
    for (int turn = 0; turn < 2; ++turn) sum_of_patterns_[turn] += gain[turn];
    count_nanoseconds(10 + 2 * features_.uses[cell].size());
}

/// Lists the cells in which a position differs from the last, with the changes to their keys.
void Appraiser::note_changes(const Word* position, bool counts_quantities) {
    changed_.clear();
    for (std::size_t word = 1; word < position_.size(); ++word) {
        for (Word differing = position[word] ^ position_[word]; differing != 0; differing &= differing - 1) {
            const int place = std::countr_zero(differing);
            const Features::Bit& bit = features_.bits[64 * word + place];
            if (bit.quantity >= 0 && counts_quantities)
                terms_[bit.quantity] += (position[word] >> place & 1) != 0 ? bit.amount : -bit.amount;
            if (bit.cell < 0) continue;
            if (changes_of_key_[bit.cell] == 0) changed_.push_back(bit.cell);
            changes_of_key_[bit.cell] ^= bit.key;
        }
    }
    count_nanoseconds(10 + position_.size() + 5 * changed_.size());
}

void Appraiser::go_to(const Word* position) {
    note_changes(position, true);
    for (const int cell : changed_) {
        keys_[cell] ^= std::exchange(changes_of_key_[cell], 0);
        change_state(cell);
    }
    std::copy_n(position, position_.size(), position_.begin());
}

void Appraiser::find_captures(const Word* parent, std::span<const Word> children, std::vector<bool>& into) {
    go_to(parent);
    into.clear();
    for (std::size_t at = 0; at < children.size(); at += position_.size()) {
        note_changes(&children[at], false);
        int gained = 0;
        for (const int cell : changed_)
            gained += static_cast<int>(features_.state_of(keys_[cell] ^ std::exchange(changes_of_key_[cell], 0)) > 0) -
                      static_cast<int>(states_[cell] > 0);
        into.push_back(gained < 0);
    }
}

void Appraiser::measure_mobility(std::span<const Word> positions) {
    turn_each_way(rules_, positions, turned_);
    mobilities_.resize(turned_.size() / position_.size());
    machine_.mobility(turned_, mobilities_);
}

void Appraiser::appraise(std::span<const Word> positions, std::vector<float>& sums) {
    const std::size_t count = positions.size() / position_.size();
    if (weights_.has_mobility) measure_mobility(positions);
    sums.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Word* const position = &positions[index * position_.size()];
        go_to(position);
        std::size_t term = features_.quantities;
        for (const Node* const estimate : weights_.estimates) terms_[term++] = lead_by(rules_, *estimate, position);
        for (int player = 0; player < rules_.players; ++player) {
            // A further move matters most to a player who has few.
            if (weights_.has_mobility) terms_[term++] = std::sqrt(mobilities_[player * count + index]);
            terms_[term++] = plain::turn_of(position) == player ? 1 : 0;
        }
        sums[index] = static_cast<float>(
            std::inner_product(terms_.begin(), terms_.end(), weights_.of_terms.begin(), sum_of_patterns_[*position]));
    }
    count_nanoseconds(count * (10 + terms_.size()));
}

}  // namespace precept::detail
