#pragma once

#include <precept/rules/explain/clues.hpp>
#include <precept/rules/model/callback.hpp>

#include <string_view>

namespace precept::detail::plain {

/// A move's text, and how strictly to read it.
struct MoveText {
    const char* letters = nullptr;
    int size = 0;
    bool exact_case = true;
    bool allows_strays = false;  // match cells off the board and numbers out of range too, to say what is wrong
    bool only_printed = false;   // leave out the notations that are only read
};

/// Matches text against an action's notation by backtracking. It looks at no position.
struct Matcher {
    Evaluator& evaluator;
    const MoveText& source;
    Clues& clues;
    Callback<void(int)> visit;  // called with the end of each match

    constexpr void match(const Action& action, int at) {
        for (int i = -1; i < (source.only_printed ? 0 : action.reads.count); ++i) {
            const Node& pattern = evaluator.nodes[i < 0 ? action.notation : action.reads.first + i];
            sequence({evaluator.nodes + pattern.first, pattern.count, nullptr, false}, at);
        }
    }

private:
    /// The parts still to match: some siblings, then the rest of what encloses them.
    struct Rest {
        const Node* parts;
        int count;
        const Rest* after;
        bool is_upper;
    };

    /// Calls `next(number, end)` for each run of digits that starts at `at`, since another number may follow directly.
    /// Clang can evaluate this template only if it comes before the functions that call it.
    template <class Next>
    constexpr void each_number(int at, Next next) {
        for (long long number = 0; at < source.size && source.letters[at] >= '0' && source.letters[at] <= '9';) {
            number = 10 * number + (source.letters[at] - '0');
            if (static_cast<Value>(number) != number) return;
            next(static_cast<Value>(number), ++at);
            if (number == 0) return;
        }
    }

    constexpr void sequence(const Rest& rest, int at) {
        if (rest.count == 0) return rest.after != nullptr ? sequence(*rest.after, at) : visit(at);
        if (evaluator.is_metered) evaluator.descend();
        part(*rest.parts, {rest.parts + 1, rest.count - 1, rest.after, rest.is_upper}, at);
        if (evaluator.is_metered) evaluator.ascend();
    }

    constexpr void part(const Node& node, const Rest& rest, int at) {
        const Node* children = evaluator.nodes + node.first;
        if (is_term(node.op)) return term(node, rest, at);
        switch (PartOp(node.op)) {
            case PartOp::parts:
            case PartOp::upper:
                return sequence({children, node.count, &rest, rest.is_upper || node.op == Op::upper}, at);
            case PartOp::maybe:
                for (int i = 0; i < node.count; ++i) part(children[i], rest, at);
                return sequence(rest, at);
            case PartOp::conditional:
                claim({children, 1}, {children + 1, node.count - 1, &rest, rest.is_upper}, at);
                return claim({children, 0}, rest, at);
            case PartOp::text:
                if (spells(evaluator.rules.letters.data + node.name.first, node.name.count, rest, at))
                    sequence(rest, at + node.name.count);
                return;
            case PartOp::letter:
                if (const Value number = letter_at(rest, at); number > 0) found(*children, number, rest, at, at + 1);
                return;
        }
        misplaced(node.op);
    }

    constexpr void term(const Node& node, const Rest& rest, int at) {
        const Rules& rules = evaluator.rules;
        const Type& type = rules.types.data[node.type];
        if (type.sort == Sort::cell) {
            const Value file = label_at(rules.board.files, rest, at);
            if (file == 0) return;
            const auto on_rank = [&](Value rank, int end) { found(node, cell_at(rules, file, rank), rest, at, end); };
            if (rules.board.ranks.count == 0) return each_number(at + 1, on_rank);
            if (const Value rank = label_at(rules.board.ranks, rest, at + 1); rank > 0) on_rank(rank, at + 2);
        } else if (type.sort == Sort::number) {
            const bool negative = at < source.size && source.letters[at] == '-';
            each_number(at + (negative || (node.op == Op::index && is_padded(at))), [&](Value size, int end) {
                if (size > 0 || !negative) found(node, negative ? -size : size, rest, at, end);
            });
        } else if (type.sort == Sort::object) {
            for (int n = 0; n < type.size; ++n) {
                const Value object = rules.member(node.type, n);
                const Range name = rules.objects.data[object];
                if (spells(rules.letters.data + name.first, name.count, rest, at))
                    found(node, object, rest, at, at + name.count);
            }
        } else {
            for (int n = 0; n < type.size; ++n) {
                const std::string_view name = rules.board.direction_name(rules.member(node.type, n));
                if (spells(name.data(), name.size(), rest, at))
                    found(node, rules.member(node.type, n), rest, at, at + static_cast<int>(name.size()));
            }
        }
    }

