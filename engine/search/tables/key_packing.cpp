#include <precept/engine/search/tables/key_packing.hpp>

#include <precept/engine/support/bit_instructions.hpp>

#include <algorithm>
#include <bit>

namespace precept::detail {
namespace {

/// The bits of a position that some effect might set, or clear.
struct Changeable {
    std::vector<Word> on;
    std::vector<Word> off;
};

/// It looks only at which relations the effects name, so it may include a bit that never changes, but never leaves out
/// one that does.
Changeable changeable_bits(const Rules& rules) {
    std::vector<bool> added(rules.relations.size);
    std::vector<bool> deleted(rules.relations.size);
    std::vector<int> effects;
    for (const Action& action : rules.actions)
        if (action.effect >= 0) effects.push_back(action.effect);
    while (!effects.empty()) {
        const Node& node = rules.nodes[effects.back()];
        effects.pop_back();
        if (node.op == Op::add_fact) added[node.value] = true;
        if (node.op == Op::delete_fact) deleted[node.value] = true;
        for (int i = 0; i < node.count; ++i) effects.push_back(node.first + i);
    }

    std::vector<Word> turn(rules.position_words);
    turn[0] = low_bits(static_cast<int>(std::bit_width(static_cast<Word>(rules.players - 1))));
    Changeable bits{turn, turn};
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>&, std::int64_t address) {
        const auto index = &relation - rules.relations.begin();
        const bool is_number = relation.kind == Relation::Kind::function;
        const Word mask = low_bits(bits_needed(rules, relation)) << address % 64;
        if (is_number || added[index]) bits.on[address / 64] |= mask;
        if (is_number || deleted[index]) bits.off[address / 64] |= mask;
    });
    return bits;
}

}  // namespace

KeyPacking::Lane::Lane(Word varying, int first_bit)
    : mask(varying), offset(first_bit), bits(std::popcount(varying)), has_gaps(mask != low_bits(bits)) {
    for (int to = 0; varying != 0; varying &= varying - 1, ++to) {
        const int from = std::countr_zero(varying);
        const int distance = from - to;
        for (int step = 0; step < 6; ++step)
            if ((distance >> step & 1) != 0) slides[step] |= Word{1} << (from - distance % (1 << step));
    }
}

Word KeyPacking::Lane::squeeze(Word word) const {
    word &= mask;
    if (!has_gaps) return word;
    for (int step = 0; step < 6; ++step) word = (word & ~slides[step]) | (word & slides[step]) >> (1 << step);
    return word;
}

Word KeyPacking::Lane::spread(Word squeezed) const {
    if (has_gaps)
        for (int step = 5; step >= 0; --step)
            squeezed = (squeezed & ~slides[step]) | (squeezed << (1 << step) & slides[step]);
    return squeezed & mask;
}

KeyPacking::KeyPacking(const Rules& rules, std::span<const Word> start, std::span<const BoardMap> maps,
                       bool trusts_legend)
    : cells_(rules.board.words), fixed_(start.begin(), start.end()) {
    std::vector<Word> varying = fixed_;
    for (const BoardMap& map : maps) {
        const std::vector<Word> image = map.position(start);
        for (std::size_t word = 0; word < image.size(); ++word) {
            varying[word] |= image[word];
            fixed_[word] &= image[word];
        }
    }
    const Changeable changeable = changeable_bits(rules);
    for (std::size_t word = 0; word < fixed_.size(); ++word) {
        fixed_[word] &= ~changeable.off[word];
        varying[word] = (varying[word] | changeable.on[word]) & ~fixed_[word];
    }

    for (int n = 0; n < rules.types[Rules::cell_type].size; ++n)
        cells_[rules.member(Rules::cell_type, n) / 64] |= Word{1} << rules.member(Rules::cell_type, n) % 64;
    if (trusts_legend) exclusive_ = find_exclusive_planes(rules);
    for (const ExclusivePlanes& set : exclusive_) {
        for (int plane = 0; plane < static_cast<int>(set.planes.size()); ++plane) {
            for (int word = 0; word < rules.board.words; ++word) {
                varying[set.planes[plane] + word] = plane < set.digits() ? cells_[word] : 0;
                fixed_[set.planes[plane] + word] = 0;
            }
        }
    }
    for (const Word mask : varying) bits_ += lanes_.emplace_back(mask, bits_).bits;

    const auto add_field = [&](std::int64_t address, Word most) {
        if (!std::has_single_bit(most + 1))
            fields_.push_back({place(address), static_cast<int>(std::bit_width(most)), most});
    };
    add_field(0, rules.players - 1);
    each_stored(rules, [&](const Relation& relation, const std::vector<Value>&, std::int64_t address) {
        if (relation.kind != Relation::Kind::function) return;
        const Type& type = rules.types[relation.value_type];
        if (type.high > type.low) add_field(address, std::int64_t{type.high} - type.low);
    });
}

