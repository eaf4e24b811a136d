#include "frame/command.hpp"
#include "frame/layout.hpp"

namespace precept::cli {
namespace {

Exit run_moves(Call& call) {
    const Position& position = call.position();
    std::vector<std::string> names;
    std::vector<std::string> odds;
    std::vector<std::vector<std::string>> outcomes;
    for (const LegalMove& move : position.legal_moves()) {
        names.push_back(call.has("--written") ? move.written() : move.name());
        if (const std::optional<Odds>& chance = move.odds()) {
            odds.push_back(chance->text());
            outcomes.push_back({names.back(), odds.back()});
        }
    }

    Json json = Json::object({{"moves", names}});
    if (!odds.empty())
        return call.answer(json.set("odds", odds),
                           "chance has " + counted(names.size(), "outcome") + ":\n" + table("lr", outcomes));
    const Game& game = position.game();
    const std::string text = names.empty() ? "no legal moves: " + describe(game, position.outcome()) + "\n"
                                           : game.players()[position.turn()] + " has " + counted(names.size(), "move") +
                                                 ":\n" + wrapped(names);
    return call.answer(json, text);
}

const Registration moves_command({.name = "moves",
                                  .summary = "List the legal moves",
                                  .subject = Subject::position,
                                  .arguments = {{"--written", "Name them as players do, such as Nf3 in chess"}},
                                  .example = "moves frog --moves \"a1a2 h8h7\"",
                                  .run = run_moves});

}  // namespace
}  // namespace precept::cli
