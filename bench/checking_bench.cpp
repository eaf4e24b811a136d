// What it costs to check a game's moves at run time. bench/checking.py runs this, and reads each game from its label.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <precept/engine/mirror/values/position.hpp>

#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

namespace {

using Moves = std::vector<std::string>;

/// A seeded random game that goes on for as long as is asked.
Moves unfinished_game(const precept::Game& game, std::size_t plies) {
    std::mt19937 random(1);
    Moves moves;
    for (precept::Position position = game.start(); moves.size() < plies;) {
        const auto legal = position.legal_moves();
        const precept::LegalMove& move = legal[random() % legal.size()];
        if (move.apply().outcome().finished()) continue;
        moves.push_back(move.name());
        position = move.apply();
    }
    return moves;
}

void load(benchmark::State& state, const std::string& name) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(precept::Game::open(name).start());
}

void check(benchmark::State& state, const std::string& name, const Moves& moves) {
    const precept::Position start = precept::Game::open(name).start();
    while (state.KeepRunning()) {
        precept::Position position = start;
        for (const std::string& move : moves) position = position.check(move)->apply();
        benchmark::DoNotOptimize(position);
    }
    state.SetLabel(fmt::format("{}", fmt::join(moves, " ")));
}

void add_game(const std::string& name, const Moves& moves, std::initializer_list<int> lengths) {
    benchmark::RegisterBenchmark(("load/" + name).c_str(), load, name);
    for (const int plies : lengths) {
        const Moves first(moves.begin(), moves.begin() + plies);
        benchmark::RegisterBenchmark(fmt::format("check/{}/{}", name, plies).c_str(), check, name, first);
    }
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    std::ifstream file(argc == 2 ? argv[1] : "");
    const Moves chess(std::istream_iterator<std::string>(file), {});
    if (chess.size() < 300) {
        fmt::print(stderr, "usage: checking_bench [--benchmark_...] FILE, a game of chess of 300 plies or more\n");
        return 2;
    }
    add_game("frog", unfinished_game(precept::Game::open("frog"), 400), {10, 100, 400});
    add_game("chess", chess, {12, 100, 200, 300});
    benchmark::RunSpecifiedBenchmarks();
    return 0;
}
