#pragma once

#include <precept/engine/io/files/json.hpp>
#include <precept/engine/mirror/values/match.hpp>
#include <precept/engine/support/limits.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::cli {

using detail::Json;

/// The program's exit status.
enum class Exit { done = 0, no = 1, bad_input = 2, limit = 3 };

/// One of a command's own arguments. The name says what kind it is, as a usage line would: `DEPTH` must be given,
/// `[DEPTH]` may be, `--divide` is a flag, and `--out FILE` takes a value. Shells complete the words that
/// completion.cpp lists, such as FILE and FOLDER, from the disk.
struct Argument {
    std::string name;
    std::string help;
};

/// What a command works on, which decides the common options that it has. All have --json and the limits.
enum class Subject {
    nothing,
    game,               ///< GAME and --set
    position,           ///< those, and --position, --fen, --unchecked, --moves and --game
    optional_position,  ///< the same, but GAME may be left out
};

/// Where a command stands in --help.
enum class Section { look, count, play, design, plan };

/// One run of a command: what the user gave, and where the answer goes.
/// Whatever reads an argument throws InputError if it is bad.
class Call {
public:
    /// The words given for each argument that was, by its bare name: `DEPTH`, `--out`.
    using Given = std::map<std::string, std::vector<std::string>, std::less<>>;

    explicit Call(Given given);

    bool has(std::string_view name) const { return given_.contains(name); }
    std::optional<std::string> text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    std::optional<std::int64_t> integer(std::string_view name, std::int64_t low, std::int64_t high) const;
    std::optional<std::uint64_t> natural(std::string_view name) const;
    std::optional<double> seconds(std::string_view name) const;
    std::optional<double> accuracy(std::string_view name) const;

    bool json() const { return has("--json"); }

    /// What --set gave.
    Game::Settings settings() const;

    /// GAME at the position that the common options give, opened on first use. Throws Refused for an illegal move.
    const Match& match();
    const Game& game() { return match().game(); }
    const Position& position() { return match().position(); }

    /// The index of a player whom an option names.
    int player_named(std::string_view option, const std::string& name);

    /// With Ctrl-C wired to `cancel`, and `progress` set only on a terminal. Time and memory are what is left.
    Limits limits() const;

    /// Writes to standard output, after wiping any line of progress. A failed write throws InputError.
    void print(std::string_view text);

    /// Writes a line to standard error.
    void note(std::string_view line);

    /// Prints `json` under --json and otherwise `text`. Adds "complete" to the object; if the job stopped early, says
    /// why, marks the text as incomplete and returns Exit::limit.
    Exit answer(Json json, std::string_view text, Stop stop = Stop::complete);

private:
    using Clock = std::chrono::steady_clock;

    Given given_;
    Clock::time_point start_ = Clock::now();
    Limits limits_;
    std::optional<Match> match_;
};

/// A subcommand, as plain data. `run` may throw InputError (exit 2), Refused (exit 1) or std::bad_alloc (exit 3).
struct Command {
    std::string name;
    std::string summary;
    Section section = Section::look;
    Subject subject = Subject::nothing;
    std::vector<Argument> arguments = {};  ///< positionals follow GAME, in this order
    std::string example = {};              ///< a command line, without the program's name
    bool interactive = false;              ///< runs until the user leaves: Ctrl-C ends it, and --time does not
    Exit (*run)(Call&) = nullptr;
};

/// Adds a command to the program: define one at namespace scope in the command's own file.
struct Registration {
    explicit Registration(Command command);
};

/// Every registered command.
std::vector<Command>& commands();

/// Null if no command has this name, in small or capital letters.
const Command* find_command(const std::string& name);

}  // namespace precept::cli
