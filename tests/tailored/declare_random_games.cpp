// Writes random games that have moves and can be tailored, as C++ declarations. usage: declare_random_games COUNT FILE
#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/declaration.hpp>
#include <precept/rules/tailored/moves.hpp>

#include <fstream>
#include <string>

#include "language/random_rules.hpp"

namespace {

bool is_suitable(const std::string& text) {
    try {
        const precept::Game game = precept::Game::parse(text);
        return precept::detail::tailored::can_be_tailored(precept::detail::rules_of(game)) &&
               game.start().legal_moves().size() > 1;
    } catch (const precept::InputError&) {
        return false;
    }
}

/// The text as the C++ spelling would have it.
std::string spelled(std::string text) {
    for (char& letter : text) letter = letter == '\n' ? ' ' : letter == '"' ? precept::detail::string_mark : letter;
    return text;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    std::ofstream file(arguments[2]);
    std::string names;
    for (int seed = 0, left = std::stoi(arguments[1]); left > 0; ++seed) {
        const std::string text = language_tests::RandomRules(seed, seed % 3 == 0).text();
        if (!is_suitable(text)) continue;
        const std::string name = "seed_" + std::to_string(seed);
        file << "inline constexpr Declaration " << name << "(\"" << name << "\", R\"rules(" << spelled(text)
             << ")rules\");\n";
        names += (names.empty() ? "" : ", ") + name;
        --left;
    }
    file << "using RandomGames = Games<" << names << ">;\n";
    return file.flush() ? 0 : 1;
}
