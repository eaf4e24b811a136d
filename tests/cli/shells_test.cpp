#include "cli/program.hpp"
#include "messages.hpp"

#include <precept/version.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <sstream>

namespace {

/// What bash offers for the last of these words, which are split as bash splits them, in a folder of a few files.
std::string offered(const std::string& words) {
    const Scratch folder;
    folder.write("connect5.pddl", "");
    folder.write("my plan", "");
    const Run run = shell_run("source cli/shells/precept.bash; cd " + shell_quoted(folder.path("")) +
                              "; mkdir saved; COMP_WORDS=(precept " + words + R"()
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        read -r _ _ completer _ < <(complete -p precept)
        "$completer" "$precept" "${COMP_WORDS[COMP_CWORD]}"
        printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -s -d , -)");
    CHECK(run.err.empty());
    return run.out.substr(0, run.out.find('\n'));
}

/// The first word of each line that is indented in a text of help: its commands, or its arguments.
std::vector<std::string> listed_in(const std::string& help) {
    std::vector<std::string> names;
    std::istringstream lines(help.substr(0, help.find("Example:")));
    for (std::string line; std::getline(lines, line);)
        if (line.starts_with("  ")) names.push_back(line.substr(2, line.find(' ', 2) - 2));
    return names;
}

}  // namespace

TEST_CASE("the header, the program, the CMake package and the Python package have one version") {
    const std::string version =
        fmt::format("{}.{}.{}", PRECEPT_VERSION_MAJOR, PRECEPT_VERSION_MINOR, PRECEPT_VERSION_PATCH);
    CHECK(version == PRECEPT_VERSION_STRING);
    CHECK(version == PACKAGE_VERSION);
    CHECK(precept_run({"--version"}).out == "precept " + version + "\n");
    CHECK(shell_run("grep '^version = ' pyproject.toml").out == "version = \"" + version + "\"\n");
}

TEST_CASE("bash completes commands and their own options") {
    CHECK(offered("pl") == "plan,play,playouts");
    CHECK(offered("help pe") == "perft");
    CHECK(offered("--v") == "--version");
    CHECK(offered("--json pe") == "perft");
    CHECK(offered("perft frog --d") == "--divide");
    CHECK(offered("tree frog --d") == "--depth");
    CHECK(offered("games ''") == "--help,--json,--memory,--threads,--time");
    CHECK(offered("shwo ''").empty());
}

TEST_CASE("bash completes games and files only where they belong") {
    CHECK(offered("show conn") == "connect4,connect5.pddl");
    CHECK(offered("--json show --set width = 5 --unchecked conn") == "connect4,connect5.pddl");
    CHECK(offered("match --player computer : 100 conn") == "connect4,connect5.pddl");
    CHECK(offered("show frog conn").empty());
    CHECK(offered("perft frog ''").empty());
    CHECK(offered("show --threads ''").empty());
    CHECK(offered("show --position conn") == "connect5.pddl");
    CHECK(offered("show --position = conn") == "connect5.pddl");
    CHECK(offered("validate a b my") == "my plan");
    CHECK(offered("match frog 2 --out ''") == "saved");
}

TEST_CASE("the man page names every command, with each of its arguments") {
    const Run man = shell_run(R"("$precept" --man-page | sed 's/\\-/-/g')");
    const std::vector<std::string> commands = listed_in(precept_run({"--help"}).out);
    CHECK(commands.size() > 10);
    for (const std::string& command : commands) {
        CAPTURE(command);
        std::size_t start = man.out.find(".SS precept " + command + " ");
        if (start == std::string::npos) start = man.out.find(".SS precept " + command + "\n");
        REQUIRE(start != std::string::npos);
        const std::string section = man.out.substr(start, man.out.find("\n.S", start) - start);
        for (const std::string& argument : listed_in(precept_run({"help", command}).out)) {
            CHECK_SAYS(section, argument);
            CHECK_SAYS(man.out, ".TP\n.B\n\\&" + argument);
        }
    }
}
