#include <precept/engine/search/learning/features.hpp>

#include <precept/engine/mirror/values/atoms.hpp>
#include <precept/engine/support/scramble.hpp>
#include <precept/rules/plain/geometry.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace precept::detail {
namespace {

constexpr std::size_t most_states = 32;
constexpr int most_quantities = 64;
constexpr int most_patterns = 256;  // of one tuple
constexpr int longest_tuple = 5;

bool is_in_positions(const Relation& relation) {
    return !relation.timeless && relation.kind != Relation::Kind::derived;
}

/// Calls `visit(address, cell)` for each fact or value of a relation. The cell is its last cell argument, or -1.
template <class Visit>
void each_place(const Rules& rules, const Relation& relation, Visit visit, int argument = 0, std::int64_t offset = 0,
                Value cell = -1) {
    if (argument == relation.arguments.count) return visit(relation.address + offset, cell);
    const auto [type, stride] = rules.arguments[relation.arguments.first + argument];
    for (int n = 0; n < rules.types[type].size; ++n) {
        const Value member = rules.member(type, n);
        each_place(rules, relation, visit, argument + 1, offset + stride * rules.place(type, member),
                   rules.types[type].sort == Sort::cell ? member : cell);
    }
}

/// The cells from `first` on, a step of so many files and ranks at a time, up to an edge or a hole.
std::vector<Value> line_from(const Rules& rules, Value first, int files, int ranks) {
    std::vector<Value> line;
    for (Value cell = first; cell != no_value;
         cell = plain::cell_at(rules, cell % rules.board.width + 1 + files, cell / rules.board.width + 1 + ranks))
        line.push_back(cell);
    return line;
}

}  // namespace

Features::Features(const Rules& rules, const Survey& survey)
    : bits(std::size_t{64} * rules.position_words),
      uses(static_cast<std::size_t>(rules.board.width) * rules.board.height) {
    find_cells(rules);
    find_states(rules, survey);
    find_quantities(rules);
    find_tuples(rules);
}

void Features::find_cells(const Rules& rules) {
    const std::vector<bool> is_drawn = drawn_relations(rules);
    std::vector<Word> keys_given(uses.size());
    for (int index = 0; index < rules.relations.size; ++index) {
        const Relation& relation = rules.relations[index];
        if (!is_in_positions(relation) || !(is_drawn[index] || rules.legend.empty())) continue;
        // Every cell has its bits in the same order, so that equal states have equal keys.
        each_place(rules, relation, [&](std::int64_t address, Value cell) {
            for (int bit = 0; bit < relation.width && cell >= 0; ++bit)
                bits[address + bit] = {.key = scramble(++keys_given[cell]), .cell = cell};
        });
    }
}

void Features::find_states(const Rules& rules, const Survey& survey) {
    const auto words = static_cast<std::size_t>(rules.position_words);
    std::vector<std::vector<Word>> boards;
    std::map<Word, int> counts;
    for (std::size_t at = 0; at < survey.positions.size(); at += words) {
        std::vector<Word>& keys = boards.emplace_back(uses.size());
        for (std::size_t word = 1; word < words; ++word)
            for (Word set = survey.positions[at + word]; set != 0; set &= set - 1)
                if (const Bit& bit = bits[64 * word + std::countr_zero(set)]; bit.cell >= 0) keys[bit.cell] ^= bit.key;
        for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) ++counts[keys[rules.member(Rules::cell_type, n)]];
    }
    std::vector<std::pair<Word, int>> commonest(counts.begin(), counts.end());
    std::ranges::stable_sort(commonest, std::greater(), &std::pair<Word, int>::second);
    states = static_cast<int>(std::clamp<std::size_t>(commonest.size(), 1, most_states));
    for (int state = 0; state < states && !commonest.empty(); ++state) {
        std::size_t slot = commonest[state].first % slots_.size();
        while (slots_[slot].state >= 0) slot = (slot + 1) % slots_.size();
        slots_[slot] = {commonest[state].first, state};
    }

    const auto occupied = [&](std::size_t board) {
        return std::ranges::count_if(boards[board], [&](Word key) { return state_of(key) > 0; });
    };
    for (std::size_t board = 1; board < boards.size() && !has_captures; ++board) {
        const bool is_new_game = std::equal(rules.start.begin(), rules.start.end(), &survey.positions[board * words]);
        has_captures = !is_new_game && occupied(board) < occupied(board - 1);
    }
}

void Features::find_quantities(const Rules& rules) {
    quantities = states - 1;
    for (const Relation& relation : rules.relations) {
        if (!is_in_positions(relation) || relation.plane_argument >= 0) continue;
        if (quantities + relation.bits / relation.width > most_quantities) continue;
        if (relation.kind == Relation::Kind::function && rules.types[relation.value_type].sort != Sort::number)
            continue;
        each_place(rules, relation, [&](std::int64_t address, Value) {
            for (int bit = 0; bit < relation.width; ++bit) {
                bits[address + bit].quantity = quantities;
                bits[address + bit].amount = std::ldexp(1.0F, bit);
            }
            ++quantities;
        });
    }
}

int Features::add_weights(std::size_t cells) {
    int patterns = 1;
    while (cells-- > 0) patterns *= states;
    return std::exchange(weights, weights + patterns);
}

void Features::add_tuple(std::span<const Value> cells, int shared) {
    int scale = 1;
    for (const Value cell : cells)
        uses[cell].push_back({static_cast<int>(tuples.size()), std::exchange(scale, scale * states)});
    tuples.push_back({add_weights(cells.size()), shared});
}

// Tuples are as long as their patterns allow. With many kinds of piece there are too many to learn in a short time.
void Features::find_tuples(const Rules& rules) {
    std::size_t length = 1;
    while (length < longest_tuple && std::pow(states, length + 1) <= most_patterns) ++length;
    const Type& cells = rules.types[Rules::cell_type];
    for (int n = 0; n < cells.size && states > 1; ++n) add_tuple(std::array{rules.member(Rules::cell_type, n)}, -1);
    if (states == 1 || length < 3) return;

    for (const auto& [files, ranks] : {std::pair(1, 0), std::pair(0, 1), std::pair(1, 1), std::pair(-1, 1)}) {
        std::map<std::size_t, int> shared;  // by length
        for (int n = 0; n < cells.size; ++n) {
            const Value first = rules.member(Rules::cell_type, n);
            if (line_from(rules, first, -files, -ranks).size() > 1) continue;
            const std::vector<Value> line = line_from(rules, first, files, ranks);
            const std::size_t size = std::min(length, line.size());
            if (size < 2) continue;
            if (!shared.contains(size)) shared[size] = add_weights(size);
            for (std::size_t at = 0; at + size <= line.size(); ++at)
                add_tuple(std::span(line).subspan(at, size), shared[size]);
        }
    }
}

}  // namespace precept::detail
