#include "terminal/dialogue.hpp"

#include "frame/layout.hpp"
#include "frame/words.hpp"
#include "terminal/screen.hpp"
#include "thinking.hpp"

#include <precept/engine/mirror/formats/positions.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <random>
#include <utility>

namespace precept::cli {
namespace {

using detail::printable;

/// A game between programs may never end, so after this many of their moves in a row it asks whether to go on.
constexpr int most_unattended_moves = 1000;

class Dialogue {
public:
    Dialogue(Match match, const PlayOptions& options, const LineReader& read, std::ostream& out)
        : match_(std::move(match)),
          options_(options),
          read_(read),
          out_(out),
          screen_(match_.game(), options.colour),
          random_(options.seed),
          computer_(match_.game()) {
        options_.seats.resize(match_.game().players().size(), Seat::person);
        if (!match_.game().has_secrets()) return;
        for (int player = 0; player < std::ssize(options_.seats); ++player)
            if (options_.seats[player] == Seat::person && std::exchange(viewer_, player))
                throw InputError(match_.game().name() +
                                 " has secrets, so only one person can play at this screen; give the other seats to "
                                 "--computer or --random");
    }

    Match run() {
        out_ << screen_.strong(match_.game().title()) << screen_.faint(": type a move, or help") << '\n'
             << about_lines(match_.game());
        show();
        while (!leaving_ && out_) {
            if (is_over() || seat_to_move() == Seat::person || unattended_moves_ >= most_unattended_moves)
                listen();
            else
                move_by_program();
        }
        out_ << std::flush;
        return std::move(match_);
    }

private:
    /// A word that is not a move. The argument is the rest of its line.
    struct Order {
        std::string_view word;
        std::string_view argument;
        std::string_view help;
        void (Dialogue::*obey)(const std::string& argument);
    };

    static std::span<const Order> orders() {
        static constexpr Order all[] = {
            {"moves", "", "list the legal moves", &Dialogue::list_moves},
            {"hint", "", "ask the computer", &Dialogue::hint},
            {"undo", "", "take back your move; so does Backspace on an empty line", &Dialogue::undo},
            {"redo", "", "play it again", &Dialogue::redo},
            {"board", "", "draw the board again", &Dialogue::redraw},
            {"save", " FILE", "save the game, to go on later with --position FILE", &Dialogue::save},
            {"new", "", "start again", &Dialogue::restart},
            {"help", "", "show this list", &Dialogue::help},
            {"quit", "", "leave; so does the end of input", &Dialogue::quit},
        };
        return all;
    }

    bool is_over() const { return match_.outcome().finished(); }
    Seat seat_at(const Position& position) const {
        return position.kind() == NodeKind::chance ? Seat::random : options_.seats[position.turn()];
    }
    Seat seat_to_move() const { return seat_at(match_.position()); }

    /// What the person knows, in a game with secrets.
    std::optional<View> view() const { return viewer_ ? std::optional(View(match_, *viewer_)) : std::nullopt; }

    Advice computers_move(Strength strength) {
        const Position& position = match_.position();
        if (options_.strategy && position.kind() == NodeKind::decision)
            return {*position.check(options_.strategy->choose(View(match_, position.turn()), random_()))};
        Advice advice = computer_.advise(match_, {random_(), options_.effort, strength}, options_.thinking);
        if (advice.hurried) say(std::string(hurried_remark));
        return advice;
    }

    void show() {
        if (const std::optional<View> seen = view()) {
            out_ << '\n' << seen->drawing() << '\n' << payoff_line(*seen);
            if (is_over()) out_ << screen_.strong("Game over: " + describe(*seen) + ".") << '\n';
            return;
        }
        const auto history = match_.history();
        out_ << '\n'
             << screen_.board(match_.position(), history.empty() ? std::vector<std::string>{} : history.back().cells());
        out_ << '\n' << standing_lines(match_);
        if (const auto ending = match_.ending(); ending && !ending->sentence.empty()) say(ending->sentence);
        if (is_over()) out_ << screen_.strong("Game over: " + describe(match_) + ".") << '\n';
    }

    void move_by_program() {
        out_ << std::flush;
        const LegalMove move = seat_to_move() == Seat::random ? random_move(match_.position(), random_())
                                                              : computers_move(options_.strength).move;
        match_.play(move);
        const std::optional<View> seen = view();
        out_ << screen_.player(move.from().turn()) << (move.odds() ? " gets " : " plays ")
             << screen_.strong(seen ? seen->history().back() : move.written()) << (move.odds() ? " by chance\n" : "\n");
        ++unattended_moves_;
        show();
    }

    std::optional<std::string> ask(const std::string& prompt) {
        out_ << std::flush;
        const std::optional<std::string> line = read_(prompt);
        if (line) return std::string(detail::trimmed(*line));
        out_ << '\n';
        leaving_ = true;
        return std::nullopt;
    }