    /// Goes on from `end`, given that the text before it says that a term has `value`.
    constexpr void found(const Node& node, Value value, const Rest& rest, int at, int end) {
        const Rules& rules = evaluator.rules;
        if (node.op == Op::index)
            return found(evaluator.nodes[node.first], cell_with_index(rules, value), rest, at, end);
        const bool exists = node.op == Op::file || node.op == Op::rank
                                ? value >= 1 && value <= (node.op == Op::file ? rules.board.width : rules.board.height)
                                : node.type == Rules::number_type || rules.place(node.type, value) >= 0;
        if (!exists) {
            if (!source.allows_strays) return;
            if (clues.stray_term != nullptr) return sequence(rest, end);
            clues.stray = {at, end - at};
            clues.stray_term = &node;
            sequence(rest, end);
            clues.stray_term = nullptr;
        } else if (node.op != Op::variable) {
            claim({&node, value}, rest, end);
        } else if ((clues.bound >> node.value & 1) == 0) {
            clues.frame[node.value] = value;
            clues.bound ^= Slots{1} << node.value;
            sequence(rest, end);
            clues.bound ^= Slots{1} << node.value;
        } else if (clues.frame[node.value] == value) {
            sequence(rest, end);
        }
    }

    constexpr void claim(Claim made, const Rest& rest, int at) {
        clues.claims.push(made);
        sequence(rest, at);
        --clues.claims.size;
    }

    constexpr bool spells(const char* letters, std::size_t count, const Rest& rest, int at) const {
        if (count > static_cast<std::size_t>(source.size - at)) return false;
        for (std::size_t i = 0; i < count; ++i) {
            const char written = source.letters[at + i];
            if (source.exact_case ? written != (rest.is_upper ? upper(letters[i]) : letters[i])
                                  : lower(written) != lower(letters[i]))
                return false;
        }
        return true;
    }

    /// Which letter of the alphabet is at `at`, from 1, or 0 for none.
    constexpr Value letter_at(const Rest& rest, int at) const {
        if (at == source.size) return 0;
        const char written = source.letters[at];
        const int place = source.exact_case ? written - (rest.is_upper ? 'A' : 'a') : lower(written) - 'a';
        return place >= 0 && place < 26 ? place + 1 : 0;
    }

    /// Which of a board's `labels` is at `at`, from 1, or 0 for none. What only looks like one is off the board.
    constexpr Value label_at(Range labels, const Rest& rest, int at) const {
        if (labels.count == 0 || at == source.size) return letter_at(rest, at);
        const char written = source.letters[at];
        const bool are_digits = is_digit(evaluator.rules.letters.data[labels.first]);
        if (are_digits ? !is_digit(written) : letter_at(rest, at) == 0) return 0;
        const Value place = labelled(evaluator.rules, labels, lower(written));
        return place > 0 ? place : labels.count + 1;
    }

    /// Whether a number starts here with a needless zero, as draughts players write `05-10`.
    constexpr bool is_padded(int at) const {
        const char* const letters = source.letters;
        return at + 1 < source.size && letters[at] == '0' && is_digit(letters[at + 1]) &&
               (at == 0 || !is_digit(letters[at - 1]));
    }
};

/// Calls `visit(end)`, with `clues` filled in, for each way in which the text from `at` starts with an action's
/// notation.
constexpr void each_match(Evaluator& evaluator, const Action& action, const MoveText& source, int at, Clues& clues,
                          Callback<void(int)> visit) {
    Matcher{evaluator, source, clues, visit}.match(action, at);
}

}  // namespace precept::detail::plain
