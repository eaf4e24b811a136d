// An example: two workers share two locks. The compiler proves that they cannot deadlock, and holds code to the rules.
#include <doctest/doctest.h>

#include <precept/rules/declare.hpp>

#include <functional>
#include <string>
#include <utility>

namespace locks {

using namespace precept;
using namespace precept::spelling;

using Worker = Type<"worker">;
using Lock = Type<"lock">;
inline constexpr Constant<"ann", Worker> ann;
inline constexpr Constant<"bob", Worker> bob;
inline constexpr Constant<"outer", Lock> outer;
inline constexpr Constant<"inner", Lock> inner;

inline constexpr Fact<"has", Worker, Lock> has;
inline constexpr Var<"w", Worker> w;
inline constexpr Var<"l", Lock> l;

// clang-format off
inline constexpr auto take = move<"take">(w, l).notation(w, "-takes-", l)
    .when(!has(ann, l), !has(bob, l))
    .adds(has(w, l));

inline constexpr auto finish = move<"finish">(w).notation(w, "-finishes")
    .when(has(w, outer), has(w, inner))
    .deletes(has(w, outer), has(w, inner));

inline constexpr auto in_order = invariant<"outer-first">(forall(w)(implies(has(w, inner), has(w, outer))));

inline constexpr auto rules = declare<"locks">(
    types<Worker, Lock>, constants(ann, bob, outer, inner), facts(has), take, finish, in_order);
inline constexpr Declaration protocol = rules;
// clang-format on

using Idle = decltype(start<protocol>);

static_assert(NeverStuck<Idle>);
static_assert(Always<Idle, !(has(ann, inner) && has(bob, inner))>);
static_assert(Reachable<Idle, has(bob, inner)>);
static_assert(shortest_plan<has(bob, inner)>(Idle{}).text == "bob-takes-outer bob-takes-inner");

inline constexpr auto any_order =
    declare<"locks">(types<Worker, Lock>, constants(ann, bob, outer, inner), facts(has), take, finish);
inline constexpr Declaration careless = any_order;

#ifdef WRONG_deadlock
// says: Counterexample<
// says: after ann-takes-outer bob-takes-inner, no move is possible
static_assert(NeverStuck<decltype(start<careless>)>);
#else
static_assert(!NeverStuck<decltype(start<careless>)>);
#endif

#ifdef WRONG_not_always
// says: after bob-takes-outer, (not (has bob outer)) does not hold
static_assert(Always<Idle, !has(bob, outer)>);
#else
static_assert(!Always<Idle, !has(bob, outer)>);
#endif

#ifdef WRONG_out_of_reach
// says: (and (has ann outer) (has bob inner)) holds in none of the 5 positions
static_assert(Reachable < Idle, has(ann, outer) && has(bob, inner) >);
#else
static_assert(!Reachable < Idle, has(ann, outer) && has(bob, inner) >);
#endif

struct Journal {
    std::string text;

    template <Literal worker, Literal lock>
    void on(Played<"take", worker, lock>) {
        text.append(worker.text()).append(":").append(lock.text()).append(" ");
    }

    template <Literal worker>
    void on(Played<"finish", worker>, int job) {
        text += std::to_string(job) + " ";
    }
};

Typestate<Journal, Idle> work(Typestate<Journal, Idle> idle, int jobs) {
    for (int job = 0; job < jobs; ++job) {
        auto busy = std::move(idle).play<take, ann, outer>().play<take, ann, inner>();
        idle = std::move(busy).play<finish, ann>(job);
    }
    return idle;
}

/// Two branches, of different lengths, join where their positions are equal.
auto hold_outer(Typestate<Journal, Idle> idle, bool bob_goes_first) {
    if (!bob_goes_first) return std::move(idle).play<"ann-takes-outer">();
    auto later = std::move(idle).play<"bob-takes-outer">().play<"bob-takes-inner">().play<"bob-finishes">(7);
    return std::move(later).play<"ann-takes-outer">();
}

template <Holds<has(ann, outer)> State>
std::string read_under_lock(const Typestate<Journal, State>& held) {
    return held.object().text;
}

}  // namespace locks

TEST_CASE("a typestate loops and joins, and tells its object each move") {
    using namespace locks;
    CHECK(work(Typestate(Idle{}, Journal{}), 2).release().text == "ann:outer ann:inner 0 ann:outer ann:inner 1 ");
    CHECK(read_under_lock(hold_outer(Typestate(Idle{}, Journal{}), false)) == "ann:outer ");
    CHECK(read_under_lock(hold_outer(Typestate(Idle{}, Journal{}), true)) == "bob:outer bob:inner 7 ann:outer ");
}

TEST_CASE("a typestate can carry a reference, and refuses what the protocol does") {
    using namespace locks;
    Journal journal;
    Typestate idle(Idle{}, std::ref(journal));
    auto busy = std::move(idle).play<take, bob, outer>();

#ifdef WRONG_lock_out_of_order
    // may be said twice
    // says: IllegalCall<
    // says: (take ann inner)
    // says: it breaks outer-first
    idle = std::move(busy).play<take, ann, inner>().play<finish, bob>(1);
#endif
#ifdef WRONG_call_under_decltype
    // may be said twice
    // says: IllegalCall<
    // says: finish needs (has bob inner)
    using Later [[maybe_unused]] = decltype(std::move(busy).play<finish, bob>(1));
#endif
#ifdef WRONG_loop_does_not_close
    // says: DifferentState<
    // says: it needs (not (has bob outer))
    idle = std::move(busy).play<take, bob, inner>();
#endif
#ifdef WRONG_handler_lacks_its_argument
    // may be said twice
    // says: NoHandler<
    idle = std::move(busy).play<take, bob, inner>().play<finish, bob>();
#endif
#ifdef WRONG_not_moved
    // may be said twice
    // says: call it on std::move(...)
    idle = busy.play<take, bob, inner>().play<finish, bob>(1);
#endif
    idle = std::move(busy).play<take, bob, inner>().play<finish, bob>(1);
    CHECK(&idle.object() == &journal);
    CHECK(journal.text == "bob:outer bob:inner 1 ");
}
