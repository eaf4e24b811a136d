// The same calls with and without a Typestate. same_code.cmake compares what the optimiser leaves of each.
#include <precept/rules/declare.hpp>

void open_valve(int port);
void close_valve(int port);

namespace {

using namespace precept::spelling;

constexpr Fact<"flowing"> flowing;
constexpr auto rules = declare<"valve">(facts(flowing), move<"open">().when(!flowing()).adds(flowing()),
                                        move<"close">().when(flowing()).deletes(flowing()));
constexpr precept::Declaration protocol = rules;

struct Valve {
    int port;

    void on(precept::Played<"open">) const { open_valve(port); }
    void on(precept::Played<"close">) const { close_valve(port); }
};

}  // namespace

void by_hand(int port, int times) {
    for (int i = 0; i < times; ++i) {
        open_valve(port);
        close_valve(port);
    }
}

void carried(int port, int times) {
    precept::Typestate valve(precept::start<protocol>, Valve{port});
    static_assert(sizeof valve == sizeof(Valve));
    for (int i = 0; i < times; ++i) valve = std::move(valve).play<"open">().play<"close">();
}
