#include <precept/engine/compiler/machine/machines.hpp>
#include <precept/engine/compiler/machine/playouts.hpp>
#include <precept/engine/support/work.hpp>
#include <precept/rules/plain/moves.hpp>

#include <algorithm>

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
                if (rules_.has_chance) into.weights.push_back(move.weight);
            }
            into.outcomes.push_back(moves.empty() ? plain::outcome(rules_, &positions[at]) : Outcome{});
        }
    }

    void judge(std::span<const Word> positions, std::vector<Outcome>& into) override {
        into.clear();
        for (std::size_t at = 0; at < positions.size(); at += rules_.position_words)
            into.push_back(plain::outcome(rules_, &positions[at]));
    }

    void mobility(std::span<const Word>, std::span<int> into) override { std::ranges::fill(into, 0); }

    void list(std::span<const Word> positions, TreeNodes& into) override {
        const MoveNumbers numbers(rules_);
        std::vector<Outcome>& outcomes = into.outcomes;
        outcomes.clear();
        into.moves.clear();
        for (std::size_t at = 0; at < positions.size(); at += rules_.position_words) {
            const Table<Successor> moves = successors(&positions[at]);
            for (const Successor& move : moves)
                add_numbered(rules_, numbers, static_cast<std::uint32_t>(outcomes.size()), move.binding, into.moves);
            outcomes.push_back(moves.empty() ? plain::outcome(rules_, &positions[at]) : Outcome{});
        }
        set_kinds(rules_, numbers, positions, into);
    }

    void apply(std::span<const Word> positions, const MoveList& moves, std::vector<Word>& children) override {
        const MoveNumbers numbers(rules_);
        children.clear();
        for (std::size_t move = 0; move < moves.size(); ++move) {
            const Binding binding = binding_of(rules_, numbers, moves[move]);
            const Word* const parent = &positions[std::size_t{moves.parent(move)} * rules_.position_words];
            const Table<Word> child = plain::position_after(rules_, parent, binding);
            children.insert(children.end(), child.begin(), child.end());
        }
    }

    std::uint64_t fallbacks() const override { return 0; }

    Table<Successor> successors(const Word* position) override {
        constexpr std::uint64_t nanoseconds_for_a_binding = 40;
        plain::Evaluator evaluator(rules_, position, plain::turn_of(position));
        Table<Successor> moves = plain::legal_moves(evaluator);
        count_nanoseconds(nanoseconds_for_a_binding * (1 + evaluator.work_done()));
        return moves;
    }

    std::uint64_t perft(std::span<const Word> positions, int depth, Budget& budget) override {
        return perft_by_children(*this, rules_.position_words, positions, depth, budget);
    }

    void playouts(const Word* position, Games games, Budget& budget, Tally& into) override {
        playouts_by_expansion(*this, {position, static_cast<std::size_t>(rules_.position_words)}, games, budget, into);
    }

private:
    const Rules& rules_;
};

}  // namespace

std::unique_ptr<Machine> make_plain_machine(const Rules& rules) { return std::make_unique<PlainMachine>(rules); }

}  // namespace precept::detail
