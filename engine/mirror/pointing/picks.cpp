#include <precept/engine/mirror/pointing/picks.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/mirror/values/witness.hpp>
#include <precept/rules/model/children.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

/// One action or step of a move.
struct StepTaken {
    std::string text;
    int end = 0;  // in the move's binding
};

std::vector<StepTaken> steps_of(const LegalMove& move) {
    std::vector<StepTaken> steps;
    int end = 0;
    plain::replay(rules_of(move.from().game()), words_of(move.from()).data(), Witness::binding(move),
                  [&](plain::Evaluator& evaluator, const Action& action, Value* frame) {
                      Text text;
                      plain::write_part(text, evaluator, evaluator.nodes[action.notation], frame);
                      steps.push_back({std::string(view(text)), end += 1 + action.parameters.count});
                  });
    return steps;
}

/// How much of a move's binding is in the steps that need only its first `count` picks.
int settled_by_picks(const LegalMove& move, std::size_t count) {
    const Rules& rules = rules_of(move.from().game());
    const bool has_cells = !move.cells().empty();
    int settled = 0;
    for (const StepTaken& step : steps_of(move)) {
        const Binding binding = Binding::borrow(Witness::binding(move).data + settled, step.end - settled);
        const std::size_t picks = has_cells ? cells_named_in(rules, binding).size() : !step.text.empty();
        if (picks > count) break;
        count -= picks;
        settled = step.end;
    }
    return settled;
}

/// How far two moves take the same steps.
int steps_in_common(const LegalMove& one, const LegalMove& other) {
    const Binding first = Witness::binding(one);
    const Binding second = Witness::binding(other);
    const auto same = std::ranges::mismatch(first, second).in1 - first.begin();
    int common = 0;
    for (const StepTaken& step : steps_of(one))
        if (step.end <= same) common = step.end;
    return common;
}

}  // namespace

std::vector<std::string> picks_of(const LegalMove& move) {
    std::vector<std::string> picks = move.cells();
    if (!picks.empty()) return picks;
    const std::vector<StepTaken> steps = steps_of(move);
    for (const StepTaken& step : steps)
        if (!step.text.empty()) picks.push_back(step.text);
    if (picks.size() == 1 && !steps.front().text.empty()) picks.clear();
    return picks;
}

BegunMove begin_move(const Position& position, const std::vector<std::string>& picks) {
    BegunMove begun = {position, {}, {}};
    const std::vector<LegalMove> moves = position.legal_moves();
    const LegalMove* example = nullptr;
    int settled = 0;
    for (const LegalMove& move : moves) {
        const std::vector<std::string> own = picks_of(move);
        if (own.size() < picks.size() || !std::equal(picks.begin(), picks.end(), own.begin())) continue;
        if (own.size() == picks.size()) begun.choices.push_back(move);
        if (example == nullptr) {
            example = &move;
            settled = settled_by_picks(move, picks.size());
        }
        settled = std::min(settled, steps_in_common(*example, move));
    }
    if (settled == 0) return begun;

    const Rules& rules = rules_of(position.game());
    const Binding steps = Binding::borrow(Witness::binding(*example).data, settled);
    Table<Word> words = plain::position_after(rules, words_of(position).data(), steps);
    words[0] = static_cast<Word>(position.turn());
    begun.position = position_from(position.game(), {words.begin(), words.end()});
    begun.prompt = position.prompt(view(plain::name_of(rules, words_of(position).data(), steps)));
    return begun;
}

std::vector<std::string> words_for(const LegalMove& move) {
    const Rules& rules = rules_of(move.from().game());
    const Binding binding = Witness::binding(move);
    const Action& action = rules.actions[binding[0]];
    std::vector<std::string> words = {std::string(rules.text(action.name))};
    // What the notation leaves out may be a secret.
    const auto shown_slots = rules.has_secrets ? rules.nodes[action.notation].free : rules.read_slots(action);
    for (const Node& variable : parameters(rules, action)) {
        if ((shown_slots >> variable.value & 1) == 0) continue;
        const std::string_view name = rules.text(variable.name).substr(1);
        words.emplace_back(name.size() > 1 ? name : rules.text(rules.types[variable.type].name));
        words.push_back(name_of_value(rules, variable.type, binding[1 + variable.value]));
    }
    return words;
}

}  // namespace precept::detail