    void listen() {
        const bool is_question = is_over() || seat_to_move() != Seat::person;
        const std::string question = is_over() ? "Play again? (y/n) " : "Go on? (y/n) ";
        const std::string mover = printable(match_.game().players()[match_.position().turn()]);
        const std::optional<std::string> line = ask(is_question ? question : mover + " to move> ");
        if (!line || line->empty()) return;
        const std::string answer = is_question ? detail::lowered(*line) : "";
        if (answer == "n" || answer == "no") return quit("");
        if (answer != "y" && answer != "yes") return act_on(*line);
        unattended_moves_ = 0;
        if (is_over()) restart("");
    }

    /// A line is tried as a move first, since a game may call one `undo`. `/undo` is always the order.
    void act_on(const std::string& line) {
        if (line == backspace_line) return undo("");
        const std::optional<View> seen = view();
        std::optional<Refusal> refusal;
        if (seen)
            if (const Decision<std::string> move = seen->check(line); !move) refusal = move.refusal();
        if (!refusal) refusal = match_.play(line);
        if (!refusal) {
            unattended_moves_ = 0;
            return show();
        }
        const std::size_t first = line.starts_with('/') ? 1 : 0;
        const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
        std::string word = detail::lowered(line.substr(first, end - first));
        if (word == "?") word = "help";
        if (word == "q" || word == "exit") word = "quit";
        for (const Order& order : orders())
            if (order.word == word && (end == line.size() || !order.argument.empty()))
                return (this->*order.obey)(std::string(detail::trimmed(line.substr(end))));
        say(explain(*refusal));
        if (refusal->kind == Refusal::Kind::not_a_move)
            out_ << screen_.faint("Type moves for a list, or help.") << '\n';
    }

    void list_moves(const std::string& /*argument*/) {
        if (is_over()) return say("The game is over.");
        if (viewer_ && seat_to_move() != Seat::person) return say("It is not your move.");
        std::vector<std::string> names;
        for (const LegalMove& move : match_.position().legal_moves()) names.push_back(move.name());
        out_ << wrapped(names);
    }

    void hint(const std::string& /*argument*/) {
        if (is_over()) return say("The game is over.");
        if (seat_to_move() != Seat::person && match_.game().has_secrets()) return say("It is not your move.");
        const Advice advice = computers_move(Strength::hard);
        out_ << "Try " << screen_.strong(advice.move.name()) << '.';
        if (advice.verdict)
            out_ << " With perfect play: " << printable(describe(match_.game(), *advice.verdict)) << '.';
        out_ << '\n';
    }

    /// Also takes back the programs' replies, which they would otherwise make again at once.
    void undo(const std::string& /*argument*/) {
        if (viewer_) return say("Nothing can be taken back in a game with secrets.");
        const auto is_own = [&](const LegalMove& move) { return seat_at(move.from()) == Seat::person; };
        const auto history = match_.history();
        if (std::none_of(history.begin(), history.end(), is_own)) return say("There is nothing to undo.");
        do {
            out_ << "Took back " << screen_.strong(match_.history().back().name()) << '\n';
        } while (match_.undo() && seat_to_move() != Seat::person);
        show();
    }

    void redo(const std::string& /*argument*/) {
        if (!match_.can_redo()) return say("There is nothing to redo.");
        while (match_.redo()) {
            out_ << "Played " << screen_.strong(match_.history().back().name()) << '\n';
            if (seat_to_move() == Seat::person) break;
        }
        show();
    }

    void save(const std::string& path) {
        if (path.empty()) return say("Name the file, as in: save game.json");
        std::error_code ignored;
        if (path != saved_to_ && std::filesystem::is_regular_file(path, ignored)) {
            const std::string answer = detail::lowered(ask("That file exists. Replace it? (y/n) ").value_or(""));
            if (answer != "y" && answer != "yes") return say("Not saved.");
        }
        try {
            save_match(match_, path);
            saved_to_ = path;
            say("Saved to " + path);
        } catch (const InputError& error) {
            say(std::string("Not saved: ") + error.what());
        }
    }

    void restart(const std::string& /*argument*/) {
        match_ = Match(match_.start(), match_.start_counters());
        if (is_over()) match_ = Match(match_.game());
        unattended_moves_ = 0;
        show();
    }

    void help(const std::string& /*argument*/) {
        std::vector<std::vector<std::string>> rows;
        if (!is_over() && (!viewer_ || seat_to_move() == Seat::person))
            rows.push_back({random_move(match_.position(), 0).name(), "play a move, such as this one"});
        for (const Order& order : orders())
            rows.push_back({std::string(order.word) + std::string(order.argument), std::string(order.help)});
        out_ << about_lines(match_.game()) << table("ll", rows);
    }

    void redraw(const std::string& /*argument*/) { show(); }
    void quit(const std::string& /*argument*/) { leaving_ = true; }
    void say(const std::string& line) { out_ << printable(line) << '\n'; }

    Match match_;
    PlayOptions options_;
    const LineReader& read_;
    std::ostream& out_;
    Screen screen_;
    std::mt19937_64 random_;
    Computer computer_;
    std::optional<int> viewer_;  // the one person, in a game with secrets
    std::string saved_to_;
    int unattended_moves_ = 0;
    bool leaving_ = false;
};

}  // namespace

Match play_in_terminal(Match match, const PlayOptions& options, const LineReader& read, std::ostream& out) {
    return Dialogue(std::move(match), options, read, out).run();
}

}  // namespace precept::cli
