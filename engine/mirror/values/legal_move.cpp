#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/rules/notation/writing.hpp>

#include <algorithm>
#include <numeric>
#include <set>

namespace precept {
namespace detail {
namespace {

/// Adds the cells of the action's parameters that `node` mentions, each once, in the order written.
void add_cells_named(const Rules& rules, const Action& action, const Node& node, const Value* frame,
                     std::vector<Value>& cells) {
    if (node.op == Op::variable && node.value < action.parameters.count && rules.types[node.type].sort == Sort::cell &&
        std::find(cells.begin(), cells.end(), frame[node.value]) == cells.end())
        cells.push_back(frame[node.value]);
    // A condition chooses what is printed, and prints nothing itself.
    for (int i = node.op == Op::conditional ? 1 : 0; i < node.count; ++i)
        add_cells_named(rules, action, rules.nodes[node.first + i], frame, cells);
}

/// The items of `all` that are not among `others`.
template <class Item>
std::vector<Item> without(std::vector<Item> all, const std::vector<Item>& others) {
    std::set<std::string> texts;
    for (const Item& other : others) texts.insert(other.text());
    std::erase_if(all, [&](const Item& item) { return texts.contains(item.text()); });
    return all;
}

}  // namespace

std::vector<Value> cells_named_in(const Rules& rules, const Binding& steps) {
    std::vector<Value> named;
    for (int at = 0; at < steps.size; at += 1 + rules.actions[steps[at]].parameters.count) {
        const Action& action = rules.actions[steps[at]];
        // A later step may come back to a cell, so only within one is a cell named once.
        std::vector<Value> of_step;
        add_cells_named(rules, action, rules.nodes[action.notation], steps.data + at + 1, of_step);
        named.insert(named.end(), of_step.begin(), of_step.end());
    }
    return named;
}

}  // namespace detail

LegalMove::LegalMove(Position from, const detail::Successor& successor, std::uint64_t total_weight)
    : from_(std::move(from)),
      to_(detail::position_from(from_.game(), {successor.position.begin(), successor.position.end()})),
      name_(view(successor.name)),
      binding_(successor.binding.begin(), successor.binding.end()) {
    if (total_weight == 0) return;
    const std::uint64_t common = std::gcd(successor.weight, total_weight);
    odds_ = Odds{successor.weight / common, total_weight / common};
}

std::vector<LegalMove> Position::legal_moves() const {
    const auto successors = detail::GameData::of(game_).successors(words_.data());
    std::vector<LegalMove> moves;
    moves.reserve(successors.size);
    const std::uint64_t total = detail::total_weight(successors);
    for (const detail::Successor& successor : successors) moves.push_back({*this, successor, total});
    return moves;
}

std::string LegalMove::written() const {
    using namespace detail;
    return std::string(view(plain::written_move(rules_of(from_.game()), words_of(from_).data(), Witness::binding(*this),
                                                words_of(to_).data())));
}

std::vector<Atom> LegalMove::actions() const {
    using namespace detail;
    const Rules& rules = rules_of(from_.game());
    std::vector<Atom> parts;
    for (auto next = binding_.begin(); next != binding_.end();) {
        const Action& action = rules.actions[*next++];
        if (action.follows >= 0) {
            next += action.parameters.count;
            continue;
        }
        Atom& part = parts.emplace_back(Atom{std::string(rules.text(action.name))});
        for (int i = 0; i < action.parameters.count; ++i)
            part.arguments.push_back(name_of_value(rules, rules.nodes[action.parameters.first + i].type, *next++));
    }
    return parts;
}

std::vector<std::string> LegalMove::cells() const {
    using namespace detail;
    const Rules& rules = rules_of(from_.game());
    const std::vector<Value> named = cells_named_in(rules, Witness::binding(*this));
    std::vector<Value> arguments;
    for (std::size_t at = 0; at < binding_.size();) {
        const Action& action = rules.actions[binding_[at++]];
        const Value* const frame = binding_.data() + at;
        at += action.parameters.count;
        if (action.follows >= 0) continue;
        for (int i = 0; i < action.parameters.count; ++i)
            add_cells_named(rules, action, rules.nodes[action.parameters.first + i], frame, arguments);
    }
    std::vector<std::string> names;
    for (const Value cell : named.empty() ? arguments : named)
        names.push_back(name_of_value(rules, Rules::cell_type, cell));
    return names;
}

Changes LegalMove::changes() const { return detail::changes_between(from_, to_); }

Changes detail::changes_between(const Position& before, const Position& after) {
    const std::vector<Atom> old_facts = before.facts();
    const std::vector<Atom> new_facts = after.facts();
    Changes changes{
        without(old_facts, new_facts), without(new_facts, old_facts), without(after.values(), before.values()), {}};
    const std::vector<Piece> old_pieces = before.pieces();
    const std::vector<Piece> new_pieces = after.pieces();
    for (std::size_t i = 0; i < old_pieces.size(); ++i)
        if (old_pieces[i] != new_pieces[i]) changes.cells.push_back(before.game().layout().cells[i].name);
    return changes;
}

}  // namespace precept
