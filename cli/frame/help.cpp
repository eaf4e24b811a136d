#include "frame/help.hpp"

#include <fmt/format.h>

namespace precept::cli {
namespace {

struct ArgumentGroup {
    std::string title;
    std::vector<Argument> arguments;
};

std::vector<ArgumentGroup> argument_groups(const Command& command) {
    ArgumentGroup own{"Arguments", {}};
    ArgumentGroup start{"Where to start", {}};
    if (command.subject != Subject::nothing) {
        own.arguments.push_back({command.subject == Subject::optional_position ? "[GAME]" : "GAME",
                                 "A bundled game's name, or the path of a rules file"});
        start.arguments.push_back({"--set NAME=VALUE", "Change one of the game's settings; may be repeated"});
    }
    own.arguments.insert(own.arguments.end(), command.arguments.begin(), command.arguments.end());
    own.arguments.push_back({"--json", "Print one JSON object"});
    if (command.subject == Subject::position || command.subject == Subject::optional_position) {
        start.arguments.insert(
            start.arguments.end(),
            {{"--position FILE", "Start from this JSON position; - is standard input"},
             {"--fen TEXT", "Start from this one-line position, if the game has such a form"},
             {"--unchecked", "Load the position even if it fails a valid condition"},
             {"--moves \"M1 M2 ...\"", "Then play these moves, or those of this file; - is standard input"},
             {"--game N", "Take this game of a record that holds several"}});
    }
    ArgumentGroup limits{"Limits",
                         {{"--threads N", "By default, one for each core that the process may use"},
                          {"--memory SIZE", "Such as 200M or 8G; by default, half of what is available"},
                          {"--time SECONDS", "By default none, unless the command says otherwise"}}};
    return {own, start, limits};
}

std::string_view section_title(Section section) {
    constexpr std::string_view titles[] = {"Look at a game", "Count and solve", "Play", "Write rules", "Plan"};
    return titles[static_cast<int>(section)];
}

}  // namespace

bool is_option(const Argument& argument) { return argument.name.starts_with('-'); }

std::string bare_name(const Argument& argument) {
    const std::string& name = argument.name;
    return name.starts_with('[') ? name.substr(1, name.size() - 2) : name.substr(0, name.find(' '));
}

std::vector<Argument> all_arguments(const Command& command) {
    std::vector<Argument> all;
    for (const ArgumentGroup& group : argument_groups(command))
        all.insert(all.end(), group.arguments.begin(), group.arguments.end());
    return all;
}

std::vector<Argument> program_options() {
    return {{"--help", "List the commands; with a command's name, describe its arguments"},
            {"--version", "Print the version"},
            {"--man-page", "Print the man page, in roff"}};
}

std::string positionals_of(const Command& command) {
    std::string text;
    for (const Argument& argument : all_arguments(command))
        if (!is_option(argument)) text += ' ' + argument.name;
    return text;
}

std::string usage_line(const Command& command) {
    return fmt::format("Usage: precept {}{} [OPTIONS]\n", command.name, positionals_of(command));
}

std::string command_help(const Command& command) {
    std::string text = command.summary + "\n\n" + usage_line(command);
    for (const ArgumentGroup& group : argument_groups(command)) {
        if (!group.arguments.empty()) text += "\n" + group.title + ":\n";
        for (const Argument& argument : group.arguments)
            text += fmt::format("  {:<20} {}\n", argument.name, argument.help);
    }
    if (!command.example.empty()) text += "\nExample:\n  precept " + command.example + "\n";
    return text;
}

std::string program_help() {
    std::string text =
        "Precept: declare a game's rules once, then check, count, solve, play and plan.\n\n"
        "Usage: precept COMMAND [ARGUMENTS] [OPTIONS]\n";
    std::optional<Section> section;
    for (const Command& command : commands()) {
        if (std::exchange(section, command.section) != command.section)
            text += fmt::format("\n{}:\n", section_title(command.section));
        text += fmt::format("  {:<9} {}\n", command.name, command.summary);
    }
    return text +
           "\n'precept COMMAND --help' gives a command's arguments, and 'precept --version' the version.\n"
           "Exit status: 0 done, 1 the answer is no, 2 bad input, 3 a limit was reached.\n";
}

}  // namespace precept::cli
