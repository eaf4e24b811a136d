#include <precept/engine/mirror/known/belief.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/support/text.hpp>
#include <precept/rules/explain/difference.hpp>
#include <precept/rules/plain/moves.hpp>

namespace precept::detail {
namespace {

Value actual_value(const Position& position, const Belief& belief) {
    if (belief.relation == Belief::turn) return position.turn();
    if (belief.relation == Belief::in_play) return position.outcome().finished() ? 0 : 1;
    return read_relation(position, belief.relation, belief.arguments);
}

Atom subject_of(const Rules& rules, const Belief& belief) {
    const int count = rules.relations[belief.relation].arguments.count;
    return atom_of(rules, {belief.relation, {belief.arguments, belief.arguments + count}});
}

std::string belief_text(const Game& game, const Belief& belief) {
    if (belief.relation == Belief::turn) return "(= mover " + game.players()[belief.value] + ")";
    const Rules& rules = rules_of(game);
    const Relation& relation = rules.relations[belief.relation];
    const Atom atom = subject_of(rules, belief);
    if (relation.kind == Relation::Kind::function)
        return Assignment{atom, name_of_value(rules, relation.value_type, belief.value)}.text();
    return belief.value != 0 ? atom.text() : "(not " + atom.text() + ")";
}

}  // namespace

std::optional<Refusal> test_beliefs(const Game& game, const Position& position, std::span<const Belief> beliefs) {
    if (position.game() != game) {
        const std::string other =
            position.game().name() == game.name() ? "other rules or settings" : position.game().name();
        return Refusal{Refusal::Kind::claim, "", "this is a position of " + other + ", not of " + game.name()};
    }
    for (const Belief& belief : beliefs) {
        if (actual_value(position, belief) == belief.value) continue;
        if (belief.relation == Belief::in_play)
            return Refusal{Refusal::Kind::claim, "", "the game is over: " + describe(game, position.outcome())};
        const std::string condition = belief_text(game, belief);
        return Refusal{Refusal::Kind::claim, "", condition + " does not hold", condition};
    }
    return std::nullopt;
}

std::optional<Refusal> test_state(const Game& game, const Position& position, std::span<const Word> wanted) {
    if (auto refusal = test_beliefs(game, position, {})) return refusal;
    if (std::ranges::equal(wanted, words_of(position))) return std::nullopt;
    const std::string condition(
        view(plain::first_difference(rules_of(game), wanted.data(), words_of(position).data())));
    return Refusal{Refusal::Kind::claim, "", condition + " does not hold", condition};
}

bool is_seen(const View& view, const Belief& belief) { return view.sees(subject_of(rules_of(view.game()), belief)); }

bool bears_out(const View& view, const Belief& belief) {
    if (belief.relation == Belief::in_play) return !view.outcome().finished();
    return actual_value(shown_position(view), belief) == belief.value;
}

Atom atom_in(std::string_view text) {
    if (text.find_last_of("(?") != 0) throw InputError(quote(text) + " is not a fact of names and numbers");
    const std::vector<std::string_view> words = words_in(text.substr(1, text.size() - 2));
    return {std::string(words.at(0)), {words.begin() + 1, words.end()}};
}

Position apply_settled(const Position& position, std::span<const Value> binding) {
    const Binding move(binding.data(), static_cast<int>(binding.size()));
    const Table<Word> words = plain::position_after(rules_of(position.game()), words_of(position).data(), move);
    return position_from(position.game(), words);
}

}  // namespace precept::detail
