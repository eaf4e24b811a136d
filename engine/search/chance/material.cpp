#include <precept/engine/search/chance/material.hpp>

#include <precept/engine/search/symmetry/stored.hpp>
#include <precept/engine/support/bit_instructions.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>
#include <bit>
#include <map>

namespace precept::detail {

Material::Material(const Rules& rules) : words_(rules.position_words) {
    std::map<std::pair<std::size_t, Word>, Word> facts;  // masks, by word and salt
    std::map<std::size_t, Word> off_board;               // masks of numbers, by word
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>& arguments, std::int64_t address) {
        const bool is_number = relation.kind == Relation::Kind::function;
        // Facts with no cell, such as who holds which card, are counted by player alone.
        const bool is_loose = !is_number && relation.plane_argument < 0;
        bool is_on_board = false;
        Word salt = scramble(relation.address);
        for (int i = 0; i < relation.arguments.count; ++i) {
            const int type = rules.arguments[relation.arguments.first + i].type;
            const bool is_cell = rules.types[type].sort == Sort::cell;
            is_on_board = is_on_board || is_cell;
            if (is_loose ? type == Rules::player_type : !is_cell) salt = scramble(salt + arguments[i] + 1);
        }
        const auto word = static_cast<std::size_t>(address / 64);
        const Word mask = low_bits(bits_needed(rules, relation)) << address % 64;
        if (mask == 0) return;
        if (!is_number)
            facts[{word, salt}] |= mask;
        else if (is_on_board)
            numbers_.push_back({word, mask, salt});
        else
            off_board[word] |= mask;
    });
    for (const auto& [kind, mask] : facts) counts_.push_back({kind.first, mask, kind.second});
    for (const auto& [word, mask] : off_board) numbers_.push_back({word, mask, scramble(~word)});
}

void Material::of(std::span<const Word> positions, std::vector<Word>& into) const {
    into.assign(positions.size() / words_, 0);
    const std::size_t stride = words_;
    for (const Term term : counts_)
        for (std::size_t at = term.word; Word & sum : into) {
            sum += count_bits(positions[at] & term.mask) * term.salt;
            at += stride;
        }
    for (const Term term : numbers_)
        for (std::size_t at = term.word; Word & sum : into) {
            sum += scramble(term.salt + ((positions[at] & term.mask) >> std::countr_zero(term.mask)));
            at += stride;
        }
    for (Word& sum : into) sum = sum << 1 | 1;
}

}  // namespace precept::detail
