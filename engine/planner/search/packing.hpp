#pragma once

#include <precept/engine/planner/ground/ground_task.hpp>
#include <precept/rules/model/rules.hpp>

namespace precept::detail::planning {

/// Where each fact lives in a state's words. A mutex group has one field, which holds the number of its true fact or
/// 0. The codes of the stored quantities follow, two to a word. Derived facts have a bit each, in further words that
/// are computed and never stored.
class Packing {
public:
    Packing(const GroundTask& task, const std::vector<Facts>& groups);

    int stored_words() const { return stored_words_; }
    int all_words() const { return all_words_; }

    bool has(const Word* state, Fact fact) const {
        const Field& field = fields_[fact];
        return (state[field.word] & field.mask) == field.value;
    }

    bool holds(const Word* state, GroundLiteral literal) const {
        return has(state, fact_of(literal)) != is_negative(literal);
    }

    bool all_hold(const Word* state, std::span<const GroundLiteral> literals) const {
        return std::all_of(literals.begin(), literals.end(),
                           [&](GroundLiteral literal) { return holds(state, literal); });
    }

    void add(Word* state, Fact fact) const {
        const Field& field = fields_[fact];
        state[field.word] = (state[field.word] & ~field.mask) | field.value;
    }

    void remove(Word* state, Fact fact) const {
        if (has(state, fact)) state[fields_[fact].word] &= ~fields_[fact].mask;
    }

    /// A stored quantity's value, as NumberCodes has it.
    int code(const Word* state, int quantity) const {
        return static_cast<int>(state[halves_[quantity] / 2] >> halves_[quantity] % 2 * 32);
    }

    void set_code(Word* state, int quantity, int code) const {
        const int shift = halves_[quantity] % 2 * 32;
        Word& word = state[halves_[quantity] / 2];
        word = (word & ~(Word{0xffffffff} << shift)) | Word{static_cast<std::uint32_t>(code)} << shift;
    }

    /// How many other facts this one rules out, to within a factor of two.
    Word rarity(Fact fact) const;

    /// Replaces `into` with the stored facts that hold.
    void list(const Word* state, Facts& into) const;

private:
    struct Field {
        int word = 0;
        int first = 0;  // its group's facts in `members_`
        Word mask = 0;
        Word value = 0;
    };

    std::vector<Field> fields_;  // by fact
    Facts members_;
    std::vector<int> owners_;  // for each stored bit, a fact of the group that it belongs to
    std::vector<int> halves_;  // by quantity: the half of a word that holds it
    int fact_words_ = 1;
    int stored_words_ = 1;
    int all_words_ = 1;
};

}  // namespace precept::detail::planning
