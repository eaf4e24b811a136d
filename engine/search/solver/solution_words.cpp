#include <precept/engine/search/solver/solution_words.hpp>

namespace precept::detail {
namespace {

/// Goes through the parts of a value in one order, to write them or to read them.
class Passage {
public:
    /// It is given each number that is there, and returns the number that belongs there.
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

Solution solution_from(std::span<const Word> words) {
    Solution solution;
    std::size_t next = 0;
    Passage([&](Word) {
        if (next == words.size()) throw InputError("a saved solution is cut short");
        return words[next++];
    }).pass(solution);
    return solution;
}

}  // namespace precept::detail
