#pragma once

#include <precept/engine/search/chance/material.hpp>
#include <precept/engine/search/tables/keying.hpp>

namespace precept::detail {

/// What follows some positions of a game for one or two, which are called vertices. All payoffs are the first player's.
///
/// A vertex is an end, or has one or more *choices*, each with its odds and its children. Its value is the sum, over
/// its choices, of the odds times the value of the child that the chooser likes best. So a player's turn is one choice
/// with odds of 1, and a throw of dice is several choices with one child each.
struct Branches {
    struct Choice {
        std::uint32_t vertex = 0;
        double odds = 1;  // negated if the second player chooses, who wants the payoff low
    };
    struct End {
        std::uint32_t vertex = 0;
        double payoff = 0;
    };

    std::vector<Word> materials;  // of the vertices
    std::vector<End> ends;
    std::vector<Choice> choices;

    // For each child, in no order:
    std::vector<std::uint32_t> choice_of;
    std::vector<Word> child_materials;
    std::span<const Word> keys;

    std::size_t children() const { return choice_of.size(); }
    const Choice& choice_with(std::size_t child) const { return choices[choice_of[child]]; }
};

/// Works out the Branches of keys, on any of a crew's threads.
class Branching {
public:
    using Visit = std::function<void(const Branches&)>;

    /// With `folds`, a player's turn that follows chance is no vertex, but is that outcome's choice. This saves memory
    /// where such a turn can be reached in one way only, and wastes time where in many. If it is not given, a sample
    /// of the game decides. `keying` must outlive this.
    Branching(const Position& start, const Keying& keying, Crew& crew, std::optional<bool> folds);

    const Keying& keying() const { return keying_; }
    Crew& crew() const { return crew_; }

    /// Visits the keys' branches in order, a batch at a time. Throws Halted, LegendBroken, and InputError if two
    /// players' payoffs do not cancel.
    void branch(Worker& worker, std::span<const Word> keys, const Visit& visit);

    /// The material of each key, which lasts until the worker's next call.
    std::span<const Word> materials(Worker& worker, std::span<const Word> keys);

private:
    /// Positions, each of which belongs to a choice.
    class Gathered {
    public:
        Gathered(std::size_t words, Budget& budget) : words_(words), positions_(budget) {}

        /// Must come before the calls of `add` that it allows for.
        void make_room(std::size_t more) {
            if (choices_.size() >= size_ + more) return;
            choices_.resize(size_ + more);
            positions_.resize((size_ + more) * words_);
        }

        void add(std::uint32_t choice, const Word* position) {
            const std::size_t words = words_;
            Word* const to = &positions_[size_ * words];
            choices_[size_++] = choice;
            for (std::size_t word = 0; word < words; ++word) to[word] = position[word];
        }

        void clear() { size_ = 0; }
        std::span<const std::uint32_t> choices() const { return {choices_.data(), size_}; }
        std::span<Word> positions() { return {positions_.data(), size_ * words_}; }

    private:
        std::size_t words_;
        std::size_t size_ = 0;
        Metered<Word> positions_;
        std::vector<std::uint32_t> choices_;
    };

    /// One worker's scratch memory.
    struct alignas(64) Desk {
        Desk(std::size_t words, Budget& budget)
            : positions(budget), keys(budget), children(words, budget), thrown(words, budget) {}

        Branches branches;
        Metered<Word> positions;
        Metered<Word> keys;
        Gathered children;
        Gathered thrown;                          // positions after chance, which may be folded
        std::vector<Word> totals;                 // of the weights of each position's children
        std::vector<std::uint32_t> turn_choices;  // for each vertex at which a player chooses
    };

    bool is_folding_worthwhile(const Position& start);
    void add_vertices(Desk& desk, const Expansion& expansion) const;
    void fold(Desk& desk, std::size_t first, const Expansion& expansion) const;
    double payoff(const Word* position, Outcome outcome) const;

    const Game game_;
    const Keying& keying_;
    Crew& crew_;
    std::size_t words_;  // of a position
    Material material_;
    std::vector<Desk> desks_;
    bool folds_ = false;
};

}  // namespace precept::detail
