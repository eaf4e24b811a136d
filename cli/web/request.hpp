#pragma once

#include "web/api.hpp"

#include <precept/engine/mirror/formats/document.hpp>
#include <precept/engine/mirror/values/view.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace precept::cli {

/// One question's body. In a game with secrets it may come from a seat, and is then answered from that seat's View.
/// Otherwise it is the referee's. Whatever reads it throws InputError if it is malformed.
class Request {
public:
    /// `body` must outlive this.
    Request(std::string_view body, Shelf& from, Computers& players, const ServeOptions& given);

    Shelf& shelf;
    Computers& computers;
    const ServeOptions& options;

    bool has(std::string_view key) const { return body_.root().find(key) != nullptr; }
    const std::string& text(std::string_view key) const { return body_.word(member(key), "a string"); }
    std::vector<std::string> texts(std::string_view key, std::size_t most) const;

    // The parts of its line.
    Game::Settings settings() const;
    Match start(const Game& game) const;
    std::vector<std::string> moves() const;

    /// Its line, played out on first use.
    const Match& match();

    /// Null for the referee.
    const View* seen();

    /// Throws InputError for a seat.
    void require_referee(const std::string& what);

    /// Reads a JSON position, unless it has too many moves.
    Match read_position(const Game& game, const std::string& text, const std::string& source) const;

    /// Plays moves until one is refused, and gives that refusal. A seat is not told what a sealed move was.
    std::optional<Refusal> play(Match& match, const std::vector<std::string>& moves) const;

    std::optional<int> seat_in(const Game& game) const;

private:
    const detail::Item& member(std::string_view key) const;

    detail::Document body_;
    std::optional<Match> match_;
    std::optional<View> seen_;
};

/// Throws InputError if a line is too long for the page.
void require_servable(std::size_t moves, const std::string& source);

}  // namespace precept::cli
