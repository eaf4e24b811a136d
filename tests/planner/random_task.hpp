#pragma once

#include <fmt/format.h>

#include <random>
#include <string>
#include <vector>

/// Writes a small task from a seed: plain STRIPS, or with all of ADL and derived predicates. Its requirements have
/// nothing to do with what it uses, `total-cost` may be undeclared or start above 0, and actions may share a name.
class RandomTask {
public:
    explicit RandomTask(unsigned seed)
        : random_(seed), adl_(seed % 3 != 0), symmetric_(seed % 4 == 0), action_names_(seed % 5 < 2 ? 2 : 6) {
        domain = requirements();
        domain += fmt::format("(:functions (weight ?x) {})\n", one_of({"(total-cost)", "(total-cost) - number", ""}));
        domain +=
            "(:types thing - object ball - thing) (:constants c - thing)\n"
            "(:predicates (f) (g) (p ?x) (q ?x) (r ?x) (fixed ?x ?y) (low ?x) (high ?x))\n";
        if (adl_) {
            domain += fmt::format("(:derived (low ?x) {})\n", condition({"?x"}, 1));
            domain += "(:derived (low ?x) (exists (?y) (and (fixed ?x ?y) (q ?y) (low ?y))))\n";
            derived_ = {"low"};
            domain += fmt::format("(:derived (high ?x) {})\n", condition({"?x"}, 2));
            derived_ = {"low", "high"};
        }
        for (int n = 0; n < 6; ++n) domain += action(n);
        const std::string total_cost = "(:metric minimize (total-cost))";
        const std::string metric = below(10) != 0 ? total_cost : one_of({"", "(:metric minimize (total-time))"});
        std::string entries = start();
        if (const int cost = below(3) * 50; cost > 0 || below(2) == 0) {
            entries += fmt::format("(= (total-cost) {})", cost);
            initial_cost = metric == total_cost ? cost : 0;
        }
        const std::string opening = "(:objects a b - ball) " + metric + "\n(:goal " + goal() + ")\n(:init ";
        problem = opening + entries + ")";
        contradictory_problem = opening + contradicted(entries) + ")";
    }

    std::string domain;
    std::string problem;
    std::string contradictory_problem;  ///< the same, with two entries in `:init` that cannot both hold
    int initial_cost = 0;               ///< what the empty plan costs

private:
    using Names = std::vector<std::string>;

    // Not a standard distribution, since those differ between libraries.
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
    std::string one_of(const Names& names) { return names[below(names.size())]; }
    std::string term(const Names& scope) { return scope.empty() || below(8) == 0 ? "c" : one_of(scope); }
    static std::string negated(const std::string& text) { return "(not " + text + ")"; }

    std::string requirements() {
        std::string labels;
        for (int n = below(4); n > 0; --n)
            labels += one_of({" :strips", " :adl", " :action-costs", " :fluents", " :numeric-fluents", " :preferences",
                              " :durative-actions", " :constraints", " :timed-initial-literals", " :goal-utilities"});
        return labels.empty() ? "" : "(:requirements" + labels + ")\n";
    }

    std::string changing_fact(const Names& scope) {
        if (below(5) == 0) return one_of({"(f)", "(g)"});
        const std::string name = one_of({"p", "q", "r"});
        return fmt::format("({} {})", name, term(scope));
    }

    std::string fact(const Names& scope) {
        const int kind = below(8);
        const std::string first = term(scope);
        if (kind == 0) return fmt::format("(fixed {} {})", first, term(scope));
        if (kind == 1 && adl_) return fmt::format("(= {} {})", first, term(scope));
        if (kind < 4 && !derived_.empty()) return fmt::format("({} {})", one_of(derived_), first);
        return changing_fact(scope);
    }

    /// Adds a variable to `scope`, and returns its declaration.
    std::string bind(Names& scope) {
        scope.push_back(fmt::format("?v{}", scope.size()));
        return fmt::format("{} - {}", scope.back(), one_of({"thing", "thing", "ball"}));
    }

