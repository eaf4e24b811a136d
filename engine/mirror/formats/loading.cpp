#include <precept/engine/mirror/formats/loading.hpp>

#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace precept::detail {

void drop_idle_facts(Draft& draft) {
    const Game game = draft.position().game();
    const Rules& rules = rules_of(game);
    for (int i = 0; i < rules.fen.count; ++i) {
        const Node& field = rules.nodes[rules.fen.first + i];
        if (field.op != Op::fen_cell || field.count < 2) continue;
        const Node& fact = rules.nodes[field.first];
        for (const Value cell : GameData::of(game).cells)
            if (draft.holds(fact, cell) && !draft.holds(rules.nodes[field.first + 1], cell))
                draft.set(fact, cell, false);
    }
}

Position finish_loading(const Draft& draft, std::optional<int> turn, bool unchecked) {
    draft.require_glyphs();
    const Game game = draft.position().game();
    const int last = turn.value_or(static_cast<int>(game.players().size()) - 1);
    std::optional<Position> first;
    std::vector<std::string> faults;
    for (int player = turn.value_or(0); player <= last; ++player) {
        Draft attempt = draft;
        attempt.set_turn(player);
        drop_idle_facts(attempt);
        Position position = attempt.position();
        const std::vector<std::string> names = position.faults();
        if (names.empty()) return position;
        faults.push_back(listed(names, "and"));
        if (!first) first = std::move(position);
    }
    if (unchecked) return *first;

    if (std::count(faults.begin(), faults.end(), faults.front()) == std::ssize(faults))
        throw InputError("this position is not valid: it fails " + faults.front());
    for (std::size_t player = 0; player < faults.size(); ++player)
        faults[player] = fmt::format("with {} to move it fails {}", game.players()[player], faults[player]);
    throw InputError("this position is not valid: " + joined(faults, "; "));
}

}  // namespace precept::detail
