#pragma once

#include <precept/rules/notation/reading.hpp>

#include <string_view>

namespace precept::detail::plain {

/// What a game's moves look like, in any position. A record needs this to tell them from what surrounds them.
class Notation {
public:
    const Rules& rules;
    bool uses[128] = {};       // by ASCII character. Such a one loses the meaning that it has in records
    bool has_numbers = false;  // whether a move may be all digits, as a move number is

    constexpr explicit Notation(const Rules& of) : rules(of) {
        each_spelling(rules, [&](std::string_view text) {
            for (const char letter : text)
                if ((letter & 0x80) == 0) uses[static_cast<unsigned char>(letter)] = true;
        });
        for (const Action& action : rules.actions) {
            if (action.is_step || must_go_on(action)) continue;
            has_numbers = has_numbers || may_be_digits(rules.nodes.data[action.notation]);
            for (int i = 0; i < action.reads.count; ++i)
                has_numbers = has_numbers || may_be_digits(rules.nodes.data[action.reads.first + i]);
        }
    }

    constexpr bool is_free(char sign) const { return !uses[static_cast<unsigned char>(sign)]; }

    /// What to write between two moves.
    constexpr char separator() const { return is_free(' ') ? ' ' : '\n'; }

    /// Whether a word, just as it stands, is a move in some position.
    constexpr bool reads(std::string_view word) const { return fits(word, false); }

    /// Whether a word may have been meant as a move, even one off the board.
    constexpr bool resembles_move(std::string_view word) const {
        const Text bare = undecorated(rules, word);
        return fits(view(bare), true) || (view(bare) != word && fits(word, true));
    }

private:
    constexpr bool fits(std::string_view word, bool loosely) const {
        if (word.empty() || word.size() > max_move_letters) return false;
        Evaluator evaluator(rules, nullptr, 0);
        return MoveReader(evaluator, {word.data(), static_cast<int>(word.size()), !loosely, loosely}).fits();
    }

    constexpr bool may_be_digits(const Node& part) const {
        if (part.op == Op::maybe || part.op == Op::conditional) return true;
        if (part.op == Op::letter) return false;
        if (part.op == Op::parts) {
            for (int i = 0; i < part.count; ++i)
                if (!may_be_digits(rules.nodes.data[part.first + i])) return false;
            return true;
        }
        if (part.op == Op::upper) return may_be_digits(rules.nodes.data[part.first]);
        bool found = is_term(part.op) && rules.types.data[part.type].sort == Sort::number;
        auto note = [&](std::string_view text) { found = found || is_all_digits(text); };
        each_spelling(rules, part, note);
        return found;
    }

    /// Whether an action needs a step that is not all digits, as one that only names the piece of a jump does.
    constexpr bool must_go_on(const Action& action) const {
        if (action.precondition < 0) return false;
        const Node& whole = rules.nodes.data[action.precondition];
        const Range needs =
            whole.op == Op::conjunction ? Range{whole.first, whole.count} : Range{action.precondition, 1};
        for (int i = 0; i < needs.count; ++i) {
            const Node& need = rules.nodes.data[needs.first + i];
            if (need.op != Op::can) continue;
            const Action& step = rules.actions.data[need.value];
            if (step.is_step && !may_be_digits(rules.nodes.data[step.notation])) return true;
        }
        return false;
    }
};

}  // namespace precept::detail::plain
