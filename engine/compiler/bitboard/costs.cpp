#include <precept/engine/compiler/bitboard/costs.hpp>

#include <precept/engine/compiler/bitboard/program.hpp>

#include <map>

namespace precept::detail::bitboard {
namespace {

constexpr int kinds = static_cast<int>(Author::Kind::clause) + 1;
constexpr int detours = static_cast<int>(Author::Detour::many_fixed_points) + 1;

int number_of(Author author) {
    return (author.index * kinds + static_cast<int>(author.kind)) * detours + static_cast<int>(author.detour);
}

Author numbered(int number) {
    return {static_cast<Author::Kind>(number / detours % kinds), number / detours / kinds,
            static_cast<Author::Detour>(number % detours)};
}

int with_detour(int number, Author::Detour detour) { return number - number % detours + static_cast<int>(detour); }

}  // namespace

Credit::Credit(Circuit& circuit, Author author) : circuit_(circuit), earlier_(circuit.credit(number_of(author))) {}

Credit::Credit(Circuit& circuit, Author::Detour detour) : circuit_(circuit), earlier_(circuit.credit(-1)) {
    const bool is_new = earlier_ >= 0 && detour != Author::Detour::none;
    circuit.credit(is_new ? with_detour(earlier_, detour) : earlier_);
}

void Credit::turned_out(Author::Detour detour) {
    if (earlier_ >= 0) circuit_.recredit(first_, earlier_, with_detour(earlier_, detour));
}

std::vector<Cost> costs_of(const Program& program) {
    std::map<Author, double> totals;
    const auto add = [&](const Circuit& circuit) {
        const std::vector<int> readers = circuit.readers(circuit.outputs);
        for (Wire wire = 0; wire < circuit.size(); ++wire)
            if (readers[wire] > 0 && circuit.author_of(wire) >= 0)
                totals[numbered(circuit.author_of(wire))] +=
                    cost_of(circuit[wire].gate) * (circuit[wire].loop < 0 ? 1 : usual_rounds);
    };
    for (const Stage& stage : program.stages) {
        if (stage.is_past_the_end) continue;
        add(stage.choices);
        for (const Play& play : stage.plays) add(play.effect);
    }
    for (const Circuit& circuit : program.violations) add(circuit);
    for (const Circuit& circuit : program.merits) add(circuit);
    std::vector<Cost> costs;
    costs.reserve(totals.size());
    for (const auto& [author, instructions] : totals) costs.push_back({author, instructions});
    return costs;
}

}  // namespace precept::detail::bitboard
