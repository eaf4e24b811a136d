// What it costs at run time to check a game's moves, or to work out its whole tree. bench/checking.py runs this, and
// reads what it must give the compiler from the labels.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <precept/engine/io/files/files.hpp>
#include <precept/rules/notation/record.hpp>
#include <precept/search.hpp>

#ifdef OWN_HEADER
#include OWN_HEADER
#endif

#include <algorithm>
#include <functional>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace {

using Moves = std::vector<std::string>;
using Opener = std::function<precept::Game()>;

constexpr const char* usage =
    "usage: checking_bench [--benchmark_...] GAME WORK [SETTING=VALUE...]\n"
    "WORK is tree, random:PLIES, or a file with a record. GAME is ignored if the build chose one.\n";

/// A seeded random game that goes on for as long as is asked.
Moves unfinished_game(const precept::Game& game, std::size_t plies) {
    std::mt19937 random(1);
    Moves moves;
    for (precept::Position position = game.start(); moves.size() < plies;) {
        const auto legal = position.legal_moves();
        const auto ends = [](const precept::LegalMove& move) { return move.apply().outcome().finished(); };
        if (std::ranges::all_of(legal, ends)) throw precept::InputError("a random game ends before so many plies");
        const precept::LegalMove& move = legal[random() % legal.size()];
        if (ends(move)) continue;
        moves.push_back(move.name());
        position = move.apply();
    }
    return moves;
}

/// A record's moves as they were written, since that is what the compiler will have to read.
Moves recorded_game(const precept::Game& game, const std::string& path) {
    const std::string text = precept::detail::read_text(path);
    if (const auto refusal = precept::Match(game).replay(text))
        throw precept::InputError(path + ": " + refusal->message());
    Moves moves;
    for (const auto range : precept::detail::plain::read_record(precept::detail::rules_of(game), text).moves)
        moves.push_back(text.substr(range.first, range.count));
    if (moves.empty()) throw precept::InputError(path + " has no moves");
    return moves;
}

void load(benchmark::State& state, const Opener& open) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(open().start());
}

void check(benchmark::State& state, const Opener& open, const Moves& moves) {
    const precept::Position start = open().start();
    while (state.KeepRunning()) {
        precept::Position position = start;
        for (const std::string& move : moves) position = position.check(move)->apply();
        benchmark::DoNotOptimize(position);
    }
    state.SetLabel(fmt::format("{}", fmt::join(moves, "\t")));
}

/// All that `whole_tree` gives, on one thread, and from rules that have yet to be loaded and compiled.
void tree(benchmark::State& state, const Opener& open) {
    const precept::Limits limits = {.threads = 1};
    while (state.KeepRunning()) {
        const precept::Position start = open().start();
        const precept::Game& game = start.game();
        const bool has_winner = game.players().size() <= 2 && !game.has_chance() && !game.has_secrets();
        const std::uint64_t positions = count_states(start, {}, limits).positions;
        benchmark::DoNotOptimize(count_tree(start, {}, limits));
        if (has_winner) benchmark::DoNotOptimize(solve(start, {}, limits));
        state.SetLabel(fmt::format("{} {}", positions, has_winner ? "solved" : "counted"));
    }
}

void add_work(const std::vector<std::string>& arguments) {
    precept::Game::Settings settings;
    for (std::size_t n = 2; n < arguments.size(); ++n) {
        const std::size_t sign = arguments[n].find('=');
        settings[arguments[n].substr(0, sign)] = std::stoi(arguments[n].substr(sign + 1));
    }
#ifdef OWN_GAME
    const Opener open = [settings] { return precept::Game(OWN_GAME, settings); };
#else
    const Opener open = [settings, name = arguments[0]] { return precept::Game::open(name, settings); };
#endif
    const precept::Game game = open();
    const std::string& work = arguments[1];
    if (work == "tree") {
        benchmark::RegisterBenchmark("tree", tree, open);
        return;
    }
    const Moves moves =
        work.starts_with("random:") ? unfinished_game(game, std::stoul(work.substr(7))) : recorded_game(game, work);
    benchmark::RegisterBenchmark("load", load, open);
    const int length = static_cast<int>(moves.size());
    for (const int plies : std::set{std::min(length, 10), (length + 2) / 3, length})
        benchmark::RegisterBenchmark(fmt::format("check/{}", plies).c_str(), check, open,
                                     Moves(moves.begin(), moves.begin() + plies));
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc < 3) throw precept::InputError(usage);
    add_work({argv + 1, argv + argc});
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
