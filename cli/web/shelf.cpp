#include "web/shelf.hpp"

#include <precept/engine/io/files/files.hpp>
#include <precept/engine/mirror/values/game_data.hpp>
#include <precept/engine/support/text.hpp>

#include <algorithm>
#include <filesystem>

namespace precept::cli {
namespace {

using detail::files_of;

/// A pipe can be read only once. A file that is missing counts, since an editor may be about to write it again.
bool can_be_read_again(const detail::RulesFile& file) {
    std::error_code ignored;
    return !file.path.empty() && file.path != "-" && !file.path.starts_with("/dev/") &&
           !std::filesystem::is_other(file.path, ignored);
}

/// Texts are compared and not times, which two quick saves can share.
bool has_changed(const detail::RulesFile& file) {
    try {
        return can_be_read_again(file) && detail::read_text(file.path) != file.text;
    } catch (const InputError&) {
        return true;
    }
}

std::string version_of(const Game& game) {
    std::string texts;
    for (const detail::RulesFile& file : files_of(game)) texts += file.text;
    return std::to_string(std::hash<std::string>()(texts));
}

}  // namespace

Shelf::Shelf(std::optional<Game> own) : own_name_(own ? own->name() : ""), own_(std::move(own)) {}

std::vector<std::string> Shelf::names() const {
    std::vector<std::string> names = Game::bundled();
    if (!own_name_.empty() && std::ranges::count(names, own_name_) == 0) names.insert(names.begin(), own_name_);
    return names;
}

std::string Shelf::name_of(const Game& game) const {
    const std::scoped_lock lock(mutex_);
    return own_ && &files_of(game) == &files_of(*own_) ? own_name_ : game.name();
}

Game Shelf::open(const std::string& name, const Game::Settings& settings) {
    constexpr std::size_t most_kept = 16;
    const std::vector<std::string> known = names();
    if (std::ranges::count(known, name) == 0)
        throw InputError("there is no game " + detail::quote(name) + " here: " + detail::advice(name, known));

    const std::scoped_lock lock(mutex_);
    const std::pair key(name, settings);
    if (const auto kept = opened_.find(key); kept != opened_.end()) return kept->second;
    const Game game =
        own_ && name == own_name_ ? detail::GameData::with_only(*own_, settings) : Game::open(name, settings);
    if (opened_.size() == most_kept) opened_.clear();
    return opened_.emplace(key, game).first->second;
}

std::optional<Shelf::Watched> Shelf::refresh() {
    const std::scoped_lock lock(mutex_);
    if (!own_ || files_of(*own_).empty() || !can_be_read_again(files_of(*own_).back())) return std::nullopt;
    std::string mistakes;
    try {
        if (std::ranges::any_of(files_of(*own_), has_changed)) {
            own_ = Game::load(files_of(*own_).back().path);
            opened_.clear();
        }
    } catch (const InputError& error) {
        mistakes = error.what();
    }
    return Watched{own_name_, files_of(*own_).back().name, version_of(*own_), mistakes};
}

}  // namespace precept::cli
