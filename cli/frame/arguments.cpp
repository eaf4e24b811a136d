// The one file that includes CLI11, which takes longer to compile than any of ours.
#include "frame/arguments.hpp"

#include "frame/help.hpp"

#include <precept/engine/support/text.hpp>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace precept::cli {
namespace {

[[noreturn]] void refuse_usage(const Command& command, const std::string& cause) {
    throw InputError(cause + "\n" + usage_line(command) + "'precept " + command.name + " --help' says more.");
}

CLI::Option* declare(CLI::App& parser, const Argument& argument) {
    const std::string name = bare_name(argument);
    if (!is_option(argument)) return parser.add_option(name);
    if (name == argument.name) return parser.add_flag(name)->disable_flag_override();
    return parser.add_option(name)->take_all();
}

void refuse_extras(const Command& command, const std::vector<std::string>& extras) {
    std::vector<std::string> options;
    for (const Argument& argument : all_arguments(command))
        if (is_option(argument)) options.push_back(bare_name(argument));
    for (const std::string& word : extras) {
        if (word == "--") continue;
        if (!word.starts_with('-')) refuse_usage(command, "unexpected argument " + detail::quote(word));
        const std::string name = word.substr(0, word.find('='));
        refuse_usage(command,
                     command.name + " has no option " + detail::quote(name) + "; " + detail::advice(name, options));
    }
}

/// CLI11 wants the words last first, and would give `--moves=` the next word as its value.
std::vector<std::string> for_parser(const std::vector<std::string>& words) {
    std::vector<std::string> split;
    for (const std::string& word : words) {
        split.push_back(word);
        if (!word.starts_with("--") || word.find('=') != word.size() - 1) continue;
        split.back().pop_back();
        split.emplace_back();
    }
    return {split.rbegin(), split.rend()};
}

}  // namespace

Call::Given read_arguments(const Command& command, const std::vector<std::string>& words) {
    CLI::App parser;
    parser.set_help_flag();
    parser.allow_extras();
    std::vector<std::pair<Argument, const CLI::Option*>> declared;
    for (const Argument& argument : all_arguments(command)) declared.emplace_back(argument, declare(parser, argument));
    try {
        parser.parse(for_parser(words));
    } catch (const CLI::ParseError& error) {
        for (const auto& [argument, option] : declared)
            if (argument.name.starts_with(words.back() + ' '))
                refuse_usage(command, words.back() + " needs a value, as in " + argument.name);
        refuse_usage(command, error.what());
    }
    refuse_extras(command, parser.remaining());

    Call::Given given;
    for (const auto& [argument, option] : declared) {
        const std::string name = bare_name(argument);
        if (option->count() > 0)
            given[name] = option->results();
        else if (!is_option(argument) && name == argument.name)
            refuse_usage(command, name + " is missing");
    }
    return given;
}

}  // namespace precept::cli
