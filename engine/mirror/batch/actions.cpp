#include <precept/engine/mirror/batch/actions.hpp>

#include <precept/engine/mirror/batch/action_table.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace precept {
namespace {

std::vector<int> actions_in(const detail::ActionTable& table, const LegalMove& move) {
    const detail::Rules& rules = detail::rules_of(table.game());
    const detail::Binding binding = detail::Witness::binding(move);
    std::vector<int> actions;
    for (int at = 0; at < binding.size; at += 1 + rules.actions[binding[at]].parameters.count) {
        const int action = table.action_of(move.from().turn(), table.parts().of(binding[at], binding.data + at + 1));
        if (action != detail::ActionTable::silent) actions.push_back(action);
    }
    return actions;
}

}  // namespace

Actions::Actions(const Game& game) : table_(std::make_shared<const detail::ActionTable>(game)) {}

int Actions::size() const { return table_->size(); }

const std::string& Actions::name(int number) const {
    if (const std::string objection = table_->objection_to(number); !objection.empty()) throw InputError(objection);
    return table_->names()[number];
}

int Actions::number(std::string_view name) const {
    const std::vector<std::string>& names = table_->names();
    const auto found = std::ranges::lower_bound(names, name, detail::is_numbered_before);
    if (found == names.end() || *found != name)
        throw InputError(fmt::format("{} has no action {}", table_->game().name(), detail::quote(name)));
    return static_cast<int>(found - names.begin());
}

std::vector<std::vector<int>> Actions::numbers(const Position& position) const {
    table_->require_own(position);
    if (position.kind() == NodeKind::chance) throw InputError("chance is due here, and its outcomes have no numbers");
    std::vector<std::vector<int>> moves;
    std::set<std::vector<int>> beginnings = {{}};  // that are not yet the whole of their move
    for (const LegalMove& move : position.legal_moves()) {
        const std::vector<int>& actions = moves.emplace_back(actions_in(*table_, move));
        for (auto end = actions.begin(); end != actions.end(); ++end) beginnings.emplace(actions.begin(), end);
    }
    for (std::vector<int>& actions : moves)
        if (beginnings.contains(actions)) actions.push_back(table_->done());
    return moves;
}

}  // namespace precept
