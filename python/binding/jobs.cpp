// Each job returns its result as a dict, of which python/precept/jobs.py makes a dataclass.
#include <precept/plan.hpp>
#include <precept/search.hpp>

#include <algorithm>
#include <future>
#include <map>

#include "binding.hpp"

namespace precept::python {
namespace {

/// Runs `job(limits)` on a thread of its own, while this one listens for Ctrl-C. `given` is a precept.Limits.
template <class Job>
auto interruptibly(const py::object& given, Job job) {
    std::atomic<bool> cancel = false;
    Limits limits = {given.attr("threads").cast<int>(), given.attr("memory").cast<std::size_t>(), {}, &cancel};
    if (!given.attr("seconds").is_none()) limits.time.emplace(given.attr("seconds").cast<double>());
    auto result = std::async(std::launch::async, [&] { return job(limits); });
    const auto has_ended = [&] {
        const py::gil_scoped_release unlocked;
        return result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!has_ended()) {
        if (PyErr_CheckSignals() == 0) continue;
        cancel = true;
        while (!has_ended()) continue;
        throw py::error_already_set();
    }
    return result.get();
}

/// The fields of a result, and why the job ended.
template <class... Fields>
py::dict result_of(Stop stop, Fields&&... fields) {
    constexpr const char* names[] = {"complete", "time", "memory", "cancelled"};
    return py::dict("stop"_a = names[static_cast<int>(stop)], std::forward<Fields>(fields)...);
}

py::int_ integer_of(const Count& count) { return {py::str(count.str())}; }

py::list integers_of(const std::vector<Count>& counts) {
    py::list integers;
    for (const Count& count : counts) integers.append(integer_of(count));
    return integers;
}

/// Of a Plan or a Validation: an int if it is whole.
py::object cost_of(const auto& priced) {
    return priced.real_cost ? py::cast(*priced.real_cost) : py::cast(priced.cost);
}

/// `subject` is a Task or a Position.
py::dict plan_for(const auto& subject, bool optimal, bool improve, const py::object& given) {
    const PlanSearch found =
        interruptibly(given, [&](const Limits& limits) { return find_plan(subject, {optimal, improve}, limits); });
    return result_of(found.stop, "steps"_a = found.plan ? py::cast(found.plan->steps) : py::none(),
                     "cost"_a = found.plan ? cost_of(*found.plan) : py::none(), "expanded"_a = found.expanded,
                     "optimal"_a = found.optimal,
                     "reason"_a = found.reason.empty() ? py::none() : py::cast(found.reason));
}

void bind_counting(py::module_& module) {
    module.def("perft", [](const Position& position, int depth, const py::object& given) {
        const Perft found =
            interruptibly(given, [&](const Limits& limits) { return perft(position, depth, {}, limits); });
        return result_of(found.stop, "leaves"_a = found.leaves);
    });
    module.def("playouts", [](const Position& position, std::uint64_t count, std::uint64_t seed, int max_plies,
                              const py::object& given) {
        const Playouts found = interruptibly(
            given, [&](const Limits& limits) { return playouts(position, count, {seed, max_plies}, limits); });
        return result_of(found.stop, "games"_a = found.games, "plies"_a = found.plies, "wins"_a = found.wins,
                         "losses"_a = found.losses, "draws"_a = found.draws, "unfinished"_a = found.unfinished);
    });
    module.def("count_tree", [](const Position& position, std::optional<int> depth, const py::object& given) {
        const TreeTotals found =
            interruptibly(given, [&](const Limits& limits) { return count_tree(position, {depth}, limits); });
        return result_of(found.stop, "infinite"_a = found.infinite, "nodes"_a = integer_of(found.nodes),
                         "games"_a = integer_of(found.games), "wins"_a = integers_of(found.wins),
                         "losses"_a = integers_of(found.losses), "draws"_a = integer_of(found.draws),
                         "plies"_a = integers_of(found.plies));
    });
    module.def("count_states", [](const Position& position, std::optional<int> depth, bool symmetry,
                                  const std::string& checkpoint, const py::object& given) {
        const States found = interruptibly(given, [&](const Limits& limits) {
            return count_states(position, {depth, symmetry, {checkpoint}}, limits);
        });
        return result_of(found.stop, "positions"_a = found.positions, "moves"_a = found.moves,
                         "finished"_a = found.finished, "plies"_a = found.plies);
    });
    module.def("prove", [](const Position& position, const std::optional<std::string>& condition, bool is_reachable,
                           std::optional<int> depth, const py::object& given) {
        const Proof found = interruptibly(given, [&](const Limits& limits) {
            if (!condition) return prove_never_stuck(position, {depth}, limits);
            return (is_reachable ? prove_reachable : prove)(position, *condition, {depth}, limits);
        });
        return result_of(found.stop, "holds"_a = found.holds, "moves"_a = found.moves, "positions"_a = found.positions);
    });
}

void bind_solving(py::module_& module) {
    module.def("solve",
               [](const Position& position, bool result_only, const std::string& checkpoint, const py::object& given) {
                   const SolveOptions options = {.result_only = result_only, .checkpoint = {checkpoint}};
                   const Solution found =
                       interruptibly(given, [&](const Limits& limits) { return solve(position, options, limits); });
                   const Verdict verdict = found.verdict.value_or(Verdict{});
                   return result_of(found.stop, "winner"_a = verdict.winner, "plies"_a = verdict.plies,
                                    "best"_a = found.best, "line"_a = found.line);
               });
    module.def("margin", [](const Position& position, const std::string& checkpoint, const py::object& given) {
        const Margin found =
            interruptibly(given, [&](const Limits& limits) { return margin(position, {{checkpoint}}, limits); });
        return result_of(found.stop, "winner"_a = found.verdict.value_or(Verdict{}).winner, "least"_a = found.least,
                         "most"_a = found.most, "best"_a = found.best);
    });
    module.def("expectation", [](const Position& position, double accuracy, const py::object& given) {
        const Expectation found =
            interruptibly(given, [&](const Limits& limits) { return expectation(position, {accuracy}, limits); });
        py::dict moves;
        for (const Expectation::Move& move : found.moves) moves[py::str(move.move)] = move.value.middle();
        return result_of(
            found.stop, "value"_a = found.value ? py::cast(found.value->middle()) : py::none(),
            "bounds"_a = found.value ? py::object(py::make_tuple(found.value->low, found.value->high)) : py::none(),
            "best"_a = found.best, "moves"_a = moves);
    });
    py::class_<Strategy>(module, "Strategy", "For every player, how likely each move is in each situation.")
        .def(py::init<Game>(), "game"_a, "Every legal move is as likely as any other.")
        .def_static(
            "from_json", [](const Game& game, std::string_view text) { return strategy_from_json(game, text); },
            "game"_a, "text"_a)
        .def("odds", &Strategy::odds, "view"_a, "The probability of each of the view's legal moves.")
        .def("to_json", py::overload_cast<const Strategy&>(&to_json));
    module.def("equilibrium", [](const Game& game, double accuracy, const py::object& given) {
        const Equilibrium found =
            interruptibly(given, [&](const Limits& limits) { return equilibrium(game, {accuracy}, limits); });
        return result_of(found.stop, "strategy"_a = found.strategy, "value"_a = found.value,
                         "exploitability"_a = found.exploitability);
    });
    module.def("exploit", [](const Strategy& strategy, const py::object& given) {
        const Exploitation found =
            interruptibly(given, [&](const Limits& limits) { return exploit(strategy, limits); });
        return result_of(found.stop, "payoffs"_a = found.payoffs, "best_responses"_a = found.best_responses,
                         "nash_conv"_a = found.nash_conv);
    });
}

template <class Items, class Convert>
py::list listed(const Items& items, Convert convert) {
    py::list list;
    for (const auto& item : items) list.append(convert(item));
    return list;
}

py::tuple share_fields(const Share& share) { return py::make_tuple(share.mean, share.low, share.high); }

py::dict group_fields(const Study::Group& group) {
    return py::dict("name"_a = group.name, "games"_a = group.games, "seats"_a = listed(group.seats, share_fields));
}

void bind_playing(py::module_& module) {
    module.def("advise", [](const Match& match, std::uint64_t seed, std::uint64_t effort, const py::object& given) {
        return interruptibly(given, [&](const Limits& limits) {
            return Computer(match.game()).advise(match, {seed, effort}, limits).move.name();
        });
    });
    module.def("advise",
               [](const Position& position, std::uint64_t seed, std::uint64_t effort, const py::object& given) {
                   return interruptibly(given, [&](const Limits& limits) {
                       if (effort == 0 || position.game().has_secrets())
                           return advise(position, seed, limits).move.name();
                       return Computer(position.game()).advise(Match(position), {seed, effort}, limits).move.name();
                   });
               });
    module.def("advise", [](const View& view, std::uint64_t seed, std::uint64_t effort, const py::object& given) {
        if (effort > 0)
            throw InputError("an effort needs the Match, of which the computer then reads only the mover's view");
        return interruptibly(given, [&](const Limits& limits) { return advise(view, seed, limits); });
    });
    module.def("play_series", [](const Match& start, const std::vector<std::string>& kinds, std::uint64_t count,
                                 std::uint64_t seed, int max_plies, bool keeps_games, const py::object& given) {
        std::vector<Entrant> entrants(kinds.size());
        std::ranges::transform(kinds, entrants.begin(), Entrant::named);
        std::map<std::uint64_t, Match> kept;
        SeriesOptions options = {seed, max_plies};
        if (keeps_games)
            options.on_game = [&](std::uint64_t number, const Match& game, const auto&) { kept.emplace(number, game); };
        const Series found = interruptibly(
            given, [&](const Limits& limits) { return play_series(start, entrants, count, options, limits); });
        return result_of(found.stop, "games"_a = found.games, "draws"_a = found.draws,
                         "unfinished"_a = found.unfinished, "scores"_a = listed(found.scores, share_fields),
                         "wins"_a = found.wins, "payoffs"_a = found.payoffs,
                         "matches"_a = listed(kept, [](const auto& entry) { return entry.second; }));
    });
    module.def("study", [](const Match& start, std::uint64_t seed, std::uint64_t effort, std::uint64_t games,
                           const py::object& given) {
        const Study found =
            interruptibly(given, [&](const Limits& limits) { return study(start, {seed, effort, games}, limits); });
        const auto use_fields = [](const Study::Use& use) { return py::make_tuple(use.name, use.offered, use.chosen); };
        return result_of(found.stop, "effort"_a = found.effort, "games"_a = found.equals.games,
                         "seats"_a = listed(found.equals.seats, share_fields), "draws"_a = share_fields(found.draws),
                         "payoffs"_a = found.payoffs, "length"_a = found.length, "lengths"_a = found.lengths,
                         "branching"_a = found.branching, "branching_by_ply"_a = found.branching_by_ply,
                         "openings"_a = listed(found.openings, group_fields),
                         "endings"_a = listed(found.endings, group_fields),
                         "actions"_a = listed(found.actions, use_fields), "cells"_a = listed(found.cells, use_fields),
                         "skill"_a = share_fields(found.skill));
    });
}

void bind_planning(py::module_& module) {
    py::class_<Task>(module, "Task", "A planning task: a PDDL domain with one of its problems.")
        .def(py::init([](const py::object& domain, const py::object& problem) {
                 const py::object decode = py::module_::import("os").attr("fsdecode");
                 return Task::load(decode(domain).cast<std::string>(), decode(problem).cast<std::string>());
             }),
             "domain"_a, "problem"_a, "From the paths of two files.")
        .def_static("parse", &Task::parse, "domain"_a, "problem"_a, Unlocked(), "From the text of two files.")
        .def_property_readonly("name", &Task::name);
    module.def("find_plan", &plan_for<Task>);
    module.def("find_plan", &plan_for<Position>);
    module.def("validate", [](const Task& task, const std::string& plan, const py::object& given) {
        const Validation found =
            interruptibly(given, [&](const Limits& limits) { return validate(task, plan, {}, limits); });
        return result_of(found.stop, "valid"_a = found.valid(),
                         "flaw"_a = found.flaw ? py::cast(found.flaw->message) : py::none(), "cost"_a = cost_of(found));
    });
}

}  // namespace

void bind_jobs(py::module_& module) {
    bind_counting(module);
    bind_solving(module);
    bind_playing(module);
    bind_planning(module);
}

}  // namespace precept::python