    std::string condition(Names scope, int depth) {
        if (!adl_) return fact(scope);
        const int kind = below(depth == 0 ? 2 : 6);
        if (kind == 0) return fact(scope);
        if (kind == 1) return negated(condition(scope, 0));
        const std::string head = kind == 2 ? one_of({"exists", "forall"}) : one_of({"and", "or", "or", "imply"});
        const std::string first = kind == 2 ? "(" + bind(scope) + ")" : condition(scope, depth - 1);
        const std::string text = fmt::format("({} {} {})", head, first, condition(scope, depth - 1));
        return below(5) == 0 ? negated(text) : text;
    }

    std::string effect(Names scope, int depth) {
        const int kind = below(adl_ && depth > 0 ? 6 : 3);
        if (kind < 3) return kind == 0 ? negated(changing_fact(scope)) : changing_fact(scope);
        const std::string head = kind == 3 ? "forall (" + bind(scope) + ")" : "when " + condition(scope, 1);
        return fmt::format("({} {})", head, effect(scope, depth - 1));
    }

    // Half of the actions trade one fact for another, which is what makes mutexes and dead ends.
    std::string action(int number) {
        Names scope;
        std::string parameters;
        for (int n = below(2); n < 2; ++n) parameters += bind(scope) + " ";
        std::string needs = below(3) == 0 ? "" : condition(scope, 2);
        std::string effects = effect(scope, 2);
        if (below(4) != 0) {
            const std::string given_up = changing_fact(scope);
            needs += given_up;
            effects += negated(given_up);
        }
        if (below(2) == 0) effects += effect(scope, 2);
        return fmt::format(
            "(:action a{} :parameters ({}) :precondition (and {})\n :effect (and {} (increase (total-cost) {})))\n",
            number % action_names_, parameters, needs, effects, one_of({"0", "1", "1", "2", "3", "5", "700"}));
    }

    /// Says of `b` whatever `text` says of `a`, if the two are to be interchangeable.
    std::string mirrored(const std::string& text) const {
        std::string twin = text;
        for (std::size_t at = 1; at + 1 < twin.size(); ++at)
            if (twin[at - 1] == ' ' && (twin[at] == 'a' || twin[at] == 'b')) twin[at] = twin[at] == 'a' ? 'b' : 'a';
        return symmetric_ ? text + twin : text;
    }

    std::string start() {
        std::string facts;
        for (int n = 0; n < 4; ++n) {
            facts += changing_fact(objects_);
            const std::string from = one_of(objects_);
            facts += fmt::format("(fixed {} {})", from, one_of(objects_));
        }
        // To say what is so anyway, or to say it twice, contradicts nothing.
        facts = mirrored(facts);
        if (const std::string fact = changing_fact({"c"}); facts.find(fact) == std::string::npos)
            facts += negated(fact);
        return facts + one_of({"", "(= (weight c) 2) (= (weight c) 2.0)", "(= (weight c) -0.5)"});
    }

    std::string contradicted(const std::string& entries) {
        const std::string fact = below(3) == 0 ? "(fixed a c)" : changing_fact(objects_);
        const std::string function = one_of({"(total-cost)", "(weight a)", "(weight c)"});
        const Names pair =
            below(2) == 0 ? Names{fact, negated(fact)} : Names{"(= " + function + " 7)", "(= " + function + " 8)"};
        const int first = below(2);
        return pair[first] + entries + one_of({"", ") (:init "}) + pair[1 - first];
    }

    std::string goal() {
        std::string parts = changing_fact(objects_);
        parts += changing_fact(objects_);
        parts += symmetric_ ? negated(changing_fact(objects_)) : condition(objects_, 1);
        return "(and " + mirrored(parts) + ")";
    }

    std::mt19937 random_;
    bool adl_;
    bool symmetric_;
    int action_names_;
    Names objects_ = {"a", "b", "c"};
    Names derived_;
};
