#include "frame/completion.hpp"

#include "frame/help.hpp"

#include <algorithm>
#include <span>

namespace precept::cli {
namespace {

struct Offer {
    std::string_view from_disk = "nothing";
    std::vector<Argument> words = {};
};

/// For a positional argument, or for the value of an option.
Offer offer_value(const Argument& argument) {
    const std::string kind =
        is_option(argument) ? argument.name.substr(argument.name.find(' ') + 1) : bare_name(argument);
    if (kind == "GAME") {
        Offer offer = {"files"};
        for (const std::string& name : Game::bundled()) offer.words.push_back({name, "A bundled game"});
        return offer;
    }
    if (kind == "FOLDER") return {"folders"};
    constexpr std::string_view files[] = {"FILE", "DOMAIN", "PROBLEM", "PLAN", "STRATEGY"};
    if (std::ranges::count(files, kind) > 0 || bare_name(argument) == "--moves") return {"files"};
    return {};
}

Offer offer_commands() {
    Offer offer;
    for (const Command& command : commands()) offer.words.push_back({command.name, command.summary});
    return offer;
}

Offer offer_options(const std::vector<Argument>& options) {
    Offer offer;
    for (const Argument& option : options) offer.words.push_back({bare_name(option), option.help});
    return offer;
}

/// `before` has the finished words, without the command's name.
Offer offer_in_command(const Command& command, std::span<const std::string> before, const std::string& typed) {
    std::vector<Argument> options = {{"--help", "Describe this command"}};
    std::vector<Argument> positionals;
    for (const Argument& argument : all_arguments(command))
        (is_option(argument) ? options : positionals).push_back(argument);
    const auto taking_value = [&](const std::string& word) {
        return std::ranges::find_if(options, [&](const Argument& each) { return each.name.starts_with(word + ' '); });
    };

    std::size_t given = 0;
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (const auto option = taking_value(before[at]); option != options.end()) {
            if (++at == before.size()) return offer_value(*option);
        } else if (!before[at].starts_with("--")) {
            ++given;
        }
    }
    if (const auto option = taking_value(typed.substr(0, typed.find('=')));
        option != options.end() && typed.find('=') != std::string::npos)
        return offer_value(*option);
    if (typed.starts_with('-') || given >= positionals.size()) return offer_options(options);
    return offer_value(positionals[given]);
}

Offer offer_after(std::vector<std::string> before, const std::string& typed) {
    if (before.empty()) return typed.starts_with('-') ? offer_options(program_options()) : offer_commands();
    if (before.front() == "help" || before.front() == "--help") return before.size() == 1 ? offer_commands() : Offer{};
    // Options may stand before the command's name.
    const auto name = std::ranges::find_if(before, find_command);
    if (name == before.end()) return before.front().starts_with('-') ? offer_commands() : Offer{};
    const Command& command = *find_command(*name);
    before.erase(name);
    return offer_in_command(command, before, typed);
}

}  // namespace

std::string completions(std::vector<std::string> words) {
    if (words.empty()) words.emplace_back();
    const std::string typed = words.back();
    words.pop_back();
    const Offer offer = offer_after(std::move(words), typed);
    std::string text = std::string(offer.from_disk) + '\n';
    for (const Argument& word : offer.words)
        if (word.name.starts_with(typed)) text += word.name + '\t' + word.help + '\n';
    return text;
}

}  // namespace precept::cli
