#include "frame/program.hpp"

#include "frame/arguments.hpp"
#include "frame/completion.hpp"
#include "frame/console.hpp"
#include "frame/help.hpp"
#include "frame/man_page.hpp"
#include "frame/watchdog.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/version.hpp>

#include <algorithm>
#include <csignal>
#include <new>

namespace precept::cli {
namespace {

/// Removes the command's name from `words`. Options may stand before it.
const Command& take_command(std::vector<std::string>& words) {
    const auto last = words.front().starts_with('-') ? words.end() : words.begin() + 1;
    const auto name = std::find_if(words.begin(), last, find_command);
    if (name != last) {
        const Command& command = *find_command(*name);
        words.erase(name);
        return command;
    }
    if (words.front().starts_with('-')) throw InputError("expected a command; 'precept --help' lists them");
    std::vector<std::string> names;
    for (const Command& command : commands()) names.push_back(command.name);
    throw InputError("unknown command " + detail::quote(words.front()) + "; " + detail::advice(words.front(), names));
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

Json refusal_object(const Refusal& refusal) {
    const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
    return Json::object({{"refused", or_null(refusal.move)},
                         {"number", refusal.number > 0 ? Json(refusal.number) : Json()},
                         {"kind", detail::refusal_kind_name(refusal.kind)},
                         {"reason", refusal.reason},
                         {"condition", or_null(refusal.condition)},
                         {"candidates", refusal.candidates}});
}

Exit run_command(const Command& command, const std::vector<std::string>& words) {
    Call call(read_arguments(command, words));
    std::optional<detail::ReservedOutput> output;
    if (const auto path = call.text("--out")) output.emplace(*path, "--out");
    std::optional<Watchdog> watchdog;
    if (!command.interactive) watchdog.emplace(call.limits(), call.json(), call.has("--checkpoint"));
    try {
        return command.run(call);
    } catch (const Refused& refused) {
        if (call.json()) call.answer(refusal_object(refused.refusal()), "");
        throw;
    } catch (const std::bad_alloc&) {
        return call.answer(Json::object(), "", Stop::memory);
    }
}

Exit dispatch_words(std::vector<std::string> words) {
    if (words.empty()) {
        console::write_error(program_help());
        return Exit::bad_input;
    }
    if (words.front() == "--version" || words.front() == "-V") {
        console::write("precept " PRECEPT_VERSION_STRING "\n");
        return Exit::done;
    }
    if (words.front() == "--man-page") {
        console::write(man_page());
        return Exit::done;
    }
    if (words.front() == "--complete") {
        console::write(completions({words.begin() + 1, words.end()}));
        return Exit::done;
    }
    if (words.front() == "help" || asks_for_help(words.front())) {
        words.erase(words.begin());
        console::write(words.empty() ? program_help() : command_help(take_command(words)));
        return Exit::done;
    }
    const Command& command = take_command(words);
    if (std::none_of(words.begin(), words.end(), asks_for_help)) return run_command(command, words);
    console::write(command_help(command));
    return Exit::done;
}

}  // namespace

std::vector<Command>& commands() {
    static std::vector<Command> registered;
    return registered;
}

const Command* find_command(const std::string& name) {
    for (const Command& command : commands())
        if (command.name == detail::lowered(name)) return &command;
    return nullptr;
}

Registration::Registration(Command command) {
    const auto in_help_order = [](const Command& a, const Command& b) {
        return std::tie(a.section, a.name) < std::tie(b.section, b.name);
    };
    const auto place = std::upper_bound(commands().begin(), commands().end(), command, in_help_order);
    commands().insert(place, std::move(command));
}

Exit run_program(std::vector<std::string> words) {
    // A closed pipe and a full quota then fail the write, which is reported, instead of killing the program.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        const Exit status = dispatch_words(std::move(words));
        console::write("");  // reports a failed write by a command that uses std::cout
        return status;
    } catch (const Refused& refused) {
        console::complain(explain(refused.refusal()));
        return Exit::no;
    } catch (const std::bad_alloc&) {
        console::write_error("precept: out of memory\n");
        return Exit::limit;
    } catch (const std::exception& error) {
        console::complain(error.what());
        return Exit::bad_input;
    }
}

}  // namespace precept::cli
