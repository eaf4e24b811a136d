#pragma once

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/io/language/written.hpp>
#include <precept/engine/mirror/values/game.hpp>
#include <precept/engine/mirror/values/name_index.hpp>
#include <precept/rules/check/checked.hpp>

#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace precept::detail {

/// What a Game refers to.
class GameData {
public:
    GameData(std::shared_ptr<const Written> as_written, const Game::Settings& choices);

    static const GameData& of(const Game& game) { return *game.data_; }

    const Compiled& compiled() const;

    /// The same rules with these settings, and the defaults for all others.
    static Game with_only(const Game& game, const Game::Settings& settings) {
        return Game(std::make_shared<GameData>(of(game).written, settings));
    }

    /// The game in which each match rule that reads no history is an end rule, so that any search obeys it. Its
    /// positions have the same words. Without such a rule it is the game itself.
    static Game with_match_rules_as_ends(const Game& game);

    /// A position's legal moves, from a machine that no other thread is using.
    Table<Successor> successors(const Word* position) const;

    /// What the computer player has learnt of this game, made on first use. This layer cannot name its type. It may
    /// refer to `rules` and `compiled()`, but to no Game, which would never be freed.
    template <class Lessons>
    Lessons& lessons() const {
        const Compiled& program = compiled();
        std::call_once(learning_, [&] { lessons_ = std::make_shared<Lessons>(rules, program); });
        return *static_cast<Lessons*>(lessons_.get());
    }

    /// Equal for two games exactly when their rules and settings are.
    const std::string& identity() const;

    std::shared_ptr<const Written> written;
    Game::Settings chosen;  // the others have their defaults, which may depend on these
    Rules rules;
    NameIndex names{rules};
    std::string name;
    std::vector<std::string> players;
    std::vector<Game::Setting> settings;
    Layout layout;
    std::vector<Value> cells;  // the value of each of the layout's cells

private:
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Compiled> compiled_;
    mutable std::vector<std::unique_ptr<Machine>> idle_machines_;
    mutable std::string identity_;
    mutable std::shared_ptr<const GameData> with_more_ends_;
    mutable std::once_flag learning_;
    mutable std::shared_ptr<void> lessons_;
};

/// The files that a game was read from, by Form::source, so its own is last; none if it was declared in C++.
inline const std::vector<RulesFile>& files_of(const Game& game) { return GameData::of(game).written->files; }

/// The same as the checker takes them.
std::vector<Source> sources_of(const Game& game);

/// Checks a further condition against a game, as check_query does.
Checked check_condition(const Game& game, std::string_view condition);

/// Whether anything in these rules reads what went before a position.
bool keeps_history(const Rules& rules);

}  // namespace precept::detail
