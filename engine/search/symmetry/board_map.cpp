#include <precept/engine/search/symmetry/board_map.hpp>
#include <precept/engine/search/symmetry/stored.hpp>
#include <precept/engine/support/metered.hpp>
#include <precept/rules/plain/geometry.hpp>

#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

namespace precept {
namespace detail {
namespace {

/// A linear map of files and ranks. One that is all zeros stands for none.
struct Matrix {
    int file_by_file = 0, file_by_rank = 0, rank_by_file = 0, rank_by_rank = 0;

    bool exists() const { return file_by_file != 0 || file_by_rank != 0; }

    std::pair<int, int> operator()(int file, int rank) const {
        return {file_by_file * file + file_by_rank * rank, rank_by_file * file + rank_by_rank * rank};
    }
};

struct Motion {
    std::string_view name;
    Matrix squares;
    Matrix hexagons;  // with rank 1 at the bottom
};

/// In the order of Symmetry.
constexpr Motion motions[] = {{"quarter-turn", {0, -1, 1, 0}, {}},
                              {"half-turn", {-1, 0, 0, -1}, {-1, 0, 0, -1}},
                              {"three-quarter-turn", {0, 1, -1, 0}, {}},
                              {"mirror-files", {-1, 0, 0, 1}, {-1, 1, 0, 1}},
                              {"mirror-ranks", {1, 0, 0, -1}, {1, -1, 0, -1}},
                              {"mirror-diagonal", {0, 1, 1, 0}, {0, 1, 1, 0}},
                              {"mirror-antidiagonal", {0, -1, -1, 0}, {0, -1, -1, 0}},
                              {"sixth-turn", {}, {1, -1, 1, 0}},
                              {"third-turn", {}, {0, -1, 1, -1}},
                              {"two-thirds-turn", {}, {-1, 1, -1, 0}},
                              {"five-sixths-turn", {}, {0, 1, -1, 1}},
                              {"mirror-steep", {}, {-1, 0, -1, 1}},
                              {"mirror-shallow", {}, {1, 0, 1, -1}}};
static_assert(std::size(motions) == symmetry_count);

Matrix matrix_of(const Board& board, Symmetry symmetry) {
    const Motion& motion = motions[static_cast<int>(symmetry)];
    if (!board.hexagonal) return motion.squares;
    Matrix matrix = motion.hexagons;
    // Ranks that count from the top turn the slant round. The diagonal mirrors are defined by files and ranks alone.
    if (board.origin_top && symmetry != Symmetry::mirror_diagonal && symmetry != Symmetry::mirror_antidiagonal) {
        matrix.file_by_rank = -matrix.file_by_rank;
        matrix.rank_by_file = -matrix.rank_by_file;
    }
    return matrix;
}

/// The least file and the least rank among the images of the cells.
std::pair<int, int> corner_of(const Rules& rules, const Matrix& matrix) {
    std::pair least(std::numeric_limits<int>::max(), std::numeric_limits<int>::max());
    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) {
        const Value cell = rules.member(Rules::cell_type, n);
        const auto [file, rank] = matrix(cell % rules.board.width, cell / rules.board.width);
        least = {std::min(least.first, file), std::min(least.second, rank)};
    }
    return least;
}

}  // namespace

std::optional<BoardMap> BoardMap::of(const Rules& rules, Symmetry symmetry) {
    const Matrix matrix = matrix_of(rules.board, symmetry);
    const int width = rules.board.width;
    if (width == 0 || !matrix.exists()) return std::nullopt;
    // The image is slid back over the cells, which holes may keep away from the board's own corner.
    const auto [left, bottom] = corner_of(rules, {1, 0, 0, 1});
    const auto [moved_left, moved_bottom] = corner_of(rules, matrix);

    BoardMap map(rules, symmetry);
    map.cells_.resize(width * rules.board.height);
    std::iota(map.cells_.begin(), map.cells_.end(), 0);
    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n) {
        const Value cell = rules.member(Rules::cell_type, n);
        const auto [file, rank] = matrix(cell % width, cell / width);
        map.cells_[cell] = plain::cell_at(rules, 1 + left + file - moved_left, 1 + bottom + rank - moved_bottom);
        if (map.cells_[cell] == no_value) return std::nullopt;
    }
    for (Value from = 0; from < direction_count; ++from)
        for (Value to = 0; to < direction_count; ++to)
            if (matrix(direction_files[from], direction_ranks[from]) ==
                std::pair(direction_files[to], direction_ranks[to]))
                map.directions_[from] = to;
    return map;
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
