#include <precept/engine/planner/search/packing.hpp>
#include <precept/engine/planner/store/bits.hpp>

namespace precept::detail::planning {

Packing::Packing(const GroundTask& task, const std::vector<Facts>& groups) : fields_(task.facts.size()) {
    // Wide fields go first, and narrow ones fill the gaps that they leave.
    std::vector<const Facts*> widest_first;
    widest_first.reserve(groups.size());
    for (const Facts& group : groups) widest_first.push_back(&group);
    std::sort(widest_first.begin(), widest_first.end(),
              [](auto* a, auto* b) { return std::pair(b->size(), a) < std::pair(a->size(), b); });

    std::vector<int> used(1);  // bits, by word
    int word = 0;
    int last_width = 0;
    for (const Facts* group : widest_first) {
        const int width = static_cast<int>(std::bit_width(group->size()));
        if (std::exchange(last_width, width) != width) word = 0;
        while (used[word] + width > 64)
            if (++word == count_of(used)) used.push_back(0);
        const int shift = std::exchange(used[word], used[word] + width);
        const int first = count_of(members_);
        for (const Fact fact : *group) {
            members_.push_back(fact);
            fields_[fact] = {word, first, ((Word{1} << width) - 1) << shift, (members_.size() - first) << shift};
        }
        owners_.resize(64 * used.size());
        std::fill_n(owners_.begin() + 64 * word + shift, width, group->front());
    }
    fact_words_ = count_of(used);

    int half = 2 * fact_words_;
    for (const Quantity& quantity : task.quantities)
        halves_.push_back(quantity.kind == Quantity::Kind::stored ? half++ : -1);
    stored_words_ = (half + 1) / 2;

    int bit = 64 * stored_words_;
    for (Fact fact = 0; fact < count_of(task.facts); ++fact) {
        if (!task.facts[fact].derived) continue;
        fields_[fact] = {bit / 64, 0, Word{1} << bit % 64, Word{1} << bit % 64};
        ++bit;
    }
    all_words_ = words_for(bit);
}

Word Packing::rarity(Fact fact) const { return fields_[fact].mask >> std::countr_zero(fields_[fact].mask); }

void Packing::list(const Word* state, Facts& into) const {
    into.clear();
    for (int word = 0; word < fact_words_; ++word) {
        for (Word bits = state[word]; bits != 0;) {
            const Field& field = fields_[owners_[64 * word + std::countr_zero(bits)]];
            into.push_back(members_[field.first + ((bits & field.mask) >> std::countr_zero(field.mask)) - 1]);
            bits &= ~field.mask;
        }
    }
}

}  // namespace precept::detail::planning
