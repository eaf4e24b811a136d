// The commands, options, exit statuses and JSON keys that scripts rely on.
#include "cli/program.hpp"
#include "promised.hpp"

#include <sstream>

TEST_CASE("each command in commands.txt gives its exit status and its keys") {
    const Scratch files;
    const std::string setup = "cd " + stored("") + "; scratch=" + shell_quoted(files.path()) + "; \"$precept\"";
    std::istringstream list(stored_text("commands.txt"));
    for (std::string line; std::getline(list, line);) {
        if (line.empty() || line.front() == '#') continue;
        CAPTURE(line);
        Json promised;
        list >> promised;
        const Run run = shell_run(setup + line.substr(1) + " --json");
        CHECK(run.status == line.front() - '0');
        CHECK(departure(promised, Json::parse(run.out, nullptr, false)) == "");
    }
}

TEST_CASE("each command has its options") {
    const std::string position = " --set --position --fen --unchecked --moves --game";
    const std::pair<std::string, std::string> commands[] = {
        {"games", ""},
        {"show", "--as" + position},
        {"moves", "--written" + position},
        {"tree", "--depth --out --max-nodes" + position},
        {"perft", "--divide" + position},
        {"playouts", "--seed --max-plies --match-rules" + position},
        {"states", "--depth --symmetry --out --checkpoint --save-every" + position},
        {"solve", "--every-move --result-only --margin --accuracy --out --checkpoint --save-every" + position},
        {"prove", "--reachable --never-stuck --depth" + position},
        {"exploit", "--set"},
        {"play", "--computer --random --strength --effort --strategy --seed" + position},
        {"serve", "--port --seed" + position},
        {"hint", "--effort --seed" + position},
        {"study", "--out --sweep --effort --games --seed" + position},
        {"match", "--player --max-plies --out --seed" + position},
        {"export", "--out --set"},
        {"lint", "--effort --seed --program --set"},
        {"eval", position},
        {"plan", "--optimal --improve --out" + position},
        {"validate", ""}};
    for (const auto& command : commands) {
        const std::string help = precept_run({command.first, "--help"}).out;
        std::istringstream options(command.second + " --json --threads --memory --time");
        for (std::string option; options >> option;)
            CHECK_MESSAGE(help.find("\n  " + option + " ") != std::string::npos, command.first, " lacks ", option);
    }
}
