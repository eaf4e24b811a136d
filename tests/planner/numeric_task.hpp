#pragma once

#include <fmt/format.h>

#include <array>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

/// Writes a small numeric task from a seed, and with each piece of text a function that gives its meaning. It shares no
/// code with the planner. It divides only by two, so doubles hold its numbers exactly.
class NumericTask {
public:
    using Number = std::optional<double>;
    using Truth = std::optional<bool>;

    struct State {
        std::array<bool, 2> facts = {};
        std::array<Number, 3> numbers = {};
        auto operator<=>(const State&) const = default;
    };

    explicit NumericTask(unsigned seed) : random_(seed), is_wild_(seed % 2 == 0) {
        domain = "(:predicates (f0) (f1)) (:functions (n0) (n1) (n2) (paid))\n";
        for (int n = 0; n < 5; ++n) actions_.push_back(action(n));
        problem = "(:init (= (paid) 0)";
        for (int n = 0; n < 3; ++n) {
            if (is_wild_ && below(6) == 0) continue;
            start.numbers[n] = below(4) / 2.0;
            problem += fmt::format("(= (n{}) {})", n, *start.numbers[n]);
        }
        const Condition first = comparison(0);
        goal_ = joined("and", first, condition(1));
        problem += fmt::format(") (:goal {}) (:metric minimize (paid))", goal_.text);
    }

    bool is_goal(const State& state) const { return goal_.value(state) == true; }
    int actions() const { return static_cast<int>(actions_.size()); }

    /// The next state and the price, if the action can be taken.
    std::optional<std::pair<State, double>> after(const State& state, int index) const {
        const Action& action = actions_[index];
        const Number price = action.price.value(state);
        if (action.precondition.value(state) != true || !price) return std::nullopt;
        State next = state;
        if (action.fact >= 0) next.facts[action.fact] = action.adds;
        std::array<int, 3> changes = {};
        std::array<bool, 3> is_assigned = {};
        for (const Change& change : action.changes) {
            const Truth fires = change.guard.value(state);
            if (!fires) return std::nullopt;
            if (!*fires) continue;
            const int n = change.number;
            const bool adds = change.sign == '+' || change.sign == '-';
            is_assigned[n] = is_assigned[n] || !adds;
            const Number amount = change.amount.value(state);
            next.numbers[n] = change.sign == '=' ? amount : calculate(change.sign, next.numbers[n], amount);
            if (!next.numbers[n] || (++changes[n] > 1 && is_assigned[n])) return std::nullopt;
        }
        return std::pair(next, *price);
    }

    std::string domain;
    std::string problem;
    State start;

private:
    template <class T>
    struct Piece {
        std::string text;
        std::function<T(const State&)> value;
    };
    using Term = Piece<Number>;
    using Condition = Piece<Truth>;

    struct Change {
        Condition guard;
        char sign = '=';
        int number = 0;
        Term amount;
    };

    struct Action {
        Condition precondition;
        int fact = -1;
        bool adds = false;
        std::vector<Change> changes = {};
        Term price = {};
    };

    int below(int limit) { return static_cast<int>(random_() % limit); }

    static Number calculate(char sign, Number a, Number b) {
        if (!a || !b || (sign == '/' && *b == 0)) return std::nullopt;
        return sign == '+' ? *a + *b : sign == '-' ? *a - *b : sign == '*' ? *a * *b : *a / *b;
    }

    static Term constant(double value) {
        return {fmt::format("{}", value), [=](const State&) { return Number(value); }};
    }

    static Term variable(int n) {
        return {fmt::format("(n{})", n), [=](const State& state) { return state.numbers[n]; }};
    }

    static Term calculated(char sign, const Term& a, const Term& b) {
        return {fmt::format("({} {} {})", sign, a.text, b.text),
                [=](const State& state) { return calculate(sign, a.value(state), b.value(state)); }};
    }

