#include <precept/engine/search/states/grade.hpp>

#include <precept/engine/search/symmetry/stored.hpp>
#include <precept/engine/support/bit_instructions.hpp>
#include <precept/engine/support/scramble.hpp>

#include <map>

namespace precept::detail {
namespace {

/// The facts of each predicate, and those of all together.
std::vector<std::vector<Word>> masks_to_count(const Rules& rules) {
    std::map<const Relation*, std::vector<Word>> masks;
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>&, std::int64_t address) {
        if (relation.kind != Relation::Kind::predicate) return;
        for (const Relation* const counted : {&relation, static_cast<const Relation*>(nullptr)})
            masks.try_emplace(counted, rules.position_words).first->second[address / 64] |= Word{1} << address % 64;
    });
    std::vector<std::vector<Word>> all;
    all.reserve(masks.size());
    for (auto& [relation, mask] : masks) all.push_back(std::move(mask));
    return all;
}

}  // namespace

Grade::Grade(std::vector<Word> mask, const Position& start, const Position& next)
    : mask_(std::move(mask)), first_(count(words_of(start).data())), step_(count(words_of(next).data()) - first_) {}

std::optional<Grade> Grade::guess(const Position& start) {
    constexpr int games = 8;
    constexpr std::size_t most_plies = 64;
    const std::vector<LegalMove> first_moves = start.legal_moves();
    if (first_moves.empty()) return std::nullopt;
    std::vector<Grade> grades;
    for (std::vector<Word>& mask : masks_to_count(rules_of(start.game())))
        if (Grade grade(std::move(mask), start, first_moves[0].apply()); grade.step_ != 0) grades.push_back(grade);

    std::uint64_t random = 0;
    for (int game = 0; game < games; ++game) {
        std::vector<LegalMove> moves = first_moves;
        for (std::size_t ply = 1; ply < most_plies && !moves.empty() && !grades.empty(); ++ply) {
            for (const LegalMove& move : moves)
                std::erase_if(grades, [&](const Grade& grade) { return !grade.holds(words_of(move.apply()), ply); });
            moves = moves[random_below(next_random(random), moves.size())].apply().legal_moves();
        }
    }
    return grades.empty() ? std::nullopt : std::optional(grades.front());
}

inline std::int64_t Grade::count(const Word* position) const {
    Word facts = 0;
    for (std::size_t word = 1; word < mask_.size(); ++word) facts += count_bits(position[word] & mask_[word]);
    return static_cast<std::int64_t>(facts);
}

bool Grade::holds(std::span<const Word> positions, std::size_t ply) const {
    const std::int64_t expected = first_ + step_ * static_cast<std::int64_t>(ply);
    bool all_hold = true;
    for (std::size_t at = 0; at < positions.size(); at += mask_.size()) all_hold &= count(&positions[at]) == expected;
    return all_hold;
}

}  // namespace precept::detail
