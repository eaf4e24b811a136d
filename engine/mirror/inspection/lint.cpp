#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/mirror/inspection/inspector.hpp>
#include <precept/engine/mirror/inspection/lint.hpp>
#include <precept/engine/mirror/inspection/rule_costs.hpp>
#include <precept/engine/support/budget.hpp>

#include <algorithm>
#include <random>
#include <set>

namespace precept {
namespace detail {
namespace {

/// Chooses the positions that the inspector sees.
class LintWalk {
public:
    LintWalk(const Game& game, const LintOptions& options, const Limits& limits)
        : rules_(rules_of(game)), inspector_(game), budget_(limits), effort_(options.effort), random_(options.seed) {}

    LintReport run() {
        report_.exhaustive = breadth_first();
        while (!report_.exhaustive && may_go_on(effort_)) random_game();
        report_.findings = inspector_.findings(report_.exhaustive);
        report_.stop = budget_.stop();
        return report_;
    }

private:
    using Words = std::vector<Word>;

    struct Reached {
        const Words* position;
        std::size_t parent;
        std::string move;
    };

    /// Work is counted and not timed, so that a seed always gives the same findings.
    bool may_go_on(std::uint64_t effort) {
        constexpr std::uint64_t bindings_worth_a_move = 150;
        return spent_ + inspector_.work() / bindings_worth_a_move < effort && !inspector_.halted() && !budget_.spent();
    }

    std::vector<Successor> examine(const Word* position, const Inspector::Path& path) {
        // A large board costs more to look over, and to keep.
        constexpr int cells_worth_a_move = 8;
        constexpr int words_worth_a_move = 32;
        std::vector<Successor> moves = inspector_.examine(position, path);
        spent_ += 1 + rules_.types[Rules::cell_type].size / cells_worth_a_move +
                  moves.size() * (1 + rules_.position_words / words_worth_a_move);
        ++report_.positions;
        budget_.report([&] { return std::to_string(report_.positions) + " positions"; });
        return moves;
    }

    static std::vector<std::string> path_to(const std::vector<Reached>& reached, std::size_t index) {
        std::vector<std::string> moves;
        for (; index != 0; index = reached[index].parent) moves.push_back(reached[index].move);
        std::reverse(moves.begin(), moves.end());
        return moves;
    }

    /// Gives the shortest examples. Returns whether it saw every position.
    bool breadth_first() {
        constexpr std::size_t bookkeeping_bytes = 200;
        std::set<Words> seen = {Words(rules_.start.begin(), rules_.start.end())};
        std::vector<Reached> reached = {{&*seen.begin(), 0, ""}};
        for (std::size_t index = 0; index < reached.size(); ++index) {
            if (!may_go_on(effort_ / 2)) return false;
            for (const Successor& move :
                 examine(reached[index].position->data(), [&] { return path_to(reached, index); })) {
                const auto [position, is_new] = seen.emplace(move.position.begin(), move.position.end());
                if (!is_new) continue;
                if (!budget_.reserve(position->size() * sizeof(Word) + bookkeeping_bytes)) return false;
                reached.push_back({&*position, index, std::string(view(move.name))});
            }
        }
        return !inspector_.halted();
    }

    /// Half of the time every action is as likely as any other, however few moves it has, so that rare ones get played.
    const Successor& choose(const std::vector<Successor>& moves) {
        if (random_() % 2 == 0) return moves[random_() % moves.size()];
        std::vector<std::vector<const Successor*>> by_action(rules_.actions.size);
        for (const Successor& move : moves) by_action[move.binding[0]].push_back(&move);
        std::erase_if(by_action, [](const auto& group) { return group.empty(); });
        const auto& group = by_action[random_() % by_action.size()];
        return *group[random_() % group.size()];
    }

    /// Plays until the game ends, or is as long as a playout may be.
    void random_game() {
        Table<Word> position = rules_.start;
        std::vector<std::string> played;
        while (played.size() < playout_ply_limit && may_go_on(effort_)) {
            const std::vector<Successor> moves = examine(position.data, [&] { return played; });
            if (moves.empty()) return;
            const Successor& move = choose(moves);
            played.emplace_back(view(move.name));
            position = move.position;
        }
    }

    const Rules& rules_;
    Inspector inspector_;
    Budget budget_;
    std::uint64_t effort_;
    std::uint64_t spent_ = 0;
    std::mt19937_64 random_;
    LintReport report_;
};

}  // namespace
}  // namespace detail

LintReport lint(const Game& game, const LintOptions& options, const Limits& limits) {
    LintReport report = detail::LintWalk(game, options, limits).run();
    detail::compiled_of(game).compile_all();
    report.costs = detail::rule_costs(game);
    if (const auto reason = detail::compiled_of(game).slow_reason())
        report.findings.push_back({Finding::Kind::slow, false, "these rules miss the fast path: " + *reason});
    std::stable_partition(report.findings.begin(), report.findings.end(),
                          [](const Finding& found) { return found.mistake; });
    return report;
}

std::string program_listing(const Game& game) { return detail::compiled_of(game).listing(); }

}  // namespace precept
