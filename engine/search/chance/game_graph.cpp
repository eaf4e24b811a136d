#include <precept/engine/search/chance/game_graph.hpp>

#include <precept/rules/plain/moves.hpp>

#include <fmt/core.h>

#include <limits>

namespace precept::detail {

// Vertices are numbered as they are met, so going through them in order is a breadth-first search.
GameGraph::GameGraph(const Position& start, const Keying& keying, Crew& crew)
    : game_(start.game()),
      keying_(keying),
      budget_(crew.budget()),
      vertices_({keying.bits(), sizeof(int)}, budget_),
      keys_(budget_),
      choosers_(budget_),
      first_child_(1, 0, budget_),
      children_(budget_),
      first_number_(budget_),
      numbers_(budget_),
      child_keys_(budget_) {
    constexpr std::size_t positions_a_round = 4096;
    const std::vector<Word> key = keying.key_of(words_of(start));
    vertices_.make_room(1);
    intern(key.data(), vertices_.shape().hash(key.data()));
    Metered<Word> positions(budget_);
    for (std::size_t done = 0; done < keys_.size();) {
        const std::size_t words = std::min(keys_.size() - done, positions_a_round * keying.words());
        const std::vector<Word> round(&keys_[done], &keys_[done] + words);
        keying.expand(crew.worker(0), round, false, positions,
                      [&](std::size_t, Expansion& expansion) { add_batch(positions, expansion); });
        done += words;
        budget_.report([&] { return fmt::format("{} positions listed", vertices_.size()); });
    }
    keys_ = Metered<Word>(budget_);
}

int GameGraph::vertex_of(const Position& position) const {
    const std::vector<Word> key = keying_.key_of(words_of(position));
    int vertex = 0;
    std::memcpy(&vertex, vertices_.payload(vertices_.find(key.data(), vertices_.shape().hash(key.data()))),
                sizeof vertex);
    return vertex;
}

int GameGraph::intern(const Word* key, Word hash) {
    const auto [slot, is_new] = vertices_.insert(key, hash);
    auto vertex = static_cast<int>(vertices_.size() - 1);
    if (is_new) {
        std::memcpy(vertices_.payload(slot), &vertex, sizeof vertex);
        for (std::size_t word = 0; word < keying_.words(); ++word) keys_.push_back(key[word]);
    }
    std::memcpy(&vertex, vertices_.payload(slot), sizeof vertex);
    return vertex;
}

void GameGraph::add_end(const Word* position, Outcome outcome) {
    const Table<Value> payoffs = plain::payoffs(rules_of(game_), position, outcome);
    if (payoffs.size == 2 && payoffs[0] != -payoffs[1])
        throw InputError(
            fmt::format("{} can end with payoffs of {} and {}, which do not sum to zero, so it has no single value",
                        game_.name(), payoffs[0], payoffs[1]));
    choosers_.push_back(Chooser::nobody);
    numbers_.push_back(payoffs[0]);
}

// A machine gives children in no order, so they are sorted by their parents, by counting.
void GameGraph::add_batch(std::span<const Word> positions, Expansion& expansion) {
    const std::size_t parents = expansion.outcomes.size();
    const std::size_t count = expansion.parents.size();
    if (children_.size() + choosers_.size() + count + parents > std::numeric_limits<int>::max())
        halt_as_too_large(budget_);
    expansion.weights.resize(count);
    std::vector<std::uint32_t> moves(parents);
    std::vector<Word> totals(parents);
    for (std::size_t child = 0; child < count; ++child) {
        ++moves[expansion.parents[child]];
        totals[expansion.parents[child]] += expansion.weights[child];
    }

    const std::size_t first = choosers_.size();
    for (std::size_t parent = 0; parent < parents; ++parent) {
        const Word* const position = &positions[parent * keying_.position_words()];
        first_child_.push_back(first_child_.back() + moves[parent]);
        first_number_.push_back(static_cast<std::uint32_t>(numbers_.size()));
        if (moves[parent] == 0) {
            add_end(position, expansion.outcomes[parent]);
        } else if (totals[parent] > 0) {
            choosers_.push_back(Chooser::chance);
            numbers_.resize(numbers_.size() + moves[parent]);
        } else {
            choosers_.push_back(plain::turn_of(position) == 0 ? Chooser::first : Chooser::second);
        }
    }

    constexpr std::size_t ahead = 16;
    const Word* const keys = keying_.encode(expansion.children, child_keys_).data();
    std::vector<Word> hashes(count + ahead);
    for (std::size_t child = 0; child < count; ++child)
        hashes[child] = vertices_.shape().hash(keys + child * keying_.words());
    vertices_.make_room(count);
    children_.resize(first_child_.back());
    for (std::size_t child = 0; child < count; ++child) {
        vertices_.prefetch(hashes[child + ahead]);
        const std::size_t parent = expansion.parents[child];
        const std::uint32_t place = --moves[parent];
        children_[first_child_[first + parent] + place] = intern(keys + child * keying_.words(), hashes[child]);
        if (totals[parent] > 0)
            numbers_[first_number_[first + parent] + place] =
                static_cast<double>(expansion.weights[child]) / static_cast<double>(totals[parent]);
    }
}

}  // namespace precept::detail
