#include <precept/engine/search/chance/branching.hpp>

#include <precept/engine/search/tables/key_table.hpp>
#include <precept/rules/plain/moves.hpp>

#include <fmt/format.h>

namespace precept::detail {
namespace {

/// For each parent, the total weight of its children, which is 0 unless chance chooses.
void add_up_weights(const Expansion& expansion, std::vector<Word>& totals) {
    totals.assign(expansion.outcomes.size(), 0);
    for (std::size_t child = 0; child < expansion.weights.size(); ++child)
        totals[expansion.parents[child]] += expansion.weights[child];
}

double sign_of_mover(const Word* position) { return plain::turn_of(position) == 0 ? 1 : -1; }

}  // namespace

Branching::Branching(const Position& start, const Keying& keying, Crew& crew, std::optional<bool> folds)
    : game_(start.game()),
      keying_(keying),
      crew_(crew),
      words_(keying.position_words()),
      material_(rules_of(game_)),
      desks_(crew.size(), Desk(words_, crew.budget())) {
    folds_ = folds ? *folds : is_folding_worthwhile(start);
}

// Searches breadth first from the start, and counts how often chance leads to a position that was met before.
bool Branching::is_folding_worthwhile(const Position& start) {
    constexpr std::size_t sample_size = 16384;
    constexpr std::size_t keys_at_once = 256;
    const std::size_t words = keying_.words();
    KeyTable met({keying_.bits()}, crew_.budget());
    std::vector<Word> queue = keying_.key_of(words_of(start));
    std::size_t outcomes = 0;
    std::size_t met_again = 0;
    const Visit count = [&](const Branches& branches) {
        met.make_room(branches.children());
        for (std::size_t child = 0; child < branches.children(); ++child) {
            const Word* const key = &branches.keys[child * words];
            const bool is_new = met.insert(key, met.shape().hash(key)).second;
            if (is_new) queue.insert(queue.end(), key, key + words);
            if (std::abs(branches.choice_with(child).odds) == 1) continue;
            ++outcomes;
            if (!is_new) ++met_again;
        }
    };
    for (std::size_t done = 0; done < queue.size() && met.size() < sample_size;) {
        const std::size_t taken = std::min(queue.size() - done, keys_at_once * words);
        branch(crew_.worker(0), std::vector(&queue[done], &queue[done] + taken), count);
        done += taken;
    }
    return 3 * met_again < outcomes;
}

void Branching::branch(Worker& worker, std::span<const Word> keys, const Visit& visit) {
    Desk& desk = desks_[worker.number()];
    keying_.expand(worker, keys, false, desk.positions, [&](std::size_t, const Expansion& expansion) {
        add_vertices(desk, expansion);
        for (std::size_t first = 0, count = 0; first < desk.thrown.choices().size(); first += count) {
            count = std::min(worker.batch(), desk.thrown.choices().size() - first);
            fold(desk, first, worker.expand(desk.thrown.positions().subspan(first * words_, count * words_)));
        }
        desk.branches.choice_of.assign(desk.children.choices().begin(), desk.children.choices().end());
        material_.of(desk.children.positions(), desk.branches.child_materials);
        desk.branches.keys = keying_.encode(desk.children.positions(), desk.keys);
        visit(desk.branches);
    });
}

std::span<const Word> Branching::materials(Worker& worker, std::span<const Word> keys) {
    Desk& desk = desks_[worker.number()];
    keying_.decode(keys, desk.positions);
    material_.of(desk.positions, desk.branches.materials);
    return desk.branches.materials;
}

void Branching::add_vertices(Desk& desk, const Expansion& expansion) const {
    Branches& branches = desk.branches;
    branches.ends.clear();
    branches.choices.clear();
    desk.children.clear();
    desk.thrown.clear();
    desk.children.make_room(expansion.parents.size());
    desk.thrown.make_room(folds_ ? expansion.parents.size() : 0);
    material_.of(desk.positions, desk.branches.materials);
    add_up_weights(expansion, desk.totals);

    const auto add_choice = [&](std::uint32_t vertex, double odds) {
        branches.choices.emplace_back().vertex = vertex;
        branches.choices.back().odds = odds;
        return static_cast<std::uint32_t>(branches.choices.size() - 1);
    };
    desk.turn_choices.resize(expansion.outcomes.size());
    for (std::uint32_t vertex = 0; vertex < expansion.outcomes.size(); ++vertex) {
        const Word* const position = &desk.positions[vertex * words_];
        if (expansion.outcomes[vertex].finished())
            branches.ends.push_back({vertex, payoff(position, expansion.outcomes[vertex])});
        else if (desk.totals[vertex] == 0)
            desk.turn_choices[vertex] = add_choice(vertex, sign_of_mover(position));
    }
    for (std::size_t child = 0; child < expansion.parents.size(); ++child) {
        const std::uint32_t vertex = expansion.parents[child];
        const Word* const position = &expansion.children[child * words_];
        if (desk.totals[vertex] == 0) {
            desk.children.add(desk.turn_choices[vertex], position);
            continue;
        }
        const std::uint32_t choice = add_choice(
            vertex, static_cast<double>(expansion.weights[child]) / static_cast<double>(desk.totals[vertex]));
        (folds_ ? desk.thrown : desk.children).add(choice, position);
    }
}

/// Takes in the expansion of the thrown positions from `first` on. Those that are no player's turn stay vertices.
void Branching::fold(Desk& desk, std::size_t first, const Expansion& expansion) const {
    add_up_weights(expansion, desk.totals);
    desk.children.make_room(expansion.outcomes.size() + expansion.parents.size());
    for (std::size_t n = 0; n < expansion.outcomes.size(); ++n) {
        const Word* const position = &desk.thrown.positions()[(first + n) * words_];
        const std::uint32_t choice = desk.thrown.choices()[first + n];
        if (expansion.outcomes[n].finished() || desk.totals[n] > 0)
            desk.children.add(choice, position);
        else
            desk.branches.choices[choice].odds *= sign_of_mover(position);
    }
    for (std::size_t child = 0; child < expansion.parents.size(); ++child)
        if (const std::uint32_t n = expansion.parents[child]; desk.totals[n] == 0)
            desk.children.add(desk.thrown.choices()[first + n], &expansion.children[child * words_]);
}

double Branching::payoff(const Word* position, Outcome outcome) const {
    const Table<Value> payoffs = plain::payoffs(rules_of(game_), position, outcome);
    if (payoffs.size == 2 && payoffs[0] != -payoffs[1])
        throw InputError(
            fmt::format("{} can end with payoffs of {} and {}, which do not sum to zero, so it has no single value",
                        game_.name(), payoffs[0], payoffs[1]));
    return payoffs[0];
}

}  // namespace precept::detail
