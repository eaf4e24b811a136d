#pragma once

#include <precept/engine/compiler/machine/machine.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/rules/model/move.hpp>

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace precept::detail {

/// Examines positions for `lint`, and keeps the first finding of each kind about each rule.
///
/// It uses the plain evaluator, since that lists each binding of a move and not only the move.
class Inspector {
public:
    /// Gives the moves that led to the position being examined.
    using Path = std::function<std::vector<std::string>()>;

    explicit Inspector(const Game& game);

    /// Returns the position's legal moves. After a RulesError there are none, and halted() is true.
    std::vector<Successor> examine(const Word* position, const Path& path);

    bool halted() const { return halted_; }

    /// How many bindings it has tried in listing moves.
    std::uint64_t work() const { return work_; }

    /// What was found, and the actions that were not seen.
    std::vector<Finding> findings(bool exhaustive) const;

private:
    std::vector<Successor> every_binding(const Word* position);
    void check_validity(const Word* position, const Path& path);
    void check_glyphs(const Word* position, const Path& path);
    void check_names(const std::vector<Successor>& moves, const Path& path);
    void check_secrecy(const Word* position, const std::vector<Successor>& moves, const Path& path);
    void check_program(const Word* position, const Path& path);
    void report(Finding::Kind kind, int form, const std::string& message, const Path& path);

    const Game& game_;
    const Rules& rules_;
    std::vector<bool> fired_;  // by action
    std::vector<Finding> findings_;
    std::set<std::pair<Finding::Kind, int>> reported_;           // with the form
    std::map<std::string, std::map<std::string, int>> offered_;  // by what the mover sees: each move, and its action
    std::unique_ptr<Machine> machine_;
    std::uint64_t work_ = 0;
    bool halted_ = false;
};

}  // namespace precept::detail