    Term term(int depth) {
        const int kind = below(depth == 0 ? 2 : 4);
        if (kind < 2) return kind == 0 ? constant(below(6) - 1) : variable(below(3));
        const Term left = term(depth - 1);
        const char sign = "+-*"[below(is_wild_ ? 3 : 2)];
        return calculated(sign, left, term(0));
    }

    static Condition compared(const std::string& sign, const Term& a, const Term& b) {
        return {fmt::format("({} {} {})", sign, a.text, b.text), [=](const State& state) -> Truth {
                    const Number gap = calculate('-', a.value(state), b.value(state));
                    if (!gap) return std::nullopt;
                    return sign.find(*gap < 0 ? '<' : *gap > 0 ? '>' : '=') != std::string::npos;
                }};
    }

    Condition comparison(int depth) {
        const std::string sign = std::array{"<", "<=", "=", ">=", ">", ">"}[below(6)];
        const Term left = below(2) == 0 ? variable(below(3)) : calculated('+', variable(below(3)), constant(0.5));
        return compared(sign, left, below(2) == 0 ? constant(below(5)) : term(depth));
    }

    static Condition joined(const std::string& word, const Condition& a, const Condition& b) {
        const bool decisive = word == "or";
        return {fmt::format("({} {} {})", word, a.text, b.text), [=](const State& state) -> Truth {
                    return a.value(state) == !decisive ? b.value(state) : a.value(state);
                }};
    }

    Condition condition(int depth) {
        const int kind = below(depth == 0 ? 3 : 6);
        if (const int n = below(2); kind == 0)
            return {fmt::format("(f{})", n), [=](const State& state) { return Truth(state.facts[n]); }};
        if (kind < 3) return comparison(1);
        const Condition first = condition(depth - 1);
        if (kind > 3) return joined(below(3) == 0 ? "and" : "or", first, condition(depth - 1));
        return {"(not " + first.text + ")", [=](const State& state) {
                    const Truth truth = first.value(state);
                    return truth ? Truth(!*truth) : std::nullopt;
                }};
    }

    Action action(int number) {
        const Condition always = {"(and)", [](const State&) { return Truth(true); }};
        Action action = {below(2) == 0 ? always : condition(1)};
        action.fact = below(3) - 1;
        action.adds = below(3) != 0;
        std::string effects =
            action.fact < 0 ? "" : fmt::format(fmt::runtime(action.adds ? "(f{})" : "(not (f{}))"), action.fact);
        for (int count = 1 + below(3) / 2; count > 0; --count) {
            const int kind = below(8);
            Change change = {below(4) == 0 ? condition(1) : always, "+++--=*/" [kind], below(3), {}};
            change.amount = change.sign == '/' ? constant(2) : below(2) == 0 ? constant(1 + below(2)) : term(1);
            const auto word = std::array{"increase", "increase", "increase", "decrease",
                                         "decrease", "assign",   "scale-up", "scale-down"}[kind];
            effects +=
                fmt::format("(when {} ({} (n{}) {}))", change.guard.text, word, change.number, change.amount.text);
            action.precondition = joined("and", action.precondition, bounds_on(change));
            action.changes.push_back(std::move(change));
        }
        action.price = constant(below(4) * 0.75);
        if (const Term read = variable(below(3)); below(4) == 0) action.price = calculated('*', read, read);
        domain += fmt::format("(:action a{} :precondition {}\n :effect (and {} (increase (paid) {})))\n", number,
                              action.precondition.text, effects, action.price.text);
        return action;
    }

    /// Keeps most tasks to few states.
    static Condition bounds_on(const Change& change) {
        const Term after =
            change.sign == '=' ? change.amount : calculated(change.sign, variable(change.number), change.amount);
        return joined("and", compared(">=", after, constant(change.sign == '/' ? 0.5 : -2)),
                      compared("<=", after, constant(5)));
    }

    std::mt19937 random_;
    bool is_wild_;  // it has products, and numbers with no value
    std::vector<Action> actions_;
    Condition goal_;
};
