#include <precept/engine/machine/machines.hpp>
#include <precept/engine/machine/playouts.hpp>
#include <precept/rules/plain/moves.hpp>

namespace precept::detail {
namespace {

class PlainMachine final : public Machine {
public:
    explicit PlainMachine(const Rules& rules) : rules_(rules) {}

    void expand(std::span<const Word> positions, Expansion& into) override {
        into = {};
        for (std::size_t at = 0; at < positions.size(); at += rules_.position_words) {
            const Table<Successor> moves = successors(&positions[at]);
            for (const Successor& move : moves) {
                into.children.insert(into.children.end(), move.position.begin(), move.position.end());
                into.parents.push_back(static_cast<std::uint32_t>(into.outcomes.size()));
            }
            into.outcomes.push_back(moves.empty() ? plain::outcome(rules_, &positions[at]) : Outcome{});
        }
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        into.clear();
        for (std::size_t at = 0; at < positions.size(); at += rules_.position_words)
            into.push_back(plain::outcome(rules_, &positions[at]));
    }

    Table<Successor> successors(const Word* position) override { return plain::legal_moves(rules_, position); }

    std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) override {
        return perft_by_children(*this, rules_.position_words, positions, depth, budget);
    }

    void playouts(const Word* position, std::uint64_t seed, int count, Budget& budget, Tally& into) override {
        playouts_by_expansion(*this, {position, static_cast<std::size_t>(rules_.position_words)}, seed, count, budget,
                              into);
    }

private:
    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Machine> make_plain_machine(const Rules& rules) { return std::make_unique<PlainMachine>(rules); }

void name_moves(const Rules& rules, const Word* position, Table<Successor>& moves) {
    for (Successor& move : moves) move.name = plain::name_of(rules, position, move.binding);
    plain::sort_and_merge(rules, moves);
}

std::uint64_t perft_by_children(Machine& machine, int words, std::span<const Word> positions, int depth,
                                Budget& budget) {
    if (depth == 0) return positions.size() / words;
    std::uint64_t leaves = 0;
    Expansion expansion;
    for (; !positions.empty() && !budget.spent(); positions = positions.subspan(words)) {
        machine.expand(positions.first(words), expansion);
        leaves += machine.perft(expansion.children, depth - 1, budget);
    }
    return leaves;
}

}  // namespace precept::detail
