// Feeds the plan reader and the validator. Anything may be refused, but only with an InputError.

#include <precept/engine/planner/validate.hpp>

#include <cstdint>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Names of one letter, so that the fuzzer soon writes steps that apply.
    static const precept::Task task = precept::Task::parse(
        R"((define (domain d) (:types t u) (:predicates (p ?x) (q ?x) (far)) (:functions (total-cost) (price ?x) (n) (m))
             (:derived (far) (exists (?x - t) (and (q ?x) (not (p ?x)))))
             (:action g :parameters (?a ?b - t) :precondition (p ?a)
               :effect (and (not (p ?a)) (p ?b) (q ?b) (increase (total-cost) (price ?b))))
             (:action s :precondition (not (= (n) 0)) :effect (and (scale-up (n) (n)) (when (> (m) 1) (assign (n) 0))))
             (:action t :effect (and (assign (m) (/ 1 (n))) (decrease (n) 0.3)))
             (:action r :precondition (far) :effect (forall (?x) (when (q ?x) (not (q ?x)))))))",
        R"((define (problem p) (:domain d) (:objects a b c - t x - u) (:init (p a) (= (price a) 1) (= (price b) 2)
             (= (n) 1.5))
             (:goal (and (p b) (not (far)))) (:metric minimize (total-cost))))");
    try {
        const precept::Validation result = precept::validate(task, {reinterpret_cast<const char*>(data), size});
        if (result.valid() && result.cost < 2) std::abort();  // no plan is cheaper than (g a b)
        if (result.flaw && result.flaw->message.empty()) std::abort();
    } catch (const precept::InputError&) {
        return 0;
    }
    return 0;
}
