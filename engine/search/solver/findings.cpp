#include <precept/engine/search/solver/findings.hpp>

#include <precept/engine/compiler/machine/compiled.hpp>
#include <precept/engine/search/checkpoint/contradiction.hpp>
#include <precept/engine/support/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace precept::detail {

void Findings::Move::learn(int player, WinDistance distance) {
    distances[player].narrow(distance);
    if (distances[player].most != WinDistance::never) distances[1 - player].least = WinDistance::never;
    for (const WinDistance known : distances)
        if (known.least > known.most) throw Contradiction(fmt::format("the move {} has two values", quote(name)));
}

std::optional<Verdict> Findings::Move::verdict() const {
    const int player = distances[0].least <= distances[1].least ? 0 : 1;
    if (!distances[player].is_exact()) return std::nullopt;
    return distances[player].most == WinDistance::never ? Verdict{} : Verdict{player, distances[player].most + 1};
}

Findings::Findings(Position root) : root_(std::move(root)) {
    const std::unique_ptr<Machine> machine = compiled_of(root_.game()).machine();
    Budget unlimited({.threads = 1, .memory = 1});
    std::multimap<std::uint64_t, Move> by_replies;
    for (const LegalMove& legal : root_.legal_moves()) {
        Move move = {legal.name(), legal.apply(), {}};
        if (root_.game().players().size() == 1) move.distances[1].least = WinDistance::never;
        by_replies.emplace(machine->perft(words_of(move.position), 1, unlimited), move);
    }
    for (auto& [replies, move] : by_replies) moves_.push_back(std::move(move));
}

int Findings::fastest_win() const {
    int fastest = WinDistance::never;
    for (const Move& move : moves_) fastest = std::min(fastest, move.distances[mover()].most);
    return fastest;
}

bool Findings::is_open(int player) const {
    return std::ranges::any_of(moves_, [&](const Move& move) { return !move.distances[player].is_exact(); });
}

bool Findings::decides_root() const {
    const int fastest = fastest_win();
    if (fastest == WinDistance::never) return values_every_move();
    return std::ranges::all_of(moves_, [&](const Move& move) {
        return move.distances[mover()].is_exact() || move.distances[mover()].least > fastest;
    });
}

std::optional<std::pair<Verdict, std::string>> Findings::result() const {
    const int other = 1 - mover();
    const auto own_most = [&](const Move& move) { return move.distances[mover()].most; };
    const auto others_least = [&](const Move& move) { return move.distances[other].least; };
    if (fastest_win() != WinDistance::never)
        return std::pair(Verdict{mover()}, std::ranges::min(moves_, {}, own_most).name);
    const auto cannot_win = [&](const Move& move) { return move.distances[mover()].least == WinDistance::never; };
    const auto loses = [&](const Move& move) { return move.distances[other].most != WinDistance::never; };
    const auto safest = std::ranges::max_element(moves_, {}, others_least);
    if (std::ranges::all_of(moves_, loses)) return std::pair(Verdict{other}, safest->name);
    if (std::ranges::all_of(moves_, cannot_win) && others_least(*safest) == WinDistance::never)
        return std::pair(Verdict{}, safest->name);
    return std::nullopt;
}

std::vector<Word> Findings::words() const {
    std::vector<Word> words;
    words.reserve(moves_.size());
    for (const Move& move : moves_) {
        Word word = 0;
        for (const WinDistance distance : move.distances)
            word = word << 32 | Word(distance.least) << 16 | Word(distance.most);
        words.push_back(word);
    }
    return words;
}

void Findings::learn(std::span<const Word> words) {
    for (std::size_t move = 0; move < words.size(); ++move)
        for (const int player : {0, 1}) {
            const auto bounds = static_cast<std::uint32_t>(words[move] >> 32 * (1 - player));
            moves_[move].learn(player, {static_cast<int>(bounds >> 16), static_cast<int>(bounds & 0xffff)});
        }
}

std::vector<MoveValue> Findings::values() const {
    std::vector<MoveValue> values;
    values.reserve(moves_.size());
    for (const Move& move : moves_)
        values.push_back({move.name, move.verdict(),
                          move.verdict() ? 0 : std::min(move.distances[0].least, move.distances[1].least)});
    std::ranges::sort(values, {}, &MoveValue::move);
    return values;
}

}  // namespace precept::detail
