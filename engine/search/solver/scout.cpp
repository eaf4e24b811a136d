#include <precept/engine/search/solver/scout.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

constexpr std::uint64_t work_of_a_call = 16;

}  // namespace

Scout::Scout(const Game& game, Worker& worker)
    : worker_(worker), words_(rules_of(game).position_words), lookout_(rules_of(game), compiled_of(game)) {}

std::span<const Scout::Report> Scout::look(const Word* position, bool is_thorough, Metered<Word>& children) {
    if (lookout_.look(position, outlook_, children))
        work_ += 4 + outlook_.count;
    else
        look_by_machine(position, is_thorough, children);
    return {outlook_.reports.data(), outlook_.count};
}

float Scout::share_of_wins(const Word* position, int player, int games, Budget& budget) {
    Tally tally = {.wins = {0, 0}, .losses = {0, 0}};
    worker_.machine().playouts(position, {work_, games, 512}, budget, tally);
    const std::uint64_t work = 4 * work_of_a_call + tally.plies / (lookout_.can_see() ? 4 : 1);
    work_ += work;
    work_of_a_game_ += (static_cast<float>(work) / static_cast<float>(games) - work_of_a_game_) / 16;
    return static_cast<float>(tally.wins[player]) / static_cast<float>(games);
}

void Scout::look_by_machine(const Word* position, bool is_thorough, Metered<Word>& children) {
    const std::vector<Word>& made = worker_.expand({position, words_}).children;
    const std::size_t moves = outlook_.count = made.size() / words_;
    outlook_.make_room(moves, words_, children);
    std::ranges::copy(made, children.begin());
    work_ += work_of_a_call + moves;
    // A small batch keeps the grandchildren few, where a position has thousands of moves.
    const std::size_t at_once = std::max<std::size_t>(1, is_thorough ? (1 << 16) / (made.size() + 1) : moves);
    for (std::size_t first = 0; first < moves; first += at_once) {
        const std::size_t count = std::min(at_once, moves - first);
        const Expansion& next = worker_.expand({&children[first * words_], count * words_}, !is_thorough);
        for (std::size_t n = 0; n < count; ++n) outlook_.reports[first + n] = {next.outcomes[n]};
        for (const std::uint32_t parent : next.parents) ++outlook_.reports[first + parent].replies;
        work_ += work_of_a_call + next.parents.size() / 4;
    }
}

}  // namespace precept::detail
