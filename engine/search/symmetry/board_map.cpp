#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/support/metered.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace precept {
namespace detail {
namespace {

/// Swap files and ranks or not, then reverse each or not.
struct Motion {
    std::string_view name;
    bool transposes;
    bool reverses_files;
    bool reverses_ranks;

    /// Maps coordinates that run from 0 to `files` and `ranks`; or, if both are 0, an offset.
    std::pair<int, int> operator()(int file, int rank, int files, int ranks) const {
        if (transposes) std::swap(file, rank);
        return {reverses_files ? files - file : file, reverses_ranks ? ranks - rank : rank};
    }
};

/// In the order of Symmetry.
constexpr Motion motions[] = {{"quarter-turn", true, true, false},       {"half-turn", false, true, true},
                              {"three-quarter-turn", true, false, true}, {"mirror-files", false, true, false},
                              {"mirror-ranks", false, false, true},      {"mirror-diagonal", true, false, false},
                              {"mirror-antidiagonal", true, true, true}};

/// The smallest rectangle around the cells, which holes can make smaller than the board.
struct Box {
    int left, right, bottom, top;

    explicit Box(const Rules& rules) : left(rules.board.width), right(0), bottom(rules.board.height), top(0) {
        for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) {
            const Value cell = rules.member(Rules::cell_type, n);
            left = std::min(left, cell % rules.board.width);
            right = std::max(right, cell % rules.board.width);
            bottom = std::min(bottom, cell / rules.board.width);
            top = std::max(top, cell / rules.board.width);
        }
    }
};

}  // namespace

std::optional<BoardMap> BoardMap::of(const Rules& rules, Symmetry symmetry) {
    const Motion& motion = motions[static_cast<int>(symmetry)];
    const int width = rules.board.width;
    if (width == 0) return std::nullopt;
    const Box box(rules);
    const int files = box.right - box.left;
    const int ranks = box.top - box.bottom;
    if (motion.transposes && files != ranks) return std::nullopt;

    BoardMap map(rules, symmetry);
    map.cells_.resize(width * rules.board.height);
    std::iota(map.cells_.begin(), map.cells_.end(), 0);
    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) {
        const Value cell = rules.member(Rules::cell_type, n);
        const auto [file, rank] = motion(cell % width - box.left, cell / width - box.bottom, files, ranks);
        map.cells_[cell] = box.left + file + width * (box.bottom + rank);
    }
    for (Value from = 0; from < direction_count; ++from)
        for (Value to = 0; to < direction_count; ++to)
            if (motion(direction_files[from], direction_ranks[from], 0, 0) ==
                std::pair(direction_files[to], direction_ranks[to]))
                map.directions_[from] = to;
    return map.keeps_types() ? std::optional(std::move(map)) : std::nullopt;
}

bool BoardMap::keeps_types() const {
    for (int index = 0; index < rules_->types.size; ++index) {
        const Type& type = rules_->types[index];
        for (int n = 0; is_spatial(type.sort) && n < type.size; ++n)
            if (rules_->place(index, (*this)(type.sort, rules_->member(index, n))) < 0) return false;
    }
    return true;
}

Value BoardMap::operator()(Sort sort, Value value) const {
    if (value == no_value || !is_spatial(sort)) return value;
    return sort == Sort::cell ? cells_[value] : directions_[value];
}

std::int64_t BoardMap::address(const Relation& relation, std::vector<Value> arguments) const {
    for (int i = 0; i < relation.arguments.count; ++i)
        arguments[i] = (*this)(rules_->types[rules_->arguments[relation.arguments.first + i].type].sort, arguments[i]);
    return rules_->address(relation, arguments.data());
}

std::vector<Word> BoardMap::position(std::span<const Word> words) const {
    std::vector<Word> image(words.size());
    image[0] = words[0];
    each_stored(*rules_, [&](const Relation& relation, const std::vector<Value>& arguments, std::int64_t from) {
        Word stored = words[from / 64] >> from % 64 & low_bits(relation.width);
        if (relation.kind == Relation::Kind::function) {
            const Type& type = rules_->types[relation.value_type];
            if (is_spatial(type.sort)) stored = (*this)(type.sort, static_cast<Value>(stored) + type.low) - type.low;
        }
        const std::int64_t to = address(relation, arguments);
        image[to / 64] |= stored << to % 64;
    });
    return image;
}

void each_stored(const Rules& rules,
                 const std::function<void(const Relation&, const std::vector<Value>&, std::int64_t)>& visit) {
    for (const Relation& relation : rules.relations) {
        if (relation.timeless || relation.kind == Relation::Kind::derived) continue;
        const auto type_of = [&](int i) { return rules.arguments[relation.arguments.first + i].type; };
        std::int64_t tuples = 1;
        for (int i = 0; i < relation.arguments.count; ++i) tuples *= rules.types[type_of(i)].size;
        std::vector<Value> arguments(relation.arguments.count);
        for (std::int64_t tuple = 0; tuple < tuples; ++tuple) {
            std::int64_t digits = tuple;
            for (int i = 0; i < relation.arguments.count; ++i) {
                const int size = rules.types[type_of(i)].size;
                arguments[i] = rules.member(type_of(i), static_cast<int>(digits % size));
                digits /= size;
            }
            visit(relation, arguments, rules.address(relation, arguments.data()));
        }
    }
}

int bits_needed(const Rules& rules, const Relation& relation) {
    if (relation.kind != Relation::Kind::function) return 1;
    const Type& type = rules.types[relation.value_type];
    return static_cast<int>(
        std::bit_width(static_cast<Word>(std::max<std::int64_t>(0, std::int64_t{type.high} - type.low))));
}

}  // namespace detail

std::string_view name_of(Symmetry symmetry) { return detail::motions[static_cast<int>(symmetry)].name; }

std::vector<Symmetry> symmetries(const Game& game, const Limits& limits) {
    detail::Budget budget(limits);
    std::vector<detail::BoardMap> maps;
    detail::until_halted(budget,
                         [&] { maps = detail::prove_symmetries(detail::rules_of(game), budget).value_or(maps); });
    std::vector<Symmetry> found(maps.size());
    std::transform(maps.begin(), maps.end(), found.begin(), std::mem_fn(&detail::BoardMap::symmetry));
    return found;
}

Position transformed(const Position& position, Symmetry symmetry) {
    const auto map = detail::BoardMap::of(detail::rules_of(position.game()), symmetry);
    if (!map)
        throw InputError(std::string(name_of(symmetry)) + " does not map the board of " + position.game().name() +
                         " onto itself");
    return detail::position_from(position.game(), map->position(detail::words_of(position)));
}

}  // namespace precept
