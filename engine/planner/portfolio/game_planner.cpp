#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/planner/games/game_writer.hpp>
#include <precept/engine/planner/portfolio/beam.hpp>
#include <precept/engine/planner/portfolio/game_planner.hpp>
#include <precept/rules/plain/moves.hpp>

namespace precept::detail::planning {

std::unique_ptr<TaskWriter> write_game(const Position& position, Account& account, std::string* why_not) {
    const char* reason = nullptr;
    try {
        auto writer = std::make_unique<GameWriter>(rules_of(position.game()), words_of(position).data(), account);
        writer->write();
        return writer;
    } catch (const NotGroundable& failure) {
        reason = failure.reason;
    } catch (const RulesError&) {
        reason = "it is too costly to try every binding";
    }
    if (why_not != nullptr) *why_not = reason;
    return nullptr;
}

std::vector<Entrant> game_entrants(const Position& position, Request::Aim aim, bool is_written) {
    const auto beam = [&position](Account& account) {
        return beam_search(compiled_of(position.game()).machine(), words_of(position), account);
    };
    const auto breadth_first = [&position, is_written](Account& account) {
        // Beside other searches, it must leave them some memory.
        const std::size_t room = account.budget().memory() / 4 / (32 + words_of(position).size_bytes());
        const std::size_t most = std::numeric_limits<int>::max();
        return breadth_first_search(compiled_of(position.game()).machine(), words_of(position),
                                    static_cast<int>(is_written ? std::min(room, most) : most), account);
    };
    if (aim == Request::Aim::any_plan) return {{beam, 2}};
    return {{beam, 1}, {breadth_first, 3}};
}

std::vector<std::string> moves_of(const Position& position, const Portfolio& portfolio) {
    const Candidate& plan = portfolio.best().value();
    if (plan.route.empty()) return plan.moves;
    const TaskWriter& writer = *portfolio.writer();
    const Rules& rules = writer.rules;
    std::vector<Binding> bindings;
    for (const int op : plan.route) {
        if (writer.task.operators[op].atom < 0) continue;
        const std::span<const int> step = writer.atoms[writer.task.operators[op].atom];
        const int action = step[0] - rules.relations.size;
        if (!rules.actions[action].is_step) bindings.emplace_back();
        bindings.back().push(action);
        bindings.back().append(step.data() + 1, count_of(step) - 1);
    }

    const std::unique_ptr<Machine> machine = compiled_of(position.game()).machine();
    Table<Word> at(words_of(position).data(), rules.position_words);
    std::vector<std::string> moves;
    for (const Binding& binding : bindings) {
        Table<Word> next = plain::position_after(rules, at.data, binding);
        moves.push_back(move_between(*machine, at.data, next.data));
        at = std::move(next);
        if (plain::outcome(rules, at.data).status == Status::won) return moves;
    }
    throw std::logic_error("the planner's moves do not win");
}

}  // namespace precept::detail::planning
