#include <precept/engine/search/symmetry/formulas.hpp>
#include <precept/engine/support/scramble.hpp>

#include <algorithm>

namespace precept::detail {
namespace {

constexpr std::size_t most_grounding_bytes = std::size_t{512} << 20;
constexpr std::size_t bytes_for_a_formula = 192;

}  // namespace

std::size_t Formulas::Hash::operator()(const Formula& formula) const {
    Word hash = static_cast<Word>(formula.value) << 16 ^ formula.tag << 8 ^ static_cast<Word>(formula.kind);
    for (const Id part : formula.parts) hash = scramble(hash) ^ part;
    return scramble(hash);
}

Formulas::Formulas(Budget& budget, std::uint64_t most_steps) : budget_(budget), most_steps_(most_steps) {
    intern({Kind::all});
    intern({Kind::any});
}

Formulas::Id Formulas::make(Formula formula) {
    std::vector<Id>& parts = formula.parts;
    if (formula.kind == Kind::bag) std::sort(parts.begin(), parts.end());
    if (formula.kind != Kind::all && formula.kind != Kind::any) return intern(std::move(formula));

    std::vector<Id> flat;
    for (const Id part : parts) {
        if (part == (formula.kind == Kind::all ? no : yes)) return part;
        if (const Formula& inner = (*this)[part]; inner.kind == formula.kind)
            flat.insert(flat.end(), inner.parts.begin(), inner.parts.end());
        else
            flat.push_back(part);
    }
    std::sort(flat.begin(), flat.end());
    parts.assign(flat.begin(), std::unique(flat.begin(), flat.end()));
    if (parts.empty()) return formula.kind == Kind::all ? yes : no;
    return parts.size() == 1 ? parts[0] : intern(std::move(formula));
}

Formulas::Id Formulas::negation(Id condition) {
    if (condition == yes || condition == no) return condition == yes ? no : yes;
    const Formula& formula = (*this)[condition];
    return formula.is(Op::negation) ? formula.parts[0] : tuple(Op::negation, 0, {condition});
}

std::optional<Value> Formulas::value_of(Id id) const {
    return (*this)[id].kind == Kind::constant ? std::optional((*this)[id].value) : std::nullopt;
}

void Formulas::step() {
    if (++steps_ % 4096 != 0) return;
    if (budget_.spent()) throw Halted{};
    if (steps_ > most_steps_) throw TooLargeToGround{};
}

void Formulas::hold(std::size_t bytes) {
    if (charged_ > most_grounding_bytes) throw TooLargeToGround{};
    charge(budget_, bytes);
    charged_ += bytes;
}

Formulas::Id Formulas::intern(Formula formula) {
    step();
    const auto [entry, is_new] = ids_.try_emplace(std::move(formula), static_cast<Id>(by_id_.size()));
    if (is_new) {
        const Formula& added = *by_id_.emplace_back(&entry->first);
        const auto mentions = [this](Id part) { return mentions_derived(part); };
        mentions_derived_.push_back(added.is(Op::derived) ||
                                    std::any_of(added.parts.begin(), added.parts.end(), mentions));
        hold(bytes_for_a_formula + added.parts.capacity() * sizeof(Id));
    }
    return entry->second;
}

}  // namespace precept::detail
