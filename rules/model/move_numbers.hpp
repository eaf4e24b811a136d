#pragma once

#include <precept/rules/model/error.hpp>
#include <precept/rules/model/rules.hpp>

#include <cstdint>
#include <limits>
#include <string>

namespace precept::detail {

/// Stands for an action or a step with its arguments. A move is one of these, and one more for each of its steps.
using MoveNumber = std::uint64_t;

/// Numbers every way to take every action and step, from the rules alone: no position and no back end has a say.
///
/// Each action has a block of numbers, in which its arguments are digits. A parameter that neither its effect nor its
/// notation reads has no digit, since bindings that differ only there are one move.
class MoveNumbers {
public:
    /// `rules` must outlive this. Throws InputError if the numbers would not fit 64 bits.
    constexpr explicit MoveNumbers(const Rules& rules) : rules_(rules) {
        firsts_.push(0);
        for (const Action& action : rules.actions) {
            const MoveNumber room = std::numeric_limits<MoveNumber>::max() - firsts_.back();
            MoveNumber size = 1;
            for (int slot = 0; slot < action.parameters.count; ++slot) {
                if (size > room / radix(action, slot))
                    throw InputError("the action '" + std::string(rules.text(action.name)) +
                                     "' has too many bindings to number");
                size *= radix(action, slot);
            }
            firsts_.push(firsts_.back() + size);
        }
    }

    /// Every number is below this.
    constexpr MoveNumber count() const { return firsts_[firsts_.size - 1]; }

    constexpr MoveNumber of(int index, const Value* arguments) const {
        const Action& action = rules_.actions[index];
        MoveNumber number = 0;
        for (int slot = 0; slot < action.parameters.count; ++slot)
            if (rules_.is_read(action, slot))
                number = number * radix(action, slot) + rules_.place(type_of(action, slot), arguments[slot]);
        return firsts_[index] + number;
    }

    constexpr int action_of(MoveNumber number) const {
        int index = 0;
        while (firsts_[index + 1] <= number) ++index;
        return index;
    }

    /// Gives the action that a number stands for, and fills in its arguments. One that has no digit is the first of
    /// its type.
    constexpr int decode(MoveNumber number, Value* arguments) const {
        const int index = action_of(number);
        const Action& action = rules_.actions[index];
        number -= firsts_[index];
        for (int slot = action.parameters.count - 1; slot >= 0; --slot) {
            const int type = type_of(action, slot);
            const auto place = static_cast<int>(number % radix(action, slot));
            const bool is_cell = type == Rules::cell_type && rules_.is_read(action, slot);
            arguments[slot] = is_cell ? place : rules_.member(type, place);
            number /= radix(action, slot);
        }
        return index;
    }

private:
    constexpr int type_of(const Action& action, int slot) const {
        return rules_.nodes[action.parameters.first + slot].type;
    }

    /// A cell's place is the cell itself, so holes have digits too.
    constexpr MoveNumber radix(const Action& action, int slot) const {
        const Type& type = rules_.types[type_of(action, slot)];
        if (!rules_.is_read(action, slot) || type.size == 0) return 1;
        return type.sort == Sort::cell ? type.high + 1 : type.size;
    }

    const Rules& rules_;
    Table<MoveNumber> firsts_;  // by action, and then the count
};

}  // namespace precept::detail
