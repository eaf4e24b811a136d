#pragma once

#include <precept/engine/compiler/machine/tracer.hpp>
#include <precept/rules/plain/routes.hpp>

#include <span>
#include <vector>

namespace precept::detail {

/// Makes every possible move of some positions, and keeps those that `:leaves`, `:best` and `:routes` allow. These
/// rules compare whole moves with each other, or look at the replies, so no listing of one stage can apply them.
class Sieve {
public:
    struct Move {
        std::uint32_t parent = 0;
        std::size_t first = 0;  // its binding, in bindings_
        std::size_t size = 0;
        std::size_t child = 0;  // in children_
    };

    /// `unsifted` runs the same program, and is asked whether the next player can reply.
    Sieve(const Executable& executable, Machine& unsifted);

    /// The legal moves, which last until the next call. Throws Trouble.
    std::span<const Move> sift(std::span<const Word> positions);

    /// How each position stands, given the parents of the legal moves. Throws Trouble.
    void judge(std::span<const Word> positions, std::span<const std::uint32_t> parents, std::vector<Outcome>& into);

    /// For each position that a move of this action has made, whether its `:leaves` holds. The answers last until
    /// the next call. Throws Trouble.
    const std::vector<bool>& test_leaves(int action, std::span<const Word> children);

    std::span<const Value> binding(const Move& move) const {
        return std::span(bindings_).subspan(move.first, move.size);
    }
    std::span<const Word> child(const Move& move) const { return std::span(children_).subspan(move.child, words_); }

private:
    void keep_by_leaves(int action);
    void keep_best(std::span<const Word> positions);
    void merge_routes();

    const Executable& executable_;
    const Rules& rules_;
    Machine& unsifted_;
    std::size_t words_;
    std::size_t merits_;  // how many a move has
    Runner runner_;
    Entrance entrance_;
    Tracer tracer_;
    LaneBatch outputs_;
    std::vector<Move> moves_;
    std::vector<Value> bindings_;
    std::vector<Word> children_;

    // Scratch memory, kept so that a call need not allocate.
    std::vector<Word> asked_;  // the positions that a job is to be run on
    std::vector<Word> doubtful_;
    std::vector<std::size_t> indices_, unsure_;
    std::vector<bool> marks_, holds_;
    std::vector<Value> merits_of_moves_;
    std::vector<Outcome> outcomes_;
};

}  // namespace precept::detail
