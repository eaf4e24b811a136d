#include <precept/engine/compiler/bitboard/allowances.hpp>

#include <precept/engine/compiler/bitboard/jobs.hpp>
#include <precept/engine/compiler/circuit/rebuild.hpp>

#include <algorithm>

namespace precept::detail::bitboard {
namespace {

constexpr std::int64_t max_allowance = 400;
constexpr std::size_t max_gates_for_a_bound = 400'000;

bool has_weight_by_cell(const Rules& rules, const Action& action) {
    return action.is_chance && std::ranges::any_of(parameters(rules, action), [&](const Node& variable) {
               return is_cell(rules, variable) && (rules.nodes[action.weight].free & slot_bit(variable.value)) != 0;
           });
}

// A step in which two moves may share a name has no allowance, since draws that went elsewhere would not know that
// those two are one move.
std::int64_t most_tickets(const Program& program, const Stage& stage, const std::vector<int>& plays,
                          const Circuit& circuit, const Choices& choices) {
    if (choices.trouble != Circuit::zero) return max_allowance + 1;
    std::int64_t tickets = 0;
    for (std::size_t family = 0; family < stage.families.size(); ++family)
        for (int word = 0; word < program.grid.words(); ++word)
            tickets +=
                std::popcount(circuit[choices.families[family][word]].possible) * plays[stage.families[family].play];
    return tickets;
}

/// A step that is given a cell may reach the whole board, and yet only a few cells from any one of them.
std::int64_t most_from_any_cell(const Program& program, const Stage& stage, const std::vector<int>& plays) {
    const Rules& rules = program.rules;
    const std::vector<Value> cells = program.grid.list(program.grid.cells());
    const std::span<const Node> given = parameters(rules, rules.actions[stage.step]).first(stage.given);
    const auto cell = std::ranges::find_if(given, [&](const Node& variable) { return is_cell(rules, variable); });
    if (cell == given.end()) return max_allowance + 1;
    const Circuit live = live_part_of(stage.choices);
    if (cells.size() * live.size() > max_gates_for_a_bound) return max_allowance + 1;
    std::int64_t most = 0;
    for (const Value each : cells) {
        Circuit scrap = program.over_columns();
        Wires columns = scrap.inputs();
        const Cells point = Sets(scrap, program.grid).only(scrap.number(each));
        std::copy_n(point.begin(), program.grid.words(),
                    columns.begin() + program.layout.carried + (cell - given.begin()));
        const Choices choices = choices_in(program, scrap.embed(live, columns));
        most = std::max(most, most_tickets(program, stage, plays, scrap, choices));
    }
    return most;
}

}  // namespace

// Each step that leads back to itself is taken to offer no choice. If one does, the search starts again.
Allowances::Allowances(const Program& program, const Stage& start) : program_(program) {
    for (bool is_sound = false; !is_sound;) {
        of_step_.assign(program.stages.size(), unvisited);
        for (const int step : branching_) of_step_[step] = 0;
        steps_.clear();
        recurring_.clear();
        of_plays(start);
        const std::size_t known = branching_.size();
        for (const int step : recurring_)
            if (of_step_[step] != 1) branching_.insert(step);
        is_sound = branching_.size() == known;
    }
}

std::vector<int> Allowances::of_plays(const Stage& stage) {
    const Rules& rules = program_.rules;
    std::vector<int> all;
    for (const Play& play : stage.plays) {
        int allowance = play.is_compared || has_weight_by_cell(rules, rules.actions[play.action]) ? 0 : 1;
        for (const int step : play.steps)
            allowance = allowance == 0 || of_step(step) == 0 ? 0 : std::max(allowance, of_step(step));
        all.push_back(allowance);
    }
    return all;
}

int Allowances::of_step(int index) {
    if (of_step_[index] == under_way) {
        recurring_.insert(index);
        return 1;
    }
    if (of_step_[index] == unvisited) {
        of_step_[index] = under_way;
        const int allowance = bound_of(program_.stages[index]);
        of_step_[index] = allowance;
        if (allowance > 0) steps_.push_back(index);
    }
    return of_step_[index];
}

int Allowances::bound_of(const Stage& step) {
    const std::vector<int> plays = of_plays(step);
    if (std::ranges::count(plays, 0) > 0) return 0;
    Circuit scrap = program_.over_columns();
    const Choices choices = embed_choices(program_, step, scrap, scrap.inputs());
    const std::int64_t most =
        std::min(most_tickets(program_, step, plays, scrap, choices), most_from_any_cell(program_, step, plays));
    return most > max_allowance ? 0 : std::max(static_cast<int>(most), 1);
}

}  // namespace precept::detail::bitboard
