#include <precept/engine/mirror/values/game.hpp>

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/io/language/printer.hpp>
#include <precept/engine/mirror/values/catalogue.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/mirror/values/position.hpp>
#include <precept/rules/model/declaration.hpp>

#include <filesystem>

namespace precept {
namespace {

/// Whether a word that is no bundled game's name was meant as a path.
bool names_a_file(const std::string& word) {
    std::error_code ignored;
    return word == "-" || word.find_first_of("/.") != std::string::npos || std::filesystem::exists(word, ignored);
}

/// A game that was declared in C++ is read as `export` prints it, so that messages have lines to point at.
detail::RulesFile bundled_base(const std::string& name) {
    for (const auto& kind : {detail::bundled_games(), detail::bundled_libraries()}) {
        for (const detail::BundledGame& base : kind) {
            if (base.name != name) continue;
            if (base.declaration == nullptr) return {name + ".pddl", std::string(base.text)};
            return {name + " (as exported)", detail::print_syntax(base.declaration->syntax())};
        }
    }
    throw InputError("no bundled game or library is named " + detail::quote(name));
}

std::shared_ptr<const detail::GameData> read_game_data(detail::RulesFile file, const Game::Settings& settings) {
    detail::BundledBases bases = {Game::bundled(), bundled_base};
    for (const detail::BundledGame& library : detail::bundled_libraries()) bases.names.emplace_back(library.name);
    auto written = std::make_shared<detail::Written>(detail::read_game(std::move(file), bases));
    return std::make_shared<detail::GameData>(std::move(written), settings);
}

}  // namespace

Game::Game(const Declaration& declaration, const Settings& settings)
    : data_(std::make_shared<detail::GameData>(std::make_shared<detail::Written>(detail::Written{declaration.syntax()}),
                                               settings)) {}

Game Game::open(const std::string& name_or_path, const Settings& settings) {
    const std::string name = detail::lowered(name_or_path);
    for (const detail::BundledGame& game : detail::bundled_games()) {
        if (game.name != name) continue;
        return game.declaration != nullptr ? Game(*game.declaration, settings)
                                           : parse(game.text, settings, name + ".pddl");
    }
    if (names_a_file(name_or_path)) return load(name_or_path, settings);
    throw InputError("no bundled game or file is named " + detail::quote(name_or_path) + "; " +
                     detail::advice(name, bundled()));
}

Game Game::load(const std::string& path, const Settings& settings) {
    return Game(read_game_data({detail::source_name(path), detail::read_text(path), path}, settings));
}

Game Game::parse(std::string_view text, const Settings& settings, const std::string& source) {
    return Game(read_game_data({source, detail::decode_text(text, source)}, settings));
}

std::vector<std::string> Game::bundled() {
    std::vector<std::string> names;
    for (const detail::BundledGame& game : detail::bundled_games()) names.emplace_back(game.name);
    return names;
}

Game Game::with(const Settings& changes) const {
    Settings chosen = data_->chosen;
    bool is_same = true;
    for (const auto& change : changes) {
        const std::string name = detail::lowered(change.first);
        chosen[name] = change.second;
        is_same = is_same && std::any_of(settings().begin(), settings().end(), [&](const Setting& setting) {
                      return setting.name == name && setting.value == change.second;
                  });
    }
    return is_same ? *this : Game(std::make_shared<detail::GameData>(data_->written, chosen));
}

const std::string& Game::name() const { return data_->name; }
const std::vector<std::string>& Game::players() const { return data_->players; }
const std::vector<Game::Setting>& Game::settings() const { return data_->settings; }
const Layout& Game::layout() const { return data_->layout; }

bool Game::has_chance() const { return detail::rules_of(*this).has_chance; }
bool Game::has_secrets() const { return detail::rules_of(*this).has_secrets; }
bool Game::has_payoffs() const { return detail::rules_of(*this).has_payoffs; }

Position Game::start() const {
    return detail::position_from(*this, {data_->rules.start.begin(), data_->rules.start.end()});
}

Backend Game::backend() const { return data_->compiled().backend(); }
std::uint64_t Game::fallbacks() const { return data_->compiled().fallbacks(); }

bool Game::operator==(const Game& other) const {
    return data_ == other.data_ || (name() == other.name() && data_->identity() == other.data_->identity());
}

const detail::Rules& detail::rules_of(const Game& game) { return GameData::of(game).rules; }
const detail::Syntax& detail::syntax_of(const Game& game) { return GameData::of(game).written->syntax; }
const detail::Compiled& detail::compiled_of(const Game& game) { return GameData::of(game).compiled(); }

}  // namespace precept
