#include <precept/engine/search/solver/conclusion.hpp>

#include <limits>
#include <unordered_set>

namespace precept::detail {
namespace {

constexpr std::size_t longest_drawn_line = 1000;

Verdict one_ply_earlier(Verdict verdict) {
    if (verdict.plies) ++*verdict.plies;
    return verdict;
}

/// Larger is better for `mover`.
std::int64_t preference(const Verdict& verdict, int mover) {
    if (!verdict.winner) return 0;
    return (std::numeric_limits<std::int64_t>::max() - *verdict.plies) * (verdict.winner == mover ? 1 : -1);
}

/// A draw was proved for both players, and the table holds most of the moves that did it. Where it has dropped
/// them, they are proved again.
bool keeps_draw(WinSearch& search, const Position& from, const Position& to) {
    const int other = 1 - from.turn();
    const auto is_known_safe = [&](const LegalMove& move) {
        return search.known(move.apply(), other).least == WinDistance::never;
    };
    if (search.known(to, other).least == WinDistance::never) return true;
    return std::ranges::none_of(from.legal_moves(), is_known_safe) &&
           search.test({to, other, plies_of_a_whole_game}).least == WinDistance::never;
}

using KeepsVerdict = std::function<bool(const Position& from, const Position& to, const Verdict&)>;

/// At each ply, the first move that keeps the verdict.
std::vector<std::string> line_of_play(const Position& root, const Solution& solution, const KeepsVerdict& keeps,
                                      Budget& budget) {
    std::vector<std::string> line;
    std::unordered_set<Position> seen;
    Verdict verdict = solution.verdict.value();
    for (Position at = root; verdict.winner || (line.size() < longest_drawn_line && seen.insert(at).second);) {
        if (budget.spent()) throw Halted{};
        const std::vector<LegalMove> moves = at.legal_moves();
        const auto move = std::find_if(moves.begin(), moves.end(), [&](const LegalMove& tried) {
            return line.empty() ? tried.name() == solution.best.front() : keeps(at, tried.apply(), verdict);
        });
        if (move == moves.end()) break;
        line.push_back(move->name());
        at = move->apply();
        if (verdict.plies) --*verdict.plies;
    }
    return line;
}

/// Fills in the verdict and the best moves from the moves' values.
void conclude_from_moves(const Position& root, Solution& solution) {
    std::optional<Verdict> best;
    for (const MoveValue& move : solution.moves)
        if (move.verdict && (!best || preference(*move.verdict, root.turn()) > preference(*best, root.turn())))
            best = move.verdict;
    solution.verdict = best;
    solution.best.clear();
    for (const MoveValue& move : solution.moves)
        if (move.verdict == best) solution.best.push_back(move.move);
}

}  // namespace

void conclude(const Position& root, const Retrograde& table, Budget& budget, Solution& into) {
    into.moves.clear();
    for (const LegalMove& move : root.legal_moves())
        into.moves.push_back({move.name(), one_ply_earlier(table.verdict(move.apply()))});
    const auto keeps = [&](const Position&, const Position& to, const Verdict& verdict) {
        return one_ply_earlier(table.verdict(to)) == verdict;
    };
    conclude_from_moves(root, into);
    into.line = line_of_play(root, into, keeps, budget);
}

void conclude(const Findings& findings, WinSearch& search, Budget& budget, Solution& into) {
    into.moves = findings.values();
    const auto keeps = [&](const Position& from, const Position& to, const Verdict& verdict) {
        if (!verdict.winner) return from.game().players().size() == 1 || keeps_draw(search, from, to);
        const int left = *verdict.plies - 1;
        if (verdict.winner == from.turn()) return search.test({to, *verdict.winner, left}).most <= left;
        return left == 0 || search.test({to, *verdict.winner, left - 1}).least >= left;
    };
    conclude_from_moves(findings.root(), into);
    for (const Findings::Move& move : findings.moves()) {
        if (move.line.empty() || into.verdict->plies != static_cast<int>(move.line.size()) + 1) continue;
        into.line = move.line;
        into.line.insert(into.line.begin(), move.name);
        if (move.name == into.best.front()) return;
    }
    if (into.line.empty()) into.line = line_of_play(findings.root(), into, keeps, budget);
}

}  // namespace precept::detail
