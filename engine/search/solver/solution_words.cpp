#include <precept/engine/search/solver/solution_words.hpp>

#include <algorithm>
#include <functional>

namespace precept::detail {
namespace {

/// Goes through the parts of a value in one order, to write them or to read them.
class Passage {
public:
    /// `exchange` is given each number of the value in turn, and returns the number to put in its place.
    explicit Passage(std::function<Word(Word)> exchange) : exchange_(std::move(exchange)) {}

    template <class Number>
        requires std::is_scalar_v<Number>
    void pass(Number& number) {
        number = static_cast<Number>(exchange_(static_cast<Word>(number)));
    }

    template <class T>
    void pass(std::optional<T>& value) {
        if (exchange_(value ? 1 : 0) != 0) pass(value ? *value : value.emplace());
    }

    void pass(std::ranges::range auto& list) {
        for (Word size = exchange_(list.size()), n = 0; n < size; ++n) {
            if (n == list.size()) list.push_back({});
            pass(list[n]);
        }
    }

    void pass(Verdict& verdict) { pass_all(verdict.winner, verdict.plies); }
    void pass(MoveValue& value) { pass_all(value.move, value.verdict, value.undecided_plies); }
    void pass(Solution& found) {
        pass_all(found.verdict, found.best, found.moves, found.line, found.method, found.positions, found.nodes);
    }

private:
    void pass_all(auto&... parts) { (pass(parts), ...); }

    std::function<Word(Word)> exchange_;
};

}  // namespace

std::vector<Word> words_of(Solution solution) {
    std::vector<Word> words;
    Passage([&](Word word) { return words.emplace_back(word); }).pass(solution);
    return words;
}

std::optional<Solution> solution_from(std::span<const Word> words) {
    struct OutOfWords {};
    Solution solution;
    std::size_t next = 0;
    try {
        Passage([&](Word) { return next < words.size() ? words[next++] : throw OutOfWords{}; }).pass(solution);
    } catch (const OutOfWords&) {
        return std::nullopt;
    }
    if (next < words.size()) return std::nullopt;
    return solution;
}

bool fits_position(const Solution& solution, const Position& position) {
    const auto is_sound = [&](const Verdict& verdict) {
        const int winner = verdict.winner.value_or(0);
        return winner >= 0 && winner < std::ssize(position.game().players()) && verdict.plies.value_or(0) >= 0;
    };
    const auto has_sound_verdict = [&](const MoveValue& value) { return is_sound(value.verdict.value_or(Verdict{})); };
    const auto is_move = [&](const std::string& name) {
        return std::ranges::count(solution.moves, name, &MoveValue::move) > 0;
    };
    return solution.verdict && is_sound(*solution.verdict) && !solution.best.empty() &&
           std::ranges::equal(solution.moves, position.legal_moves(), {}, &MoveValue::move, &LegalMove::name) &&
           std::ranges::all_of(solution.moves, has_sound_verdict) && std::ranges::all_of(solution.best, is_move);
}

}  // namespace precept::detail
