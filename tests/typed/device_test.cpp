// An example: a laser's start-up sequence. Calling the steps in an unsafe order does not compile.
#include <doctest/doctest.h>

#include <precept/rules/declare.hpp>

#include <string>
#include <string_view>

namespace laser {

using namespace precept::spelling;

inline constexpr Fact<"powered"> powered;
inline constexpr Fact<"cooling"> cooling;
inline constexpr Fact<"door-locked"> door_locked;
inline constexpr Fact<"beam-on"> beam_on;

// clang-format off
inline constexpr auto rules = declare<"laser">(
    facts(powered, cooling, door_locked, beam_on),
    move<"power-up">().when(!powered()).adds(powered()),
    move<"start-pump">().when(powered()).adds(cooling()),
    move<"stop-pump">().when(cooling()).deletes(cooling()),
    move<"lock">().when(!door_locked()).adds(door_locked()),
    move<"unlock">().when(door_locked()).deletes(door_locked()),
    move<"fire">().when(powered()).adds(beam_on()),
    move<"cease">().when(beam_on()).deletes(beam_on()),
    invariant<"beam-is-cooled">(implies(beam_on(), cooling())),
    invariant<"beam-is-enclosed">(implies(beam_on(), door_locked())));
// clang-format on

inline constexpr precept::Declaration protocol = rules;

/// A driver whose type says what state the device is in. `log` stands for the wire.
template <precept::TypedPosition State>
struct Driver {
    std::string& log;

    template <precept::Literal command>
    auto send() && {
        log.append(command.text()).push_back(';');
        return Driver<decltype(State{} | precept::play<command>)>{log};
    }
};

/// Takes a driver only while the beam is on.
template <precept::Holds<beam_on()> State>
auto cut(Driver<State> driver) {
    driver.log += "cut;";
    return driver;
}

template <class State>
concept CanCut = requires(Driver<State> driver) { cut(driver); };

constexpr auto off = precept::start<protocol>;

}  // namespace laser

TEST_CASE("a safe start-up compiles and runs") {
    using precept::play;
    std::string log;
    auto ready = laser::Driver<decltype(laser::off)>{log}.send<"power-up">().send<"start-pump">().send<"lock">();
    cut(std::move(ready).send<"fire">()).send<"cease">().send<"unlock">();
    CHECK(log == "power-up;start-pump;lock;fire;cut;cease;unlock;");

#ifdef WRONG_driver_skips_the_lock
    // says: IllegalMove<3,
    // says: fire it breaks beam-is-enclosed: that needs (door-locked)
    laser::Driver<decltype(laser::off)>{log}.send<"power-up">().send<"start-pump">().send<"fire">().send<"cease">();
#else
    laser::Driver<decltype(laser::off)>{log}.send<"power-up">().send<"start-pump">().send<"lock">().send<"fire">();
#endif

#ifdef WRONG_door_is_open
    // says: IllegalMove<3,
    // says: fire it breaks beam-is-enclosed: that needs (door-locked)
    constexpr auto firing = laser::off | play<"power-up"> | play<"start-pump"> | play<"fire">;
#else
    constexpr auto firing = laser::off | play<"power-up"> | play<"start-pump"> | play<"lock"> | play<"fire">;
    static_assert(!precept::Legal<decltype(firing), "unlock"> && !precept::Legal<decltype(firing), "stop-pump">);
    static_assert(laser::CanCut<decltype(firing)> && !laser::CanCut<decltype(laser::off)>);
#endif
}
