#pragma once

#include "scratch.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <nlohmann/json.hpp>

#include <string>
#include <vector>

/// What a user sees of one run of the program.
struct Run {
    int status = 0;
    std::string out;
    std::string err;
};

inline std::string shell_quoted(const std::string& word) {
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return text + "'";
}

/// Runs a bash script in which `$precept` is the program.
inline Run shell_run(const std::string& script, const std::string& input = "") {
    const Scratch files;
    const std::string command = "precept=" + shell_quoted(PRECEPT_PROGRAM) + " bash " +
                                shell_quoted(files.write("script", script)) + " <" +
                                shell_quoted(files.write("in", input)) + " >" + shell_quoted(files.path("out")) +
                                " 2>" + shell_quoted(files.path("err"));
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, files.read("out"), files.read("err")};
}

inline Run precept_run(const std::vector<std::string>& arguments, const std::string& input = "") {
    std::string script = "\"$precept\"";
    for (const std::string& argument : arguments) script += " " + shell_quoted(argument);
    return shell_run(script, input);
}

inline nlohmann::json json_of(std::vector<std::string> arguments, const std::string& input = "") {
    arguments.emplace_back("--json");
    const Run run = precept_run(arguments, input);
    CHECK(run.status == 0);
    CHECK(run.err.empty());
    return nlohmann::json::parse(run.out);
}
