#include <precept/engine/planner/ground/linear.hpp>

#include <algorithm>

namespace precept::detail::planning {

Rational Linear::factor_of(int quantity) const {
    const auto found = std::ranges::lower_bound(summands, quantity, {}, &Summand::quantity);
    return found != summands.end() && found->quantity == quantity ? found->factor : 0;
}

Linear& Linear::add(const Linear& more, const Rational& times) {
    constant = constant + more.constant * times;
    for (const auto& [quantity, factor] : more.summands) {
        const auto place = std::ranges::lower_bound(summands, quantity, {}, &Summand::quantity);
        if (place != summands.end() && place->quantity == quantity)
            place->factor = place->factor + factor * times;
        else
            summands.insert(place, {quantity, factor * times});
    }
    if (!constant.has_value()) summands.clear();
    return *this;
}

Linear Linear::without_zeros() const {
    Linear rest = *this;
    std::erase_if(rest.summands, [](const Summand& summand) { return summand.factor.sign() == 0; });
    return rest;
}

Rational Linear::value(const std::vector<Rational>& values) const {
    Rational sum = constant;
    for (const auto& [quantity, factor] : summands) sum = sum + factor * values[quantity];
    return sum;
}

}  // namespace precept::detail::planning