bool KeyPacking::are_keys(std::span<const Word> keys) const {
    const std::size_t key_words = words();
    const Word spare_bits = ~low_bits(bits_ - 64 * static_cast<int>(key_words - 1));
    for (const Word* key = keys.data(); key != keys.data() + keys.size(); key += key_words) {
        if (key[0] % 2 == 0 || (key[key_words - 1] & spare_bits) != 0) return false;
        for (const auto [offset, bits, most] : fields_) {
            Word value = key[offset / 64] >> offset % 64;
            if (offset % 64 + bits > 64) value |= key[offset / 64 + 1] << (64 - offset % 64);
            if ((value & low_bits(bits)) > most) return false;
        }
    }
    return true;
}

int KeyPacking::place(std::int64_t address) const {
    const Lane& lane = lanes_[address / 64];
    const int bit = static_cast<int>(address % 64);
    return (lane.mask >> bit & 1) != 0 ? lane.offset + std::popcount(lane.mask & low_bits(bit)) : -1;
}

// Both directions go a lane at a time over the whole batch, so that the inner loops have nothing to look up.

void KeyPacking::pack(std::span<Word> positions, Word* keys) const {
    const std::size_t stride = position_words();
    const std::size_t key_words = words();
    const std::size_t count = positions.size() / stride;
    const bool is_quick = has_quick_bit_instructions;
    for (const ExclusivePlanes& set : exclusive_)
        for (int word = 0; word < static_cast<int>(cells_.size()); ++word)
            if (!set.fold(positions, stride, word, cells_[word])) throw LegendBroken{};

    std::fill_n(keys, count * key_words, 0);
    for (std::size_t i = 0; i < count; ++i) keys[i * key_words] = 1;
    for (std::size_t word = 0; word < stride; ++word) {
        const Lane lane = lanes_[word];
        const int shift = lane.offset % 64;
        if (lane.bits == 0) continue;
        for (std::size_t i = 0, at = lane.offset / 64; i < count; ++i, at += key_words) {
            const Word bits = positions[i * stride + word];
            const Word squeezed = is_quick ? extract_bits(bits, lane.mask) : lane.squeeze(bits);
            keys[at] |= squeezed << shift;
            if (shift + lane.bits > 64) keys[at + 1] |= squeezed >> (64 - shift);
        }
    }
}

void KeyPacking::unpack(const Word* keys, std::span<Word> positions) const {
    const std::size_t stride = position_words();
    const std::size_t key_words = words();
    const std::size_t count = positions.size() / stride;
    const bool is_quick = has_quick_bit_instructions;
    for (std::size_t word = 0; word < stride; ++word) {
        const Lane lane = lanes_[word];
        const Word fixed = fixed_[word];
        const int shift = lane.offset % 64;
        for (std::size_t i = 0, at = lane.offset / 64; i < count; ++i, at += key_words) {
            Word squeezed = lane.bits == 0 ? 0 : keys[at] >> shift;
            if (shift + lane.bits > 64) squeezed |= keys[at + 1] << (64 - shift);
            positions[i * stride + word] =
                (is_quick ? deposit_bits(squeezed, lane.mask) : lane.spread(squeezed)) | fixed;
        }
    }
    for (const ExclusivePlanes& set : exclusive_)
        for (int word = 0; word < static_cast<int>(cells_.size()); ++word)
            set.unfold(positions, stride, word, cells_[word]);
}

}  // namespace precept::detail
